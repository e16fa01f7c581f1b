//! Gives each request to the gateware and to the model, and compares every response.

use cellmate_link::{
    Core, Request,
    gomoku::{Cell, Choice, Command, Configuration, Register, Reply, Rule, SEED_ADDRESS, Status},
};
use cellmate_model::gomoku::GomokuModel;
use cellmate_sim::{
    gomoku::{GomokuCore15, GomokuCore20},
    recorder::Recorder,
};

pub struct Lockstep {
    pub size: u8,
    pub gateware: Box<dyn Core>,
    pub model: GomokuModel,
    moves: Vec<String>,
}

/// Cells from text such as `h8 i9`.
pub fn cells(text: &str) -> Vec<Cell> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

impl Lockstep {
    pub fn new(size: u8, rule: Rule) -> Self {
        let gateware: Box<dyn Core> = match size {
            15 => Box::new(GomokuCore15::default()),
            _ => Box::new(GomokuCore20::default()),
        };
        let model = GomokuModel::new(Configuration::with_size(size));
        let mut both = Self { size, gateware, model, moves: Vec::new() };
        both.ask(Command::NewGame(rule));
        both
    }

    /// The smallest table, in gateware that started from random bits.
    #[cfg(feature = "bench-gomoku")]
    pub fn scrambled(seed: u16) -> Self {
        use cellmate_sim::{designs, gomoku::SmallGomokuCore};
        let gateware = Box::new(designs::scrambled(seed, SmallGomokuCore::default));
        let model = GomokuModel::new(Configuration { size: 15, table_bits: 4 });
        Self { size: 15, gateware, model, moves: Vec::new() }
    }

    /// Both sizes under both rules.
    pub fn every_kind() -> impl Iterator<Item = (Self, Rule)> {
        let rules = |size| Rule::ALL.iter().map(move |&rule| (Self::new(size, rule), rule));
        Configuration::SIZES.into_iter().flat_map(rules)
    }

    pub fn send(&mut self, request: Request) -> Reply {
        let (mut gateware, mut model) = (Recorder::default(), Recorder::default());
        self.gateware.execute(request, &mut gateware);
        self.model.execute(request, &mut model);
        let read = |host: &Recorder| -> Vec<_> {
            host.responses.iter().map(|&response| Reply::decode(response)).collect()
        };
        let command = Command::decode(request);
        assert_eq!(read(&gateware), read(&model), "{command:?} after {}", self.moves.join(" "));
        assert_eq!(gateware.responses, model.responses);
        let reply = read(&model).pop().flatten().unwrap();
        match (command, reply) {
            (Ok(Command::NewGame(_)), _) => self.moves.clear(),
            (Ok(Command::Place(_) | Command::Pass), Reply::Played(cell)) => {
                self.moves.push(cell.to_string());
            }
            (Ok(Command::TakeBack), Reply::Played(_)) => drop(self.moves.pop()),
            _ => {}
        }
        reply
    }

    pub fn ask(&mut self, command: Command) -> Reply {
        self.send(command.encode(self.moves.len() as u8))
    }

    pub fn place(&mut self, cell: Cell) {
        assert_eq!(self.ask(Command::Place(cell)), Reply::Played(cell));
    }

    /// Takes every move back, which is quicker than a new game and keeps the table.
    pub fn rewind(&mut self) {
        while !self.moves.is_empty() {
            self.ask(Command::TakeBack);
        }
    }

    /// Sets up these stones, with Black to move.
    pub fn set_up(&mut self, black: &str, white: &str) {
        self.rewind();
        let [black, white] = [black, white].map(cells);
        for index in 0..black.len().max(white.len()) {
            for stones in [&black, &white] {
                match stones.get(index) {
                    Some(&cell) => self.place(cell),
                    None => assert_eq!(self.ask(Command::Pass), Reply::Played(Cell::NONE)),
                }
            }
        }
    }

    pub fn write(&mut self, register: Register, value: u64) {
        let command = Command::WriteRegister { address: register.address(), value };
        assert_eq!(self.ask(command), Reply::Done);
    }

    pub fn seed(&mut self, seed: u32) {
        let command = Command::WriteRegister { address: SEED_ADDRESS, value: seed.into() };
        assert_eq!(self.ask(command), Reply::Done);
    }

    pub fn status(&mut self) -> Status {
        match self.ask(Command::Status) {
            Reply::Status(status) => status,
            other => panic!("{other:?} for a status"),
        }
    }

    pub fn search(&mut self, level: u8) -> Choice {
        match self.ask(Command::Search { level }) {
            Reply::Best(choice) => choice,
            other => panic!("{other:?} for a search"),
        }
    }
}
