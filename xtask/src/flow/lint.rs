//! Checks that need no synthesis.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{synth, target::Target};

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

/// Fails on a latch, a combinational loop, or a wire with no driver or with two.
fn yosys(target: &Target) -> Result<()> {
    let checks = "proc\ntribuf -logic\nopt_clean\ncheck -assert\nselect -assert-none t:$*latch*\n";
    synth::yosys(target, "lint", &(synth::read_commands(target, true)? + checks), false)
}

pub fn run(targets: &[Target], quick: bool) -> Result<()> {
    let mut failed = Vec::new();
    for target in targets {
        match verilator(target).and_then(|()| if quick { Ok(()) } else { yosys(target) }) {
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
