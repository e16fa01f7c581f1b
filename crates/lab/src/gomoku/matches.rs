//! A Gomoku match: one of our cores against another, or against any Gomocup engine.

use std::time::Duration;

use cellmate_formats::store::Store;
use serde_json::{Value, json};

use super::{
    Openings, Setup,
    external::External,
    referee::{self, Player, Seat},
};
use crate::{
    Error, Result,
    contest::{self, Entrant, Limit, Plan, Report, Summary, Timer},
};

/// Another program is a path, or a command line.
type Side = contest::Side<Setup, String>;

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

    fn description(&self) -> Result<Value> {
        self.describe(|setup| Ok(setup.describe()), |command| json!({ "command": command }))
    }

    fn start(&self, size: u8) -> Result<Box<dyn Player + '_>> {
        Ok(match &self.entrant {
            Entrant::Ours { setup, backend, speed, .. } => {
                Box::new(setup.open(backend, size, *speed, self.needs_wall_time())?)
            }
            Entrant::External(command) => Box::new(External::new(command)),
        })
    }
}

/// Plays a match, or what its checkpoint lacks of it. The output is one .psq record after another.
pub fn run_match(plan: &Plan, conditions: &Conditions) -> Result<Summary> {
    run_match_in(Store::default(), plan, conditions).map(|report| report.summary)
}

/// Like [`run_match`], by this store's rules for the output.
pub fn run_match_in(store: Store, plan: &Plan, conditions: &Conditions) -> Result<Report> {
    let Conditions { sides: [ours, theirs], openings, grace } = conditions;
    let size = openings.size();
    let names = contest::distinct_names(ours.name(size)?, theirs.name(size)?);
    let description = json!({
        "game": "gomoku",
        "player": ours.description()?,
        "opponent": theirs.description()?,
        "openings": openings.describe(),
    });
    let start = || Ok([ours.start(size)?, theirs.start(size)?]);
    contest::run_in(
        store,
        plan,
        names.clone(),
        description,
        start,
        |[first, second], pair, ours_black| {
            let timer = |side: &Side| Timer::new(side.limit, *grace);
            let seats = [
                Seat { name: &names[0], player: first.as_mut(), timer: timer(ours) },
                Seat { name: &names[1], player: second.as_mut(), timer: timer(theirs) },
            ];
            referee::play(openings.get(pair)?, seats, ours_black)
        },
    )
}
