//! Tells a job that is queued or running when to end.

use std::{
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use crate::chess::Control;

#[derive(Clone, Copy)]
struct State {
    pondering: bool,
    stop_at: Option<Instant>,
}

/// Each job has its own, so that an old stop never touches a new search.
pub struct Signal {
    state: Mutex<State>,
    changed: Condvar,
}

impl Signal {
    pub fn new(pondering: bool) -> Self {
        Self { state: Mutex::new(State { pondering, stop_at: None }), changed: Condvar::new() }
    }

    pub fn stop_at(&self, time: Instant) {
        let mut state = self.state();
        state.stop_at = Some(state.stop_at.map_or(time, |earlier| earlier.min(time)));
        self.changed.notify_all();
    }

    pub fn ponder_hit(&self) {
        self.state().pondering = false;
        self.changed.notify_all();
    }

    pub fn control(&self) -> Control {
        match *self.state() {
            State { stop_at: Some(time), .. } if time <= Instant::now() => Control::Stop,
            State { pondering: true, .. } => Control::Ponder,
            _ => Control::Go,
        }
    }

    /// Sleeps until a finished search may give its move.
    pub fn hold(&self, infinite: bool) {
        let held = |state: &mut State| state.stop_at.is_none() && (infinite || state.pondering);
        drop(self.changed.wait_while(self.state(), held));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
