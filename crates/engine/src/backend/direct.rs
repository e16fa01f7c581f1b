//! A core on the caller's thread.

use std::{collections::VecDeque, time::Duration};

use cellmate_link::{Core, Request, Response};

use super::{LinkError, Transport};

/// Runs each request to its end inside `send`. It costs no thread and no channel, which suits
/// self-play, but only the core's own limits can end a search.
pub struct Direct<C> {
    core: C,
    responses: VecDeque<Response>,
}

impl<C: Core> Direct<C> {
    pub fn new(core: C) -> Self {
        Self { core, responses: VecDeque::new() }
    }
}

impl<C: Core + Send> Transport for Direct<C> {
    fn send(&mut self, requests: &[Request]) -> Result<(), LinkError> {
        for &request in requests {
            self.core.execute(request, &mut self.responses);
        }
        Ok(())
    }

    fn receive(&mut self, _timeout: Duration) -> Result<Option<Response>, LinkError> {
        Ok(self.responses.pop_front())
    }

    fn patience(&self) -> Duration {
        Duration::ZERO
    }

    fn interruptible(&self) -> bool {
        false
    }
}
