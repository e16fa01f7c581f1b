//! The gateware and the model side by side.

use cellmate_engine::chess::convert::{move_to_link, set_up_commands};
use cellmate_formats::fen;
use cellmate_link::{
    Core, Request,
    chess::{
        Command, Knob, MEMORY_BITS_ADDRESS, Move, Planes, REPORT_FILL, Register, Reply, Report,
        Score, Square, State,
    },
};
use cellmate_model::chess::{ChessModel, Visit};
use cellmate_sim::{
    designs::Chess as Design, memory::Memory, port::Simulated, recorder::Recorder, sdram::Sdram,
};
use shakmaty::{Chess, Position};

pub fn replies(host: &Recorder) -> Vec<Reply> {
    host.responses.iter().map(|&response| Reply::decode(response).unwrap()).collect()
}

/// The end of a search.
#[derive(Debug, PartialEq)]
pub struct Found {
    pub best: Move,
    pub score: Score,
    pub nodes: u64,
    pub line: Vec<Move>,
    pub report: Option<Report>,
}

impl Found {
    pub fn of(replies: &[Reply]) -> Self {
        let Some(&Reply::Best { best, score, nodes }) = replies.last() else {
            panic!("the search ended with {replies:?}");
        };
        let mut found = Self { best, score, nodes, line: Vec::new(), report: None };
        for reply in replies {
            match *reply {
                Reply::Line { first, moves } => {
                    found.line.truncate(first.into());
                    found.line.extend(moves.iter().filter_map(|played| played.some()));
                }
                Reply::Report(report) => found.report = Some(report),
                _ => {}
            }
        }
        found
    }
}

pub fn position(text: &str) -> Chess {
    fen::parse(text).unwrap().position
}

/// The position after some random moves from `start`, in which the game goes on.
pub fn wander(start: &Chess, plies: usize, random: &mut fastrand::Rng) -> Chess {
    let mut now = start.clone();
    for _ in 0..plies {
        let next = now.clone().play(random.choice(now.legal_moves()).unwrap()).unwrap();
        if !next.legal_moves().is_empty() {
            now = next;
        }
    }
    now
}

fn visit(design: &Design) -> Visit {
    let (words, state) = (design.pieces_o(), State::from_bits(design.state_o()));
    let plane = |index: usize| u64::from(words[2 * index]) | u64::from(words[2 * index + 1]) << 32;
    let planes = match state.black_to_move {
        true => [0, 1, 2, 3].map(|index| plane(index).swap_bytes()),
        false => [0, 1, 2, 4].map(plane),
    };
    Visit {
        planes: Planes(planes),
        state,
        key: design.key_o(),
        ply: design.ply_o(),
        depth: design.depth_o() as i8,
        alpha: design.alpha_o() as i16,
        beta: design.beta_o() as i16,
    }
}

fn describe(visit: Option<&Visit>) -> String {
    let Some(Visit { planes, state, key, ply, depth, alpha, beta }) = visit else {
        return "no more nodes".into();
    };
    let letter = |square: u8| match planes.piece(Square::from_bits(square)) {
        Some((role, true)) => role.letter(),
        Some((role, false)) => role.letter().to_ascii_uppercase(),
        None => '1',
    };
    let ranks: Vec<String> =
        (0..8).rev().map(|rank| (0..8).map(|file| letter(8 * rank + file)).collect()).collect();
    let board = (2..=8)
        .rev()
        .fold(ranks.join("/"), |board, run| board.replace(&"1".repeat(run), &run.to_string()));
    let side = if state.black_to_move { 'b' } else { 'w' };
    format!("{board} {side} ply {ply} depth {depth} window {alpha} {beta} key {key:x} {state:?}")
}

pub struct Pair<Behind = Sdram> {
    pub gateware: Simulated<Design, Behind>,
    pub model: ChessModel,
    /// The deepest ply that any search has entered.
    pub deepest: u8,
    id: u8,
}

impl Pair {
    pub fn new() -> Self {
        Self::with_memory(Sdram::default(), ChessModel::default())
    }
}

