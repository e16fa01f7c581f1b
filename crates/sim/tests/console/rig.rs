//! A console with cores on the same thread, and a player's verbs.

use std::{collections::VecDeque, time::Duration};

use cellmate_link::{
    Core, Game, Request, Response,
    chess::{self, Command, Move, Planes, Reply, Square, State},
    gomoku::{self, Cell, Configuration},
};
use cellmate_model::{
    chess::{ChessModel, ask},
    gomoku::GomokuModel,
};
use cellmate_sim::console::{
    Buttons, Console, Cores, Key, Motive, Pins, Preferences, Snapshot,
    layout::{self, Button, Mode, Point, Setup},
};
use shakmaty::{Chess, Position, fen::Fen, uci::UciMove};

use crate::screen::Screen;

/// Clear of both boards and of all text.
pub const ASIDE: Point = (636, 470);

/// About fifty times a real mouse's speed, which the gateware follows just as well.
const HURRIED_BIT: Duration = Duration::from_nanos(1280);

pub struct Twins {
    cores: [Box<dyn Core>; 2],
    responses: [VecDeque<Response>; 2],
    pub requests: Vec<Request>,
    /// The chess game that the players and the computer have asked for, whatever was only looked at.
    pub asked_for: Vec<String>,
    pub snapshots: Vec<Snapshot>,
    /// A search does not end until this is cleared or another request comes.
    pub ponder: bool,
}

impl Twins {
    pub fn new(chess: impl Core + 'static, gomoku: impl Core + 'static) -> Self {
        let cores: [Box<dyn Core>; 2] = [Box::new(chess), Box::new(gomoku)];
        Self {
            cores,
            responses: Default::default(),
            requests: Vec::new(),
            asked_for: Vec::new(),
            snapshots: Vec::new(),
            ponder: false,
        }
    }

    pub fn models() -> Self {
        Self::new(ChessModel::default(), GomokuModel::new(Configuration::with_size(15)))
    }

    pub fn at(fen: &str) -> Self {
        let setup = fen.parse::<Fen>().unwrap().into_setup();
        let mut planes = Planes::default();
        for (square, piece) in setup.board {
            let role = chess::Role::ALL[piece.role as usize - 1];
            planes.put(Square::from_bits(square as u8), role, piece.color.is_black());
        }
        let (black_to_move, halfmove_clock) = (setup.turn.is_black(), setup.halfmoves as u8);
        let mut twins = Twins::models();
        for command in planes.commands(State { black_to_move, halfmove_clock, ..State::default() })
        {
            assert_eq!(twins.ask(command), Reply::Done);
        }
        twins
    }

    pub fn ask(&mut self, command: Command) -> Reply {
        ask(self.cores[0].as_mut(), command)[0]
    }

    /// The chess core's log, in the link's notation.
    pub fn moves(&mut self) -> Vec<String> {
        let entry = |ply| match self.ask(Command::ReadLog { ply }) {
            Reply::Played(entry) => Some(entry.played.to_string()),
            _ => None,
        };
        (0..).map_while(entry).collect()
    }

    pub fn stones(&mut self) -> Vec<Cell> {
        let entry = |ply| {
            let mut responses = VecDeque::new();
            self.cores[1].execute(gomoku::Command::ReadLog { ply }.encode(0), &mut responses);
            match gomoku::Reply::decode(responses[0]) {
                Some(gomoku::Reply::Played(cell)) => Some(cell),
                _ => None,
            }
        };
        (0..).map_while(entry).collect()
    }

    /// The requests with this opcode, but for those that only look at the game.
    pub fn count(&self, opcode: u8) -> usize {
        let counts = |request: &&Request| request.id != Motive::Look as u8;
        self.requests.iter().filter(counts).filter(|request| request.opcode == opcode).count()
    }

    /// The last value that the console wrote to a register.
    pub fn written(&self, register: chess::Register) -> Option<u64> {
        self.requests.iter().rev().find_map(|&request| match Command::decode(request) {
            Ok(Command::WriteRegister { address, value }) if address == register.address() => {
                Some(value)
            }
            _ => None,
        })
    }
}

impl Cores for Twins {
    fn send(&mut self, game: Game, request: Request) {
        self.requests.push(request);
        self.cores[game as usize].execute(request, &mut self.responses[game as usize]);
        let reply = self.responses[0].back().and_then(|&response| Reply::decode(response));
        if game == Game::Chess && request.id != Motive::Look as u8 {
            match (Command::decode(request).unwrap(), reply) {
                (Command::NewGame | Command::SetState(_), Some(Reply::Done)) => {
                    self.asked_for.clear()
                }
                (Command::Commit(played), Some(Reply::Played(_))) => {
                    self.asked_for.push(played.to_string())
                }
                (Command::TakeBack, Some(Reply::Played(_))) => drop(self.asked_for.pop()),
                _ => {}
            }
        }
    }

    fn observe(&mut self, snapshot: Snapshot) {
        self.snapshots.push(snapshot);
    }

    fn receive(&mut self, game: Game) -> Option<Response> {
        let queue = &mut self.responses[game as usize];
        let best = [chess::Kind::Best as u8, gomoku::Kind::Best as u8][game as usize];
        let held = self.ponder && queue.len() == 1;
        queue.pop_front_if(|response| !held || response.kind != best)
    }
}

