//! Evolves Gomoku's pattern weights and search constants, in the model.

use cellmate_engine::backend::Backend;
use cellmate_formats::store::Store;
use serde_json::json;

use super::{
    Openings, Setup,
    referee::{self, Seat},
};
use crate::{
    Error, Result,
    contest::{Limit, Timer},
    evolution::{self, Gene, Plan},
};

/// The groups that evolve unless others are named.
const PATTERN_WEIGHTS: [&str; 2] = ["value_line", "value_pair"];

/// The genes of a group such as `value_line`, of one value such as `value_line.3`, or with no name
/// of the pattern weights.
pub fn genes(setup: &Setup, name: Option<&str>) -> Result<Vec<Gene>> {
    let mut genes = Vec::new();
    for (group, values) in setup.parameters.groups() {
        for (index, &start) in values.iter().enumerate() {
            let own = group.value_name(index, values.len());
            if name.map_or(PATTERN_WEIGHTS.contains(&group.name), |n| n == group.name || n == own) {
                let [start, min, max] = [start, group.min, group.max].map(i32::from);
                genes.push(Gene { name: own, start, min, max, step: group.step.into() });
            }
        }
    }
    match name {
        Some(name) if genes.is_empty() => {
            let known = Vec::from_iter(setup.parameters.groups().map(|(group, _)| group.name));
            Err(Error::Options(format!("Gomoku has no `{name}`: it has {}", known.join(", "))))
        }
        _ => Ok(genes),
    }
}

/// Evolves the genes from this setup, writes the parameters that result, and returns the values.
pub fn evolve(
    plan: &Plan,
    setup: &Setup,
    genes: &[Gene],
    nodes: u64,
    openings: &Openings,
) -> Result<Vec<i32>> {
    evolve_in(Store::default(), plan, setup, genes, nodes, openings)
}

/// Like [`evolve`], by this store's rules for the outputs.
pub fn evolve_in(
    store: Store,
    plan: &Plan,
    setup: &Setup,
    genes: &[Gene],
    nodes: u64,
    openings: &Openings,
) -> Result<Vec<i32>> {
    let mutant = |values: &[i32]| -> Result<Setup> {
        let mut setup = setup.clone();
        for (gene, &value) in genes.iter().zip(values) {
            let changed = setup.parameters.set_one(&gene.name, value);
            changed.map_err(|error| Error::Options(error.to_string()))?;
        }
        Ok(setup)
    };
    mutant(&Vec::from_iter(genes.iter().map(|gene| gene.min)))?;
    mutant(&Vec::from_iter(genes.iter().map(|gene| gene.max)))?;

    let conditions = json!({
        "game": "gomoku", "player": setup.describe(), "nodes": nodes, "openings": openings.describe(),
    });
    let play = |(): &mut (), [first, second]: [&[i32]; 2], pair, first_is_black| {
        let open = |values| mutant(values)?.open(&Backend::Model, openings.size(), None, false);
        let mut players = [open(first)?, open(second)?];
        let timer = Timer::new(Limit::Nodes(nodes), None);
        let seats = players.each_mut().map(|player| Seat { name: "", player, timer });
        Ok(referee::play(openings.get(pair)?, seats, first_is_black)?.outcome)
    };
    let text = |values: &[i32]| Ok(mutant(values)?.parameters.to_string());
    evolution::Job { store, plan, genes, settings: Some(&text) }.run(conditions, || Ok(()), play)
}
