//! Drives a Gomoku core on any backend.

use std::time::Instant;

use cellmate_link::{
    Core, Game, Refusal, Request, Response,
    gomoku::{
        Cell, Choice, Command, Configuration, MAX_LEVEL, Register, Reply, Rule, SEED_ADDRESS,
    },
};
use cellmate_model::gomoku::GomokuModel;

use super::Board;
use crate::{
    backend::{Backend, Direct, Link, LinkError, Twins, limit_value},
    time::Budget,
};

/// The link's first version with a seed for Gomoku.
const SEED_VERSION: u8 = 4;

/// Why a core gave no move.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("size {0} is not supported: the sizes are 15 and 20")]
    Size(i64),
    #[error("size {wanted} is not supported: this core was built for size {built}")]
    BuiltFor { wanted: u8, built: u8 },
    #[error("the core refused a command: {0}")]
    Refused(Refusal),
    #[error("the core gave an answer that makes no sense")]
    Nonsense,
}

/// What ends a search. The first iteration always gets its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// From 0, the easy level, to [`MAX_LEVEL`].
    pub level: u8,
    pub nodes: Option<u64>,
    /// No iteration starts after this many nodes.
    pub soft_nodes: Option<u64>,
    /// Wall time. A [`direct`](Driver::direct) driver cannot keep to it.
    pub time: Option<Budget>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { level: MAX_LEVEL, nodes: None, soft_nodes: None, time: None }
    }
}

/// A Gomoku core, and what its log is known to hold.
///
/// ```
/// use cellmate_engine::{backend::Backend, gomoku::{Board, Driver, Limits}};
/// use cellmate_link::gomoku::Rule;
///
/// let mut driver = Driver::open(&Backend::Model, 15)?;
/// let limits = Limits { nodes: Some(1000), ..Limits::default() };
/// let choice = driver.search(&Board::new(15, Rule::Freestyle), &limits, || false)?;
/// assert_eq!(choice.cell.to_string(), "h8");
/// # Ok::<(), cellmate_engine::gomoku::Error>(())
/// ```
pub struct Driver {
    link: Link,
    size: u8,
    /// `None` for a core that has no such register.
    seed: Option<u32>,
    logged: Option<(Rule, Vec<Cell>)>,
}

fn model<const SIZE: u8>() -> Box<dyn Core + Send> {
    Box::new(GomokuModel::new(Configuration::with_size(SIZE)))
}

fn twins<const SIZE: u8>() -> Twins {
    #[cfg(feature = "sim")]
    let sim: Option<fn() -> Box<dyn Core + Send>> = Some(|| match SIZE {
        15 => Box::new(cellmate_sim::gomoku::GomokuCore15::default()),
        _ => Box::new(cellmate_sim::gomoku::GomokuCore20::default()),
    });
    #[cfg(not(feature = "sim"))]
    let sim = None;
    Twins { game: Game::Gomoku, sim, model: model::<SIZE> }
}

impl Driver {
    /// Starts a core of this size, or checks that a board has one.
    pub fn open(backend: &Backend, size: u8) -> Result<Self, Error> {
        let twins = match size {
            15 => twins::<15>(),
            20 => twins::<20>(),
            _ => return Err(Error::Size(size.into())),
        };
        let driver = Self::new(backend.connect(&twins)?)?;
        driver.check_size(size)?;
        Ok(driver)
    }

    /// Drives a core on the caller's thread, at no cost but with no limit by wall time.
    pub fn direct(core: impl Core + Send + 'static) -> Result<Self, Error> {
        Self::new(Link::new(Direct::new(core)))
    }

    pub fn new(mut link: Link) -> Result<Self, Error> {
        let identity = link.identify(Game::Gomoku)?;
        let size = Configuration::from_bits(identity.configuration).size;
        Ok(Self { link, size, seed: (identity.version >= SEED_VERSION).then_some(0), logged: None })
    }

    /// Varies the choice among moves that are nearly equal. All 32 bits should be random, and 0
    /// varies nothing. A core of a link version below 4 plays as it would with 0.
    pub fn set_seed(&mut self, seed: u32) {
        self.seed = self.seed.and(Some(seed));
    }

    pub fn check_size(&self, wanted: u8) -> Result<(), Error> {
        if wanted == self.size { Ok(()) } else { Err(Error::BuiltFor { wanted, built: self.size }) }
    }

