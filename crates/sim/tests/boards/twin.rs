//! A core in software, behind a core's pins.

use std::collections::VecDeque;

use cellmate_link::{Core, Host, Request, Response};
use cellmate_sim::{
    board::{FromCore, Socket, ToCore},
    port::{bytes, words},
};

pub struct Twin<C> {
    core: C,
    responses: VecDeque<Response>,
    /// Every request that it has carried out.
    pub log: Vec<Request>,
    /// A request with this opcode ends only when another one waits.
    pub endless: Option<u8>,
    pub outputs: FromCore,
    held: bool,
}

impl<C: Default> Default for Twin<C> {
    fn default() -> Self {
        let (core, responses, log, outputs) = Default::default();
        Self { core, responses, log, endless: None, outputs, held: false }
    }
}

impl<C: Core + Default + Send> Socket for Twin<C> {
    fn tick(&mut self, inputs: ToCore) -> FromCore {
        if inputs.reset {
            if !self.log.is_empty() {
                *self = Self { endless: self.endless, ..Self::default() };
            }
            return FromCore::default();
        }
        if inputs.response_ready && self.outputs.response.is_some() {
            self.responses.pop_front();
        }
        if let Some(request) = inputs.request.map(bytes).map(Request::from_bytes) {
            self.held = false;
            if self.outputs.request_ready {
                self.log.push(request);
                self.core.execute(request, &mut self.responses);
                self.held = self.endless == Some(request.opcode);
            }
        }
        let next = self.responses.front().filter(|response| !(response.last && self.held));
        self.outputs.response = next.map(|response| words(response.to_bytes()));
        self.outputs.request_ready = self.responses.is_empty();
        self.outputs
    }
}

/// Answers a request with `arg` responses and then a last one, which count up from its `data`.
#[derive(Default)]
pub struct Counter;

impl Core for Counter {
    fn execute(&mut self, request: Request, host: &mut dyn Host) {
        for arg in 0..=request.arg {
            let data = request.data.wrapping_add(arg.into());
            host.respond(Response { id: request.id, last: arg == request.arg, kind: 3, arg, data });
        }
    }
}
