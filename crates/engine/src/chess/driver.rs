//! Typed commands to a chess core, and the state that must outlive its resets.

use cellmate_link::{
    Core, Request, Response,
    chess::{
        Build, CASTLING_PLANE, Command, Configuration, Knob, MAX_SKILL, MEMORY_BITS_ADDRESS, Move,
        Register, Reply, Score,
    },
};
use cellmate_model::chess::{ChessModel, Network};

use super::{
    Error, Game, Settings,
    convert::{castling_plane, needs_chess960, position_to_link},
    mirror::Mirror,
};
use crate::backend::{Backend, Direct, Link, LinkError, Twins};

/// Tries at one job when the core keeps losing its state.
const ATTEMPTS: u32 = 3;

/// The host's end of a chess core. Settings take effect with the next job, and are sent again
/// whenever the core may have lost them.
pub struct Driver {
    pub(super) link: Link,
    link_version: u8,
    build: Build,
    /// `None` when the core's game is unknown.
    mirror: Option<Mirror>,
    /// The root moves that the core bars once it has all that is unsent; `None` when unknown.
    barred: Option<Vec<Move>>,
    settings: Settings,
    /// The most of the memory to use, as a power of two.
    memory_bits: u8,
    /// The commands that load the network; none leave the core's own.
    weights: Vec<Command>,
    pub(super) skill: u8,
    seed: u32,
    unsent: Unsent,
}

#[derive(Clone, Copy, Default)]
struct Unsent {
    new_game: bool,
    settings: bool,
    weights: bool,
}

impl Driver {
    /// Starts the chosen core on a thread of its own, or opens its port.
    pub fn open(backend: &Backend) -> Result<Self, Error> {
        let twins = Twins {
            game: cellmate_link::Game::Chess,
            #[cfg(feature = "sim")]
            sim: Some(|| Box::new(cellmate_sim::chess::ChessCore::default())),
            #[cfg(not(feature = "sim"))]
            sim: None,
            model: || Box::new(ChessModel::growing()),
        };
        Self::new(backend.connect(&twins)?)
    }

    /// Drives a core on the caller's thread, at no cost but with no limit by wall time.
    pub fn direct(core: impl Core + Send + 'static) -> Result<Self, Error> {
        Self::new(Link::new(Direct::new(core)))
    }

    pub fn new(mut link: Link) -> Result<Self, Error> {
        let identity = link.identify(cellmate_link::Game::Chess)?;
        Ok(Self {
            link,
            link_version: identity.version,
            build: Build::from_bits(identity.configuration),
            mirror: None,
            barred: Some(Vec::new()),
            settings: Settings::default(),
            memory_bits: Build::MAX_MEMORY_BITS,
            weights: Vec::new(),
            skill: MAX_SKILL,
            seed: 0,
            // A board keeps what the last program left in it.
            unsent: Unsent { new_game: true, settings: true, weights: false },
        })
    }

    pub fn configuration(&self) -> Configuration {
        self.build.configuration
    }

    /// As it was when the core was reached.
    pub fn build(&self) -> Build {
        self.build
    }

    /// The core's version of the link, which may be older or newer than this program's.
    pub fn link_version(&self) -> u8 {
        self.link_version
    }

    /// Whether the core can castle from any files. Otherwise such a game is [`Error::Chess960`].
    pub fn plays_chess960(&self) -> bool {
        self.link_version >= 3
    }

    pub(super) fn reports_root_moves(&self) -> bool {
        self.link_version >= 3
    }

    /// Uses at most this much of the core's memory for the table, rounded down to a power of two.
    /// Returns the megabytes that the core then uses: 0 if all its table is on the chip. A change
    /// of size empties the table. The model takes more than a core has, if the computer grants it.
    pub fn set_hash(&mut self, megabytes: u32) -> u32 {
        let wanted = megabytes.checked_ilog2().map_or(0, |log| Build::MEGABYTE_BITS + log as u8);
        let before = self.memory_bits_in_use();
        self.memory_bits = wanted.min(Build::MAX_MEMORY_BITS);
        if self.build.memory_grows {
            let mut larger = (self.memory_bits + 1..=wanted.min(Build::MAX_GROWN_BITS)).rev();
            self.memory_bits = larger.find(|&bits| is_granted(bits)).unwrap_or(self.memory_bits);
        }
        if self.memory_bits_in_use() != before {
            self.unsent.settings = true;
            self.new_game();
        }
        1_u32 << self.memory_bits_in_use() >> Build::MEGABYTE_BITS
    }

    fn memory_bits_in_use(&self) -> u8 {
        if self.build.memory_grows {
            self.memory_bits
        } else {
            self.memory_bits.min(self.build.memory_bits)
        }
    }

    /// The entries in the table's largest level, if the core can tell how many it has filled.
    pub(super) fn table_entries(&self) -> Option<u64> {
        let bits = match self.memory_bits_in_use() {
            bits @ 1.. if self.settings.value(Knob::MEMORY_DEPTH) != 0 => bits,
            _ => self.build.configuration.table_bits,
        };
        1_u64.checked_shl(bits.into()).filter(|_| self.link_version >= 2)
    }

