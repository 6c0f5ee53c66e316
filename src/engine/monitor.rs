//! A line to work that runs on other threads: how far it is, and a way to stop it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

#[derive(Debug, Default)]
pub(crate) struct Monitor {
    fights: AtomicU64,
    cancelled: AtomicBool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was cancelled")]
pub(crate) struct Cancelled;

impl Monitor {
    /// The fights played under this monitor so far.
    pub(crate) fn fights(&self) -> u64 {
        self.fights.load(Relaxed)
    }

    pub(crate) fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub(crate) fn check(&self) -> Result<(), Cancelled> {
        if self.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    pub(super) fn played(&self, fights: u64) {
        self.fights.fetch_add(fights, Relaxed);
    }
}
