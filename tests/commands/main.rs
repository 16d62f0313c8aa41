//! The commands that need no renderer, tested through the binary.

mod bad_scenes;
mod check;
mod firmware;
#[cfg(target_os = "linux")]
mod interrupts;
mod labels;
mod measures;
mod one_verdict;
#[cfg(unix)]
mod outputs;
mod replay;
mod run;
#[path = "../product/support.rs"]
mod support;
mod sweep;
mod text;
