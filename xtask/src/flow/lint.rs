//! Checks that need no synthesis.

use std::{fs, process::Command};

use anyhow::{Context, Result, bail, ensure};

use super::{overlap, pins, synth, target::Target, tool};

fn overlaps(target: &Target) -> Result<()> {
    for path in target.sources()? {
        if let Some(parts) = overlap::first_in(&fs::read_to_string(&path)?) {
            bail!("{path}: the parts of {{{parts}}} overlap, so assign them one after the other");
        }
    }
    Ok(())
}

fn verilator(target: &Target) -> Result<()> {
    let program = std::env::var("VERILATOR").unwrap_or_else(|_| "verilator".into());
    let status = Command::new(program)
        .args(["--lint-only", "-Wall", "--top-module", &target.top])
        .args(target.parameter_flags())
        .args(&target.stand_ins)
        .args(target.sources()?)
        .status()
        .context("cannot run Verilator: install the package `verilator`")?;
    ensure!(status.success(), "Verilator has warnings");
    Ok(())
}

/// With its default options, which Yosys's copy of it does not have.
fn slang(target: &Target) -> Result<()> {
    let mut command = Command::new(".tools/bin/python");
    command.args(["tools/run_slang.py", "--top", &target.top]).args(target.parameter_flags());
    command.args(&target.stand_ins).args(target.sources()?);
    tool::run(command, &target.output("slang.log")?, |_| None)
}

/// Fails on a latch, a combinational loop, a wire with no driver or with two, or a port with no pin.
/// A block that is one of the `others` is checked there, and only its ports count here.
fn yosys(target: &Target, others: &[Target]) -> Result<()> {
    let ports = target.output("ports.txt")?;
    let checks = "proc\ntribuf -logic\nopt_clean\ncheck -assert\nselect -assert-none t:$*latch*";
    let blocks = others.iter().filter(|other| other.top != target.top);
    let left_out: Vec<_> =
        blocks.map(|block| format!("--blackboxed-module {}", block.top)).collect();
    let read = synth::read_command(target, &left_out.join(" "))?;
    synth::yosys(
        target,
        "lint",
        &format!("{read}{checks}\ntee -o {ports} portlist {}\n", target.top),
        false,
    )?;
    let Some(path) = &target.pins else { return Ok(()) };
    pins::check(&fs::read_to_string(ports)?, &fs::read_to_string(path)?)
        .with_context(|| path.clone())
}

pub fn run(targets: &[Target], quick: bool) -> Result<()> {
    let mut failed = Vec::new();
    for target in targets {
        let checked = overlaps(target).and_then(|()| verilator(target));
        let slower = || slang(target).and_then(|()| yosys(target, targets));
        match checked.and_then(|()| if quick { Ok(()) } else { slower() }) {
            Ok(()) => println!("{}: clean", target.name),
            Err(error) => {
                println!("{}: {error:#}", target.name);
                failed.push(target.name.as_str());
            }
        }
    }
    ensure!(failed.is_empty(), "lint failed for {}", failed.join(", "));
    Ok(())
}
