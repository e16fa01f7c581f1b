//! What both protocols steer: the options, the queue of jobs, and the output.

use std::{
    collections::VecDeque,
    fmt::Display,
    io,
    sync::{
        Arc,
        mpsc::{Sender, SyncSender, channel},
    },
    thread,
    time::{Duration, Instant},
};

use super::{
    Event,
    options::{Name, Options},
    report::Report,
    signal::Signal,
    worker::{Job, Opener, Task, Think, Ticket, Worker},
};
use crate::{
    backend::Backend,
    chess::{Control, Game},
};

/// How long a perft may go on after the input ends, so that a piped script gets its count.
const PERFT_GRACE: Duration = Duration::from_secs(3);

/// How long `quit` waits for a board to stop. A silent one would take seconds to be given up.
const PORT_GRACE: Duration = Duration::from_millis(200);

/// A search or perft that has not made its last report.
struct Open {
    ticket: Ticket,
    signal: Arc<Signal>,
    infinite: bool,
    grace: Duration,
}

pub struct Engine {
    pub options: Options,
    /// `None` after `quit`.
    jobs: Option<Sender<Job>>,
    open: VecDeque<Open>,
    tickets: u64,
    output: String,
    has_used_port: bool,
    leave_by: Option<Instant>,
}

impl Engine {
    pub fn start(backend: Backend, opener: Opener, events: SyncSender<Event>) -> io::Result<Self> {
        let (jobs, queue) = channel();
        let work = move || Worker::new(opener, events).work(queue);
        thread::Builder::new().name("engine".into()).spawn(work)?;
        Ok(Self {
            options: Options::new(backend),
            jobs: Some(jobs),
            open: VecDeque::new(),
            tickets: 0,
            output: String::new(),
            has_used_port: false,
            leave_by: None,
        })
    }

    /// Writes one line, whatever characters a user's text has brought into it.
    pub fn say(&mut self, line: impl Display) {
        self.output.extend(line.to_string().chars().map(|c| if c.is_control() { ' ' } else { c }));
        self.output.push('\n');
    }

    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.output)
    }

    /// Sets an option and returns it, or says why not.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<Name, String> {
        let name = Name::find(name)?;
        if name == Name::ClearHash {
            self.new_game();
        }
        // These two have one effect, and so one remark.
        self.options
            .set(name, value)
            .map(|()| if name == Name::LimitStrength { Name::Elo } else { name })
    }

    pub fn new_game(&mut self) {
        self.submit(Task::NewGame, false);
    }

    /// Starts the backend, and reports `Ready` after all earlier jobs.
    pub fn prepare(&mut self) {
        self.submit(Task::Prepare, false);
    }

    /// Queues a search, which ends with the report `Chosen`.
    pub fn think(&mut self, think: Think, ponder: bool) -> Ticket {
        self.stop_endless();
        let infinite = think.infinite;
        let (ticket, signal) = self.submit(Task::Think(think), ponder);
        self.open.push_back(Open { ticket, signal, infinite, grace: Duration::ZERO });
        ticket
    }

    /// Queues a perft, which ends with the report `Counted`.
    pub fn perft(&mut self, game: Game, depth: u8) {
        self.stop_endless();
        let (ticket, signal) = self.submit(Task::Perft { game, depth }, false);
        self.open.push_back(Open { ticket, signal, infinite: false, grace: PERFT_GRACE });
    }

    /// Whether a search or perft is under way that has not been told to stop.
    pub fn is_busy(&self) -> bool {
        self.open.iter().any(|job| job.signal.control() != Control::Stop)
    }

    /// Whether no search or perft has a report still to make.
    pub fn is_idle(&self) -> bool {
        self.open.is_empty()
    }

    pub fn stop(&mut self) {
        self.open.iter().for_each(|job| job.signal.stop_at(Instant::now()));
    }

    pub fn ponder_hit(&mut self) {
        self.open.iter().for_each(|job| job.signal.ponder_hit());
    }

    /// Stops the searches and takes no more jobs. Those that were asked for are still answered.
    pub fn finish(&mut self) {
        self.open.iter().for_each(|job| job.signal.stop_at(Instant::now() + job.grace));
        self.jobs = None;
    }

    /// Like [`finish`](Self::finish), but a board's answers get only a moment.
    pub fn quit(&mut self) {
        let grace = self.open.iter().map(|job| job.grace).max().unwrap_or_default() + PORT_GRACE;
        self.leave_by = self.has_used_port.then(|| Instant::now() + grace);
        self.finish();
    }

    /// When to stop waiting for the worker.
    pub fn leave_by(&self) -> Option<Instant> {
        self.leave_by
    }

    pub fn has_quit(&self) -> bool {
        self.jobs.is_none()
    }

    /// Takes note of a job's end.
    pub fn note(&mut self, ticket: Ticket, report: &Report) {
        if matches!(report, Report::Chosen { .. } | Report::Counted(_)) {
            self.open.retain(|job| job.ticket != ticket);
        }
    }

    /// A job queued behind a search that waits for `stop` would never start.
    fn stop_endless(&mut self) {
        let endless = |job: &&Open| job.infinite || job.signal.control() == Control::Ponder;
        self.open.iter().filter(endless).for_each(|job| job.signal.stop_at(Instant::now()));
    }

    fn submit(&mut self, task: Task, ponder: bool) -> (Ticket, Arc<Signal>) {
        self.tickets += 1;
        self.has_used_port |= matches!(self.options.backend, Backend::Port(_));
        let (ticket, signal) = (Ticket(self.tickets), Arc::new(Signal::new(ponder)));
        if let Some(jobs) = &self.jobs {
            let options = self.options.clone();
            // A worker that has failed says so by its own event.
            let _ = jobs.send(Job {
                ticket,
                task,
                options,
                signal: Arc::clone(&signal),
                asked: Instant::now(),
            });
        }
        (ticket, signal)
    }
}
