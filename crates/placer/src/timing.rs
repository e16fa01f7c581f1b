//! Estimates the paths' delays, and weighs each connection by how much of the slow ones it carries.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::{
    chip::{Kind, Point, Tile},
    packed::{Cell, Packed, Pin, is_direct},
    wide,
};

/// A path's flow falls e-fold for each such part of the longest path that it has to spare.
const END_SOFTNESS: f32 = 0.06;
/// An input's share falls e-fold for each so many nanoseconds that it is early.
const INPUT_SOFTNESS: f32 = 0.5;
/// How far a weight moves towards its flow in one survey.
const ADAPTATION: f32 = 0.03;
/// Pulls are tiles of wire that a nanosecond is worth. Weaker ones are not worth their time.
const WEAKEST_PULL: f32 = 0.5;
const STRONGEST_PULL: f32 = 300.0;

/// Routing can lose a quarter of the estimated speed, so a goal is safe only at this ratio.
const SAFE_SPEED: f32 = 1.75;

/// Nanoseconds between two tiles, at speed grade 6. Near ones are reached by slower, short wires.
fn wire_delay(from: Tile, to: Tile) -> f32 {
    let [across, down] = [from.x.abs_diff(to.x), from.y.abs_diff(to.y)].map(i32::from);
    let picoseconds = 80 * (across + down)
        + 45 * (across.min(3) + down.min(3))
        + 120 * (across.min(1) + down.min(1));
    0.25 + 1e-3 * picoseconds as f32
}

fn output_delay(cell: &Cell, port: &str) -> f32 {
    match cell.kind {
        Some(Kind::FlipFlop) => 0.52,
        Some(Kind::Ram) => 5.8,
        Some(Kind::Multiplier) => 3.9,
        Some(Kind::Lut) if port == "F" && cell.parameter("MODE") == "CCU2" => 0.38,
        Some(Kind::Lut) if port == "OFX" => 0.3,
        _ => 0.0,
    }
}

fn is_registered(multiplier: &Cell) -> bool {
    let clocks = ["REG_INPUTA_CLK", "REG_INPUTB_CLK", "REG_PIPELINE_CLK", "REG_OUTPUT_CLK"];
    clocks.iter().any(|name| multiplier.parameter(name).starts_with("CLK"))
}

fn input_delay(cell: &Cell, port: &str) -> f32 {
    match (cell.kind, port) {
        (Some(Kind::Lut), "FCI") => 0.036,
        (Some(Kind::Lut), _) if cell.parameter("MODE") == "CCU2" => 0.4,
        (Some(Kind::Lut | Kind::Ram), _) | (Some(Kind::FlipFlop), "LSR") => 0.24,
        _ => 0.0,
    }
}

/// The clock port that ends a path at this input, or `None` if the path goes on.
fn clock_port(cell: &Cell, port: &str) -> Option<&'static str> {
    match cell.kind {
        Some(Kind::Lut) => port.starts_with('W').then_some("WCK"),
        Some(Kind::Multiplier) => is_registered(cell).then_some("CLK0"),
        Some(Kind::WritePort) => None,
        Some(Kind::Ram) if port.trim_end_matches(|c: char| c.is_ascii_digit()).ends_with('B') => {
            Some(if cell.net("CLKB").is_some() { "CLKB" } else { "CLKA" })
        }
        Some(Kind::Ram) => Some("CLKA"),
        Some(Kind::FlipFlop) | None => Some("CLK"),
    }
}

#[derive(Clone, Copy)]
struct Arc {
    from: u32,
    to: u32,
    /// The delay inside the two cells.
    logic: f32,
    routed: bool,
    /// The clock, where a path ends.
    ends: Option<u8>,
    /// When the signal is through it.
    arrival: f32,
    weight: f32,
}

/// A cell's connection that is worth shortening.
#[derive(Clone, Copy)]
struct Pull {
    other: u32,
    weight: f32,
}

pub struct Timing {
    /// Each comes after all that lead to its first cell.
    arcs: Vec<Arc>,
    periods: Vec<f32>,
    pulls: Vec<Vec<Pull>>,
}

fn in_order(mut arcs: Vec<Arc>, packed: &Packed) -> Result<Vec<Arc>> {
    let cells = packed.cells.len();
    let (mut waiting, mut outputs) = (vec![0; cells], vec![Vec::new(); cells]);
    for arc in arcs.drain(..) {
        waiting[arc.to as usize] += u32::from(arc.ends.is_none());
        outputs[arc.from as usize].push(arc);
    }
    let mut ready = Vec::from_iter((0..cells).filter(|&cell| waiting[cell] == 0));
    while let Some(cell) = ready.pop() {
        for arc in outputs[cell].iter().filter(|arc| arc.ends.is_none()) {
            waiting[arc.to as usize] -= 1;
            ready.extend((waiting[arc.to as usize] == 0).then_some(arc.to as usize));
        }
        arcs.append(&mut outputs[cell]);
    }
    if let Some(cell) = outputs.iter().position(|arcs| !arcs.is_empty()) {
        let name = packed.cells[cell].name;
        bail!("a combinational loop leads to {name}: break it with a register");
    }
    Ok(arcs)
}