impl<Behind: Memory> Pair<Behind> {
    pub fn with_memory(memory: Behind, model: ChessModel) -> Self {
        let gateware = Simulated::with_memory(memory);
        let mut pair = Self { gateware, model, deepest: 0, id: 0 };
        pair.gateware.design().set_watch_i(true);
        pair.model.take_visits();
        pair
    }

    /// Gives both a request, and fails unless they visit the same nodes and answer the same.
    pub fn request(&mut self, request: Request) -> Vec<Reply> {
        let (mut gateware, mut model) = (Recorder::default(), Recorder::default());
        self.model.execute(request, &mut model);
        let expected = self.model.take_visits();
        let (mut count, mut cycles) = (0, 0);
        self.gateware.execute_watched(request, &mut gateware, |design| {
            cycles += 1;
            assert!(cycles < 50_000_000 + 100 * expected.len(), "{request:?} hangs");
            if design.visited_o() {
                let found = visit(design);
                assert!(
                    expected.get(count) == Some(&found),
                    "node {} differs\nafter:    {}\ngateware: {}\nmodel:    {}",
                    count + 1,
                    describe(expected.get(count.wrapping_sub(1))),
                    describe(Some(&found)),
                    describe(expected.get(count)),
                );
                (count, self.deepest) = (count + 1, self.deepest.max(found.ply));
            }
        });
        assert_eq!(count, expected.len(), "the model goes on: {}", describe(expected.get(count)));
        assert_eq!(replies(&gateware), replies(&model), "{:?}", Command::decode(request));
        assert_eq!(gateware.responses, model.responses, "{:?}", Command::decode(request));
        replies(&model)
    }

    pub fn all(&mut self, command: Command) -> Vec<Reply> {
        self.id = self.id.wrapping_add(1);
        self.request(command.encode(self.id))
    }

    pub fn ask(&mut self, command: Command) -> Reply {
        *self.all(command).last().unwrap()
    }

    pub fn tell(&mut self, command: Command) {
        assert_eq!(self.ask(command), Reply::Done, "{command:?}");
    }

    pub fn write(&mut self, register: Register, value: u64) {
        self.tell(Command::WriteRegister { address: register.address(), value });
    }

    pub fn set_searches(&mut self, searches: u8) {
        self.tell(Command::WriteRegister {
            address: Knob::SEARCHES.address(),
            value: searches.into(),
        });
    }

    pub fn set_memory_bits(&mut self, bits: u64) {
        self.tell(Command::WriteRegister { address: MEMORY_BITS_ADDRESS, value: bits });
    }

    /// Each knob goes to zero, to its top and to any value once in `one_in` times, else to its default.
    pub fn scramble_knobs(&mut self, one_in: u8, random: &mut fastrand::Rng) {
        for knob in Knob::all() {
            let value = match random.u8(..one_in) {
                0 => 0,
                1 => knob.max_value(),
                2 => random.u16(..=knob.max_value()),
                _ => knob.default_value(),
            };
            self.tell(Command::WriteRegister { address: knob.address(), value: value.into() });
        }
    }

    pub fn set(&mut self, position: &Chess) {
        set_up_commands(position).into_iter().for_each(|command| self.tell(command));
    }

    pub fn commit(&mut self, played: shakmaty::Move) {
        let reply = self.ask(Command::Commit(move_to_link(played)));
        assert!(matches!(reply, Reply::Played(_)), "{played}: {reply:?}");
    }

    pub fn play(&mut self, moves: &str) {
        for text in moves.split_whitespace() {
            let reply = self.ask(Command::Commit(text.parse().unwrap()));
            assert!(matches!(reply, Reply::Played(_)), "{text}: {reply:?}");
        }
    }

    pub fn status(&mut self) -> cellmate_link::chess::Status {
        match self.ask(Command::Status) {
            Reply::Status(status) => status,
            other => panic!("{other:?}"),
        }
    }

    /// A node limit of 0 is none.
    pub fn search(&mut self, depth: u8, nodes: u64) -> Found {
        self.write(Register::NodeLimit, nodes);
        Found::of(&self.all(Command::Search { first_depth: 1 | REPORT_FILL, last_depth: depth }))
    }
}
