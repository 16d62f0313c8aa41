//! The brains against the original programs' traces, over a long life, and down to their pulses.

mod afresh;
mod learning;
mod pulses;
mod settings_block;
mod traces;
