//! The console's two command ports, as queues that the page's script carries to the cores.

use std::{collections::VecDeque, mem};

use anyhow::ensure;
use cellmate_link::{CommonKind, Game, Request, Response, chess, gomoku};
use cellmate_sim::console::{Cores, Motive, Snapshot};
use cellmate_sitting::record::Records;

#[derive(Default)]
struct Port {
    unsent: Vec<Request>,
    /// The requests that a console before this one left open, whose answers come first.
    stale: usize,
    /// Those that put the game into the core, whose answers come next.
    loading: usize,
    /// The console's own.
    open: VecDeque<Request>,
    responses: VecDeque<Response>,
    /// The console's requests whose last response has not arrived.
    unanswered: usize,
}

pub struct Ports {
    ports: [Port; 2],
    pub records: Records,
    /// The moves that the console has taken back in the chess core, for a look.
    rewound: usize,
    /// As many, when it last read the board.
    plies_after_view: usize,
    changed: bool,
    error: Option<anyhow::Error>,
}

impl Ports {
    /// The cores get the records' games, after all that was meant for them `before`.
    pub fn new(records: Records, before: Option<&mut Self>) -> Self {
        let before = before.map(|before| mem::take(&mut before.ports)).unwrap_or_default();
        let mut ports = before.map(|port| Port {
            stale: port.stale + port.loading + port.unanswered,
            unsent: port.unsent,
            ..Port::default()
        });
        for (port, &game) in ports.iter_mut().zip(Game::ALL) {
            let requests = records.requests(game);
            port.loading = requests.len();
            port.unsent.extend(requests);
        }
        Self { ports, records, rewound: 0, plies_after_view: 0, changed: true, error: None }
    }

    /// For the chess core, and for Gomoku's.
    pub fn take_requests(&mut self) -> [Vec<Request>; 2] {
        self.ports.each_mut().map(|port| mem::take(&mut port.unsent))
    }

    pub fn take_responses(
        &mut self,
        game: Game,
        responses: impl Iterator<Item = Response>,
    ) -> anyhow::Result<()> {
        let port = &mut self.ports[game as usize];
        for response in responses {
            let ends = usize::from(response.last);
            if port.stale > 0 {
                port.stale -= ends;
            } else if port.loading > 0 {
                ensure!(response.kind != CommonKind::Refused as u8, "the core refused the game");
                port.loading -= ends;
            } else {
                port.unanswered -= ends;
                port.responses.push_back(response);
            }
        }
        Ok(())
    }

    /// Whether a core owes the answer to something other than a search.
    pub fn expects_answer_soon(&self) -> bool {
        let searches = [chess::Opcode::Search as u8, gomoku::Opcode::Search as u8];
        let is_prompt = |request: &Request| !searches.contains(&request.opcode);
        let owes = |port: &Port| port.unanswered > 0 && port.open.back().is_some_and(is_prompt);
        self.ports.iter().any(|port| !port.unsent.is_empty() || owes(port))
    }

    /// The moves of the chess game that follow the position on view.
    pub fn plies_after_view(&self) -> usize {
        self.plies_after_view
    }

    /// Whether a game or the console's snapshot may have changed since the last call.
    pub fn take_change(&mut self) -> anyhow::Result<bool> {
        self.error.take().map_or(Ok(mem::take(&mut self.changed)), Err)
    }

    /// The console shows the position that it read last.
    fn follow_look(&mut self, request: Request) {
        match chess::Opcode::from_code(request.opcode) {
            Some(chess::Opcode::TakeBack) => self.rewound += 1,
            Some(chess::Opcode::Commit) => self.rewound = self.rewound.saturating_sub(1),
            Some(chess::Opcode::ReadPlane) => self.plies_after_view = self.rewound,
            _ => {}
        }
    }

    fn note(&mut self, result: anyhow::Result<()>) {
        self.changed = true;
        self.error = self.error.take().or(result.err());
    }
}

impl Cores for Ports {
    fn send(&mut self, game: Game, request: Request) {
        let port = &mut self.ports[game as usize];
        port.unsent.push(request);
        port.open.push_back(request);
        port.unanswered += 1;
    }

    fn receive(&mut self, game: Game) -> Option<Response> {
        let port = &mut self.ports[game as usize];
        let response = port.responses.pop_front()?;
        if let Some(request) = port.open.pop_front_if(|_| response.last) {
            if request.id == Motive::Look as u8 && response.kind != CommonKind::Refused as u8 {
                self.follow_look(request);
            }
            let noted = self.records.note(game, request, response);
            self.note(noted);
        }
        Some(response)
    }

    fn observe(&mut self, snapshot: Snapshot) {
        let observed = self.records.observe(snapshot);
        self.note(observed);
    }
}
