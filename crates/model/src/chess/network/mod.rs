//! The evaluation's weights as a trainer sees them.

use std::iter::repeat;

mod file;
pub(super) mod weights;

pub use file::NetworkError;

/// Centipawns in the middle game and in the endgame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tapered {
    pub middle: i16,
    pub end: i16,
}

/// Piece-square values, and a network that adds what they miss.
///
/// Each side sees the board from its own end. A feature is `(6 * theirs + role - 1) * 64 + square`.
/// A hidden neuron is its bias plus its features' weights, wrapped to 12 bits and clamped to 0..=127.
///
/// A network of [`POOLED_WIDTH`](Self::POOLED_WIDTH) obeys two rules, which let it fit a core.
/// Neurons that lie a multiple of [`POOLS`](Self::POOLS) apart form a pool and have the same output
/// weights. All but a pool's first have weights and biases of six bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// Hidden neurons for each side.
    pub width: usize,
    /// By role and by square as the piece's owner sees it, material included.
    pub piece_square: [[Tapered; 64]; 6],
    /// `[FEATURES][width]`.
    pub feature_weights: Vec<i8>,
    /// `[width]`.
    pub biases: Vec<i8>,
    /// `[BUCKETS][2 * width]`, the mover's neurons first, in 64ths of a centipawn. The bucket is a
    /// quarter of the phase: minor pieces count 1, rooks 2 and queens 4, up to 24.
    pub output_weights: Vec<i8>,
}

impl Network {
    /// The widths at which every neuron has its own output weights.
    pub const WIDTHS: [usize; 4] = [8, 16, 32, 64];
    /// The one width beyond them.
    pub const POOLED_WIDTH: usize = 128;
    pub const POOLS: usize = 32;
    /// The bits of a weight in a neuron that is not the first of its pool.
    pub const POOLED_BITS: u32 = 6;
    pub const FEATURES: usize = 768;
    pub const BUCKETS: usize = 8;
    /// The largest piece-square value, either way.
    pub const VALUE_LIMIT: i16 = 2047;

    /// Whether a core can be this wide.
    pub fn has_width(width: usize) -> bool {
        Self::WIDTHS.contains(&width) || width == Self::POOLED_WIDTH
    }

    /// The different output weights of one side and bucket, in a network this wide.
    pub const fn pools(width: usize) -> usize {
        if width == Self::POOLED_WIDTH { Self::POOLS } else { width }
    }

    /// The network that the engine build holds after it is loaded.
    pub fn built_in() -> Self {
        Self::embedded(include_bytes!(env!("NETWORK_FILE")))
    }

    /// The network of the builds that share their chip with the console, 32 wide.
    pub fn medium() -> Self {
        Self::embedded(include_bytes!("../../../networks/medium.cmnw"))
    }

    /// The network of the cores that are too narrow for any other.
    pub fn narrow() -> Self {
        Self::embedded(include_bytes!("../../../networks/narrow.cmnw"))
    }

    fn embedded(bytes: &[u8]) -> Self {
        Self::from_bytes(bytes).expect("the tests check every network")
    }

    /// What a core [of this width](Self::has_width) holds after it is loaded: the widest of the
    /// three networks above that fits.
    pub fn preloaded(width: usize) -> Self {
        let fitting = [Self::built_in, Self::medium].iter().find_map(|held| held().widened(width));
        fitting.unwrap_or_else(|| Self::narrow().padded(width))
    }

    /// The same network for a core of this width, if it can hold it. Neurons to spare are silent.
    pub fn widened(&self, width: usize) -> Option<Self> {
        let fits = self.width == width || self.width <= Self::pools(width);
        (fits && Self::has_width(self.width) && self.misfit().is_none()).then(|| self.padded(width))
    }

    fn padded(&self, width: usize) -> Self {
        // Each row is filled up to `period` weights, and those repeat.
        let widen = |weights: &[i8], period: usize| {
            let padded = |row: &[i8]| {
                Vec::from_iter(
                    row.iter().copied().chain(repeat(0)).take(period).cycle().take(width),
                )
            };
            weights.chunks(self.width).flat_map(padded).collect()
        };
        Self {
            width,
            piece_square: self.piece_square,
            feature_weights: widen(&self.feature_weights, width),
            biases: widen(&self.biases, width),
            output_weights: widen(&self.output_weights, Self::pools(width)),
        }
    }

    /// The first weight that breaks a rule of the pools.
    pub(super) fn misfit(&self) -> Option<i8> {
        let (pools, most) = (Self::pools(self.width), 1 << (Self::POOLED_BITS - 1));
        let inputs = self.feature_weights.chunks(self.width).chain([&self.biases[..]]);
        let too_large = (inputs.flat_map(|row| row.iter().skip(pools)))
            .filter(|weight| !(-most..most).contains(*weight));
        let unshared = (self.output_weights.chunks(self.width))
            .flat_map(|row| row.iter().skip(pools).zip(row))
            .filter_map(|(weight, earlier)| (weight != earlier).then_some(weight));
        too_large.chain(unshared).next().copied()
    }

    /// Where training starts: material, a liking for the centre and for advanced pawns, and a king
    /// that hides until the endgame. The network itself is silent.
    pub fn first_guess(width: usize) -> Self {
        let value = |role: usize, square: usize| {
            let (file, rank) = ((square % 8) as i16, (square / 8) as i16);
            let (inward, upward) = (file.min(7 - file), rank.min(7 - rank));
            let centre = inward + upward - 3;
            let (middle, end) = match role {
                0 => (70 + rank * (2 + 2 * inward), 95 + 2 * rank * rank),
                1 => (320 + 12 * centre + 2 * rank, 300 + 9 * centre),
                2 => (335 + 6 * centre - 12 * i16::from(rank == 0), 320 + 5 * centre),
                3 => (465 + 4 * inward + 20 * i16::from(rank == 6), 530 + 2 * rank),
                4 => (960 + 2 * centre, 970 + 7 * centre),
                _ => (if inward <= 1 { 30 } else { 0 } - 28 * rank.min(4), 13 * centre),
            };
            Tapered { middle, end }
        };
        Self {
            width,
            piece_square: std::array::from_fn(|role| {
                std::array::from_fn(|square| value(role, square))
            }),
            feature_weights: vec![0; Self::FEATURES * width],
            biases: vec![0; width],
            output_weights: vec![0; Self::BUCKETS * 2 * width],
        }
    }
}
