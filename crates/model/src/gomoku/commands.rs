//! The core's side of the command port: the game, its log and the registers.

use cellmate_link::{
    Core, Game, Host, Identity, LINK_VERSION, Refusal, Request,
    gomoku::{
        Cell, Choice, Command, Configuration, Direction, LEVEL_DEPTHS, LOG_PLIES, Line, Outcome,
        RULE_ADDRESS, Register, Reply, Row, Rule, SEED_ADDRESS, Score, Status,
    },
};

use super::{
    Field, Parameters, Threat, easy,
    search::{Limits, Search, Watcher},
    table::Table,
};

/// What the model takes a node to cost: the gateware's measured mean on 15x15, with a margin.
pub const CYCLES_PER_NODE: u64 = 17;

const REGISTER_MASK: u64 = (1 << 48) - 1;

/// The Gomoku core in software.
pub struct GomokuModel {
    configuration: Configuration,
    parameters: Parameters,
    field: Field,
    table: Table,
    log: Vec<Cell>,
    winning: Option<Line>,
    registers: [u64; Register::ALL.len()],
    seed: u32,
}

struct Port<'a> {
    host: &'a mut dyn Host,
    id: u8,
}

impl Watcher for Port<'_> {
    fn report(&mut self, choice: Choice) {
        self.host.respond(Reply::Report(choice).encode(self.id));
    }

    fn wants_stop(&mut self) -> bool {
        self.host.waiting().is_some()
    }
}

impl Core for GomokuModel {
    fn execute(&mut self, request: Request, host: &mut dyn Host) {
        let mut port = Port { host, id: request.id };
        let reply = Command::decode(request).and_then(|command| self.carry_out(command, &mut port));
        host.respond(reply.unwrap_or_else(Reply::Refused).encode(request.id));
    }
}

impl GomokuModel {
    /// A core that has just been reset, with the parameters that the gateware is built with.
    pub fn new(configuration: Configuration) -> Self {
        Self::with_parameters(configuration, Parameters::default())
    }

    pub fn with_parameters(configuration: Configuration, parameters: Parameters) -> Self {
        Self {
            configuration,
            field: Field::new(configuration.size, Rule::Freestyle, &parameters),
            parameters,
            table: Table::new(configuration.table_bits),
            log: Vec::new(),
            winning: None,
            registers: Default::default(),
            seed: 0,
        }
    }

    fn carry_out(&mut self, command: Command, port: &mut Port) -> Result<Reply, Refusal> {
        let register = |address: u16| {
            u8::try_from(address).ok().and_then(Register::from_code).ok_or(Refusal::BadArgument)
        };
        Ok(match command {
            Command::Stop => Reply::Done,
            Command::Identify => Reply::Identity(Identity {
                version: LINK_VERSION,
                game: Game::Gomoku,
                configuration: self.configuration.to_bits(),
            }),
            Command::WriteRegister { address: SEED_ADDRESS, value } => {
                self.seed = value.try_into().map_err(|_| Refusal::BadArgument)?;
                Reply::Done
            }
            Command::ReadRegister { address: SEED_ADDRESS } => Reply::Value(self.seed.into()),
            Command::ReadRegister { address: RULE_ADDRESS } => {
                Reply::Value(self.field.rule() as u64)
            }
            Command::WriteRegister { address, value } => {
                let register = register(address)?;
                if register == Register::Cycles || value > REGISTER_MASK {
                    return Err(Refusal::BadArgument);
                }
                self.registers[register as usize] = value;
                Reply::Done
            }
            Command::ReadRegister { address } => {
                Reply::Value(self.registers[register(address)? as usize])
            }
            Command::NewGame(rule) => {
                self.field = Field::new(self.configuration.size, rule, &self.parameters);
                self.table = Table::new(self.configuration.table_bits);
                self.log.clear();
                self.winning = None;
                Reply::Done
            }
            Command::Place(cell) => {
                if !cell.fits(self.field.size()) || self.field.stone(cell).is_some() {
                    return Err(Refusal::IllegalMove);
                }
                self.play(cell)?
            }
            Command::Pass => self.play(Cell::NONE)?,
            Command::TakeBack => {
                let cell = self.log.pop().ok_or(Refusal::NothingToUndo)?;
                if cell != Cell::NONE {
                    self.field.remove_last();
                }
                self.winning = None;
                Reply::Played(cell)
            }
            Command::ReadLog { ply } => {
                Reply::Played(*self.log.get(usize::from(ply)).ok_or(Refusal::BadArgument)?)
            }
            Command::ReadRow { row } => Reply::Row(self.row(row).ok_or(Refusal::BadArgument)?),
            Command::Status => Reply::Status(Status {
                outcome: self.outcome(),
                white_to_move: self.mover() == 1,
                plies: self.log.len() as u16,
                last: self.log.last().copied().unwrap_or(Cell::NONE),
                winning: self.winning,
            }),
            Command::Evaluate => {
                Reply::Value((self.field.evaluate(self.mover(), &self.parameters) as u16).into())
            }
            Command::Search { level } => Reply::Best(self.search(level, port)?),
        })
    }

