//! INT, TERM and HUP as a request to stop, so that a command can keep what it has done.
//!
//! A command calls [`watch`], polls [`is_asked`], and finishes its outputs. `main` then calls [`pass_on`].

use std::{
    ffi::c_int,
    io,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicUsize, Ordering},
    },
};

use signal_hook::consts::{SIGINT, SIGTERM};

/// The number of the signal that came last, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on these signals don't end the program. Calling it again does no harm.
pub fn watch() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize)?;
    }
    Ok(())
}

pub fn is_asked() -> bool {
    SIGNAL.load(Ordering::Relaxed) != 0
}

/// Ends the program by the signal that came, if one did. That is what stops a shell's loop.
pub fn pass_on() {
    if is_asked() {
        signal_hook::low_level::emulate_default_handler(SIGNAL.load(Ordering::Relaxed) as c_int).ok();
    }
}

/// None under `nohup`, whose user wants the work to go on.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call tells how a signal is handled")]
fn hang_up() -> Option<c_int> {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the current one.
    let current = unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut current);
        current
    };
    (current.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}
