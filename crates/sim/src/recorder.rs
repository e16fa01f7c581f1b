//! A host for lockstep tests, which must stop two cores at the same point.

use cellmate_link::{CommonOpcode, Host, Request, Response};

/// Keeps every response.
#[derive(Default)]
pub struct Recorder {
    pub responses: Vec<Response>,
    /// Once so many responses have come, a Stop waits at the port.
    pub stop_after: Option<usize>,
}

impl Host for Recorder {
    fn respond(&mut self, response: Response) {
        self.responses.push(response);
    }

    fn waiting(&mut self) -> Option<Request> {
        let stop = Request { opcode: CommonOpcode::Stop as u8, ..Request::default() };
        (self.responses.len() >= self.stop_after?).then_some(stop)
    }
}
