//! The cores, run a slice at a time. A worker hears of a new request only between two calls, as
//! sharing memory would need special headers from the server.

use std::collections::VecDeque;

use cellmate_link::{Core, Game, Request, Response, gomoku::Configuration};
use cellmate_model::{chess::ChessModel, gomoku::GomokuModel};
use cellmate_sim::{
    chess::ChessCore,
    console::layout::GOMOKU_SIZE,
    gomoku::GomokuCore15,
    memory::Memory,
    port::{CommandPort, Simulated},
};
use serde::Deserialize;

/// About a hundredth of a second.
const SLICE_CYCLES: usize = 10_000;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Backend {
    Gateware,
    Twin,
}

impl Backend {
    pub fn core(self, game: Game) -> Box<dyn Sliced> {
        match (self, game) {
            (Self::Gateware, Game::Chess) => Box::new(Clocked::new(ChessCore::default())),
            (Self::Gateware, Game::Gomoku) => Box::new(Clocked::new(GomokuCore15::default())),
            (Self::Twin, Game::Chess) => Box::new(Twin(ChessModel::default())),
            (Self::Twin, Game::Gomoku) => {
                Box::new(Twin(GomokuModel::new(Configuration::with_size(GOMOKU_SIZE))))
            }
        }
    }
}

pub trait Sliced {
    /// Queues requests, works for a while, and returns the responses so far.
    fn work(&mut self, requests: Vec<Request>) -> Vec<Response>;

    /// Whether a request still lacks its last response.
    fn is_busy(&self) -> bool;
}

/// A model cannot pause, so it takes each request to its end.
struct Twin<Model>(Model);

impl<Model: Core> Sliced for Twin<Model> {
    fn work(&mut self, requests: Vec<Request>) -> Vec<Response> {
        let mut responses = Vec::new();
        requests.into_iter().for_each(|request| self.0.execute(request, &mut responses));
        responses
    }

    fn is_busy(&self) -> bool {
        false
    }
}

/// Gateware, with a queue of requests at its port.
pub struct Clocked<Design, Behind> {
    pub core: Simulated<Design, Behind>,
    waiting: VecDeque<Request>,
    unanswered: usize,
}

impl<Design: CommandPort, Behind: Memory> Clocked<Design, Behind> {
    pub fn new(core: Simulated<Design, Behind>) -> Self {
        Self { core, waiting: VecDeque::new(), unanswered: 0 }
    }

    pub fn send(&mut self, requests: Vec<Request>) {
        self.unanswered += requests.len();
        self.waiting.extend(requests);
        self.offer();
    }

    #[inline]
    pub fn cycle(&mut self) -> Option<Response> {
        let (ready, response) = self.core.cycle();
        if ready && self.waiting.pop_front().is_some() {
            self.offer();
        }
        self.unanswered -= usize::from(response.is_some_and(|response| response.last));
        response
    }

    fn offer(&mut self) {
        self.core.design().offer(self.waiting.front().copied());
    }
}

impl<Design: CommandPort, Behind: Memory> Sliced for Clocked<Design, Behind> {
    fn work(&mut self, requests: Vec<Request>) -> Vec<Response> {
        self.send(requests);
        (0..SLICE_CYCLES).map_while(|_| self.is_busy().then(|| self.cycle())).flatten().collect()
    }

    fn is_busy(&self) -> bool {
        self.unanswered > 0
    }
}

#[test]
fn a_later_request_ends_the_gatewares_search() {
    use cellmate_link::chess::{Command, Reply};

    let mut core = Backend::Gateware.core(Game::Chess);
    let mut responses =
        core.work(vec![Command::Search { first_depth: 1, last_depth: 60 }.encode(1)]);
    while responses.is_empty() {
        responses = core.work(Vec::new());
    }
    assert!(core.is_busy());
    responses = core.work(vec![Command::Stop.encode(2)]);
    assert!(!core.is_busy());
    let last: Vec<_> = responses.into_iter().filter(|r| r.last).map(Reply::decode).collect();
    assert!(matches!(last[..], [Some(Reply::Best { .. }), Some(Reply::Done)]), "{last:?}");
}
