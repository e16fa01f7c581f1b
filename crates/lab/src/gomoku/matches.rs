//! A Gomoku match: one of our cores against another, or against any Gomocup engine.

use std::time::Duration;

use cellmate_engine::backend::Backend;
use serde_json::{Value, json};

use super::{
    Openings, Setup,
    external::External,
    referee::{self, Player, Seat},
};
use crate::{
    Error, Result,
    chess::{Limit, Timer},
    contest::{self, Plan, Summary},
};

/// Who plays one side.
pub enum Entrant {
    Ours {
        name: String,
        setup: Setup,
        backend: Backend,
        /// Nodes a second of board time; `None` for wall time.
        speed: Option<f64>,
    },
    /// A path, or a command line.
    External(String),
}

/// One side of a match.
pub struct Side {
    pub entrant: Entrant,
    pub limit: Limit,
}

/// All that decides a match's games.
pub struct Conditions {
    /// Ours, then the opponent.
    pub sides: [Side; 2],
    /// They also give the size and the rule.
    pub openings: Openings,
    /// How far a move may overrun its time.
    pub grace: Option<Duration>,
}

impl Side {
    fn name(&self, size: u8) -> Result<String> {
        let refuse = |cause: &str| Err(Error::Options(cause.into()));
        match (&self.entrant, self.limit) {
            (_, Limit::Depth(_)) => refuse("Gomoku has no limit by depth: choose a level"),
            (Entrant::External(_), Limit::Nodes(_)) => {
                refuse("the Gomocup protocol has no limit by nodes: give the opponent a time")
            }
            (Entrant::External(command), _) => External::ask_name(command, size),
            (Entrant::Ours { name, .. }, _) => Ok(name.clone()),
        }
    }

    fn describe(&self) -> Value {
        let mut description = match &self.entrant {
            Entrant::Ours { setup, backend, speed, .. } => {
                json!({ "setup": setup.describe(), "backend": backend.to_string(), "speed": speed })
            }
            Entrant::External(command) => json!({ "command": command }),
        };
        description["limit"] = self.limit.to_string().into();
        description
    }

    fn start(&self, size: u8) -> Result<Box<dyn Player + '_>> {
        Ok(match &self.entrant {
            Entrant::Ours { setup, backend, speed, .. } => {
                let wall_time = self.limit.is_time() && speed.is_none();
                Box::new(setup.open(backend, size, *speed, wall_time)?)
            }
            Entrant::External(command) => Box::new(External::new(command)),
        })
    }
}

/// Plays a match, or what its checkpoint lacks of it. The output is one .psq record after another.
pub fn run_match(plan: &Plan, conditions: &Conditions) -> Result<Summary> {
    let Conditions { sides: [ours, theirs], openings, grace } = conditions;
    let size = openings.size();
    let mut names = [ours.name(size)?, theirs.name(size)?];
    if names[0] == names[1] {
        names[1] += " (opponent)";
    }
    let description = json!({
        "game": "gomoku",
        "player": ours.describe(),
        "opponent": theirs.describe(),
        "openings": openings.describe(),
    });
    let start = || Ok([ours.start(size)?, theirs.start(size)?]);
    contest::run(plan, names.clone(), description, start, |[first, second], pair, ours_black| {
        let timer = |side: &Side| Timer::new(side.limit, *grace);
        let seats = [
            Seat { name: &names[0], player: first.as_mut(), timer: timer(ours) },
            Seat { name: &names[1], player: second.as_mut(), timer: timer(theirs) },
        ];
        referee::play(openings.get(pair)?, seats, ours_black)
    })
}
