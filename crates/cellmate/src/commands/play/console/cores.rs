//! The cores behind the console's ports, and the taps on those ports: the records, the memory and
//! the LCD.

use std::{collections::VecDeque, time::Duration};

use anyhow::{Context, bail};
use cellmate_engine::backend::{Backend, Direct, Threaded, Transport};
use cellmate_link::{CommonKind, Core, Game, Refusal, Request, Response, gomoku::Configuration};
use cellmate_model::{chess::ChessModel, gomoku::GomokuModel};
use cellmate_sim::{
    board::LcdPanel,
    chess::ChessCore,
    console::{Cores, Snapshot, layout::GOMOKU_SIZE},
    gomoku::GomokuCore15,
};
use cellmate_sitting::record::Records;

use super::memory::Memory;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// The console stands still while a core works, so that a run repeats exactly.
    Lockstep,
    /// Each core has a thread, so that thinking does not slow the picture.
    Threads,
}

struct Port {
    transport: Box<dyn Transport>,
    open: VecDeque<Request>,
}

pub struct Wiring {
    ports: [Port; 2],
    pub records: Records,
    memory: Memory,
    pub lcd: LcdPanel,
    error: Option<anyhow::Error>,
}

impl Port {
    fn new(core: impl Core + Send + 'static, pace: Pace) -> anyhow::Result<Self> {
        let transport: Box<dyn Transport> = match pace {
            Pace::Lockstep => Box::new(Direct::new(core)),
            Pace::Threads => Box::new(Threaded::spawn(Box::new(core))?),
        };
        Ok(Self { transport, open: VecDeque::new() })
    }

    /// Puts a game into the core, as a host on a board's link would.
    fn load(&mut self, requests: &[Request]) -> anyhow::Result<()> {
        self.transport.send(requests)?;
        for _ in requests {
            let response = self.transport.receive(self.transport.patience())?;
            let response = response.context("the core does not answer")?;
            if response.kind == CommonKind::Refused as u8 {
                return Err(Refusal::from_code(response.arg as u8)
                    .context("the core refused")?
                    .into());
            }
        }
        Ok(())
    }
}

impl Wiring {
    pub fn new(
        backend: &Backend,
        pace: Pace,
        records: Records,
        memory: Memory,
    ) -> anyhow::Result<Self> {
        let mut ports = match backend {
            Backend::Sim => {
                [Port::new(ChessCore::default(), pace)?, Port::new(GomokuCore15::default(), pace)?]
            }
            Backend::Model => {
                let gomoku = GomokuModel::new(Configuration::with_size(GOMOKU_SIZE));
                [Port::new(ChessModel::default(), pace)?, Port::new(gomoku, pace)?]
            }
            Backend::Port(_) => bail!("a board has a console of its own: play with sim or model"),
        };
        for (port, &game) in ports.iter_mut().zip(Game::ALL) {
            port.load(&records.requests(game)).context("the game cannot be resumed")?;
        }
        Ok(Self { ports, records, memory, lcd: LcdPanel::default(), error: None })
    }

    /// The first failure since the last call. A game that could not be saved is tried again, whole,
    /// after its next move.
    pub fn check(&mut self) -> anyhow::Result<()> {
        self.error.take().map_or(Ok(()), Err)
    }

    /// Brings the memory up to date with the console. Nothing is written yet.
    pub fn remember(&mut self, snapshot: Snapshot) {
        self.memory.follow(snapshot, self.records.progress(snapshot.preferences().game));
    }

    pub fn save_memory(&mut self) {
        self.memory.save();
    }

    fn next_response(&mut self, game: Game) -> anyhow::Result<Option<Response>> {
        let port = &mut self.ports[game as usize];
        let Some(response) = port.transport.receive(Duration::ZERO)? else { return Ok(None) };
        if game == Game::Chess {
            self.lcd.observe(response);
        }
        if let Some(request) = port.open.pop_front_if(|_| response.last)
            && let Err(error) = self.records.note(game, request, response)
        {
            self.error.get_or_insert(error);
        }
        Ok(Some(response))
    }
}

impl Cores for Wiring {
    fn send(&mut self, game: Game, request: Request) {
        let port = &mut self.ports[game as usize];
        port.open.push_back(request);
        if let Err(error) = port.transport.send(&[request]) {
            self.error.get_or_insert(error.into());
        }
    }

    fn receive(&mut self, game: Game) -> Option<Response> {
        self.next_response(game).map_err(|error| self.error.get_or_insert(error)).ok().flatten()
    }

    fn observe(&mut self, snapshot: Snapshot) {
        if let Err(error) = self.records.observe(snapshot) {
            self.error.get_or_insert(error);
        }
    }
}
