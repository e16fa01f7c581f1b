//! What the nets cost in wire, each judged by the box around its pins.

use super::{
    bounds::Bounds,
    chip::{Chip, Tile},
    congestion::Congestion,
    packed::{Packed, is_direct},
};

#[derive(Clone, Copy, Default)]
struct Net {
    first_pin: u32,
    pins: u32,
    /// The wire that many pins add, for each tile of the box's mean side.
    branching: f32,
    bounds: Bounds,
    cost: f32,
    /// Its place among the changes, if that place names this net.
    change: u32,
}

impl Net {
    /// The tiles of wire that run across, and down.
    fn lengths(&self, Bounds { low, high }: Bounds) -> [f32; 2] {
        let sides = [high.x - low.x, high.y - low.y].map(f32::from);
        let branches = self.branching * (sides[0] * sides[1]).sqrt();
        sides.map(|side| side + branches)
    }
}

struct Change {
    net: u32,
    /// `None` until the pins have been gone through again.
    bounds: Option<Bounds>,
    cost: f32,
}

pub struct Wiring {
    nets: Vec<Net>,
    pins: Vec<u32>,
    by_cell: Vec<Vec<u32>>,
    congestion: Congestion,
    changes: Vec<Change>,
}

impl Wiring {
    pub fn new(chip: &Chip, packed: &Packed) -> Self {
        let (mut nets, mut pins) = (Vec::new(), Vec::new());
        let mut by_cell = vec![Vec::new(); packed.cells.len()];
        for (driver, sinks) in packed.signals() {
            let routed = sinks.iter().filter(|pin| !is_direct(&packed.cells[pin.cell], pin.port));
            let mut cells = Vec::from_iter(routed.chain([&driver]).map(|pin| pin.cell as u32));
            cells.sort_unstable();
            cells.dedup();
            if cells.len() > 1 {
                cells.iter().for_each(|&cell| by_cell[cell as usize].push(nets.len() as u32));
                // A tree through n scattered points grows as the root of n times the area.
                let branching = 0.3 * ((cells.len() as f32).sqrt() - 3f32.sqrt()).max(0.0);
                let (first_pin, count) = (pins.len() as u32, cells.len() as u32);
                nets.push(Net { first_pin, pins: count, branching, ..Net::default() });
                pins.extend(cells);
            }
        }
        Self { nets, pins, by_cell, congestion: Congestion::new(chip), changes: Vec::new() }
    }

    fn cells(&self, net: &Net) -> &[u32] {
        &self.pins[net.first_pin as usize..][..net.pins as usize]
    }

    fn bounds(&self, net: &Net, tiles: &[Tile]) -> Bounds {
        let empty = Bounds { low: Tile { x: u8::MAX, y: u8::MAX }, high: Tile::default() };
        self.cells(net).iter().fold(empty, |bounds, &cell| bounds.with(tiles[cell as usize]))
    }

    /// Each net's cells, and the wire that a tile more of its width or height adds.
    pub fn nets(&self) -> impl Iterator<Item = (&[u32], f32)> {
        self.nets.iter().map(|net| (self.cells(net), 1.0 + net.branching))
    }

    pub fn congestion(&self) -> &Congestion {
        &self.congestion
    }

    /// The middle of the boxes of a cell's nets.
    pub fn centre(&self, cell: u32) -> Option<[i32; 2]> {
        let (mut sum, mut total) = ([0.0; 2], 0.0);
        for net in self.by_cell[cell as usize].iter().map(|&net| &self.nets[net as usize]) {
            let (Bounds { low, high }, weight) = (net.bounds, 1.0 / net.pins as f32);
            sum[0] += weight * (f32::from(low.x) + f32::from(high.x));
            sum[1] += weight * (f32::from(low.y) + f32::from(high.y));
            total += 2.0 * weight;
        }
        (total > 0.0).then(|| sum.map(|sum| (sum / total + 0.5) as i32))
    }

    /// Measures every net, and prices the chip's wire anew. Returns the tiles of wire in all.
    pub fn survey(&mut self, tiles: &[Tile]) -> f32 {
        for index in 0..self.nets.len() {
            self.nets[index].bounds = self.bounds(&self.nets[index], tiles);
        }
        let demands = self.nets.iter().map(|net| (net.bounds, net.lengths(net.bounds)));
        let total = self.congestion.update(demands);
        for net in &mut self.nets {
            net.cost = self.congestion.cost(net.bounds, net.lengths(net.bounds));
        }
        total
    }

    /// What it costs that these cells have left these tiles for their present ones.
    pub fn try_moves(&mut self, moved: &[(u32, Tile)], tiles: &[Tile]) -> f32 {
        let mut changes = std::mem::take(&mut self.changes);
        changes.clear();
        for &(cell, from) in moved {
            let to = tiles[cell as usize];
            for &number in &self.by_cell[cell as usize] {
                let net = &mut self.nets[number as usize];
                if changes.get(net.change as usize).is_none_or(|change| change.net != number) {
                    net.change = changes.len() as u32;
                    changes.push(Change { net: number, bounds: Some(net.bounds), cost: net.cost });
                }
                let bounds = &mut changes[net.change as usize].bounds;
                let holds = net.pins > 4 && !net.bounds.loosens(from, to);
                *bounds = bounds.filter(|_| holds).map(|bounds| bounds.with(to));
            }
        }
        let mut rise = 0.0;
        for change in &mut changes {
            let net = &self.nets[change.net as usize];
            let bounds = *change.bounds.get_or_insert_with(|| self.bounds(net, tiles));
            if bounds != net.bounds {
                change.cost = self.congestion.cost(bounds, net.lengths(bounds));
                rise += change.cost - net.cost;
            }
        }
        self.changes = changes;
        rise
    }

    pub fn keep_moves(&mut self) {
        for change in &self.changes {
            let net = &mut self.nets[change.net as usize];
            (net.bounds, net.cost) = (change.bounds.unwrap_or(net.bounds), change.cost);
        }
    }
}