    /// Makes the core forget what earlier searches learned.
    pub fn new_game(&mut self) {
        self.unsent.new_game = true;
        self.barred = Some(Vec::new());
    }

    pub fn set_settings(&mut self, settings: &Settings) {
        self.unsent.settings |= self.settings != *settings;
        self.settings.clone_from(settings);
    }

    /// Sets [`Knob::SEARCHES`] in the present settings, to as near this number as the core can run.
    /// Returns what that is.
    pub fn set_searches(&mut self, wanted: u32) -> u8 {
        let running = wanted.clamp(1, self.build.searches.into()) as u8;
        self.set_settings(&self.settings.with_searches(running));
        running
    }

    /// Loads a network, or with `None` undoes that. It may be narrower than the core; one that
    /// does not fit changes nothing.
    pub fn set_network(&mut self, network: Option<&Network>) -> Result<(), Error> {
        let core = self.build.configuration.network_width;
        self.weights = match network {
            Some(network) => (network.widened(core.into()))
                .ok_or(Error::NetworkWidth { network: network.width, core })?
                .commands(),
            None if self.weights.is_empty() => return Ok(()),
            None => Network::preloaded(core.into()).commands(),
        };
        self.unsent.weights = true;
        self.new_game();
        Ok(())
    }

    /// Sets the level, from 0 to [`MAX_SKILL`].
    pub fn set_skill(&mut self, skill: u8) {
        self.skill = skill.min(MAX_SKILL);
    }

    /// Seeds the chance in the levels below full strength.
    pub fn set_seed(&mut self, seed: u32) {
        self.seed = seed;
    }

    /// Does now what would wait for the next job, and checks that the core answers.
    pub fn prepare(&mut self) -> Result<(), Error> {
        self.retrying(|driver| {
            let mut commands = driver.take_unsent();
            commands.push(Command::Identify);
            driver.call_all(&commands).map(drop)
        })
    }

    /// Brings the core to this game, for the step commands of [`call`](Self::call).
    pub fn set_game(&mut self, game: &Game) -> Result<(), Error> {
        self.retrying(|driver| driver.send(game, &[], None).map(drop))
    }

    /// Carries out one quick command. A refusal is an error.
    pub fn call(&mut self, command: Command) -> Result<Reply, Error> {
        let replies = self.call_all(&[command])?;
        replies.first().copied().ok_or(Error::Unexpected { command, reply: None })
    }

    /// Carries out quick commands, many to a round trip. A refusal is an error.
    pub fn call_all(&mut self, commands: &[Command]) -> Result<Vec<Reply>, Error> {
        for command in commands {
            match command {
                Command::NewGame => (self.mirror, self.barred) = (None, Some(Vec::new())),
                Command::FilterAll { .. } | Command::FilterMove { .. } => self.barred = None,
                Command::SetPlane { .. }
                | Command::SetState(_)
                | Command::Commit(_)
                | Command::TakeBack
                | Command::WriteWeights { .. } => self.mirror = None,
                _ => {}
            }
        }
        let responses = self.link.call(&encode(commands)).inspect_err(|_| self.forget())?;
        decode_all(commands, responses)
    }

    /// The static evaluation, for the side to move.
    pub fn evaluate(&mut self, game: &Game) -> Result<Score, Error> {
        let command = Command::Evaluate;
        match self.retrying(|driver| driver.send(game, &[command], None))?.pop() {
            Some(Reply::Evaluation(score)) => Ok(score),
            reply => Err(Error::Unexpected { command, reply }),
        }
    }

    /// The cycles that the last search took. The model gives an estimate.
    pub fn cycles(&mut self) -> Result<u64, Error> {
        let command = Command::ReadRegister { address: Register::Cycles.address() };
        match self.call(command)? {
            Reply::Value(cycles) => Ok(cycles),
            reply => Err(Error::Unexpected { command, reply: Some(reply) }),
        }
    }

