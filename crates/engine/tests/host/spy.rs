//! A transport to the model that records what crosses it, and fails when a test says so.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use cellmate_engine::{
    backend::{Link, LinkError, Threaded, Transport},
    chess::{Driver, Error},
};
use cellmate_link::{
    Request, Response,
    chess::{Command, Reply},
};
use cellmate_model::chess::ChessModel;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Unplugged,
    Reset,
    Silent,
}

#[derive(Default)]
pub struct Record {
    /// The commands of each round trip.
    pub batches: Vec<Vec<Command>>,
    /// Strikes once, after a search has reported this depth.
    pub fault: Option<(u8, Fault)>,
    /// Carried out before the next batch, as another user of the core's port would.
    pub intruder: Option<Command>,
    /// Replaces the answer to the next search.
    pub script: Vec<Reply>,
    pub open: usize,
}

#[derive(Clone, Default)]
pub struct Spy(Arc<Mutex<Record>>);

impl Spy {
    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap()
    }

    /// The commands since the last call.
    pub fn take(&self) -> Vec<Command> {
        std::mem::take(&mut self.record().batches).concat()
    }

    pub fn driver(&self) -> Result<Driver, Error> {
        self.record().open += 1;
        let (spy, core) = (self.clone(), model());
        Driver::new(Link::new(Line { spy, core, struck: None, scripted: VecDeque::new() }))
    }
}

fn model() -> Threaded {
    Threaded::spawn(Box::new(ChessModel::growing())).unwrap()
}

struct Line {
    spy: Spy,
    core: Threaded,
    struck: Option<Fault>,
    scripted: VecDeque<Response>,
}

impl Transport for Line {
    fn send(&mut self, requests: &[Request]) -> Result<(), LinkError> {
        let mut record = self.spy.record();
        record.batches.push(requests.iter().map(|&r| Command::decode(r).unwrap()).collect());
        if let Some(command) = record.intruder.take() {
            self.core.send(&[command.encode(requests[0].id.wrapping_sub(1))])?;
        }
        self.core.send(requests)
    }

    fn receive(&mut self, timeout: Duration) -> Result<Option<Response>, LinkError> {
        match self.struck {
            Some(Fault::Unplugged) => return Err(LinkError::Transport("the cable is out".into())),
            Some(Fault::Reset) => {
                (self.struck, self.core) = (None, model());
                return Err(LinkError::Reset);
            }
            Some(Fault::Silent) => {
                std::thread::sleep(timeout);
                return Ok(None);
            }
            None if !self.scripted.is_empty() => return Ok(self.scripted.pop_front()),
            None => {}
        }
        let Some(response) = self.core.receive(timeout)? else { return Ok(None) };
        let mut record = self.spy.record();
        match Reply::decode(response) {
            Some(Reply::Line { .. }) if !record.script.is_empty() => {
                self.scripted = record.script.drain(..).map(|r| r.encode(response.id)).collect();
                return Ok(None);
            }
            Some(Reply::Report(report)) => {
                let fault = record.fault.take_if(|(depth, _)| *depth == report.depth);
                self.struck = fault.map(|(_, fault)| fault);
            }
            _ => {}
        }
        Ok(Some(response))
    }

    fn patience(&self) -> Duration {
        if self.struck == Some(Fault::Silent) { Duration::ZERO } else { self.core.patience() }
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.spy.record().open -= 1;
    }
}
