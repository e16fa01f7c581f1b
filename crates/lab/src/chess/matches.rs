//! A chess match: one of our cores against another, or against another program.

use std::time::Duration;

use cellmate_engine::tablebase::Tablebase;
use cellmate_formats::store::Store;
use serde_json::{Value, json};
use shakmaty::{ByColor, Color};

use super::player::{External, Ours, Player};
use super::referee::{self, Seat};
use super::{Engine, Openings, Setup};
use crate::contest::{self, Entrant, Limit, Plan, Report, Summary, Timer};
use crate::{Result, job};

type Side = contest::Side<Setup, Engine>;

/// All that decides a match's games.
pub struct Conditions {
    /// Ours, then the opponent.
    pub sides: [Side; 2],
    pub openings: Openings,
    pub adjudicate: bool,
    /// How far a move may overrun its time, or how long it may take when it has none.
    pub grace: Option<Duration>,
    pub seed: u64,
}

impl Side {
    fn name(&self) -> Result<String> {
        match &self.entrant {
            Entrant::Ours { name, .. } => Ok(name.clone()),
            Entrant::External(engine) => External::ask_name(engine),
        }
    }

    fn description(&self) -> Result<Value> {
        self.describe(Setup::describe, |engine| json!(engine))
    }

    fn start(&self) -> Result<Box<dyn Player + '_>> {
        Ok(match &self.entrant {
            Entrant::Ours { setup, backend, speed, .. } => Box::new(Ours {
                driver: setup.open(backend, self.needs_wall_time())?,
                speed: *speed,
            }),
            Entrant::External(engine) => Box::new(External::new(engine)),
        })
    }

    /// The limit in words, for the game's record.
    fn limit_text(&self) -> String {
        match self.entrant {
            Entrant::Ours { speed: Some(speed), .. } if self.limit.is_time() => {
                format!("{} of simulated board time, at {speed:.0} nodes a second", self.limit)
            }
            _ => self.limit.to_string(),
        }
    }
}

/// Plays a match, or what its checkpoint lacks of it. The output is PGN.
pub fn run(plan: &Plan, conditions: &Conditions) -> Result<Summary> {
    run_in(Store::default(), plan, conditions, &Tablebase::default()).map(|report| report.summary)
}

/// Like [`run`], by this store's rules for the output. A game ends once `tables` know its result.
pub fn run_in(
    store: Store,
    plan: &Plan,
    conditions: &Conditions,
    tables: &Tablebase,
) -> Result<Report> {
    let Conditions { sides: [ours, theirs], openings, adjudicate, grace, seed } = conditions;
    let names = contest::distinct_names(ours.name()?, theirs.name()?);
    let mut description = json!({
        "player": ours.description()?,
        "opponent": theirs.description()?,
        "openings": openings.describe()?,
        "adjudicate": adjudicate,
    });
    if tables.files() > 0 {
        description["syzygy"] = json!({ "files": tables.files(), "men": tables.men() });
    }
    let start = || Ok([ours.start()?, theirs.start()?]);
    contest::run_in(store, plan, names.clone(), description, start, |players, pair, ours_white| {
        let [our_player, their_player] = players;
        let timer = |side: &Side| Timer::new(side.limit, *grace);
        let mut seats = ByColor {
            white: Seat { name: &names[0], player: our_player.as_mut(), timer: timer(ours) },
            black: Seat { name: &names[1], player: their_player.as_mut(), timer: timer(theirs) },
        };
        let our_colour = Color::from_white(ours_white);
        if !ours_white {
            seats.swap();
        }
        let number = 2 * pair + 1 + u64::from(!ours_white);
        let seed = job::random(*seed, number).u32(..);
        let mut played = referee::play(openings.get(pair)?, seats, *adjudicate, tables, seed)?;

        let record = &mut played.record;
        record.set_tag("Event", "Cellmate lab match");
        record.set_tag("Round", number);
        if let Limit::Clock(control) = ours.limit
            && ours.limit == theirs.limit
        {
            record.set_tag("TimeControl", control);
        }
        record.set_tag("WhiteLimit", our_colour.fold_wb(ours, theirs).limit_text());
        record.set_tag("BlackLimit", our_colour.fold_wb(theirs, ours).limit_text());
        let text = record.to_string();
        Ok(contest::Game { outcome: played.outcome_for(our_colour), forfeit: played.forfeit, text })
    })
}
