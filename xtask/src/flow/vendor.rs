//! What Vivado and Quartus are given: a FuseSoC core, and plain Verilog.

use std::fs;

use anyhow::{Context, Result};

use super::{synth, target::Target};

const CORE_FILE: &str = "cellmate.core";

/// The FuseSoC core, whose `@TARGET@` lines stand for a target's sources.
const TEMPLATE: &str = include_str!("cellmate.core.in");

fn core_text() -> Result<String> {
    let mut text = String::new();
    for line in TEMPLATE.replace("$VERSION", env!("CARGO_PKG_VERSION")).lines() {
        match line.strip_prefix('@').and_then(|line| line.strip_suffix('@')) {
            Some(name) => text
                .extend(Target::named(name)?.sources()?.iter().map(|s| format!("      - {s}\n"))),
            None => text.extend([line, "\n"]),
        }
    }
    Ok(text)
}

pub fn write_core() -> Result<()> {
    fs::write(CORE_FILE, core_text()?).with_context(|| format!("cannot write {CORE_FILE}"))?;
    println!("wrote {CORE_FILE}");
    Ok(())
}

/// From the design as read to one that Verilog-2005 can say, with no attributes but the memories' hints.
const TO_VERILOG: &str = r#"proc
tribuf -logic
opt
wreduce
memory -nomap
bwmuxmap
setundef -zero -undriven
opt_clean -purge
setattr -unset src -unset hdlname -unset unused_bits
setattr -mod -unset src
# As Quartus spells it.
setattr -set ramstyle "no_rw_check" a:no_rw_check
"#;

/// Writes one module, with memories and arithmetic left for the next tool to map. Returns its path.
pub fn write_verilog(target: &Target) -> Result<String> {
    let path = target.output(&format!("{}.v", target.name))?;
    let read = synth::read_command(target, "")? + &synth::memory_hints(target);
    synth::yosys(target, "verilog", &format!("{read}{TO_VERILOG}write_verilog {path}\n"), true)?;
    println!("wrote {path}");
    Ok(path)
}

#[test]
fn the_fusesoc_core_is_current() {
    let found = fs::read_to_string(crate::root().join(CORE_FILE)).unwrap();
    assert!(found == core_text().unwrap(), "{CORE_FILE} is stale: run `cargo xtask fusesoc`");
}
