//! A core on a thread of its own.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel},
    thread,
    time::Duration,
};

use cellmate_link::{CommonOpcode, Core, Host, Request, Response};

use super::{LinkError, Transport};

/// Long enough for a simulation on a heavily loaded machine.
const PATIENCE: Duration = Duration::from_secs(30);

/// How long dropping waits for the core to finish, so that a waveform is written out whole.
const FAREWELL: Duration = Duration::from_secs(5);

/// Runs a [`Core`] beside the host, which can then watch the clock and stop it.
pub struct Threaded {
    requests: Sender<Request>,
    responses: Receiver<Response>,
}

/// The core's end of the channels.
struct Port {
    requests: Receiver<Request>,
    responses: Sender<Response>,
    waiting: Option<Request>,
}

impl Host for Port {
    fn respond(&mut self, response: Response) {
        // A host that has gone shows in `waiting`.
        let _ = self.responses.send(response);
    }

    fn waiting(&mut self) -> Option<Request> {
        if self.waiting.is_none() {
            self.waiting = match self.requests.try_recv() {
                Ok(request) => Some(request),
                Err(TryRecvError::Empty) => None,
                Err(TryRecvError::Disconnected) => {
                    Some(Request { opcode: CommonOpcode::Stop as u8, ..Request::default() })
                }
            };
        }
        self.waiting
    }
}

impl Threaded {
    pub fn spawn(mut core: Box<dyn Core + Send>) -> Result<Self, LinkError> {
        let (requests, their_requests) = channel();
        let (their_responses, responses) = channel();
        let mut port = Port { requests: their_requests, responses: their_responses, waiting: None };
        let serve = move || {
            while let Some(request) = port.waiting.take().or_else(|| port.requests.recv().ok()) {
                core.execute(request, &mut port);
            }
            // Before the port, whose closing tells the host that all is done.
            drop(core);
        };
        let thread = thread::Builder::new().name("core".into()).stack_size(8 << 20);
        thread.spawn(serve).map_err(|error| LinkError::Transport(error.into()))?;
        Ok(Self { requests, responses })
    }
}

impl Transport for Threaded {
    fn send(&mut self, requests: &[Request]) -> Result<(), LinkError> {
        requests.iter().try_for_each(|&r| self.requests.send(r)).map_err(|_| LinkError::Ended)
    }

    fn receive(&mut self, timeout: Duration) -> Result<Option<Response>, LinkError> {
        match self.responses.recv_timeout(timeout) {
            Ok(response) => Ok(Some(response)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(LinkError::Ended),
        }
    }

    fn patience(&self) -> Duration {
        PATIENCE
    }
}

impl Drop for Threaded {
    fn drop(&mut self) {
        // Closing the channel stops the core.
        self.requests = channel().0;
        while self.responses.recv_timeout(FAREWELL).is_ok() {}
    }
}
