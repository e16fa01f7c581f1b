//! The evaluation's weights as the core's memories hold them, and `WriteWeights`' address map.

use cellmate_link::{Refusal, chess::Command};

use crate::chess::{
    keys::{MIRROR, ROWS, Row},
    network::Network,
};

/// The biases are the row of role 7, which every position holds once.
pub const BIAS_ROW: Row = 7 << 6;

/// A slot of output weights is a bucket and the side to move.
const SLOTS: usize = 2 * Network::BUCKETS;

const FEATURES: usize = 0 << 14;
const PIECE_SQUARE: usize = 1 << 14;
const OUTPUT: usize = 2 << 14;

/// The contents of the evaluator's memories.
pub struct Weights {
    pub(in crate::chess) width: usize,
    /// One row for each piece on each square.
    pub(in crate::chess) features: Vec<i8>,
    /// Middle game and endgame for each row, for White.
    pub(in crate::chess) piece_square: Vec<[i16; 2]>,
    /// For each slot, the weights of White's pools and then Black's.
    pub(in crate::chess) output: Vec<i16>,
}

fn word(lanes: impl DoubleEndedIterator<Item = i8>) -> u64 {
    lanes.rfold(0, |word, lane| word << 8 | u64::from(lane as u8))
}

/// What a neuron's memory keeps of a weight.
fn as_held(weight: i8, lane: usize, width: usize) -> i8 {
    let dropped = if lane < Network::pools(width) { 0 } else { 8 - Network::POOLED_BITS };
    weight << dropped >> dropped
}

impl Weights {
    pub fn of(network: &Network) -> Self {
        let width = network.width;
        let mut features = vec![0; ROWS * width];
        let mut set_row = |row: Row, weights: &[i8]| {
            for (lane, &weight) in weights.iter().take(width).enumerate() {
                features[row * width + lane] = as_held(weight, lane, width);
            }
        };
        set_row(BIAS_ROW, &network.biases);
        set_row(BIAS_ROW ^ MIRROR, &network.biases);
        for (feature, weights) in network.feature_weights.chunks(width).enumerate() {
            set_row((feature / 384) << 9 | (feature % 384 + 64), weights);
        }

        let mut piece_square = vec![[0; 2]; ROWS];
        for (index, value) in network.piece_square.as_flattened().iter().enumerate() {
            piece_square[index + 64] = [value.middle, value.end];
            piece_square[(index + 64) ^ MIRROR] = [-value.middle, -value.end];
        }

        let halves = network.output_weights.chunks(2 * width).flat_map(|bucket| {
            let (mover, other) = bucket.split_at(width);
            [mover, other, other, mover].map(|half| &half[..Network::pools(width)])
        });
        let output = halves.flatten().map(|&weight| weight.into()).collect();
        Self { width, features, piece_square, output }
    }

    /// The feature memory, eight neurons a word: a row's words, for each of the 1,024 rows.
    pub fn feature_words(&self) -> impl Iterator<Item = u64> {
        self.features.chunks(8).map(|lanes| word(lanes.iter().copied()))
    }

    /// The piece-square memory: 12 bits of middle game, then 12 of endgame, for each row.
    pub fn piece_square_words(&self) -> impl Iterator<Item = u64> {
        let bits = |value: i16| u64::from(value as u16 & 0xfff);
        self.piece_square.iter().map(move |&[middle, end]| bits(middle) | bits(end) << 12)
    }

    /// The output memory, eight pools a word: a slot's words, for each of the 16 slots.
    pub fn output_words(&self) -> impl Iterator<Item = u64> {
        self.output.chunks(8).map(|lanes| word(lanes.iter().map(|&lane| lane as i8)))
    }

    /// The commands that write all of these weights into a core of the same width.
    pub fn commands(&self) -> Vec<Command> {
        let address = |section: usize, words_a_row: usize| {
            move |(index, word): (usize, u64)| {
                (section, index / words_a_row, index % words_a_row, word)
            }
        };
        let features = self.feature_words().enumerate().map(address(FEATURES, self.width / 8));
        let values = self.piece_square_words().enumerate().map(address(PIECE_SQUARE, 1));
        let pools = Network::pools(self.width);
        let output = self.output_words().enumerate().map(address(OUTPUT, pools / 4));
        let is_used =
            |row: Row| matches!(row >> 6 & 7, 1..=6) || row == BIAS_ROW || row == BIAS_ROW ^ MIRROR;
        (features.chain(values).filter(|&(_, row, _, _)| is_used(row)).chain(output))
            .map(|(section, row, column, word)| {
                let address = (section | column << 10 | row) as u16;
                Command::WriteWeights { address, word }
            })
            .collect()
    }

    /// An address is a row in bits 0-9, a word of it in bits 10-13, and a memory in bits 14-15.
    pub(in crate::chess) fn write(&mut self, address: u16, word: u64) -> Result<(), Refusal> {
        let address = usize::from(address);
        let (row, lane) = (address % ROWS, (address >> 10 & 15) * 8);
        let lanes = word.to_le_bytes().map(|byte| byte as i8);
        let (width, outputs) = (self.width, 2 * Network::pools(self.width));
        // The rows of no piece stay zero.
        let holds_a_piece = row >> 6 & 7 != 0;
        match address & 3 << 14 {
            FEATURES if holds_a_piece && lane < width => self.features[row * width + lane..][..8]
                .copy_from_slice(&lanes.map(|weight| as_held(weight, lane, width))),
            PIECE_SQUARE if holds_a_piece && lane == 0 => {
                self.piece_square[row] = [word, word >> 12].map(|bits| (bits as i16) << 4 >> 4);
            }
            OUTPUT if row < SLOTS && lane < outputs => {
                self.output[row * outputs + lane..][..8].copy_from_slice(&lanes.map(i16::from));
            }
            _ => return Err(Refusal::BadArgument),
        }
        Ok(())
    }
}

impl Network {
    /// The commands that load this network into a core of its width. Set a position afterwards.
    pub fn commands(&self) -> Vec<Command> {
        Weights::of(self).commands()
    }
}
