//! `cellmate lab evolve`.

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use cellmate_engine::chess::Settings;
use cellmate_lab::chess::evolve;
use cellmate_lab::evolution::{Gene, Plan};
use cellmate_link::chess::Tunable;
use clap::value_parser;
use serde_json::json;

use super::gomoku::{self, GameOptions};
use super::options::{self, Common, Core, OpeningOptions};
use crate::commands::files::Writing;

/// Tune the search's and the evaluation's settings by letting mutants play each other
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  cellmate lab evolve --tune FutilityMargin,Tempo=0:40:4 --generations 100 --out tuned.toml
  cellmate lab match --settings tuned.toml --nodes 20000 --games 1000 --seed 2")]
pub struct Args {
    #[command(flatten)]
    game: GameOptions,
    /// Where the settings go; finished games are kept in FILE.checkpoint
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// Where the chart of progress goes [default: beside the settings]
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// The settings that evolve, each with its range and step if given [default: all]
    #[arg(long, value_name = "NAME[=MIN:MAX[:STEP]]", value_delimiter = ',')]
    tune: Vec<String>,
    /// Raise it to go on
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u32).range(1..))]
    generations: u32,
    /// The mutants of a generation, an even number
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u16).range(2..))]
    population: u16,
    /// The part of a step that each game won moves the settings, at first
    #[arg(long, default_value_t = 0.1, value_parser = options::positive)]
    rate: f64,
    /// Nodes a move
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u32).range(1..))]
    nodes: u32,
    #[command(flatten)]
    openings: OpeningOptions,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten, next_help_heading = "Where it starts")]
    core: Core,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    ensure!(
        args.population.is_multiple_of(2),
        "mutants come in couples: --population must be even"
    );
    let plan = Plan {
        generations: args.generations.into(),
        couples: (args.population / 2).into(),
        rate: args.rate,
        seed: args.common.seed,
        threads: args.common.threads(),
        output: args.out.clone(),
        chart: args.svg.clone().unwrap_or_else(|| args.out.with_extension("svg")),
    };
    let changes = if args.game.is_gomoku()? { evolve_gomoku } else { evolve_chess }(&plan, &args)?;
    let lines =
        changes.iter().map(|(gene, end)| format!("{}: {} to {end}\n", gene.name, gene.start));
    let (settings, chart) = (plan.output.display(), plan.chart.display());
    let text = format!("{}Wrote {settings} and {chart}", String::from_iter(lines));
    let values = changes.into_iter().map(|(gene, end)| (gene.name, json!(end)));
    Ok(options::print(
        args.common.json,
        json!({ "values": serde_json::Map::from_iter(values) }),
        text,
    )?)
}

/// A setting that evolved, and its last value.
type Change = (Gene, i32);

fn evolve_chess(plan: &Plan, args: &Args) -> anyhow::Result<Vec<Change>> {
    let setup = args.core.setup()?;
    let genes = choose_genes(&args.tune, |name| {
        // The memory's knobs trade nodes for cycles, which these games do not count.
        let usual = || Vec::from_iter(Tunable::ALL.iter().map(|&tunable| tunable.into()));
        let knobs = name.map(Settings::knob).transpose()?.map_or_else(usual, |one| vec![one]);
        Ok(knobs.into_iter().map(|knob| evolve::knob_gene(knob, &setup.settings)).collect())
    })?;
    let (store, openings) = (args.writing.store(), args.openings.read(plan.seed)?);
    let values = evolve::run_in(store, plan, &setup, &genes, args.nodes.into(), &openings)?;
    Ok(genes.into_iter().zip(values).collect())
}

fn evolve_gomoku(plan: &Plan, args: &Args) -> anyhow::Result<Vec<Change>> {
    let setup = gomoku::setup(&args.core)?;
    let genes = choose_genes(&args.tune, |name| Ok(cellmate_lab::gomoku::genes(&setup, name)?))?;
    let (store, openings) = (args.writing.store(), args.game.openings(&args.openings, plan.seed)?);
    let values =
        cellmate_lab::gomoku::evolve_in(store, plan, &setup, &genes, args.nodes.into(), &openings)?;
    Ok(genes.into_iter().zip(values).collect())
}

/// `find` gives the genes of a name, or with none the game's usual ones.
fn choose_genes(
    choices: &[String],
    find: impl Fn(Option<&str>) -> anyhow::Result<Vec<Gene>>,
) -> anyhow::Result<Vec<Gene>> {
    if choices.is_empty() {
        return find(None);
    }
    let mut genes = Vec::new();
    for choice in choices {
        let (name, range) =
            choice.split_once('=').map_or((&choice[..], None), |(a, b)| (a, Some(b)));
        for gene in find(Some(name.trim()))? {
            genes.push(match range {
                Some(range) => narrowed(gene, range).with_context(|| format!("--tune {choice}"))?,
                None => gene,
            });
        }
    }
    Ok(genes)
}

fn narrowed(gene: Gene, range: &str) -> anyhow::Result<Gene> {
    let (min, max, step) = match Vec::from_iter(range.split(':'))[..] {
        [min, max] => (min.parse()?, max.parse()?, gene.step),
        [min, max, step] => (min.parse()?, max.parse()?, step.parse()?),
        _ => bail!("a range is MIN:MAX or MIN:MAX:STEP"),
    };
    ensure!(gene.min <= min && max <= gene.max, "it must lie within {} to {}", gene.min, gene.max);
    Ok(Gene { min, max, step, ..gene })
}
