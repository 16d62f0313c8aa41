//! A variable-structure learning automaton configured in XML, after Bill Schreiber's design.
//!
//! [`Learners`] reads a file into one [`Config`] per manager and session. A [`Context`] holds what has been learned
//! under one of them. Each [`Client`] keeps its own frame and timers, and turns events into responses and credit.
//! Time is passed in and only basic arithmetic is used, so a run gives the same bits on every platform.
//! `docs/learner.md` is the manual.

mod automaton;
mod client;
mod config;
mod context;
mod event;
mod event_id;
pub mod limits;
mod pattern;
mod report;
mod saved;
mod scheme;
mod strategy;
mod trigger;
mod xml;

pub use automaton::{Automaton, Outcome, Tally};
pub use client::Client;
pub use config::{Capacity, Config, Declined};
pub use context::Context;
pub use event::{Event, EventError, Value};
pub use event_id::EventId;
pub use pattern::{Observation, Pattern};
pub use report::{Choice, Credit, Origin, Record, Report};
pub use saved::{Learned, LoadError};
pub use scheme::{InvalidRate, Scheme};
pub use strategy::{Action, ActionId, Parameter, Step, Strategy, StrategyId};
pub use xml::{Diagnostic, Learners, with_scheme};