    fn mover(&self) -> usize {
        self.log.len() % 2
    }

    fn outcome(&self) -> Outcome {
        let stones = self.log.iter().filter(|&&cell| cell != Cell::NONE).count();
        match self.winning {
            Some(_) if self.mover() == 1 => Outcome::BlackWins,
            Some(_) => Outcome::WhiteWins,
            None if stones == self.field.cells() => Outcome::Draw,
            None => Outcome::Ongoing,
        }
    }

    fn play(&mut self, cell: Cell) -> Result<Reply, Refusal> {
        if self.outcome() != Outcome::Ongoing {
            return Err(Refusal::IllegalMove);
        }
        if self.log.len() == LOG_PLIES.into() {
            return Err(Refusal::LogFull);
        }
        if cell != Cell::NONE {
            self.field.place(self.field.index(cell), self.mover());
            self.winning = Direction::ALL.iter().find_map(|&way| self.winning_line(cell, way));
        }
        self.log.push(cell);
        Ok(Reply::Played(cell))
    }

    fn winning_line(&self, cell: Cell, direction: Direction) -> Option<Line> {
        let [before, after] =
            [-1, 1].map(|sign| self.field.run(cell, direction, sign, self.mover()).0);
        let first = cell.step(direction, -i64::from(before), self.field.size())?;
        let length = before + 1 + after;
        self.field.wins(length).then_some(Line { first, direction, length })
    }

    fn row(&self, row: u8) -> Option<Row> {
        let won = self.winning.into_iter().flat_map(Line::cells).filter(|cell| cell.row() == row);
        (row < self.field.size()).then(|| Row {
            black: self.field.row(row, 0),
            white: self.field.row(row, 1),
            winning: won.map(|cell| 1 << cell.column()).sum(),
        })
    }

    fn search(&mut self, level: u8, port: &mut Port) -> Result<Choice, Refusal> {
        let depth = *LEVEL_DEPTHS.get(usize::from(level)).ok_or(Refusal::BadArgument)?;
        if self.outcome() != Outcome::Ongoing {
            return Err(Refusal::IllegalMove);
        }
        let limit = |register: Register| match self.registers[register as usize] {
            0 => u64::MAX,
            value => value,
        };
        let limits = Limits {
            depth,
            nodes: limit(Register::NodeLimit).min(limit(Register::CycleLimit) / CYCLES_PER_NODE),
            soft_nodes: limit(Register::SoftNodeLimit),
        };
        let mover = self.mover();
        let mut choice = Choice { cell: Cell::NONE, ..Choice::default() };
        if self.field.count(mover, Threat::Five) != 0 {
            choice.score = Score(Score::WIN - 1);
        } else if depth != 0 {
            let (field, table) = (&mut self.field, &mut self.table);
            choice =
                Search::new(field, table, &self.parameters, port, limits, self.seed).run(mover);
        }
        // The scorer also makes a five, and opens the game.
        if choice.cell == Cell::NONE {
            choice.cell =
                easy::choose(&self.field, mover, self.seed).ok_or(Refusal::IllegalMove)?;
        }
        self.registers[Register::Cycles as usize] = choice.nodes * CYCLES_PER_NODE;
        Ok(choice)
    }
}
