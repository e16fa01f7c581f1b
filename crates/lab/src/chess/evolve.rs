//! Evolves the chess core's tunable registers.

use cellmate_engine::chess::Settings;
use cellmate_engine::tablebase::Tablebase;
use cellmate_formats::store::Store;
use cellmate_link::chess::{Knob, Tunable};
use serde_json::json;
use shakmaty::{ByColor, Color};

use super::player::Ours;
use super::referee::{self, Seat};
use super::{Openings, Setup};
use crate::contest::{Limit, Timer};
use crate::evolution::{self, Gene, Plan};
use crate::{Error, Result, job};

/// A step is this part of a setting's size, unless the user gives one.
const STEP_FRACTION: f64 = 0.2;

/// The gene of a knob, over its register's whole range.
pub fn knob_gene(knob: Knob, settings: &Settings) -> Gene {
    let start = settings.value(knob);
    Gene {
        name: knob.name().to_owned(),
        start: start.into(),
        min: 0,
        max: knob.max_value().into(),
        step: (STEP_FRACTION * f64::from(start.max(knob.default_value()))).max(1.0),
    }
}

/// [`knob_gene`] of a tunable.
pub fn gene(tunable: Tunable, settings: &Settings) -> Gene {
    knob_gene(tunable.into(), settings)
}

/// Evolves genes that [`knob_gene`] made, writes the settings that result, and returns the genes' values.
pub fn run(
    plan: &Plan,
    setup: &Setup,
    genes: &[Gene],
    nodes: u64,
    openings: &Openings,
) -> Result<Vec<i32>> {
    run_in(Store::default(), plan, setup, genes, nodes, openings)
}

/// Like [`run`], by this store's rules for the outputs.
pub fn run_in(
    store: Store,
    plan: &Plan,
    setup: &Setup,
    genes: &[Gene],
    nodes: u64,
    openings: &Openings,
) -> Result<Vec<i32>> {
    fn refused(error: impl ToString) -> Error {
        Error::Options(error.to_string())
    }
    let knob = |gene: &Gene| Settings::knob(&gene.name).map_err(refused);
    let knobs: Vec<Knob> = genes.iter().map(knob).collect::<Result<_>>()?;
    let settings_of = |values: &[i32]| -> Result<Settings> {
        let mut settings = setup.settings.clone();
        for (&knob, &value) in knobs.iter().zip(values) {
            settings.turn(knob, value).map_err(refused)?;
        }
        Ok(settings)
    };

    let conditions =
        json!({ "player": setup.describe()?, "nodes": nodes, "openings": openings.describe()? });
    let player = || setup.model().map(|driver| Ours { driver, speed: None });
    let start = || Ok([player()?, player()?]);
    let text = |values: &[i32]| Ok(settings_of(values)?.to_string());
    let job = evolution::Job { store, plan, genes, settings: Some(&text) };
    job.run(conditions, start, |players, values, pair, white| {
        for (player, values) in players.iter_mut().zip(values) {
            player.driver.set_settings(&settings_of(values)?);
        }
        let timer = Timer::new(Limit::Nodes(nodes), None);
        let [first, second] = players.each_mut().map(|player| Seat { name: "", player, timer });
        let mut seats = ByColor { white: first, black: second };
        if !white {
            seats.swap();
        }
        let seed = job::random(plan.seed, pair).u32(..);
        let played = referee::play(openings.get(pair)?, seats, true, &Tablebase::default(), seed)?;
        Ok(played.outcome_for(Color::from_white(white)))
    })
}
