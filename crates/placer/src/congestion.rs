//! Prices wire by place. Each net's wire is taken to lie evenly in its box, and the price of a tile
//! rises for as long as more is asked of it than the router can give.

use super::{
    bounds::Bounds,
    chip::{Chip, LONGEST_SIDE, Tile},
};

/// The wires across a tile, in either direction, that the router finds room for with ease. The chip
/// has about twice as many.
const CAPACITY: f32 = 40.0;
/// How quickly a surcharge grows with the excess, and how much of it outlasts an update.
const GROWTH: f32 = 0.15;
const MEMORY: f32 = 0.99;

/// Values for wire that runs across, and down.
type Pair = [f32; 2];

/// A grid with a row and a column to spare.
struct Table(Vec<[Pair; LONGEST_SIDE + 1]>);

/// A box's corners, just outside it at the far sides, each with its sign in a sum over the box.
fn corners(Bounds { low, high }: Bounds) -> [(usize, usize, f32); 4] {
    let [left, top, right, bottom] = [low.x, low.y, high.x + 1, high.y + 1].map(usize::from);
    [(left, top, 1.0), (right, top, -1.0), (left, bottom, -1.0), (right, bottom, 1.0)]
}

fn area(Bounds { low, high }: Bounds) -> f32 {
    f32::from(high.x - low.x + 1) * f32::from(high.y - low.y + 1)
}

impl Table {
    fn new(height: usize) -> Self {
        Self(vec![[[0.0; 2]; LONGEST_SIDE + 1]; height + 1])
    }

    /// Makes each entry the sum of itself and all above and to its left.
    fn accumulate(&mut self) {
        let mut columns = [[0.0f64; 2]; LONGEST_SIDE + 1];
        for row in &mut self.0 {
            let mut left = [0.0f64; 2];
            for (entry, column) in row.iter_mut().zip(&mut columns) {
                for way in 0..2 {
                    left[way] += f64::from(entry[way]);
                    column[way] += left[way];
                    entry[way] = column[way] as f32;
                }
            }
        }
    }
}

pub struct Congestion {
    width: usize,
    height: usize,
    /// What a tile of wire costs above 1.
    surcharges: Vec<Pair>,
    summed: Table,
    demand: Table,
}

impl Congestion {
    pub fn new(&Chip { width, height, .. }: &Chip) -> Self {
        Self {
            width,
            height,
            surcharges: vec![[0.0; 2]; LONGEST_SIDE * height],
            summed: Table::new(height),
            demand: Table::new(height),
        }
    }

    /// Takes every net's box and lengths, and returns the sum of the lengths.
    pub fn update(&mut self, nets: impl Iterator<Item = (Bounds, Pair)>) -> f32 {
        let (mut demand, mut total) = (Table::new(self.height), 0.0);
        for (bounds, lengths) in nets {
            // The router strays a little, which also smooths the map.
            let Bounds { low, high } = bounds;
            let bounds = Bounds {
                low: Tile { x: low.x.saturating_sub(1), y: low.y.saturating_sub(1) },
                high: Tile {
                    x: (high.x + 1).min(self.width as u8 - 1),
                    y: (high.y + 1).min(self.height as u8 - 1),
                },
            };
            for (x, y, sign) in corners(bounds) {
                for (entry, length) in demand.0[y][x].iter_mut().zip(lengths) {
                    *entry += sign * length / area(bounds);
                }
            }
            total += lengths[0] + lengths[1];
        }
        demand.accumulate();

        // No price can bring the demand much below twice its mean.
        let capacity = CAPACITY.max(0.95 * total / (self.width * self.height) as f32);
        self.summed = Table::new(self.height);
        for index in 0..self.width * self.height {
            let (x, y) = (index % self.width, index / self.width);
            let surcharge = &mut self.surcharges[y * LONGEST_SIDE + x];
            for (surcharge, demand) in surcharge.iter_mut().zip(demand.0[y][x]) {
                *surcharge = (*surcharge * MEMORY + GROWTH * (demand / capacity - 1.0)).max(0.0);
            }
            self.summed.0[y + 1][x + 1] = *surcharge;
        }
        self.summed.accumulate();
        self.demand = demand;
        total
    }

    pub fn cost(&self, bounds: Bounds, [across, down]: Pair) -> f32 {
        let mut sums = [0.0; 2];
        for (x, y, sign) in corners(bounds) {
            let entry = self.summed.0[y][x];
            sums = [sums[0] + sign * entry[0], sums[1] + sign * entry[1]];
        }
        across + down + (across * sums[0] + down * sums[1]) / area(bounds)
    }

    /// The wires that cross a tile in its busier direction.
    pub fn demand(&self, Tile { x, y }: Tile) -> f32 {
        let [across, down] = self.demand.0[usize::from(y)][usize::from(x)];
        across.max(down).max(1.0)
    }

    /// The same, as a part of what the router finds room for with ease.
    pub fn load(&self, tile: Tile) -> f32 {
        self.demand(tile) / CAPACITY
    }

    pub fn surcharge(&self, tile: Tile) -> f32 {
        self.surcharges[tile.index()].iter().sum()
    }
}
