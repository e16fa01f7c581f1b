//! Gives the RAMs and the multipliers the sites nearest to where they would like to be.

use super::{
    chip::{Chip, Kind, Point},
    groups::Group,
};

pub struct Seating {
    /// Each site's place, and the group that has it.
    seats: Vec<(Point, Option<usize>)>,
}

impl Seating {
    pub fn new(chip: &Chip, kind: Kind, groups: &[Group]) -> Self {
        let mut waiting = (0..groups.len()).filter(|&number| groups[number].kind() == kind);
        let seat = |slot| (chip.tile(kind, slot).point(), waiting.next());
        Self { seats: chip.block_slots(kind).map(seat).collect() }
    }

    /// Exchanges sites wherever that lessens the squares of the distances.
    pub fn improve(&mut self, points: &[Point]) {
        let cost = |[x, y]: Point, group: Option<usize>| {
            group.map_or(0.0, |group| {
                (points[group][0] - x).powi(2) + (points[group][1] - y).powi(2)
            })
        };
        for first in 0..self.seats.len() {
            for second in 0..first {
                let [(here, one), (there, other)] = [self.seats[first], self.seats[second]];
                if cost(here, other) + cost(there, one) < cost(here, one) + cost(there, other) {
                    (self.seats[first].1, self.seats[second].1) = (other, one);
                }
            }
        }
    }

    pub fn taken(&self) -> impl Iterator<Item = (usize, Point)> {
        self.seats.iter().filter_map(|&(point, group)| Some((group?, point)))
    }
}
