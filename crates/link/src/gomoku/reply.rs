//! What the Gomoku core answers.

use super::{Cell, Direction, Line, Score};
use crate::{CommonKind, Identity, Refusal, Response, codes};

codes! {
    /// The Gomoku core's own reply kinds; [`Reply`] says what each holds.
    Kind {
        Played = 0x40,
        Row = 0x41,
        Status = 0x42,
        Report = 0x50,
        Best = 0x51,
    }
}

codes! {
    /// How a game stands.
    Outcome {
        Ongoing = 0,
        BlackWins = 1,
        WhiteWins = 2,
        /// The board is full.
        Draw = 3,
    }
}

/// One row of the board: bit `c` of each mask is column `c`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row {
    pub black: u32,
    pub white: u32,
    /// The stones of the winning line.
    pub winning: u32,
}

/// The answer to `Status`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub outcome: Outcome,
    pub white_to_move: bool,
    /// The length of the game log.
    pub plies: u16,
    /// The last move, or [`Cell::NONE`].
    pub last: Cell,
    /// The line that won. Of several, it is the one in the first [`Direction`].
    pub winning: Option<Line>,
}

/// A search's best move so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    pub cell: Cell,
    /// The last finished iteration.
    pub depth: u8,
    pub score: Score,
    pub nodes: u64,
}

/// A reply from the Gomoku core. All but `Report` end their request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Done,
    Refused(Refusal),
    Identity(Identity),
    Value(u64),
    /// A stone's cell, or [`Cell::NONE`] for a pass.
    Played(Cell),
    Row(Row),
    Status(Status),
    Report(Choice),
    Best(Choice),
}

const ROW_BITS: u32 = 20;

impl Choice {
    fn encode(self, kind: Kind) -> (u8, u16, u64) {
        let arg = self.cell.bits() | u16::from(self.depth) << 10;
        (kind as u8, arg, u64::from(self.score.0 as u16) | self.nodes << 16)
    }

    fn decode(arg: u16, data: u64) -> Self {
        let (depth, score) = ((arg >> 10) as u8, Score(data as i16));
        Self { cell: Cell::from_bits(arg), depth, score, nodes: data >> 16 }
    }
}

impl Reply {
    pub fn encode(self, id: u8) -> Response {
        let (kind, arg, data) = match self {
            Self::Done => (CommonKind::Done as u8, 0, 0),
            Self::Refused(refusal) => (CommonKind::Refused as u8, refusal as u16, 0),
            Self::Identity(identity) => return identity.encode(id),
            Self::Value(value) => (CommonKind::Value as u8, 0, value),
            Self::Played(cell) => (Kind::Played as u8, cell.bits(), 0),
            Self::Row(Row { black, white, winning }) => {
                let masks = [black, white, winning];
                let data = masks.iter().rfold(0, |bits, &mask| bits << ROW_BITS | u64::from(mask));
                (Kind::Row as u8, 0, data)
            }
            Self::Status(status) => {
                let arg = status.outcome as u16 | u16::from(status.white_to_move) << 2;
                let line = status.winning.map_or(0, |line| {
                    line.first.bits() | (line.direction as u16) << 10 | u16::from(line.length) << 12
                });
                let data = u64::from(status.plies)
                    | u64::from(status.last.bits()) << 16
                    | u64::from(line) << 32;
                (Kind::Status as u8, arg, data)
            }
            Self::Report(choice) => choice.encode(Kind::Report),
            Self::Best(choice) => choice.encode(Kind::Best),
        };
        Response { id, last: !matches!(self, Self::Report(_)), kind, arg, data }
    }

    /// `None` for a response that no Gomoku core of this version gives.
    pub fn decode(response: Response) -> Option<Self> {
        let Response { kind, arg, data, .. } = response;
        if let Some(common) = CommonKind::from_code(kind) {
            return Some(match common {
                CommonKind::Done => Self::Done,
                CommonKind::Refused => Self::Refused(Refusal::from_code(arg as u8)?),
                CommonKind::Identity => Self::Identity(Identity::decode(response)?),
                CommonKind::Value => Self::Value(data),
            });
        }
        Some(match Kind::from_code(kind)? {
            Kind::Played => Self::Played(Cell::from_bits(arg)),
            Kind::Row => {
                let mask = |index: u32| (data >> (index * ROW_BITS)) as u32 & ((1 << ROW_BITS) - 1);
                Self::Row(Row { black: mask(0), white: mask(1), winning: mask(2) })
            }
            Kind::Status => {
                let line = (data >> 32) as u16;
                let (first, length) = (Cell::from_bits(line), (line >> 12) as u8);
                let direction = Direction::from_code((line >> 10) as u8 & 3)?;
                Self::Status(Status {
                    outcome: Outcome::from_code(arg as u8 & 3)?,
                    white_to_move: arg >> 2 & 1 != 0,
                    plies: data as u16,
                    last: Cell::from_bits((data >> 16) as u16),
                    winning: (length != 0).then_some(Line { first, direction, length }),
                })
            }
            Kind::Report => Self::Report(Choice::decode(arg, data)),
            Kind::Best => Self::Best(Choice::decode(arg, data)),
        })
    }
}
