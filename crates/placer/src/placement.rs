//! A legal site for every group.

use anyhow::{Context, Result};
use fastrand::Rng;

use super::{
    chip::{Chip, LANES, Point, Slot, Tile},
    grid::Grid,
    groups::Group,
    packed::Packed,
};

/// Enough for the search to cover the whole chip several times.
const TRIES: i32 = 1_000_000;

pub struct Placement<'a> {
    /// By group.
    pub slots: Vec<Slot>,
    /// By cell.
    pub tiles: Vec<Tile>,
    pub grid: Grid<'a>,
}

impl<'a> Placement<'a> {
    /// Looks ever farther from each group's home for a free site.
    pub fn near(
        chip: &'a Chip,
        homes: &[Point],
        packed: &Packed,
        groups: &[Group],
        random: &mut Rng,
    ) -> Result<Self> {
        let (mut tiles, mut grid) = (packed.fixed_tiles(), Grid::new(chip, packed));
        let mut slots = vec![Slot::default(); groups.len()];
        let mut largest_first = Vec::from_iter(groups.iter().enumerate());
        largest_first.sort_by_key(|(_, group)| std::cmp::Reverse(group.members.len()));
        for (number, group) in largest_first {
            let Tile { x, y } = chip.tile_near(homes[number]);
            let nearby = |tries: i32| {
                let reach = (tries / 8).isqrt();
                let [x, y] = [x, y].map(|at| i32::from(at) + random.i32(-reach..=reach));
                chip.slot_near(group.kind(), x, y, group.lane_at(random.i32(0..LANES)))
            };
            let slot = (0..TRIES).map(nearby).find(|&slot| grid.fits(group, slot));
            let name = packed.cells[group.members[0].cell as usize].name;
            let slot = slot.with_context(|| format!("no site is left for {name}"))?;
            grid.put(number, group, slot);
            slots[number] = slot;
            for member in &group.members {
                tiles[member.cell as usize] = chip.tile(member.kind, slot.shifted(member.offset));
            }
        }
        Ok(Self { slots, tiles, grid })
    }
}
