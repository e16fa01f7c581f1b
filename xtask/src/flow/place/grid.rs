//! Which group holds each site, and the ECP5's rules for sharing a tile.

use std::collections::HashMap;

use super::{
    chip::{HEIGHT, Kind, LANES, Slot, WIDTH},
    groups::{Group, Member},
    packed::Packed,
};

const FREE: u32 = u32::MAX;

/// Flip-flops share a slice only with the same enable, and a tile only with the same clock and
/// reset. Each number stands for one such set of signals.
#[derive(Clone, Copy, Default)]
struct Controls {
    slice: u16,
    tile: u16,
}

pub struct Grid {
    holders: [Vec<u32>; Kind::COUNT],
    by_cell: Vec<Controls>,
    /// Zeros where there is no flip-flop.
    by_site: Vec<Controls>,
}

fn index(slot: Slot) -> usize {
    slot.row as usize * WIDTH * LANES as usize + slot.place as usize
}

impl Grid {
    pub fn new(packed: &Packed) -> Self {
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
            }
        });
        let sites = HEIGHT * WIDTH * LANES as usize;
        Self {
            holders: std::array::from_fn(|_| vec![FREE; sites]),
            by_cell: controls.collect(),
            by_site: vec![Controls::default(); sites],
        }
    }

    pub fn holder(&self, kind: Kind, slot: Slot) -> Option<usize> {
        let holder = self.holders[kind as usize][index(slot)];
        (holder != FREE).then_some(holder as usize)
    }

    /// The LUTs in use in a tile.
    pub fn load(&self, tile: usize) -> usize {
        let lanes = &self.holders[Kind::Lut as usize][tile * LANES as usize..][..LANES as usize];
        lanes.iter().filter(|&&holder| holder != FREE).count()
    }

    fn admits(&self, member: &Member, slot: Slot) -> bool {
        if !member.kind.has(slot) || self.holder(member.kind, slot).is_some() {
            return false;
        }
        if member.kind != Kind::FlipFlop {
            return true;
        }
        let (own, site) = (self.by_cell[member.cell as usize], index(slot));
        let tile = &self.by_site[site - site % LANES as usize..][..LANES as usize];
        [0, own.slice].contains(&self.by_site[site ^ 1].slice)
            && tile.iter().all(|other| other.tile == 0 || other.tile == own.tile)
    }

    fn set(&mut self, member: &Member, slot: Slot, holder: u32, controls: Controls) {
        let site = index(slot.shifted(member.offset));
        self.holders[member.kind as usize][site] = holder;
        if member.kind == Kind::FlipFlop {
            self.by_site[site] = controls;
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
