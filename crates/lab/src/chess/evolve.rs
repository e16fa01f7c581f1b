//! Evolves the chess core's tunable registers.

use cellmate_engine::chess::{Settings, SettingsError};
use cellmate_engine::tablebase::Tablebase;
use cellmate_formats::store::Store;
use cellmate_link::chess::Tunable;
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

/// The gene of a tunable, over its register's whole range.
pub fn gene(tunable: Tunable, settings: &Settings) -> Gene {
    let start = settings.get(tunable);
    Gene {
        name: tunable.name().to_owned(),
        start: start.into(),
        min: 0,
        max: tunable.max_value().into(),
        step: (STEP_FRACTION * f64::from(start.max(tunable.default_value()))).max(1.0),
    }
}

/// Evolves genes that [`gene`] made, writes the settings that result, and returns the genes' values.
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
    let refused = |error: SettingsError| Error::Options(error.to_string());
    let tunable = |gene: &Gene| Settings::tunable(&gene.name).map_err(refused);
    let tunables: Vec<Tunable> = genes.iter().map(tunable).collect::<Result<_>>()?;
    let settings_of = |values: &[i32]| -> Result<Settings> {
        let mut settings = setup.settings.clone();
        for (&tunable, &value) in tunables.iter().zip(values) {
            settings.set(tunable, value.into()).map_err(refused)?;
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
