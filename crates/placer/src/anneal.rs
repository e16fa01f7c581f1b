//! Simulated annealing: groups move at random, and a move that costs is kept ever more rarely.

use fastrand::Rng;

use super::{
    chip::{Chip, Kind, LANES, Slot, Tile},
    estimate::Estimate,
    fullness::Fullness,
    groups::Group,
    placement::Placement,
    timing::Timing,
    wiring::Wiring,
};

const SWEEPS: u32 = 600;
const SWEEPS_A_SURVEY: u32 = 3;
const TIMING_STRENGTH: f32 = 5.0;

/// In tiles of wire. The first leaves the rough placement's shape whole.
const FIRST_TEMPERATURE: f32 = 4.0;
const LAST_TEMPERATURE: f32 = 0.5;

/// The reach of a move is steered so that this part of them is kept.
const KEPT_SHARE: f32 = 0.3;
/// This part of the moves aims at the middle of the cell's nets.
const AIMED_SHARE: f32 = 0.2;

struct Annealer<'a> {
    chip: &'a Chip,
    groups: &'a [Group],
    placement: Placement<'a>,
    wiring: Wiring,
    timing: Timing,
    random: Rng,
    /// What it costs to fill a tile that much wire crosses. On a tight chip swelling cannot thin those.
    thinning: f32,
    /// The groups of the present move with their new slots, and its cells with their old tiles.
    shifts: Vec<(usize, Slot)>,
    moved: Vec<(u32, Tile)>,
}

/// Returns the groups' slots in the fastest of the last placements.
pub fn run(
    chip: &Chip,
    groups: &[Group],
    placement: Placement,
    wiring: Wiring,
    timing: Timing,
    random: Rng,
    mut progress: impl FnMut(Estimate),
) -> Vec<Slot> {
    let (shifts, moved) = (Vec::new(), Vec::new());
    let thinning = Fullness::of(chip, groups).between(0.0, 2.5);
    let mut annealer =
        Annealer { chip, groups, placement, wiring, timing, random, thinning, shifts, moved };
    let (mut reach, mut best_speed, mut best) = (4.0f32, 0.0, Vec::new());
    for sweep in 0..SWEEPS {
        let done = sweep as f32 / SWEEPS as f32;
        if sweep % SWEEPS_A_SURVEY == 0 {
            let wire_tiles = annealer.wiring.survey(&annealer.placement.tiles);
            let speed = annealer.timing.survey(&annealer.placement.tiles, TIMING_STRENGTH);
            progress(Estimate { wire_tiles, speed });
            if done > 0.95 && speed >= best_speed {
                (best_speed, best) = (speed, annealer.placement.slots.clone());
            }
        }
        let temperature = FIRST_TEMPERATURE * (LAST_TEMPERATURE / FIRST_TEMPERATURE).powf(done);
        let kept = annealer.sweep(reach as i32, temperature);
        reach = (reach * (1.0 + 0.3 * (kept - KEPT_SHARE))).clamp(2.0, 60.0);
    }
    best
}

