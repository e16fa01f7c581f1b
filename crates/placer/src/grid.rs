//! Which group holds each site, and the ECP5's rules for sharing a tile.

use std::collections::HashMap;

use super::{
    chip::{Chip, Kind, LANES, LONGEST_SIDE, Slot},
    groups::{Group, Member},
    packed::{Cell, Packed},
};

const FREE: u32 = u32::MAX;

/// Flip-flops share a slice only with the same enable, and a tile only with the same clock and
/// reset. Each number stands for one such set of signals.
#[derive(Clone, Copy, Default)]
struct Controls {
    slice: u16,
    tile: u16,
    /// A RAM made of LUTs shares the inverters of clock and reset with its tile's flip-flops.
    /// This number stands for their settings, and is 0 for a cell that uses neither.
    inverters: u8,
    /// A lane's input M serves its multiplexer or its flip-flop, and not both.
    takes_m: bool,
}

fn inverters(cell: &Cell) -> u8 {
    let settings = match (cell.kind, cell.parameter("MODE")) {
        (Some(Kind::FlipFlop), _) => ["CLKMUX", "LSRMUX"],
        (Some(Kind::Lut), "DPRAM") => ["WCKMUX", "WREMUX"],
        _ => return 0,
    };
    let [clock, reset] = settings.map(|name| u8::from(cell.parameter(name) == "INV"));
    1 + clock + 2 * reset
}

pub struct Grid<'a> {
    chip: &'a Chip,
    holders: [Vec<u32>; Kind::COUNT],
    by_cell: Vec<Controls>,
    /// Those of each site's flip-flop, and of its LUT. Zeros where there is none.
    flip_flops: Vec<Controls>,
    luts: Vec<Controls>,
}

fn index(slot: Slot) -> usize {
    slot.row as usize * LONGEST_SIDE * LANES as usize + slot.place as usize
}

impl<'a> Grid<'a> {
    pub fn new(chip: &'a Chip, packed: &Packed) -> Self {
        let mut numbers = HashMap::new();
        let controls = packed.cells.iter().map(|cell| {
            let mut number = |ports: &[&str], parameters: &[&str]| {
                let nets = Vec::from_iter(ports.iter().map(|port| cell.net(port)));
                let values = Vec::from_iter(parameters.iter().map(|name| cell.parameter(name)));
                let next = numbers.len() as u16 + 1;
                *numbers.entry((nets, values)).or_insert(next)
            };
            Controls {
                slice: number(&["CE"], &["CEMUX", "GSR"]),
                tile: number(&["CLK", "LSR"], &["CLKMUX", "LSRMUX", "SRMODE"]),
                inverters: inverters(cell),
                takes_m: cell.net("M").is_some(),
            }
        });
        let sites = chip.height * LONGEST_SIDE * LANES as usize;
        Self {
            chip,
            holders: std::array::from_fn(|_| vec![FREE; sites]),
            by_cell: controls.collect(),
            flip_flops: vec![Controls::default(); sites],
            luts: vec![Controls::default(); sites],
        }
    }

    pub fn holder(&self, kind: Kind, slot: Slot) -> Option<usize> {
        let holder = self.holders[kind as usize][index(slot)];
        (holder != FREE).then_some(holder as usize)
    }

    pub fn luts_in_use(&self, tile: usize) -> usize {
        let lanes = &self.holders[Kind::Lut as usize][tile * LANES as usize..][..LANES as usize];
        lanes.iter().filter(|&&holder| holder != FREE).count()
    }

    fn admits(&self, member: &Member, slot: Slot) -> bool {
        if !self.chip.has(member.kind, slot) || self.holder(member.kind, slot).is_some() {
            return false;
        }
        let (own, site) = (self.by_cell[member.cell as usize], index(slot));
        let first = site - site % LANES as usize;
        let tile = first..first + LANES as usize;
        let shares_with = |others: &[Controls]| {
            let agrees = |other: &Controls| [0, own.inverters].contains(&other.inverters);
            !(own.takes_m && others[site].takes_m)
                && (own.inverters == 0 || others[tile.clone()].iter().all(agrees))
        };
        match member.kind {
            Kind::Lut => shares_with(&self.flip_flops),
            Kind::FlipFlop => {
                let agrees = |other: &Controls| [0, own.tile].contains(&other.tile);
                [0, own.slice].contains(&self.flip_flops[site ^ 1].slice)
                    && self.flip_flops[tile.clone()].iter().all(agrees)
                    && shares_with(&self.luts)
            }
            _ => true,
        }
    }

    fn set(&mut self, member: &Member, slot: Slot, holder: u32, controls: Controls) {
        let site = index(slot.shifted(member.offset));
        self.holders[member.kind as usize][site] = holder;
        match member.kind {
            Kind::FlipFlop => self.flip_flops[site] = controls,
            Kind::Lut => self.luts[site] = controls,
            _ => {}
        }
    }

    pub fn fits(&self, group: &Group, slot: Slot) -> bool {
        slot.place % group.alignment == 0
            && group.members.iter().all(|member| self.admits(member, slot.shifted(member.offset)))
    }

    pub fn put(&mut self, number: usize, group: &Group, slot: Slot) {
        for member in &group.members {
            self.set(member, slot, number as u32, self.by_cell[member.cell as usize]);
        }
    }

    pub fn lift(&mut self, group: &Group, slot: Slot) {
        for member in &group.members {
            self.set(member, slot, FREE, Controls::default());
        }
    }
}
