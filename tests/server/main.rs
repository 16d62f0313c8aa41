//! `photovore serve`, driven over HTTP as its users drive it.

mod crashes;
mod formats;
mod pages;
mod refusals;
mod replicas;
mod running;
mod stores;
mod support;
