//! Runs nextpnr, and packs the bitstream.

use std::{
    fs,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use serde_json::json;

use super::{harness, netlist, report::Report, synth, target::Target, tool};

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

    let mut nextpnr = tool::find(router.program)?;
    let mut design = synth::synthesize(target, true)?;
    if let Some(pins) = &target.pins {
        nextpnr.args([router.pins_flag, pins, router.layout_flag, &layout]);
    } else {
        let mut module = netlist::read_top(&design, &target.top)?;
        harness::wrap(&mut module, target, router)?;
        design = target.output("harness.json")?;
        fs::write(&design, json!({"modules": {&target.top: module}}).to_string())?;
        nextpnr.arg(router.no_pins_flag);
    }
    let goals = target.output("clocks.sdc")?;
    let constraint =
        |(port, mhz)| format!("create_clock -period {} [get_ports {port}]\n", 1e3 / mhz);
    fs::write(&goals, target.clocks.iter().map(constraint).collect::<String>())?;

    let seed = seed.or(target.seed).unwrap_or(1).to_string();
    eprintln!("Placing and routing {} with seed {seed}", target.name);
    nextpnr.args(router.arguments).args(["--json", &design, "--sdc", &goals, "--seed", &seed]);
    nextpnr.args(target.placer.iter().flat_map(|placer| ["--placer", placer]));
    nextpnr.args(["--report", &report, "--timing-allow-fail"]).args(extra);
    tool::run(nextpnr, &target.output("route.log")?, progress())?;

    let report: Report = serde_json::from_slice(&fs::read(&report)?).context(report)?;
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
