//! What the chess core answers.

use super::{Move, Role, Score, Square};
use crate::{CommonKind, Identity, Refusal, Response, codes};

codes! {
    /// The chess core's own reply kinds; [`Reply`] says what each holds.
    Kind {
        Played = 0x10,
        Exhausted = 0x11,
        Evaluation = 0x12,
        Capture = 0x13,
        Status = 0x14,
        Line = 0x20,
        Report = 0x21,
        Best = 0x22,
    }
}

codes! {
    /// How a game stands. When several hold, the first of these counts.
    Outcome {
        Checkmate = 1,
        Stalemate = 2,
        InsufficientMaterial = 3,
        FiftyMoves = 4,
        /// The position stands for the third time.
        Repetition = 5,
        Ongoing = 0,
    }
}

/// A move with what it moved and took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub played: Move,
    pub role: Role,
    pub captured: Option<Role>,
    pub castles: bool,
    pub en_passant: bool,
}

/// The answer to `Status`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub outcome: Outcome,
    pub in_check: bool,
    pub black_to_move: bool,
    /// Where the king of the side to move stands.
    pub king: Square,
    pub legal_moves: u16,
    /// The length of the game log.
    pub plies: u16,
    /// Moves made by step commands and not yet unmade.
    pub steps: u8,
}

/// What a search knows about the line that it has just sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub depth: u8,
    /// The deepest ply reached so far.
    pub selective_depth: u8,
    /// False when the search stopped inside this iteration, so that the score is a lower bound.
    pub complete: bool,
    pub score: Score,
    pub nodes: u64,
}

/// A reply from the chess core. All but `Line` and `Report` end their request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Done,
    Refused(Refusal),
    Identity(Identity),
    Value(u64),
    Played(Played),
    Exhausted,
    Evaluation(Score),
    /// The attacked piece whose value most exceeds its cheapest aggressor's. Pieces count 1, 3, 3,
    /// 5 and 9, and a king that can take counts 0. Pins, checks and en passant are not considered.
    Capture {
        target: Square,
        gain: i8,
    },
    Status(Status),
    /// Up to four moves of the principal variation, from ply `first`, padded with [`Move::NONE`].
    Line {
        first: u8,
        moves: [Move; 4],
    },
    /// Closes the `Line` replies before it.
    Report(Report),
    /// The first move of the last line sent, or [`Move::NONE`] when no root move can be played.
    Best {
        best: Move,
        score: Score,
        nodes: u64,
    },
}

fn score_and_nodes(score: Score, nodes: u64) -> u64 {
    u64::from(score.0 as u16) | nodes << 16
}

impl Reply {
    pub fn encode(self, id: u8) -> Response {
        let (kind, arg, data) = match self {
            Self::Done => (CommonKind::Done as u8, 0, 0),
            Self::Refused(refusal) => (CommonKind::Refused as u8, refusal as u16, 0),
            Self::Identity(identity) => return identity.encode(id),
            Self::Value(value) => (CommonKind::Value as u8, 0, value),
            Self::Played(played) => {
                let details = played.role as u64
                    | played.captured.map_or(0, |role| role as u64) << 3
                    | u64::from(played.castles) << 6
                    | u64::from(played.en_passant) << 7;
                (Kind::Played as u8, played.played.bits(), details)
            }
            Self::Exhausted => (Kind::Exhausted as u8, 0, 0),
            Self::Evaluation(score) => (Kind::Evaluation as u8, score.0 as u16, 0),
            Self::Capture { target, gain } => {
                let arg = u16::from_le_bytes([target.index(), gain as u8]);
                (Kind::Capture as u8, arg, 0)
            }
            Self::Status(status) => {
                let arg = status.outcome as u16
                    | u16::from(status.in_check) << 3
                    | u16::from(status.black_to_move) << 4
                    | u16::from(status.king.index()) << 8;
                let data = u64::from(status.plies)
                    | u64::from(status.legal_moves) << 16
                    | u64::from(status.steps) << 32;
                (Kind::Status as u8, arg, data)
            }
            Self::Line { first, moves } => {
                let packed = moves.iter().rfold(0, |bits, m| bits << 16 | u64::from(m.bits()));
                (Kind::Line as u8, first.into(), packed)
            }
            Self::Report(report) => {
                let arg = u16::from_le_bytes([report.depth, report.selective_depth])
                    | u16::from(report.complete) << 15;
                (Kind::Report as u8, arg, score_and_nodes(report.score, report.nodes))
            }
            Self::Best { best, score, nodes } => {
                (Kind::Best as u8, best.bits(), score_and_nodes(score, nodes))
            }
        };
        let last = !matches!(self, Self::Line { .. } | Self::Report(_));
        Response { id, last, kind, arg, data }
    }

    /// `None` for a response that no chess core of this version gives.
    pub fn decode(response: Response) -> Option<Self> {
        let Response { kind, arg, data, .. } = response;
        let [low, high] = arg.to_le_bytes();
        if let Some(common) = CommonKind::from_code(kind) {
            return Some(match common {
                CommonKind::Done => Self::Done,
                CommonKind::Refused => Self::Refused(Refusal::from_code(low)?),
                CommonKind::Identity => Self::Identity(Identity::decode(response)?),
                CommonKind::Value => Self::Value(data),
            });
        }
        let (score, nodes) = (Score(data as i16), data >> 16);
        Some(match Kind::from_code(kind)? {
            Kind::Played => Self::Played(Played {
                played: Move::from_bits(arg),
                role: Role::from_code(data as u8 & 7)?,
                captured: Role::from_code(data as u8 >> 3 & 7),
                castles: data >> 6 & 1 != 0,
                en_passant: data >> 7 & 1 != 0,
            }),
            Kind::Exhausted => Self::Exhausted,
            Kind::Evaluation => Self::Evaluation(Score(arg as i16)),
            Kind::Capture => Self::Capture { target: Square::from_bits(low), gain: high as i8 },
            Kind::Status => Self::Status(Status {
                outcome: Outcome::from_code(low & 7)?,
                in_check: low >> 3 & 1 != 0,
                black_to_move: low >> 4 & 1 != 0,
                king: Square::from_bits(high),
                plies: data as u16,
                legal_moves: (data >> 16) as u16,
                steps: (data >> 32) as u8,
            }),
            Kind::Line => Self::Line {
                first: low,
                moves: [0, 16, 32, 48].map(|shift| Move::from_bits((data >> shift) as u16)),
            },
            Kind::Report => Self::Report(Report {
                depth: low,
                selective_depth: high & 0x7f,
                complete: high >> 7 != 0,
                score,
                nodes,
            }),
            Kind::Best => Self::Best { best: Move::from_bits(arg), score, nodes },
        })
    }
}
