//! Treats cells as electric charges, whose field pushes them towards an even density.

use std::f32::consts::PI;

use super::chip::{HEIGHT, Point, WIDTH};

/// Tiles along a bin's side.
const BIN: usize = 2;
const COLUMNS: usize = WIDTH.div_ceil(BIN);
const ROWS: usize = HEIGHT.div_ceil(BIN);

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
fn shares([x, y]: Point) -> [(usize, usize, f32); 4] {
    let split = |at: f32, bins: usize| {
        let at = ((at + 0.5) / BIN as f32 - 0.5).clamp(0.0, bins as f32 - 1.001);
        (at as usize, at - (at as usize) as f32)
    };
    let ((x, right), (y, down)) = (split(x, COLUMNS), split(y, ROWS));
    let (left, up) = (1.0 - right, 1.0 - down);
    [
        (x, y, left * up),
        (x + 1, y, right * up),
        (x, y + 1, left * down),
        (x + 1, y + 1, right * down),
    ]
}

pub struct Field {
    /// Across, and down.
    strengths: [Matrix; 2],
}

impl Field {
    /// Solves Poisson's equation by cosine transforms.
    pub fn new(charges: impl Iterator<Item = (Point, f32)>) -> Self {
        let (mut density, mut total) = (matrix(ROWS, COLUMNS, |_, _| 0.0), 0.0);
        for (point, charge) in charges {
            shares(point).into_iter().for_each(|(x, y, share)| density[y][x] += share * charge);
            total += charge;
        }

        let spectrum = product(&waves(ROWS, f32::cos, false), &density);
        let spectrum = product(&spectrum, &waves(COLUMNS, f32::cos, true));
        let strength = |axis: usize| {
            let slopes = matrix(ROWS, COLUMNS, |row, column| {
                let [u, v] = [frequency(column, COLUMNS), frequency(row, ROWS)];
                let scale = if row == 0 || column == 0 { 2.0 } else { 4.0 } / total;
                scale * spectrum[row][column] * [u, v][axis] / (u * u + v * v).max(1e-9)
            });
            let shape = |own: usize| if axis == own { f32::sin } else { f32::cos };
            product(
                &product(&waves(ROWS, shape(1), true), &slopes),
                &waves(COLUMNS, shape(0), false),
            )
        };
        Self { strengths: [strength(0), strength(1)] }
    }

    pub fn at(&self, point: Point) -> Point {
        let shares = shares(point);
        self.strengths
            .each_ref()
            .map(|bins| shares.iter().map(|&(x, y, share)| share * bins[y][x]).sum())
    }
}
