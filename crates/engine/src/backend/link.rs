//! Pairs requests with their responses.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use cellmate_link::{CommonOpcode, Game, Identity, Request, Response};

use super::{LinkError, Transport};

/// Requests in flight at once: few enough that an id is never in use twice.
const WINDOW: usize = 64;

/// How often a running job's watcher is asked whether to stop.
const TICK: Duration = Duration::from_millis(2);

/// A conversation with one core. It gives every request a fresh id, in place of the one that it
/// came with, and drops responses to requests that were given up.
pub struct Link {
    transport: Box<dyn Transport>,
    next_id: u8,
    /// The ids of the requests that still await their last response, oldest first.
    open: VecDeque<u8>,
}

impl Link {
    pub fn new(transport: impl Transport + 'static) -> Self {
        Self { transport: Box::new(transport), next_id: 0, open: VecDeque::new() }
    }

    /// Whether [`run`](Self::run) can stop a job.
    pub fn interruptible(&self) -> bool {
        self.transport.interruptible()
    }

    /// Asks the core what it is, and checks that it plays this game.
    pub fn identify(&mut self, game: Game) -> Result<Identity, LinkError> {
        let answers = self.call(&[common(CommonOpcode::Identify)])?;
        let identity = answers.first().copied().and_then(Identity::decode);
        identity.filter(|identity| identity.game == game).ok_or(LinkError::WrongGame(game))
    }

    /// Carries out quick requests, many to a round trip, and returns each one's last response.
    pub fn call(&mut self, requests: &[Request]) -> Result<Vec<Response>, LinkError> {
        let mut answers = Vec::with_capacity(requests.len());
        for batch in requests.chunks(WINDOW) {
            self.open.clear();
            self.send(batch)?;
            self.collect(batch.len(), &mut answers)?;
        }
        Ok(answers)
    }

    /// Sends quick requests and a long job behind them, in the same round trip, and returns the
    /// quick ones' last responses. [`run`](Self::run) then follows the job; any other call gives
    /// it up.
    pub fn start(&mut self, before: &[Request], job: Request) -> Result<Vec<Response>, LinkError> {
        let (early, late) = before.split_at(before.len() - before.len() % WINDOW);
        let mut answers = self.call(early)?;
        self.open.clear();
        self.send(&[late, &[job]].concat())?;
        self.collect(late.len(), &mut answers)?;
        Ok(answers)
    }

    /// Follows the started job to its last response, and returns that. `stop` sees each earlier
    /// response, and `None` every few milliseconds; once it returns true the job is stopped.
    pub fn run(
        &mut self,
        mut stop: impl FnMut(Option<Response>) -> bool,
    ) -> Result<Response, LinkError> {
        loop {
            let response = match self.receive(TICK)? {
                Some(response) if response.last => return Ok(response),
                None if !self.interruptible() => return Err(LinkError::Silent(Duration::ZERO)),
                other => other,
            };
            if stop(response) {
                break;
            }
        }
        // Nothing waits for the stop's own answer: a later call drops it.
        self.send(&[common(CommonOpcode::Stop)])?;
        loop {
            let response = self.await_response()?;
            if response.last {
                return Ok(response);
            }
            stop(Some(response));
        }
    }

    fn send(&mut self, requests: &[Request]) -> Result<(), LinkError> {
        let mut numbered = requests.to_vec();
        for request in &mut numbered {
            request.id = self.next_id;
            self.next_id = self.next_id.wrapping_add(1);
            self.open.push_back(request.id);
        }
        self.transport.send(&numbered)
    }

    fn collect(&mut self, count: usize, answers: &mut Vec<Response>) -> Result<(), LinkError> {
        let total = answers.len() + count;
        while answers.len() < total {
            answers.extend(Some(self.await_response()?).filter(|response| response.last));
        }
        Ok(())
    }

    fn await_response(&mut self) -> Result<Response, LinkError> {
        let (since, patience) = (Instant::now(), self.transport.patience());
        loop {
            // Judged before the last try, so that time spent suspended is not held against the core.
            let late = since.elapsed() >= patience;
            match self.receive(TICK)? {
                Some(response) => return Ok(response),
                None if late => return Err(LinkError::Silent(patience)),
                None => {}
            }
        }
    }

    /// The next response to the oldest open request.
    fn receive(&mut self, timeout: Duration) -> Result<Option<Response>, LinkError> {
        while let Some(response) = self.transport.receive(timeout)? {
            if self.open.front() == Some(&response.id) {
                if response.last {
                    self.open.pop_front();
                }
                return Ok(Some(response));
            }
        }
        Ok(None)
    }
}

/// A limit as a core's 48-bit register takes it. There 0 means no limit, so a spent one is 1.
pub(crate) fn limit_value(limit: Option<u64>) -> u64 {
    limit.map_or(0, |limit| limit.clamp(1, (1 << 48) - 1))
}

fn common(opcode: CommonOpcode) -> Request {
    Request { opcode: opcode as u8, ..Request::default() }
}