/// The position after moves in the link's notation, by an independent judge.
pub fn position_after(moves: &[String]) -> Chess {
    moves.iter().fold(Chess::default(), |position, text| {
        let legal = text.parse::<UciMove>().unwrap().to_move(&position).unwrap();
        position.play(legal).unwrap()
    })
}

pub fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

pub struct Rig<Design = cellmate_sim::designs::Console> {
    pub console: Console<Twins, Design>,
    pub setup: Setup,
}

impl Rig {
    pub fn new(game: Game, mode: Mode) -> Self {
        Self::with(Twins::models(), Setup { game, mode, level: None, resume: false })
    }

    /// A game under way, put into the core as a host would.
    pub fn after(moves: &[String], mode: Mode) -> Self {
        let mut twins = Twins::models();
        for text in moves {
            assert!(matches!(twins.ask(Command::Commit(text.parse().unwrap())), Reply::Played(_)));
        }
        Self::with(twins, Setup { game: Game::Chess, mode, level: None, resume: true })
    }

    /// A position with no castling rights, likewise.
    pub fn from_fen(fen: &str, mode: Mode) -> Self {
        Self::with(Twins::at(fen), Setup { game: Game::Chess, mode, level: Some(8), resume: true })
    }

    /// On the start screen, with a host's clocks for the next game, and perhaps for the core's.
    pub fn timed(twins: Twins, control: &str, under_way: bool) -> Self {
        let mut rig = Self::idle(twins);
        let mut preferences = Preferences::default();
        preferences.clock = Some(control.parse().unwrap());
        let clocks = preferences.clock.filter(|_| under_way).map(Into::into);
        rig.console.restore(Snapshot::new(preferences, clocks));
        rig
    }
}

impl<Design: Pins> Rig<Design> {
    /// On the start screen, with the mouse enabled.
    pub fn idle(twins: Twins) -> Self {
        let setup = Setup { game: Game::Chess, mode: Mode::White, level: None, resume: false };
        let mut rig = Self { console: Console::new(twins), setup };
        rig.console.mouse.set_bit_time(HURRIED_BIT);
        rig.console.keyboard().set_bit_time(HURRIED_BIT);
        rig.go(ASIDE, Buttons::NONE);
        rig
    }

    pub fn with(twins: Twins, setup: Setup) -> Self {
        let mut rig = Self::idle(twins);
        rig.start(setup);
        rig
    }

    pub fn start(&mut self, setup: Setup) {
        self.setup = setup;
        setup.clicks().into_iter().for_each(|at| self.click_at(at));
    }

    pub fn is_flipped(&self) -> bool {
        (self.setup.mode == Mode::Black) != self.console.snapshot().preferences().turned
    }

    /// The middle of a square or a cell.
    pub fn at(&self, name: &str) -> Point {
        if self.setup.game == Game::Gomoku {
            return layout::gomoku_cell(name.parse().unwrap());
        }
        let square = format!("{name}a1").parse::<Move>().unwrap().from();
        layout::chess_square(square, self.is_flipped())
    }

    pub fn settle(&mut self) {
        self.console.settle().unwrap();
    }

    pub fn go(&mut self, to: Point, buttons: Buttons) {
        self.console.go(to, buttons);
        self.settle();
    }

    pub fn click_at(&mut self, at: Point) {
        self.console.drag(at, at, Buttons::LEFT);
        self.settle();
    }

    /// Clicks each of a list of squares or cells.
    pub fn click(&mut self, names: &str) {
        names.split(' ').for_each(|name| self.click_at(self.at(name)));
    }

    pub fn push(&mut self, button: Button) {
        self.click_at(button.at(self.setup.game).unwrap());
    }

    pub fn key(&mut self, key: Key) {
        self.console.tap(key);
        self.settle();
    }

    pub fn roll(&mut self, notches: i32) {
        self.console.roll(notches);
        self.settle();
    }

    pub fn tap(&mut self, buttons: Buttons) {
        self.console.drag(ASIDE, ASIDE, buttons);
        self.settle();
    }

    /// Drags a move such as `e2e4`, and does not wait.
    pub fn start_drag(&mut self, text: &str) {
        self.console.drag(self.at(&text[..2]), self.at(&text[2..4]), Buttons::LEFT);
    }

    pub fn play(&mut self, moves: &str) {
        for text in moves.split(' ') {
            self.start_drag(text);
            self.settle();
        }
    }

    /// The screen as it is, whether or not the console is busy.
    pub fn glance(&mut self) -> Screen {
        Screen(self.console.shot().unwrap().to_vec())
    }

    pub fn next_frame(&mut self) -> Screen {
        self.console.run_frames(1).unwrap();
        Screen(self.console.monitor.picture().to_vec())
    }

    /// The screen with the cursor out of the way.
    pub fn look(&mut self) -> Screen {
        self.go(ASIDE, self.console.hand.buttons());
        self.glance()
    }

    pub fn moves(&mut self) -> Vec<String> {
        self.console.cores.moves()
    }

    /// The colour of a square, near its corner where no piece reaches.
    pub fn ground(&self, screen: &Screen, name: &str) -> u16 {
        let (x, y) = self.at(name);
        screen.at((x - 27, y - 27))
    }

    /// Checks that the board on the screen is the one that the core's log leads to.
    pub fn look_at_board(&mut self) -> Screen {
        let screen = self.look();
        assert_eq!(&screen.board(self.is_flipped()), position_after(&self.moves()).board());
        screen
    }
}
