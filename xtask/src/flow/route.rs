//! Runs nextpnr, and packs the bitstream.

use std::{
    collections::BTreeMap,
    fs,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::{
    device::Router, harness, netlist, report::Report, spacers, synth, target::Target, tool,
};

/// Picks nextpnr's milestones, and now and then a line of its long loops.
fn progress() -> impl FnMut(&str) -> Option<String> {
    let mut shown = Instant::now();
    move |line| {
        let line = line.strip_prefix("Info: ")?.trim();
        let milestones =
            ["Packing IOs", "Running main", "Running simulated", "Max freq", "Routing"];
        let step = if milestones.iter().any(|start| line.starts_with(start)) {
            line.to_owned()
        } else if shown.elapsed() < Duration::from_secs(20) {
            return None;
        } else if line.to_lowercase().starts_with("at iteration") {
            line.to_owned()
        } else {
            format!("{} arcs left to route", line.split('|').nth(3)?.trim())
        };
        shown = Instant::now();
        Some(format!("nextpnr: {step}"))
    }
}

fn write_design(target: &Target, file: &str, module: Value) -> Result<String> {
    let path = target.output(file)?;
    fs::write(&path, json!({"modules": {&target.top: module}}).to_string())?;
    Ok(path)
}

/// Writes clocks' goals, in MHz, as constraints on `ports` or on `nets`.
fn write_goals(target: &Target, kind: &str, goals: &BTreeMap<String, f64>) -> Result<String> {
    let path = target.output(&format!("{kind}.sdc"))?;
    let constraint =
        |(name, mhz)| format!("create_clock -period {} [get_{kind} {{{name}}}]\n", 1e3 / mhz);
    fs::write(&path, goals.iter().map(constraint).collect::<String>())?;
    Ok(path)
}

/// A clock's net and goal, from a line of nextpnr's log.
fn logged_goal(line: &str) -> Option<(String, f64)> {
    let (_, clock) = line.split_once("Max frequency for clock")?;
    let goal = clock.rsplit_once(" at ")?.1.strip_suffix(" MHz)")?;
    Some((clock.split('\'').nth(1)?.to_owned(), goal.parse().ok()?))
}

/// Places the design among spacers. Returns the arguments that route it without them.
fn place_apart(target: &Target, mut nextpnr: Command) -> Result<Vec<String>> {
    let (placed, log) = (target.output("placed.json")?, target.output("place.log")?);
    nextpnr.args(["--no-route", "--write", &placed]);
    tool::run(nextpnr, &log, progress())?;

    let mut module = netlist::read_top(&placed, "top")?;
    spacers::remove(&mut module)?;
    let design = write_design(target, "placed.json", module)?;
    // A saved design forgets its clocks' goals, and only the log has those behind a PLL.
    let goals: BTreeMap<_, _> = fs::read_to_string(&log)?.lines().filter_map(logged_goal).collect();
    ensure!(!goals.is_empty(), "{log} gives no clock's goal");
    let goals = write_goals(target, "nets", &goals)?;
    Ok(["--json", &design, "--sdc", &goals, "--no-pack", "--no-place"].map(String::from).into())
}

/// Synthesizes the target. Returns the arguments that give it to nextpnr.
fn prepare(target: &Target, router: &Router) -> Result<Vec<String>> {
    let mut module = netlist::read_top(&synth::synthesize(target, true)?, &target.top)?;
    let pins = match &target.pins {
        Some(pins) => vec![router.pins_flag, pins],
        None => {
            harness::wrap(&mut module, target, router)?;
            vec![router.no_pins_flag]
        }
    };
    target.empty_row_in.inspect(|&period| spacers::add(&mut module, period));
    let design = write_design(target, "unplaced.json", module)?;
    let goals = write_goals(target, "ports", &target.clocks)?;
    let placer = target.placer.iter().flat_map(|placer| ["--placer", placer]);
    let arguments = ["--json", &design, "--sdc", &goals].into_iter().chain(pins).chain(placer);
    Ok(arguments.map(String::from).collect())
}

pub fn run(target: &Target, seed: Option<u32>, extra: &[String]) -> Result<()> {
    let router = target.device.router().with_context(|| {
        format!("only its vendor's tool routes the {}: see docs/boards.md", target.device.part())
    })?;
    let report = target.output("report.json")?;
    let layout = target.output("layout.txt")?;
    let bitstream = target.output(&format!("{}.{}", target.name, router.bitstream_extension))?;
    // A failed run must not leave an older run's results to be taken for its own.
    for stale in [&report, &bitstream] {
        if fs::exists(stale)? {
            fs::remove_file(stale)?;
        }
    }

    let seed = seed.or(target.seed).unwrap_or(1).to_string();
    let nextpnr = |design: &[String]| -> Result<Command> {
        let mut command = tool::find(router.program)?;
        command.args(router.arguments).args(design);
        command.args(["--seed", &seed, "--timing-allow-fail"]).args(extra);
        Ok(command)
    };
    let mut design = prepare(target, router)?;
    eprintln!("Placing and routing {} with seed {seed}", target.name);
    if target.empty_row_in.is_some() {
        design = place_apart(target, nextpnr(&design)?)?;
    }
    let mut routing = nextpnr(&design)?;
    routing.args(["--report", &report]);
    routing.args(target.pins.iter().flat_map(|_| [router.layout_flag, &layout]));
    tool::run(routing, &target.output("route.log")?, progress())?;

    let report = Report::read(&report)?;
    report.print(router);
    report.check(target, router)?;
    if target.pins.is_some() {
        let mut packer = tool::find(router.packer[0])?;
        packer.args(&router.packer[1..]).args([&layout, &bitstream]);
        tool::run(packer, &target.output("pack.log")?, |_| None)?;
        println!("wrote {bitstream}");
    }
    Ok(())
}

#[test]
fn a_goal_is_read_from_the_log() {
    let line = "Info: Max frequency for clock    '$glbnet$core': 37.87 MHz (FAIL at 45.00 MHz)";
    assert_eq!(logged_goal(line), Some(("$glbnet$core".to_owned(), 45.0)));
    assert_eq!(logged_goal("Info: Max delay <async> -> posedge clk: 5.87 ns"), None);
}
