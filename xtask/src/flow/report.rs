//! Reads and judges nextpnr's report.json.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{device::Router, target::Target};

/// Cycles of the receiving clock for which a word stands still before it is read.
const CROSSING_CYCLES: f64 = 2.0;

#[derive(Deserialize)]
pub struct Report {
    utilization: BTreeMap<String, Usage>,
    fmax: BTreeMap<String, Clock>,
    critical_paths: Vec<CriticalPath>,
}

#[derive(Deserialize)]
struct Usage {
    used: u64,
    available: u64,
}

#[derive(Deserialize)]
struct Clock {
    achieved: f64,
    constraint: f64,
}

#[derive(Deserialize)]
struct CriticalPath {
    from: String,
    to: String,
    path: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    delay: f64,
    net: Option<String>,
    to: Endpoint,
}

#[derive(Deserialize)]
struct Endpoint {
    cell: String,
}

/// A name without the trail of cells that Yosys adds to the nearest name from the source.
fn source_name(name: &str) -> &str {
    let marks = ["_LUT4", "_TRELLIS", "_PFUMX", "_L6MUX", "_CCU2C", "_DP16KD", "_MULT18", "_SB_"];
    &name[..marks.iter().filter_map(|mark| name.find(mark)).min().unwrap_or(name.len())]
}

impl CriticalPath {
    fn print(&self) {
        let (mut total, mut wire, mut shown) = (0.0, 0.0, "");
        for step in &self.path {
            total += step.delay;
            let Some(net) = step.net.as_deref().map(source_name) else { continue };
            wire += step.delay;
            if std::mem::replace(&mut shown, net) != net {
                println!("  {total:6.2} ns  {net}");
            }
        }
        let end = self.path.last().map_or("", |step| source_name(&step.to.cell));
        println!("  {total:6.2} ns  into {end}; {wire:.2} ns of it is wire");
    }
}

impl Report {
    pub fn read(path: &str) -> Result<Self> {
        serde_json::from_slice(&std::fs::read(path)?).with_context(|| path.to_owned())
    }

    /// Prints the path of the clock with the least slack, then sizes and clocks.
    pub fn print(&self, router: &Router) {
        let margin = |clock: &Clock| clock.achieved / clock.constraint;
        if let Some((name, _)) = self.fmax.iter().min_by(|a, b| margin(a.1).total_cmp(&margin(b.1)))
        {
            println!("critical path of {name}:");
            let within =
                |path: &&CriticalPath| path.from.ends_with(name) && path.to.ends_with(name);
            self.critical_paths.iter().filter(within).for_each(CriticalPath::print);
        }
        for &name in router.resources {
            if let Some(Usage { used, available }) = self.utilization.get(name) {
                println!("{name:<15} {used:>6} of {available}");
            }
        }
        for (name, Clock { achieved, constraint }) in &self.fmax {
            println!("clock {name}: {achieved:.2} MHz, goal {constraint:.2}");
        }
    }

    pub fn check(&self, target: &Target, router: &Router) -> Result<()> {
        ensure!(!self.fmax.is_empty(), "nextpnr timed no clock");
        for (name, Clock { achieved, constraint }) in &self.fmax {
            // A goal that nextpnr failed to attach to its net still counts.
            let listed =
                target.clocks.iter().filter(|(port, _)| name.split('$').any(|p| p == *port));
            let goal = listed.fold(*constraint, |goal, (_, &mhz)| goal.max(mhz));
            ensure!(
                *achieved >= goal,
                "timing fails: {name} reaches {achieved:.2} of {goal:.2} MHz; try another seed or a \
                 slower clock (SEED and CORE_MHZ in docs/boards.md)"
            );
        }
        // nextpnr sets no goal between two clocks, but a crossing holds its word only so long.
        for path in self.critical_paths.iter().filter(|path| path.from != path.to) {
            let clock = |edge: &str| self.fmax.get(edge.split_once(' ')?.1);
            let (Some(_), Some(to)) = (clock(&path.from), clock(&path.to)) else { continue };
            let delay: f64 = path.path.iter().map(|step| step.delay).sum();
            let limit = CROSSING_CYCLES * 1e3 / to.constraint;
            ensure!(
                delay <= limit,
                "timing fails: {} to {} takes {delay:.1} of {limit:.1} ns",
                path.from,
                path.to
            );
        }
        if let Some(limit) = target.lut_limit {
            let luts = self.utilization.get(router.resources[0]).map_or(u64::MAX, |luts| luts.used);
            ensure!(luts <= limit, "{luts} LUTs are over the limit of {limit}");
        }
        Ok(())
    }
}

#[test]
fn a_slow_clock_or_too_many_luts_fail() {
    let target = Target::parse("sample", super::target::tests::SAMPLE).unwrap();
    let passes = |luts: u64, achieved: f64, constraint: f64| {
        let report = serde_json::json!({
            "utilization": {"TRELLIS_COMB": {"used": luts, "available": 83640}},
            "fmax": {"$glbnet$clk_i$TRELLIS_IO_IN": {"achieved": achieved, "constraint": constraint}},
            "critical_paths": [],
        });
        let report: Report = serde_json::from_value(report).unwrap();
        report.check(&target, target.device.router().unwrap()).is_ok()
    };
    assert!(passes(100, 40.0, 40.0));
    assert!(!passes(101, 40.0, 40.0));
    assert!(!passes(100, 39.9, 40.0));
    assert!(!passes(100, 39.9, 12.0));
    assert!(!passes(100, 44.0, 45.0));
}

#[test]
fn a_slow_path_between_clocks_fails() {
    let target = Target::parse("sample", super::target::tests::SAMPLE).unwrap();
    let passes = |delay: f64| {
        let clock = serde_json::json!({"achieved": 50, "constraint": 40});
        let path = serde_json::json!([{"delay": delay, "to": {"cell": "x"}}]);
        let report = serde_json::json!({
            "utilization": {"TRELLIS_COMB": {"used": 1, "available": 2}},
            "fmax": {"a": clock, "b": clock},
            "critical_paths": [{"from": "posedge a", "to": "posedge b", "path": path}],
        });
        let report: Report = serde_json::from_value(report).unwrap();
        report.check(&target, target.device.router().unwrap()).is_ok()
    };
    assert!(passes(49.0) && !passes(51.0));
}
