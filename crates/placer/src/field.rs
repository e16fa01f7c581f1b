//! Treats cells as electric charges, whose field pushes them towards an even density.

use std::f32::consts::PI;

use super::chip::{Chip, Point};

/// Tiles along a bin's side.
const BIN: usize = 2;

type Matrix = Vec<Vec<f32>>;

fn matrix(rows: usize, columns: usize, entry: impl Fn(usize, usize) -> f32) -> Matrix {
    (0..rows).map(|row| (0..columns).map(|column| entry(row, column)).collect()).collect()
}

fn product(left: &Matrix, right: &Matrix) -> Matrix {
    let row = |factors: &Vec<f32>| {
        let mut sums = vec![0.0; right[0].len()];
        for (factor, terms) in factors.iter().zip(right) {
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
        }
        sums
    };
    left.iter().map(row).collect()
}

fn frequency(wave: usize, bins: usize) -> f32 {
    PI * wave as f32 / bins as f32
}

/// The waves that fit an axis: by wave and bin, or transposed.
fn waves(bins: usize, shape: fn(f32) -> f32, transposed: bool) -> Matrix {
    matrix(bins, bins, |row, column| {
        let (wave, bin) = if transposed { (column, row) } else { (row, column) };
        shape(frequency(wave, bins) * (bin as f32 + 0.5))
    })
}

/// The four bins around a point, each with its share.
fn shares([x, y]: Point, [columns, rows]: [usize; 2]) -> [(usize, usize, f32); 4] {
    let split = |at: f32, bins: usize| {
        let at = ((at + 0.5) / BIN as f32 - 0.5).clamp(0.0, bins as f32 - 1.001);
        (at as usize, at - (at as usize) as f32)
    };
    let ((x, right), (y, down)) = (split(x, columns), split(y, rows));
    let (left, up) = (1.0 - right, 1.0 - down);
    [
        (x, y, left * up),
        (x + 1, y, right * up),
        (x, y + 1, left * down),
        (x + 1, y + 1, right * down),
    ]
}

pub struct Field {
    /// The columns and the rows of bins.
    bins: [usize; 2],
    /// Across, and down.
    strengths: [Matrix; 2],
}

impl Field {
    /// Solves Poisson's equation by cosine transforms.
    pub fn new(chip: &Chip, charges: impl Iterator<Item = (Point, f32)>) -> Self {
        let bins @ [columns, rows] = [chip.width, chip.height].map(|side| side.div_ceil(BIN));
        let (mut density, mut total) = (matrix(rows, columns, |_, _| 0.0), 0.0);
        for (point, charge) in charges {
            shares(point, bins)
                .into_iter()
                .for_each(|(x, y, share)| density[y][x] += share * charge);
            total += charge;
        }

        let spectrum = product(&waves(rows, f32::cos, false), &density);
        let spectrum = product(&spectrum, &waves(columns, f32::cos, true));
        let strength = |axis: usize| {
            let slopes = matrix(rows, columns, |row, column| {
                let [u, v] = [frequency(column, columns), frequency(row, rows)];
                let scale = if row == 0 || column == 0 { 2.0 } else { 4.0 } / f32::max(total, 1e-9);
                scale * spectrum[row][column] * [u, v][axis] / (u * u + v * v).max(1e-9)
            });
            let shape = |own: usize| if axis == own { f32::sin } else { f32::cos };
            product(
                &product(&waves(rows, shape(1), true), &slopes),
                &waves(columns, shape(0), false),
            )
        };
        Self { bins, strengths: [strength(0), strength(1)] }
    }

    pub fn at(&self, point: Point) -> Point {
        let shares = shares(point, self.bins);
        self.strengths
            .each_ref()
            .map(|bins| shares.iter().map(|&(x, y, share)| share * bins[y][x]).sum())
    }
}
