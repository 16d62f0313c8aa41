//! `photovore serve`, driven over HTTP as its users drive it.

mod addresses;
mod clocks;
mod crashes;
mod formats;
mod pages;
mod refusals;
mod replicas;
mod restores;
mod running;
mod stalls;
mod stores;
mod support;
