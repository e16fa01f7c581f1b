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
    device::Router, floorplan, harness, netlist, report::Report, synth, target::Target, tool,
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

fn write_design(target: &Target, file: &str, module: &Value) -> Result<String> {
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

/// Places a design, and returns it with every cell's site.
fn place(target: &Target, mut nextpnr: Command) -> Result<Value> {
    let placed = target.output("placed.json")?;
    nextpnr.args(["--no-route", "--write", &placed]);
    tool::run(nextpnr, &target.output("place.log")?, progress())?;
    netlist::read_top(&placed, "top")
}

/// Returns the arguments that route a placed design.
fn hand_over(target: &Target, placed: Value) -> Result<Vec<String>> {
    let design = write_design(target, "placed.json", &placed)?;
    // A saved design forgets its clocks' goals, and only the log has those behind a PLL.
    let log = target.output("place.log")?;
    let goals: BTreeMap<_, _> = fs::read_to_string(&log)?.lines().filter_map(logged_goal).collect();
    ensure!(!goals.is_empty(), "{log} gives no clock's goal");
    let goals = write_goals(target, "nets", &goals)?;
    Ok(["--json", &design, "--sdc", &goals, "--no-pack", "--no-place"].map(String::from).into())
}

/// Returns the arguments that pack, place and route a synthesized design.
fn start(target: &Target, router: &Router, module: &Value) -> Result<Vec<String>> {
    let design = write_design(target, "unplaced.json", module)?;
    let goals = write_goals(target, "ports", &target.clocks)?;
    let mut arguments = vec!["--json", &design, "--sdc", &goals];
    match &target.pins {
        Some(pins) => arguments.extend([router.pins_flag, pins]),
        None => arguments.push(router.no_pins_flag),
    }
    arguments.extend(target.placer.iter().flat_map(|placer| ["--placer", placer]));
    Ok(arguments.into_iter().map(String::from).collect())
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
    let mut module = netlist::read_top(&synth::synthesize(target, true)?, &target.top)?;
    if target.pins.is_none() {
        harness::wrap(&mut module, target, router)?;
    }
    eprintln!("Placing and routing {} with seed {seed}", target.name);
    let design = if target.place_twice {
        target.empty_row_in.inspect(|&period| floorplan::add_spacers(&mut module, period));
        let first = place(target, nextpnr(&start(target, router, &module)?)?)?;
        floorplan::pin_blocks(&mut module, &first)?;
        let mut second = place(target, nextpnr(&start(target, router, &module)?)?)?;
        floorplan::remove_spacers(&mut second)?;
        hand_over(target, second)?
    } else {
        start(target, router, &module)?
    };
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