impl Timing {
    /// `goals` are in MHz, by the number of the clock's net.
    pub fn new(packed: &Packed, goals: &BTreeMap<u64, f64>) -> Result<Self> {
        // Signals run to and fro between the cells of a wide LUT, so its root stands for them all.
        let roots = wide::roots(packed);
        let arc = |from: Pin, to: Pin| {
            if ["F1", "FXA", "FXB"].contains(&to.port) {
                return None;
            }
            let (driver, sink) = (&packed.cells[from.cell], &packed.cells[to.cell]);
            let ends = match clock_port(sink, to.port) {
                Some(port) => {
                    Some(goals.keys().position(|&net| Some(net) == sink.net(port))? as u8)
                }
                None => None,
            };
            let logic = output_delay(driver, from.port) + input_delay(sink, to.port);
            let routed = !is_direct(sink, to.port);
            let [from, to] = [from, to].map(|pin| roots[pin.cell] as u32);
            Some(Arc { from, to, logic, routed, ends, arrival: 0.0, weight: 0.0 })
        };
        // Pins and constants are not timed.
        let is_timed = |cell: &Cell| cell.kind.is_some() && !cell.name.starts_with("$PACKER_");
        let signals = packed.signals().filter(|(driver, _)| is_timed(&packed.cells[driver.cell]));
        let arcs =
            signals.flat_map(|(from, sinks)| sinks.into_iter().filter_map(move |to| arc(from, to)));
        Ok(Self {
            arcs: in_order(arcs.collect(), packed)?,
            periods: goals.values().map(|mhz| (1e3 / mhz) as f32).collect(),
            pulls: vec![Vec::new(); packed.cells.len()],
        })
    }

    /// Returns when each cell's inputs have settled, and each clock's longest path.
    fn propagate(&mut self, tiles: &[Tile]) -> (Vec<f32>, Vec<f32>) {
        let (mut settled, mut longest) =
            (vec![0.0f32; tiles.len()], vec![0.0f32; self.periods.len()]);
        for arc in &mut self.arcs {
            let (from, to) = (arc.from as usize, arc.to as usize);
            let wire = if arc.routed { wire_delay(tiles[from], tiles[to]) } else { 0.0 };
            arc.arrival = settled[from] + arc.logic + wire;
            let latest =
                arc.ends.map_or(&mut settled[to], |clock| &mut longest[usize::from(clock)]);
            *latest = latest.max(arc.arrival);
        }
        (settled, longest)
    }

    /// Sends a flow back from each path's end, the greater the later it is, which divides at every
    /// cell in favour of the latest inputs. An arc's weight follows its flow, slowly.
    fn reweigh(&mut self, settled: &[f32], longest: &[f32]) {
        let share = |arc: &Arc| {
            let (latest, softness) = match arc.ends.map(usize::from) {
                Some(clock) => {
                    // A clock that is far inside its goal needs no more help.
                    let latest = longest[clock].max(0.7 * self.periods[clock]);
                    (latest, END_SOFTNESS * latest)
                }
                None => (settled[arc.to as usize], INPUT_SOFTNESS),
            };
            ((arc.arrival - latest) / softness).max(-20.0).exp()
        };
        let shares = Vec::from_iter(self.arcs.iter().map(share));
        let (mut sums, mut flows) = (vec![0.0; settled.len()], vec![0.0; settled.len()]);
        for (arc, share) in self.arcs.iter().zip(&shares).filter(|(arc, _)| arc.ends.is_none()) {
            sums[arc.to as usize] += share;
        }
        let total: f32 = self
            .arcs
            .iter()
            .zip(&shares)
            .filter(|(arc, _)| arc.ends.is_some())
            .map(|(_, share)| share)
            .sum();
        for (arc, share) in self.arcs.iter_mut().zip(shares).rev() {
            let to = arc.to as usize;
            let flow = share * if arc.ends.is_some() { 1.0 / total } else { flows[to] / sums[to] };
            flows[arc.from as usize] += flow;
            arc.weight += ADAPTATION * (flow.max(1e-12) - arc.weight);
        }
    }

    /// Times the placement and weighs its arcs anew, so that their pulls come to `strength` a cell.
    /// Returns the least ratio of a clock's speed to its goal.
    pub fn survey(&mut self, tiles: &[Tile], strength: f32) -> f32 {
        let (settled, longest) = self.propagate(tiles);
        self.reweigh(&settled, &longest);
        let speed = self
            .periods
            .iter()
            .zip(longest)
            .map(|(period, path)| period / path)
            .fold(f32::MAX, f32::min);
        // Pulls cost wire, so they ease off once the goals are safe.
        let strength = strength * (2.0 * (SAFE_SPEED - speed)).clamp(0.1, 1.0);
        let routed = || self.arcs.iter().filter(|arc| arc.routed);
        let pull = |arc: &Arc| arc.weight.sqrt();
        let scale = strength * tiles.len() as f32 / routed().map(pull).sum::<f32>();
        self.pulls.iter_mut().for_each(Vec::clear);
        for arc in routed() {
            let weight = (scale * pull(arc)).min(STRONGEST_PULL);
            if weight > WEAKEST_PULL {
                self.pulls[arc.from as usize].push(Pull { other: arc.to, weight });
                self.pulls[arc.to as usize].push(Pull { other: arc.from, weight });
            }
        }
        speed
    }

    /// How the cost of its pulls grows with a cell's coordinates, softened over `blur` tiles.
    pub fn slope(&self, cell: usize, points: &[Point], blur: f32) -> Point {
        let mut slope = [0.0; 2];
        for pull in &self.pulls[cell] {
            for (axis, slope) in slope.iter_mut().enumerate() {
                let gap = points[cell][axis] - points[pull.other as usize][axis];
                *slope += 0.1 * pull.weight * (gap / blur).clamp(-1.0, 1.0);
            }
        }
        slope
    }

    /// What it costs to move one cell from its tile to another.
    pub fn rise(&self, cell: u32, to: Tile, tiles: &[Tile]) -> f32 {
        let from = tiles[cell as usize];
        let rise = |pull: &Pull| {
            let other = tiles[pull.other as usize];
            pull.weight * (wire_delay(to, other) - wire_delay(from, other))
        };
        self.pulls[cell as usize].iter().filter(|pull| pull.other != cell).map(rise).sum()
    }
}