impl Annealer<'_> {
    /// Tries to move every group, and the large ones often. Returns the moves kept, for each group.
    fn sweep(&mut self, reach: i32, temperature: f32) -> f32 {
        let mut kept = 0;
        for (number, group) in self.groups.iter().enumerate() {
            let tries = match group.kind().is_block() {
                true => 12,
                false if group.alignment == LANES => 3,
                false => 1,
            };
            for _ in 0..tries {
                let target = self.target(number, reach);
                kept += u32::from(self.try_move(number, target, temperature));
            }
        }
        kept as f32 / self.groups.len().max(1) as f32
    }

    fn target(&mut self, number: usize, reach: i32) -> Slot {
        let group = &self.groups[number];
        let (kind, first) = (group.kind(), group.members[0].cell);
        let Tile { x, y } = self.placement.tiles[first as usize];
        let centre = (self.random.f32() < AIMED_SHARE && group.alignment < LANES)
            .then(|| self.wiring.centre(first));
        let [x, y] = centre.flatten().unwrap_or([x.into(), y.into()]);
        // The rows of RAMs are far apart.
        let reach = if kind.is_block() { reach.max(self.random.i32(3..30)) } else { reach };
        let [dx, dy] = [(); 2].map(|()| self.random.i32(-reach..=reach));
        let lane = if group.alignment < LANES { self.random.i32(0..LANES) } else { 0 };
        self.chip.slot_near(kind, x + dx, y + dy, group.lane_at(lane))
    }

    /// Lists the move of a group, and of those in its way to where it was.
    fn plan(&mut self, number: usize, target: Slot) -> bool {
        let origin = self.placement.slots[number];
        self.shifts.clear();
        self.shifts.push((number, target));
        let members = &self.groups[number].members;
        let length = members.iter().map(|member| member.offset + 1).max().unwrap_or(1);
        for member in members {
            let slot = target.shifted(member.offset);
            if !self.chip.has(member.kind, slot) {
                return false;
            }
            let Some(other) = self.placement.grid.holder(member.kind, slot) else { continue };
            if self.groups[other].alignment > self.groups[number].alignment {
                return false;
            }
            if self.shifts.iter().all(|&(listed, _)| listed != other) {
                let Slot { row, place } = self.placement.slots[other];
                let mut back = origin.place - target.place;
                // A chain that slides along its row still covers part of its old place.
                if row == origin.row && back.abs() < length {
                    back = back.signum() * length;
                }
                self.shifts.push((other, Slot { row: origin.row, place: place + back }));
            }
        }
        target != origin
    }

    /// Puts groups of the move back where they were, after `placed` of them had their new slots.
    fn restore(&mut self, placed: usize) {
        for &(number, slot) in &self.shifts[..placed] {
            self.placement.grid.lift(&self.groups[number], slot);
        }
        for &(number, _) in &self.shifts {
            self.placement.grid.put(number, &self.groups[number], self.placement.slots[number]);
        }
    }

    /// What the LUTs of a group cost in the tiles that they would join: full tiles route badly.
    fn crowding(&self, group: &Group, slot: Slot) -> f32 {
        let luts = group.members.iter().filter(|member| member.kind == Kind::Lut);
        let tiles = luts.map(|member| self.chip.tile(Kind::Lut, slot.shifted(member.offset)));
        let wire = self.wiring.congestion();
        let price =
            |tile| 0.1 + 0.5 * wire.surcharge(tile) + self.thinning * wire.load(tile).powi(2);
        tiles.map(|tile| price(tile) * self.placement.grid.luts_in_use(tile.index()) as f32).sum()
    }

    fn try_move(&mut self, number: usize, target: Slot, temperature: f32) -> bool {
        if !self.plan(number, target) {
            return false;
        }
        let mut rise = 0.0;
        for &(number, _) in &self.shifts {
            self.placement.grid.lift(&self.groups[number], self.placement.slots[number]);
            rise -= self.crowding(&self.groups[number], self.placement.slots[number]);
        }
        for (placed, &(number, slot)) in self.shifts.iter().enumerate() {
            if !self.placement.grid.fits(&self.groups[number], slot) {
                self.restore(placed);
                return false;
            }
            rise += self.crowding(&self.groups[number], slot);
            self.placement.grid.put(number, &self.groups[number], slot);
        }

        self.moved.clear();
        for &(number, slot) in &self.shifts {
            for member in &self.groups[number].members {
                let to = self.chip.tile(member.kind, slot.shifted(member.offset));
                rise += self.timing.rise(member.cell, to, &self.placement.tiles);
                self.moved.push((
                    member.cell,
                    std::mem::replace(&mut self.placement.tiles[member.cell as usize], to),
                ));
            }
        }
        rise += self.wiring.try_moves(&self.moved, &self.placement.tiles);

        let keep = rise <= 0.0
            || rise < 12.0 * temperature && self.random.f32() < (-rise / temperature).exp();
        if keep {
            self.wiring.keep_moves();
            self.shifts.iter().for_each(|&(number, slot)| self.placement.slots[number] = slot);
        } else {
            self.moved.iter().for_each(|&(cell, tile)| self.placement.tiles[cell as usize] = tile);
            self.restore(self.shifts.len());
        }
        keep
    }
}
