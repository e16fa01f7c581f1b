//! The thread that owns the backend and does one job at a time.

use std::{
    sync::{
        Arc,
        mpsc::{Receiver, SyncSender},
    },
    time::{Duration, Instant},
};

use cellmate_link::chess::MAX_SKILL;
use cellmate_model::chess::Network;
use shakmaty::{Move, Position};

use super::{
    Event,
    options::{Name, Options},
    report::{Progress, Report},
    signal::Signal,
};
use crate::{
    backend::Backend,
    chess::{
        Control, Driver, Error, Found, Game, Limits, Line, MEMORY_FAILED, Watcher,
        convert::move_to_text,
    },
    tablebase::Ranking,
    wdl::{Chances, Curve},
};

/// Names a job in its reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(pub(super) u64);

/// A search with less time than this does not say which move it is on.
const LONG_SEARCH: Duration = Duration::from_secs(1);

pub type Opener = Box<dyn FnMut(&Backend) -> Result<Driver, Error> + Send>;

pub struct Job {
    pub ticket: Ticket,
    pub task: Task,
    /// As they stood when the job was asked for.
    pub options: Options,
    pub signal: Arc<Signal>,
    pub asked: Instant,
}

pub enum Task {
    Prepare,
    NewGame,
    Think(Think),
    Perft { game: Game, depth: u8 },
}

/// A request for a move.
pub struct Think {
    /// `None` when the position could not be read; the answer is then no move.
    pub game: Option<Game>,
    pub limits: Limits,
    /// The move waits for a stop, and never comes from the book.
    pub infinite: bool,
}

/// A running backend and the network, size of table and searches that it was last given.
struct Connection {
    backend: Backend,
    driver: Driver,
    network: Option<Arc<Network>>,
    hash_mb: Option<u32>,
    searches: Option<u32>,
}

pub struct Worker {
    opener: Opener,
    events: SyncSender<Event>,
    connection: Option<Connection>,
    random: fastrand::Rng,
    /// When the last search or perft ended.
    idle_since: Instant,
}

/// Sends one job's reports, and keeps the last lines for when the backend fails.
struct Reporter<'a> {
    events: SyncSender<Event>,
    job: &'a Job,
    known: Found,
    /// Above zero when the scores come from endgame tables.
    table_hits: u64,
    hash_full: Option<u16>,
}

impl Reporter<'_> {
    fn send(&self, report: Report) {
        // A send fails only once the conversation is over.
        let _ = self.events.send(Event::Report(self.job.ticket, report));
    }
}

impl Watcher for Reporter<'_> {
    fn progress(&mut self, found: &Found) {
        let Task::Think(Think { game: Some(game), .. }) = &self.job.task else { return };
        self.known.clone_from(found);
        let table_hits = self.table_hits;
        let chances = |line: &Line| match table_hits {
            0 => Curve::BUILT_IN.chances(line.score, game.position().board()),
            _ => Chances::certain(line.score),
        };
        let chances = found.lines.iter().map(chances).collect();
        let (found, hash_full) = (found.clone(), self.hash_full);
        self.send(Report::Progress(Progress { found, chances, table_hits, hash_full }));
    }

    fn table_filled(&mut self, permille: u16) {
        self.hash_full = Some(permille);
    }

    fn follows_root_moves(&self) -> bool {
        let Task::Think(think) = &self.job.task else { return false };
        think.limits.time.is_none_or(|budget| budget.soft >= LONG_SEARCH)
    }

    fn root_move(&mut self, played: Move, number: u16) {
        self.send(Report::RootMove(played, number));
    }

    fn control(&mut self) -> Control {
        self.job.signal.control()
    }
}

impl Worker {
    pub fn new(opener: Opener, events: SyncSender<Event>) -> Self {
        let random = fastrand::Rng::new();
        Self { opener, events, connection: None, random, idle_since: Instant::now() }
    }

    pub fn work(mut self, jobs: Receiver<Job>) {
        for job in jobs {
            let mut out = Reporter {
                events: self.events.clone(),
                job: &job,
                known: Found::default(),
                table_hits: 0,
                hash_full: None,
            };
            match &job.task {
                Task::Prepare => {
                    self.with_driver(&mut out, |driver, _| driver.prepare());
                    out.send(Report::Ready);
                }
                Task::NewGame => self.connection.iter_mut().for_each(|open| open.driver.new_game()),
                Task::Think(think) => {
                    let line = think.game.as_ref().map(|game| self.choose(game, think, &mut out));
                    let mut moves = line.into_iter().flatten();
                    let pondering = job.signal.control() == Control::Ponder;
                    job.signal.hold(think.infinite);
                    // Clients drop what they hear while pondering, and would have no score.
                    if pondering {
                        out.progress(&out.known.clone());
                    }
                    out.send(Report::Chosen { best: moves.next(), reply: moves.next() });
                    self.idle_since = Instant::now();
                }
                Task::Perft { game, depth } => {
                    let total = self.with_driver(&mut out, |driver, out| {
                        let stop = || job.signal.control() == Control::Stop;
                        let each = |first, count| out.send(Report::Branch(first, count));
                        driver.divide(game, *depth, each, stop)
                    });
                    out.send(Report::Counted(total.flatten()));
                    self.idle_since = Instant::now();
                }
            }
        }
    }

