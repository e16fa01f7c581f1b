//! What a host can ask of the Gomoku core.

use super::{Cell, Rule};
use crate::{CommonOpcode, Refusal, Request, codes};

codes! {
    /// The Gomoku core's own opcodes; [`Command`] says what each does.
    Opcode {
        NewGame = 0x40,
        Place = 0x41,
        Pass = 0x42,
        TakeBack = 0x43,
        ReadLog = 0x44,
        ReadRow = 0x45,
        Status = 0x46,
        Evaluate = 0x47,
        Search = 0x50,
    }
}

/// A command to the Gomoku core. The reply is `Done` unless another is named, or `Refused`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Ends a running search, whose last reply comes first.
    Stop,
    /// Replies `Identity`.
    Identify,
    /// Sets a [`Register`](super::Register) by its address.
    WriteRegister { address: u16, value: u64 },
    /// Replies `Value`.
    ReadRegister { address: u16 },

    /// Empties the board, the log and the table; Black moves first. A reset starts a freestyle game.
    NewGame(Rule),
    /// Places a stone of the side to move and logs it. Replies `Played`. It is an `IllegalMove` off
    /// the board, on a stone, or once the game is over.
    Place(Cell),
    /// Gives the move to the other side, so that any position can be set up. Replies `Played`.
    Pass,
    /// Undoes the last `Place` or `Pass`. Replies `Played`.
    TakeBack,
    /// Replies `Played`: the game's move at this ply, counted from 0.
    ReadLog { ply: u16 },
    /// Replies `Row`.
    ReadRow { row: u8 },
    /// Replies `Status`.
    Status,
    /// Replies `Value`: the static evaluation for the side to move, as 16 signed bits.
    Evaluate,

    /// Chooses a move, without playing it, at a level up to [`MAX_LEVEL`](super::MAX_LEVEL) and
    /// within the limit registers. Each finished iteration gives a `Report`; the last reply is
    /// `Best`. It is an `IllegalMove` once the game is over.
    Search { level: u8 },
}

impl Command {
    pub fn encode(self, id: u8) -> Request {
        let (opcode, arg, data) = match self {
            Self::Stop => (CommonOpcode::Stop as u8, 0, 0),
            Self::Identify => (CommonOpcode::Identify as u8, 0, 0),
            Self::WriteRegister { address, value } => {
                (CommonOpcode::WriteRegister as u8, address, value)
            }
            Self::ReadRegister { address } => (CommonOpcode::ReadRegister as u8, address, 0),
            Self::NewGame(rule) => (Opcode::NewGame as u8, rule as u16, 0),
            Self::Place(cell) => (Opcode::Place as u8, cell.bits(), 0),
            Self::Pass => (Opcode::Pass as u8, 0, 0),
            Self::TakeBack => (Opcode::TakeBack as u8, 0, 0),
            Self::ReadLog { ply } => (Opcode::ReadLog as u8, ply, 0),
            Self::ReadRow { row } => (Opcode::ReadRow as u8, row.into(), 0),
            Self::Status => (Opcode::Status as u8, 0, 0),
            Self::Evaluate => (Opcode::Evaluate as u8, 0, 0),
            Self::Search { level } => (Opcode::Search as u8, level.into(), 0),
        };
        Request { id, opcode, arg, data }
    }

    /// Reads a request as the gateware does: bits that a command does not use are ignored.
    pub fn decode(request: Request) -> Result<Self, Refusal> {
        let Request { opcode, arg, data, .. } = request;
        if let Some(common) = CommonOpcode::from_code(opcode) {
            return Ok(match common {
                CommonOpcode::Stop => Self::Stop,
                CommonOpcode::Identify => Self::Identify,
                CommonOpcode::WriteRegister => Self::WriteRegister { address: arg, value: data },
                CommonOpcode::ReadRegister => Self::ReadRegister { address: arg },
            });
        }
        let low = arg as u8;
        Ok(match Opcode::from_code(opcode).ok_or(Refusal::UnknownOpcode)? {
            Opcode::NewGame => Self::NewGame(Rule::from_code(low).ok_or(Refusal::BadArgument)?),
            Opcode::Place => Self::Place(Cell::from_bits(arg)),
            Opcode::Pass => Self::Pass,
            Opcode::TakeBack => Self::TakeBack,
            Opcode::ReadLog => Self::ReadLog { ply: arg },
            Opcode::ReadRow => Self::ReadRow { row: low },
            Opcode::Status => Self::Status,
            Opcode::Evaluate => Self::Evaluate,
            Opcode::Search => Self::Search { level: low },
        })
    }
}