    /// Makes the next search forget what earlier ones learned.
    pub fn new_game(&mut self) {
        self.logged = None;
    }

    /// Chooses a move for the side to move. `stop` is asked every few milliseconds.
    pub fn search(
        &mut self,
        board: &Board,
        limits: &Limits,
        mut stop: impl FnMut() -> bool,
    ) -> Result<Choice, Error> {
        self.search_watched(board, limits, &mut |_| stop())
    }

    /// Like [`search`](Self::search), and `stop` also sees each finished iteration.
    pub(super) fn search_watched(
        &mut self,
        board: &Board,
        limits: &Limits,
        stop: &mut dyn FnMut(Option<Choice>) -> bool,
    ) -> Result<Choice, Error> {
        self.check_size(board.size())?;
        let started = Instant::now();
        match self.try_search(board, limits, started, stop) {
            // The board has lost the game, which the second try sends whole.
            Err(Error::Link(LinkError::Reset)) => self.try_search(board, limits, started, stop),
            result => result,
        }
    }

    fn try_search(
        &mut self,
        board: &Board,
        limits: &Limits,
        started: Instant,
        stop: &mut dyn FnMut(Option<Choice>) -> bool,
    ) -> Result<Choice, Error> {
        let limit = |register: Register, nodes: Option<u64>| Command::WriteRegister {
            address: register.address(),
            value: limit_value(nodes),
        };
        let mut commands = self.set_up(board)?;
        commands.extend([
            limit(Register::NodeLimit, limits.nodes),
            limit(Register::SoftNodeLimit, limits.soft_nodes),
            limit(Register::CycleLimit, None),
        ]);
        let seed = |seed: u32| Command::WriteRegister { address: SEED_ADDRESS, value: seed.into() };
        commands.extend(self.seed.map(seed));
        let requests: Vec<Request> = commands.iter().map(|command| command.encode(0)).collect();
        let job = Command::Search { level: limits.level }.encode(0);
        self.link
            .start(&requests, job)?
            .into_iter()
            .try_for_each(|answer| read(answer).map(drop))?;

        let is_free = |cell: Cell| cell.fits(self.size) && board.stone(cell).is_none();
        let mut reported = false;
        let last = self.link.run(|report| {
            reported |= report.is_some();
            let due = |time: Budget| if report.is_some() { time.soft } else { time.hard };
            let iteration = match report.and_then(Reply::decode) {
                Some(Reply::Report(choice)) if is_free(choice.cell) => Some(choice),
                _ => None,
            };
            reported
                && (stop(iteration)
                    || limits.time.is_some_and(|time| started.elapsed() >= due(time)))
        })?;
        match read(last)? {
            Reply::Best(choice) if is_free(choice.cell) => {
                self.logged = Some((board.rule(), board.moves().to_vec()));
                Ok(choice)
            }
            _ => Err(Error::Nonsense),
        }
    }

    /// The commands that bring the core's log to this board's. The table stays within a game.
    fn set_up(&mut self, board: &Board) -> Result<Vec<Command>, Error> {
        let (mut commands, kept) = match self.logged.take() {
            Some((rule, log)) if rule == board.rule() && self.holds(&log)? => {
                let kept = log.iter().zip(board.moves()).take_while(|(a, b)| a == b).count();
                (vec![Command::TakeBack; log.len() - kept], kept)
            }
            _ => (vec![Command::NewGame(board.rule())], 0),
        };
        let play = |&cell| if cell == Cell::NONE { Command::Pass } else { Command::Place(cell) };
        commands.extend(board.moves()[kept..].iter().map(play));
        Ok(commands)
    }

    /// On a whole machine the console shares the core, and may have played since.
    fn holds(&mut self, log: &[Cell]) -> Result<bool, Error> {
        let answer = self.link.call(&[Command::Status.encode(0)])?.pop().ok_or(Error::Nonsense)?;
        let Reply::Status(status) = read(answer)? else { return Err(Error::Nonsense) };
        let last = log.last().copied().unwrap_or(Cell::NONE);
        Ok(usize::from(status.plies) == log.len() && status.last == last)
    }
}

fn read(response: Response) -> Result<Reply, Error> {
    match Reply::decode(response).ok_or(Error::Nonsense)? {
        Reply::Refused(refusal) => Err(Error::Refused(refusal)),
        reply => Ok(reply),
    }
}