    /// Does a job with no pruning, and with none of what pruned searches have left in the tables.
    pub(super) fn at_full_width<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let usual = self.settings.clone();
        self.set_settings(&usual.full_width());
        self.new_game();
        let result = job(self);
        self.set_settings(&usual);
        result
    }

    /// The commands that set the level. They go with every search: a console shares the core.
    pub(super) fn level(&self) -> [Command; 2] {
        [write(Register::Skill, self.skill.into()), write(Register::Seed, self.seed.into())]
    }

    /// The commands that bar just these root moves. They send the difference, since `FilterAll`
    /// takes the gateware 16,384 cycles: as long as a search of 2,000 nodes.
    pub(super) fn bar(&mut self, wanted: Vec<Move>) -> Vec<Command> {
        let held = self.barred.take();
        let mut commands =
            Vec::from_iter(held.is_none().then_some(Command::FilterAll { allow: true }));
        let held = held.unwrap_or_default();
        for (these, unless, allow) in [(&held, &wanted, true), (&wanted, &held, false)] {
            let changed = these.iter().filter(|root| !unless.contains(root));
            commands.extend(changed.map(|&root_move| Command::FilterMove { root_move, allow }));
        }
        self.barred = Some(wanted);
        commands
    }

    /// In one round trip: brings the core to `game`, reads the position back as a check, carries
    /// out `commands`, whose replies it returns, and starts `job`.
    pub(super) fn send(
        &mut self,
        game: &Game,
        commands: &[Command],
        job: Option<Command>,
    ) -> Result<Vec<Reply>, Error> {
        if !self.plays_chess960() && needs_chess960(&game.positions()[game.first_repeatable_ply()])
        {
            return Err(Error::Chess960);
        }
        let mut batch = self.take_unsent();
        let known = self.mirror.is_some();
        self.mirror = Some(Mirror::update(self.mirror.take(), game, &mut batch));
        let check = batch.len();
        batch.extend((0..4).map(|index| Command::ReadPlane { index }));
        batch.push(Command::ReadState);
        let rooks = castling_plane(game.position());
        batch.extend(rooks.map(|_| Command::ReadPlane { index: CASTLING_PLANE }));
        let own = batch.len();
        batch.extend(commands);

        let responses = match job {
            Some(job) => self.link.start(&encode(&batch), job.encode(0))?,
            None => self.link.call(&encode(&batch))?,
        };
        let mut replies = decode_all(&batch, responses).map_err(|error| match error {
            Error::Refused { command: Command::Commit(_) | Command::TakeBack, .. } if known => {
                Error::OutOfStep
            }
            other => other,
        })?;
        let (planes, state) = position_to_link(game.position());
        let expected = planes.0.into_iter().chain([state.to_bits().into()]).chain(rooks);
        if !replies[check..own].iter().copied().eq(expected.map(Reply::Value)) {
            return Err(Error::OutOfStep);
        }
        Ok(replies.split_off(own))
    }

    fn take_unsent(&mut self) -> Vec<Command> {
        let unsent = std::mem::take(&mut self.unsent);
        let mut commands = Vec::new();
        if unsent.weights {
            commands.extend(&self.weights);
        }
        if unsent.new_game {
            commands.push(Command::NewGame);
            self.mirror = None;
        }
        if unsent.settings {
            let knobs = self.settings.knobs().map(|(knob, value)| (knob.address(), value));
            let size = (MEMORY_BITS_ADDRESS, self.memory_bits.into());
            let writes = knobs.chain((self.build.memory_bits != 0).then_some(size));
            commands.extend(
                writes.map(|(address, value)| Command::WriteRegister {
                    address,
                    value: value.into(),
                }),
            );
        }
        commands
    }

    /// Does a job, and does it again from scratch if the core lost its state meanwhile.
    pub(super) fn retrying<T>(
        &mut self,
        mut job: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        for _ in 1..ATTEMPTS {
            match job(self).inspect_err(|_| self.forget()) {
                Err(Error::OutOfStep | Error::Link(LinkError::Reset)) => {}
                result => return result,
            }
        }
        job(self).inspect_err(|_| self.forget())
    }

    fn forget(&mut self) {
        (self.unsent.settings, self.unsent.weights) = (true, true);
        self.new_game();
    }
}

/// Whether a table of two to this power entries can be allocated. Asking touches none of it.
fn is_granted(bits: u8) -> bool {
    let mut trial = Vec::<u64>::new();
    let granted = trial.try_reserve_exact(1 << bits).is_ok();
    // An allocation that is never used may be optimised away, and would then always succeed.
    std::hint::black_box(&trial);
    granted
}

pub(super) fn write(register: Register, value: u64) -> Command {
    Command::WriteRegister { address: register.address(), value }
}

fn encode(commands: &[Command]) -> Vec<Request> {
    commands.iter().map(|command| command.encode(0)).collect()
}

/// An older core lacks the later knobs, which matters only to a user who has turned one to
/// something other than off.
fn is_dispensable(command: Command) -> bool {
    let Command::WriteRegister { address, value } = command else { return false };
    Knob::at(address).is_some_and(|knob| {
        value == knob.default_value().into() || value == 0 && knob.tunable().is_none()
    })
}

pub(super) fn decode(command: Command, response: Response) -> Result<Reply, Error> {
    match Reply::decode(response) {
        Some(Reply::Refused(_)) if is_dispensable(command) => Ok(Reply::Done),
        Some(Reply::Refused(refusal)) => Err(Error::Refused { command, refusal }),
        Some(reply) => Ok(reply),
        None => Err(Error::Unexpected { command, reply: None }),
    }
}

fn decode_all(commands: &[Command], responses: Vec<Response>) -> Result<Vec<Reply>, Error> {
    commands.iter().zip(responses).map(|(&command, response)| decode(command, response)).collect()
}
