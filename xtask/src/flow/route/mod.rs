//! Runs nextpnr, and packs the bitstream.

#[cfg(test)]
mod tests;

use std::{
    fs,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use cellmate_placer::{Database, Design, PACKING_FLAGS};
use serde_json::{Value, json};

use super::{device::Router, harness, netlist, report::Report, synth, target::Target, tool};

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

fn write_design(target: &Target, module: Value) -> Result<String> {
    let path = target.output("unplaced.json")?;
    fs::write(&path, json!({"modules": {&target.top: module}}).to_string())?;
    Ok(path)
}

fn write_goals(target: &Target) -> Result<String> {
    let path = target.output("ports.sdc")?;
    let constraint =
        |(port, mhz)| format!("create_clock -period {} [get_ports {{{port}}}]\n", 1e3 / mhz);
    fs::write(&path, target.clocks.iter().map(constraint).collect::<String>())?;
    Ok(path)
}

/// Has nextpnr pack the design, and places it. Returns the arguments that route it.
fn place_packed(target: &Target, mut nextpnr: Command, seed: u32) -> Result<Vec<String>> {
    let database = Database::beside(nextpnr.get_program().as_ref())?;
    let (packed, log) = (target.output("packed.json")?, target.output("packing.log")?);
    nextpnr.args(PACKING_FLAGS).arg(&packed);
    tool::run(nextpnr, &log, progress())?;

    let mut design = Design::read(packed.as_ref(), &fs::read_to_string(&log)?)?;
    let mut shown = Instant::now();
    design.place(&database, seed.into(), |stage, estimate| {
        if shown.elapsed() >= Duration::from_secs(10) {
            shown = Instant::now();
            eprintln!("         {stage}: {estimate}");
        }
    })?;
    let (placed, goals) = (target.output("placed.json")?, target.output("nets.sdc")?);
    design.write(placed.as_ref(), goals.as_ref())?;
    Ok(["--json", &placed, "--sdc", &goals].map(String::from).into())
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
    let (design, goals) = (write_design(target, module)?, write_goals(target)?);
    Ok(["--json", &design, "--sdc", &goals].into_iter().chain(pins).map(String::from).collect())
}

pub fn run(target: &Target, seed: Option<u32>, extra: &[String]) -> Result<()> {
    let router = target.device.router().with_context(|| {
        format!("only its vendor's tool routes the {}: see docs/boards.md", target.part)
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

    let seed = seed.or(target.seed).unwrap_or(1);
    let nextpnr = |design: &[String]| -> Result<Command> {
        let mut command = tool::find(router.program)?;
        command.args(&target.part.flags).args(design);
        command.args(["--seed", &seed.to_string(), "--timing-allow-fail"]).args(extra);
        Ok(command)
    };
    let mut design = prepare(target, router)?;
    eprintln!("Placing and routing {} with seed {seed}", target.name);
    if target.own_placer {
        design = place_packed(target, nextpnr(&design)?, seed)?;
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
