//! The chances in a position, worked out on other threads: those of the usual play at once, and then those of the best.

mod chances;
mod worker;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

pub(super) use self::chances::{AssumedPlay, BestOption, Forecast, OutcomeChances};
use self::worker::Worker;
use super::combat::Combat;
use super::game::Playthrough;
use crate::engine::Monitor;

/// What is known so far of one position. Dropping it cancels the work.
#[derive(Default)]
pub(super) struct Odds {
    usual: Forecast,
    best: Option<Forecast>,
    has_choices: bool,
    /// None once the work is done.
    updates: Option<Receiver<Forecast>>,
    monitor: Arc<Monitor>,
}

impl Odds {
    pub(super) fn of<G: Playthrough>(combat: &Combat<G>) -> Self {
        let ((sender, receiver), monitor) = (mpsc::channel(), Arc::<Monitor>::default());
        let worker = Worker { rest: combat.rest(), choice: combat.choice(), sender, monitor: Arc::clone(&monitor) };
        let policies = combat.setup.best_play.policies_from(&worker.rest);
        let (usual_matchup, has_choices) = (G::usual_matchup, policies.is_some());
        if let Some(policies) = policies.clone() {
            let worker = worker.clone();
            spawn(move || worker.best_play(&policies));
        }
        spawn(move || worker.usual_play(usual_matchup, policies.as_deref()));
        Self { usual: Forecast::default(), best: None, has_choices, updates: Some(receiver), monitor }
    }

    pub(super) fn is_working(&self) -> bool {
        self.updates.is_some()
    }

    /// Takes the answers that have come, without waiting. Gives whether there is anything new to show.
    pub(super) fn collect(&mut self) -> bool {
        let mut is_new = false;
        while let Some(updates) = &self.updates {
            match updates.try_recv() {
                Ok(forecast) => self.take(forecast),
                Err(TryRecvError::Disconnected) => self.updates = None,
                Err(TryRecvError::Empty) => break,
            }
            is_new = true;
        }
        is_new
    }

    fn take(&mut self, forecast: Forecast) {
        match forecast.play {
            AssumedPlay::Usual => self.usual = forecast,
            AssumedPlay::Best | AssumedPlay::BestFound => self.best = Some(forecast),
        }
    }

    /// That of the best play once there is one, and until then that of the usual.
    pub(super) fn shown(&self) -> &Forecast {
        self.best.as_ref().unwrap_or(&self.usual)
    }

    /// Whether the figures of the best play are still to come.
    pub(super) fn awaits_best(&self) -> bool {
        self.has_choices && self.best.is_none() && self.is_working()
    }

    /// The chances of the usual play, if those shown are of another.
    pub(super) fn usual_besides(&self) -> Option<OutcomeChances> {
        self.best.as_ref().and(self.usual.overall)
    }

    #[cfg(test)]
    pub(super) fn wait_until(&mut self, is_enough: impl Fn(&Self) -> bool) {
        while !is_enough(self)
            && let Some(forecast) = self.updates.as_ref().and_then(|updates| updates.recv().ok())
        {
            self.take(forecast);
        }
    }
}

impl Drop for Odds {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

/// Where no thread can be had, the fight goes on without what it would have found.
fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) {
    drop(std::thread::Builder::new().spawn(work));
}
