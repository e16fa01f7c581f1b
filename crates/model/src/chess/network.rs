//! The evaluation's weights as a trainer sees them, and their file.
//!
//! A file is the magic `CMNW`, then three little-endian `u16`: version, width and buckets. Then come
//! the fields of [`Network`] in order, and last the CRC-32 of all that precedes it.

use std::iter::repeat;

use cellmate_link::chess::{Command, Planes, State, Tunable};
use crc::{CRC_32_ISO_HDLC, Crc};

use super::{
    board::Board,
    evaluator::{EVALUATION_LIMIT, Evaluator},
    weights::Weights,
};

const MAGIC: &[u8; 4] = b"CMNW";
const VERSION: u16 = 1;
const HEADER_BYTES: usize = 10;
const CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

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

/// Why some bytes are not a network.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetworkError {
    #[error("it is not a Cellmate network: it does not start with CMNW")]
    NotANetwork,
    #[error("it has format version {0}, and this program reads version {VERSION}")]
    Version(u16),
    #[error("it has {width} neurons and {buckets} buckets; a core takes 8, 16, 32 or 64, and 8")]
    Shape { width: usize, buckets: usize },
    #[error("it has {found} bytes where {expected} are expected")]
    Length { found: usize, expected: usize },
    #[error("it is damaged: its checksum does not match")]
    Checksum,
    #[error("it has a piece-square value of {0}, beyond 2047 either way")]
    Value(i16),
}

impl Network {
    pub const WIDTHS: [usize; 4] = [8, 16, 32, 64];
    pub const FEATURES: usize = 768;
    pub const BUCKETS: usize = 8;
    /// The largest piece-square value, either way.
    pub const VALUE_LIMIT: i16 = 2047;

    /// The network that the engine build holds after it is loaded.
    pub fn built_in() -> Self {
        Self::embedded(include_bytes!(env!("NETWORK_FILE")))
    }

    /// The network of the cores that are too narrow for the built-in one.
    pub fn narrow() -> Self {
        Self::embedded(include_bytes!("../../networks/narrow.cmnw"))
    }

    fn embedded(bytes: &[u8]) -> Self {
        Self::from_bytes(bytes).expect("the tests check both networks")
    }

    /// What a core of one of the [`WIDTHS`](Self::WIDTHS) holds after it is loaded: the built-in
    /// network if that fits, or else the narrow one. Neurons to spare are silent.
    pub fn preloaded(width: usize) -> Self {
        let built_in = Self::built_in();
        let held = if built_in.width <= width { built_in } else { Self::narrow() };
        let widen = |weights: &[i8]| {
            let padded =
                |row: &[i8]| Vec::from_iter(row.iter().copied().chain(repeat(0)).take(width));
            weights.chunks(held.width).flat_map(padded).collect()
        };
        Self {
            width,
            piece_square: held.piece_square,
            feature_weights: widen(&held.feature_weights),
            biases: widen(&held.biases),
            output_weights: widen(&held.output_weights),
        }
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

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(
            [VERSION, self.width as u16, Self::BUCKETS as u16].map(u16::to_le_bytes).as_flattened(),
        );
        for value in self.piece_square.as_flattened() {
            bytes.extend([value.middle, value.end].map(i16::to_le_bytes).as_flattened());
        }
        for weights in [&self.feature_weights, &self.biases, &self.output_weights] {
            bytes.extend(weights.iter().map(|&weight| weight as u8));
        }
        bytes.extend(CHECKSUM.checksum(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let found = bytes.len();
        if !bytes.starts_with(MAGIC) {
            return Err(NetworkError::NotANetwork);
        } else if found < HEADER_BYTES {
            return Err(NetworkError::Length { found, expected: HEADER_BYTES });
        }
        let half_word = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let (version, width, buckets) = (half_word(4), half_word(6).into(), half_word(8).into());
        if version != VERSION {
            return Err(NetworkError::Version(version));
        } else if !Self::WIDTHS.contains(&width) || buckets != Self::BUCKETS {
            return Err(NetworkError::Shape { width, buckets });
        }
        let weights_at = HEADER_BYTES + 6 * 64 * 4;
        let checksum_at = weights_at + (Self::FEATURES + 1 + 2 * buckets) * width;
        if found != checksum_at + 4 {
            return Err(NetworkError::Length { found, expected: checksum_at + 4 });
        } else if bytes[checksum_at..] != CHECKSUM.checksum(&bytes[..checksum_at]).to_le_bytes() {
            return Err(NetworkError::Checksum);
        }

        let values = (HEADER_BYTES..weights_at).step_by(2).map(|at| half_word(at) as i16);
        if let Some(value) =
            values.clone().find(|value| value.unsigned_abs() > Self::VALUE_LIMIT as u16)
        {
            return Err(NetworkError::Value(value));
        }
        let value = |index: usize| Tapered {
            middle: half_word(HEADER_BYTES + 4 * index) as i16,
            end: half_word(HEADER_BYTES + 4 * index + 2) as i16,
        };
        let mut weights = bytes[weights_at..checksum_at].iter().map(|&byte| byte as i8);
        Ok(Self {
            width,
            piece_square: std::array::from_fn(|role| {
                std::array::from_fn(|square| value(role * 64 + square))
            }),
            feature_weights: weights.by_ref().take(Self::FEATURES * width).collect(),
            biases: weights.by_ref().take(width).collect(),
            output_weights: weights.collect(),
        })
    }

    /// The commands that load this network into a core of its width. Set a position afterwards.
    pub fn commands(&self) -> Vec<Command> {
        Weights::of(self).commands()
    }

    /// What `Evaluate` gives on a new core that holds this network, apart from the chase of a bare
    /// king. Each call lays the weights out again, so to evaluate many positions use a core.
    pub fn evaluate(&self, planes: Planes, state: State) -> i32 {
        let (board, mut evaluator) = (Board::new(planes, state), Evaluator::new(Weights::of(self)));
        evaluator.refresh(&board);
        (evaluator.score(0, &board) + i32::from(Tunable::Tempo.default_value()))
            .clamp(-EVALUATION_LIMIT, EVALUATION_LIMIT)
    }
}