    /// The line to play, which is empty only when there is no legal move.
    fn choose(&mut self, game: &Game, think: &Think, out: &mut Reporter) -> Vec<Move> {
        let legal = game.position().legal_moves();
        let Some(&any) = think.limits.root_moves.first().or(legal.first()) else {
            out.send(Report::Over { mated: game.position().is_check() });
            return Vec::new();
        };
        if let Some(played) = self.book_move(game, think, out) {
            out.send(Report::Note(format!("book move {}", move_to_text(played))));
            return vec![played];
        }
        let ranking = consult_tables(game, think, out);
        // The GUI's clock has run while the backend started, but not during an earlier search.
        let clock_started = out.job.asked.max(self.idle_since);
        let seed = self.random.u32(..);
        self.with_driver(out, |driver, out| {
            let time = think.limits.time.map(|budget| budget.less(clock_started.elapsed()));
            let limits = Limits { time, lines: out.job.options.lines, ..think.limits.clone() };
            driver.set_seed(seed);
            let found = match &ranking {
                Some(ranking) => ranking.search(driver, game, &limits, out)?,
                None => driver.search_watched(game, &limits, out)?,
            };
            if found.nodes != out.known.nodes {
                out.progress(&found);
            }
            Ok(())
        });
        let any = ranking.as_ref().map_or(any, Ranking::first);
        out.known.lines.first().map_or(vec![any], |line| line.moves.clone())
    }

    fn book_move(&mut self, game: &Game, think: &Think, out: &Reporter) -> Option<Move> {
        let analysing = think.infinite || think.limits.mate.is_some();
        let book = out.job.options.book().filter(|_| !analysing)?;
        let chosen = book.choose(game.position(), &think.limits.root_moves, &mut self.random);
        chosen.inspect_err(|error| out.send(Report::Fault(error.to_string()))).ok()?
    }

    /// Does something with the chosen backend. On a failure it names the cause and lets go of the
    /// backend, so that the next job starts it afresh.
    fn with_driver<T>(
        &mut self,
        out: &mut Reporter,
        action: impl FnOnce(&mut Driver, &mut Reporter) -> Result<T, Error>,
    ) -> Option<T> {
        let result = self.connect(out).and_then(|driver| action(driver, out));
        let failed = |error| {
            self.connection = None;
            out.send(Report::Fault(format!("backend {} failed: {error}", out.job.options.backend)));
        };
        result.map_err(failed).ok()
    }

    fn connect(&mut self, out: &Reporter) -> Result<&mut Driver, Error> {
        let options = &out.job.options;
        // Filtered first, so that the old port is free before the new one opens.
        let open = match self.connection.take().filter(|open| open.backend == options.backend) {
            Some(open) => open,
            None => {
                let backend = options.backend.clone();
                let driver = (self.opener)(&backend)?;
                let remark = format!("backend {backend}: {}", backend.description());
                out.send(Report::Remark(Name::Backend, remark));
                if driver.build().memory_failed {
                    out.send(Report::Fault(MEMORY_FAILED.into()));
                }
                Connection { backend, driver, network: None, hash_mb: None, searches: None }
            }
        };
        let Connection { driver, network, hash_mb, searches, .. } = self.connection.insert(open);
        let wanted = options.hash_mb;
        // No remark comes before it counts: a GUI may set an option several times.
        let thinks = matches!(out.job.task, Task::Think(_));
        if thinks && hash_mb.replace(wanted) != Some(wanted) {
            let remark = match driver.set_hash(wanted) {
                used if used == wanted => None,
                0 => Some("Hash: this core's table is all on the chip, and has one size".into()),
                used => Some(format!(
                    "Hash: {wanted} is cut down to {used}: a power of two that the core has"
                )),
            };
            remark.into_iter().for_each(|remark| out.send(Report::Remark(Name::Hash, remark)));
        }
        if network.as_ref().map(Arc::as_ptr) != options.network.as_ref().map(Arc::as_ptr) {
            network.clone_from(&options.network);
            if let Err(error) = driver.set_network(network.as_deref()) {
                out.send(Report::Fault(format!("EvalFile is not used: {error}")));
            }
        }
        let wanted = options.searches(driver.build());
        let running = wanted.min(driver.build().searches.into()) as u8;
        if thinks && searches.replace(wanted) != Some(wanted) && wanted != running.into() {
            let remark =
                format!("Threads: {wanted} is cut down to {running}, all that the core has");
            out.send(Report::Remark(Name::Threads, remark));
        }
        driver.set_settings(&options.settings.with_searches(running));
        driver.set_skill(options.level());
        Ok(driver)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.connection = None;
        let _ = self.events.send(Event::WorkerEnded);
    }
}

/// A weaker level does without them, or it would play its endings perfectly.
fn consult_tables(game: &Game, think: &Think, out: &mut Reporter) -> Option<Ranking> {
    let options = &out.job.options;
    let tables = options.tablebase.as_ref().filter(|_| options.level() == MAX_SKILL)?;
    let ranking = tables.rank(game, &think.limits.root_moves);
    tables.take_warnings().into_iter().for_each(|warning| out.send(Report::Fault(warning)));
    out.table_hits = ranking.as_ref().map_or(0, Ranking::hits);
    ranking
}
