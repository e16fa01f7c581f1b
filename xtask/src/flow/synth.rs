//! Runs Yosys.

use std::{
    collections::BTreeMap,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
};

use anyhow::{Context, Result};

use super::{device, target::Target, tool};

/// The command that reads a target into Yosys.
pub fn read_command(target: &Target, more_options: &str) -> Result<String> {
    // The pinned build has no threads.
    let options = "-j 1 --unroll-limit 1000000 --max-constexpr-steps 100000000 --ignore-assertions";
    let words = [target.parameter_flags(), target.stand_ins.clone(), target.sources()?].concat();
    Ok(format!("read_slang {options} {more_options} --top {} {}\n", target.top, words.join(" ")))
}

/// Marks the memories that must take no block RAM. Quartus reads this hint as Yosys does.
pub fn memory_hints(target: &Target) -> String {
    let mark = |names| {
        format!("select -assert-any m:{names}\nsetattr -set ramstyle \"logic\" m:{names}\n")
    };
    target.memories_in_logic.iter().map(mark).collect()
}

/// Runs a script, which is kept as `STEP.ys` beside its log.
pub fn yosys(target: &Target, step: &str, script: &str, show_progress: bool) -> Result<()> {
    let path = target.output(&format!("{step}.ys"))?;
    fs::write(&path, script)?;
    let mut command = tool::find("yosys")?;
    command.args(["-s", &path]);
    tool::run(command, &target.output(&format!("{step}.log"))?, |line| {
        let (number, pass) = line.split_once(". Executing ").filter(|_| show_progress)?;
        let milestone = ["SLANG", "SYNTH", "MEMORY_LIBMAP", "DFFLEGALIZE", "ABC", "AUTONAME"];
        (number.matches('.').count() < 2 && milestone.iter().any(|name| pass.starts_with(name)))
            .then(|| format!("yosys: {}", pass.trim_end_matches('.')))
    })
}

/// ABC9's usual steps, for wires of this delay.
fn mapping_setting(wire_picoseconds: u32) -> String {
    let steps = format!("&scorr;&sweep;&dc2;&dch,-f,-r;&if,-W,{wire_picoseconds};&mfs");
    format!("scratchpad -set abc9.script +{steps}\n")
}

/// Synthesizes a target, unless the last run had the same inputs. Returns the netlist's path.
pub fn synthesize(target: &Target, flat: bool) -> Result<String> {
    let step = if flat { "synth" } else { "modules" };
    let netlist = target.output(&format!("{step}.json"))?;
    let script = format!(
        "{}{}{}{}\ntee -q -o {} stat -json\nwrite_json {netlist}\n",
        read_command(target, if flat { "" } else { "--best-effort-hierarchy" })?,
        memory_hints(target),
        target.wire_picoseconds.map(mapping_setting).unwrap_or_default(),
        target.device.synthesis(&target.top, flat, target.plain_adder_bits),
        target.output(&format!("{step}-sizes.json"))?,
    );

    let mut inputs = DefaultHasher::new();
    (&script, tool::find("yosys")?.arg("-V").output()?.stdout).hash(&mut inputs);
    for source in target.sources()?.iter().chain(&target.stand_ins) {
        fs::read(source)?.hash(&mut inputs);
    }
    for library in target.device.libraries() {
        fs::read(library)?.hash(&mut inputs);
    }
    let (stamp, wanted) = (target.output(&format!("{step}.stamp"))?, inputs.finish().to_string());
    if fs::exists(&netlist)? && fs::read_to_string(&stamp).is_ok_and(|found| found == wanted) {
        eprintln!("{netlist} is current");
        return Ok(netlist);
    }
    eprintln!("Synthesizing {} for the {}", target.name, target.part);
    fs::write(&stamp, "")?;
    yosys(target, step, &script, true)?;
    fs::write(stamp, wanted)?;
    Ok(netlist)
}

#[derive(serde::Deserialize)]
struct Sizes {
    modules: BTreeMap<String, ModuleSize>,
}

#[derive(serde::Deserialize)]
struct ModuleSize {
    num_cells_by_type: BTreeMap<String, u64>,
}

fn print_row(name: &str, cells: [impl std::fmt::Display; 4]) {
    let [luts, flip_flops, rams, multipliers] = cells;
    println!("{luts:>7} {flip_flops:>7} {rams:>5} {multipliers:>5}  {name}");
}

pub fn print_sizes(target: &Target, flat: bool) -> Result<()> {
    let path = synthesize(target, flat)?.replace(".json", "-sizes.json");
    let sizes: Sizes = serde_json::from_slice(&fs::read(&path)?).context(path)?;
    // Every instance is a module of its own, named MODULE$PATH.
    let mut rows = BTreeMap::new();
    for (name, module) in &sizes.modules {
        let name = name.trim_start_matches('\\');
        let mut row = [0; 4];
        for (cell, count) in &module.num_cells_by_type {
            if let Some((resource, each)) = device::cost(cell) {
                row[resource as usize] += each * count;
            }
        }
        rows.insert(name.split_once('$').map_or(name, |(_, path)| path), row);
    }
    print_row("instance, without those inside it", ["LUTs", "FFs", "RAMs", "mults"]);
    for (path, row) in rows.iter().filter(|_| !flat) {
        print_row(path, *row);
    }
    let total: [u64; 4] = std::array::from_fn(|column| rows.values().map(|row| row[column]).sum());
    print_row(&format!("in all: Yosys's estimate for the {}", target.part), total);
    Ok(())
}
