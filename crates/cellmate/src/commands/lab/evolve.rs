//! `cellmate lab evolve`.

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use cellmate_engine::chess::Settings;
use cellmate_lab::chess::evolve;
use cellmate_lab::evolution::{Gene, Plan};
use cellmate_link::chess::Tunable;
use clap::value_parser;
use serde_json::json;

use super::options::{self, Common, Core, OpeningOptions};

/// Tune the search's and the evaluation's settings by letting mutants play each other
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  cellmate lab evolve --tune FutilityMargin,Tempo=0:40:4 --generations 100 --out tuned.toml
  cellmate lab match --settings tuned.toml --nodes 20000 --games 1000 --seed 2")]
pub struct Args {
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
    let changes = evolve_chess(&plan, &args)?;
    let lines = changes.iter().map(|(name, start, end)| format!("{name}: {start} to {end}\n"));
    let (settings, chart) = (plan.output.display(), plan.chart.display());
    let text = format!("{}Wrote {settings} and {chart}", String::from_iter(lines));
    let values = changes.into_iter().map(|(name, _, end)| (name, json!(end)));
    Ok(options::print(
        args.common.json,
        json!({ "values": serde_json::Map::from_iter(values) }),
        text,
    )?)
}

/// Each setting's name, first value and last.
fn evolve_chess(plan: &Plan, args: &Args) -> anyhow::Result<Vec<(String, i32, i32)>> {
    let setup = args.core.setup()?;
    let all = Vec::from_iter(Tunable::ALL.iter().map(|tunable| tunable.name().to_owned()));
    let names = if args.tune.is_empty() { &all } else { &args.tune };
    let read =
        |text: &String| gene(text, &setup.settings).with_context(|| format!("--tune {text}"));
    let tuned: Vec<_> = names.iter().map(read).collect::<Result<_, _>>()?;
    let openings = args.openings.read(plan.seed)?;
    let settings = evolve::run(plan, &setup, &tuned, args.nodes.into(), &openings)?;
    let change =
        |(tunable, gene): (Tunable, Gene)| (gene.name, gene.start, settings.get(tunable).into());
    Ok(tuned.into_iter().map(change).collect())
}

fn gene(text: &str, settings: &Settings) -> anyhow::Result<(Tunable, Gene)> {
    let (name, range) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
    let tunable = options::tunable(name.trim())?;
    let mut gene = evolve::gene(tunable, settings);
    match Vec::from_iter(range.into_iter().flat_map(|range| range.split(':')))[..] {
        [] => {}
        [min, max] => (gene.min, gene.max) = (min.parse()?, max.parse()?),
        [min, max, step] => {
            (gene.min, gene.max, gene.step) = (min.parse()?, max.parse()?, step.parse()?)
        }
        _ => bail!("a range is MIN:MAX or MIN:MAX:STEP"),
    }
    Ok((tunable, gene))
}
