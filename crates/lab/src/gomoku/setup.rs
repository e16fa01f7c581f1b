//! One of our Gomoku cores as a player.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use cellmate_engine::{
    backend::{Backend, Link, Threaded},
    gomoku::{Board, Driver, Limits},
    time::Budget,
};
use cellmate_formats::text;
use cellmate_link::gomoku::{Cell, Configuration, MAX_LEVEL};
use cellmate_model::gomoku::{GomokuModel, Parameters};
use serde_json::{Value, json};

use super::referee::{Fault, Player};
use crate::{
    Error, Result,
    contest::{Limit, Timer},
    job,
};

/// What a move loses outside the search, in wall time.
const OVERHEAD: Duration = Duration::from_millis(5);

/// The gateware's table sizes.
const TABLE_BITS: std::ops::RangeInclusive<u8> = 4..=14;

/// How one of our cores plays.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub(super) parameters: Box<Parameters>,
    level: u8,
    table_bits: Option<u8>,
}

impl Default for Setup {
    fn default() -> Self {
        Self { parameters: Box::default(), level: MAX_LEVEL, table_bits: None }
    }
}

impl Setup {
    /// The core as built, changed by a file of parameters and then by single values.
    pub fn new(
        settings: Option<&Path>,
        set: &[(String, String)],
        level: Option<u8>,
        table_bits: Option<u8>,
    ) -> Result<Self> {
        let mut parameters = Parameters::default();
        if let Some(path) = settings {
            let text = text::open(path)?.read_settings()?;
            parameters = parameters.with(&text).map_err(|error| Error::file(path, error))?;
        }
        for (name, value) in set {
            let not_whole =
                |_| Error::Options(format!("{name} needs a whole number, not `{value}`"));
            let changed = parameters.set_one(name, value.trim().parse().map_err(not_whole)?);
            changed.map_err(|error| Error::Options(error.to_string()))?;
        }
        let level = level.unwrap_or(MAX_LEVEL);
        if level > MAX_LEVEL {
            return Err(Error::Options(format!("Gomoku's levels are 0 to {MAX_LEVEL}")));
        }
        if table_bits.is_some_and(|bits| !TABLE_BITS.contains(&bits)) {
            return Err(Error::Options("Gomoku's table has 4 to 14 bits".into()));
        }
        Ok(Self { parameters: parameters.into(), level, table_bits })
    }

    pub(super) fn describe(&self) -> Value {
        let parameters = job::fingerprint(self.parameters.to_string().as_bytes());
        json!({ "parameters": parameters, "level": self.level, "table_bits": self.table_bits })
    }

    /// `speed` is the nodes a second of board time, and `wall_time` whether a clock must stop it.
    pub(super) fn open(
        &self,
        backend: &Backend,
        size: u8,
        speed: Option<f64>,
        wall_time: bool,
    ) -> Result<Ours> {
        let built = Configuration::with_size(size);
        let table_bits = self.table_bits.unwrap_or(built.table_bits);
        let model = || {
            let configuration = Configuration { table_bits, ..built };
            GomokuModel::with_parameters(configuration, Parameters::clone(&self.parameters))
        };
        let driver = match backend {
            Backend::Model if wall_time => Threaded::spawn(Box::new(model()))
                .map_err(Into::into)
                .and_then(|transport| Driver::new(Link::new(transport))),
            Backend::Model => Driver::direct(model()),
            _ if table_bits != built.table_bits || *self.parameters != Parameters::default() => {
                let cause = "Gomoku's parameters are built into the gateware: use the model";
                return Err(Error::Options(cause.into()));
            }
            _ => Driver::open(backend, size),
        };
        let driver = driver.map_err(|error| Error::player(&backend.to_string(), error))?;
        Ok(Ours { driver, level: self.level, speed })
    }
}

pub(super) struct Ours {
    pub driver: Driver,
    pub level: u8,
    speed: Option<f64>,
}

impl Player for Ours {
    fn new_game(&mut self, _: &Board, _: &Timer) -> Result<(), Fault> {
        self.driver.new_game();
        Ok(())
    }

    fn choose(&mut self, board: &Board, timer: &Timer) -> Result<(Cell, Duration), Fault> {
        let mut limits = Limits { level: self.level, ..Limits::default() };
        match timer.limit {
            Limit::Clock(_) => limits.time = Some(timer.clock.allocate(OVERHEAD)),
            Limit::MoveTime(time) => limits.time = Some(Budget::fixed(time)),
            Limit::Nodes(nodes) => limits.nodes = Some(nodes),
            Limit::Depth(_) => unreachable!("a match refuses a limit by depth"),
        }
        if let Some(speed) = self.speed
            && let Some(Budget { soft, hard }) = limits.time.take()
        {
            let nodes = |time: Duration| Some((time.as_secs_f64() * speed) as u64);
            (limits.soft_nodes, limits.nodes) = (nodes(soft), nodes(hard));
        }
        let started = Instant::now();
        let choice = self.driver.search(board, &limits, || false);
        let choice = choice.map_err(|error| Fault::Broken(Error::player("our core", error)))?;
        let spent = match self.speed {
            _ if limits.time.is_some() => started.elapsed(),
            Some(speed) => {
                Duration::try_from_secs_f64(choice.nodes as f64 / speed).unwrap_or_default()
            }
            // Games by nodes repeat exactly, records included.
            None => Duration::ZERO,
        };
        Ok((choice.cell, spent))
    }
}
