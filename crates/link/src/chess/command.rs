//! What a host can ask of the chess core.

use super::{Move, Planes, Square, State};
use crate::{CommonOpcode, Refusal, Request, codes};

codes! {
    /// The chess core's own opcodes; [`Command`] says what each does.
    Opcode {
        NewGame = 0x10,
        ClearTables = 0x11,
        SetPlane = 0x12,
        SetState = 0x13,
        ReadPlane = 0x14,
        ReadState = 0x15,
        ReadKey = 0x16,
        Commit = 0x18,
        TakeBack = 0x19,
        ReadLog = 0x1a,
        Make = 0x20,
        MakeNext = 0x21,
        Unmake = 0x22,
        Evaluate = 0x23,
        BestCapture = 0x24,
        Targets = 0x25,
        Status = 0x26,
        Perft = 0x27,
        Search = 0x30,
        FilterAll = 0x31,
        FilterMove = 0x32,
        WriteWeights = 0x33,
    }
}

/// A command to the chess core. The reply is `Done` unless another is named, or `Refused`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Ends a running search, whose last reply comes first.
    Stop,
    /// Replies `Identity`.
    Identify,
    /// Sets a [`Register`](super::Register) or a [`Tunable`](super::Tunable) by its address.
    WriteRegister { address: u16, value: u64 },
    /// Replies `Value`.
    ReadRegister { address: u16 },

    /// Sets up the start position with an empty log, and does `ClearTables`. So does a reset.
    NewGame,
    /// Forgets what earlier searches learned.
    ClearTables,
    /// Writes one of the four [`Planes`](super::Planes), or the
    /// [`CASTLING_PLANE`](super::CASTLING_PLANE). The core has no position until `SetState`.
    SetPlane { index: u8, bits: u64 },
    /// Starts a game, with an empty log, from the planes written just before.
    SetState(State),
    /// Replies `Value`: one of the planes.
    ReadPlane { index: u8 },
    /// Replies `Value`: the bits of a [`State`].
    ReadState,
    /// Replies `Value`: the position's 36-bit hash key.
    ReadKey,

    /// Plays a move in the game and logs it. Replies `Played`.
    Commit(Move),
    /// Undoes the game's last move. Replies `Played`.
    TakeBack,
    /// Replies `Played`: the game's move at this ply, counted from 0.
    ReadLog { ply: u16 },

    /// Makes a move on the move stack, apart from the game. Replies `Played`.
    Make(Move),
    /// Makes the first legal move that `MakeNext` has not yet made here, good captures first.
    /// Replies `Played`, or `Exhausted` and starts over.
    MakeNext,
    /// Undoes `Make` or `MakeNext`. Replies `Played`.
    Unmake,
    /// Replies `Evaluation`.
    Evaluate,
    /// Replies `Capture`, or `Exhausted` when nothing is attacked.
    BestCapture,
    /// Replies `Value`: the plane of the legal targets of the piece on this square.
    Targets(Square),
    /// Replies `Status`.
    Status,
    /// Replies `Value`: the number of legal lines of this many plies.
    Perft { depth: u8 },

    /// Deepens from `first_depth` to `last_depth`, within the limit registers. Each new line comes
    /// as `Line` replies and a `Report`; the last reply is `Best`. Depth 1 is always finished.
    Search { first_depth: u8, last_depth: u8 },
    /// Allows or bars every root move. The filter holds until it is changed or `NewGame`.
    FilterAll { allow: bool },
    /// Allows or bars one root move.
    FilterMove { root_move: Move, allow: bool },
    /// Writes one word of the evaluation's weights. The core has no position until one is set.
    WriteWeights { address: u16, word: u64 },
}

impl Planes {
    /// The commands that start a game from these pieces.
    pub fn commands(self, state: State) -> [Command; 5] {
        let plane = |index: u8| Command::SetPlane { index, bits: self.0[usize::from(index)] };
        [plane(0), plane(1), plane(2), plane(3), Command::SetState(state)]
    }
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
            Self::NewGame => (Opcode::NewGame as u8, 0, 0),
            Self::ClearTables => (Opcode::ClearTables as u8, 0, 0),
            Self::SetPlane { index, bits } => (Opcode::SetPlane as u8, index.into(), bits),
            Self::SetState(state) => (Opcode::SetState as u8, state.to_bits(), 0),
            Self::ReadPlane { index } => (Opcode::ReadPlane as u8, index.into(), 0),
            Self::ReadState => (Opcode::ReadState as u8, 0, 0),
            Self::ReadKey => (Opcode::ReadKey as u8, 0, 0),
            Self::Commit(played) => (Opcode::Commit as u8, played.bits(), 0),
            Self::TakeBack => (Opcode::TakeBack as u8, 0, 0),
            Self::ReadLog { ply } => (Opcode::ReadLog as u8, ply, 0),
            Self::Make(played) => (Opcode::Make as u8, played.bits(), 0),
            Self::MakeNext => (Opcode::MakeNext as u8, 0, 0),
            Self::Unmake => (Opcode::Unmake as u8, 0, 0),
            Self::Evaluate => (Opcode::Evaluate as u8, 0, 0),
            Self::BestCapture => (Opcode::BestCapture as u8, 0, 0),
            Self::Targets(square) => (Opcode::Targets as u8, square.index().into(), 0),
            Self::Status => (Opcode::Status as u8, 0, 0),
            Self::Perft { depth } => (Opcode::Perft as u8, depth.into(), 0),
            Self::Search { first_depth, last_depth } => {
                let depths = u16::from_le_bytes([first_depth, last_depth]);
                (Opcode::Search as u8, depths, 0)
            }
            Self::FilterAll { allow } => (Opcode::FilterAll as u8, 0, allow.into()),
            Self::FilterMove { root_move, allow } => {
                (Opcode::FilterMove as u8, root_move.bits(), allow.into())
            }
            Self::WriteWeights { address, word } => (Opcode::WriteWeights as u8, address, word),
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
        let [low, high] = arg.to_le_bytes();
        let allow = data & 1 != 0;
        Ok(match Opcode::from_code(opcode).ok_or(Refusal::UnknownOpcode)? {
            Opcode::NewGame => Self::NewGame,
            Opcode::ClearTables => Self::ClearTables,
            Opcode::SetPlane => Self::SetPlane { index: low, bits: data },
            Opcode::SetState => Self::SetState(State::from_bits(arg)),
            Opcode::ReadPlane => Self::ReadPlane { index: low },
            Opcode::ReadState => Self::ReadState,
            Opcode::ReadKey => Self::ReadKey,
            Opcode::Commit => Self::Commit(Move::from_bits(arg)),
            Opcode::TakeBack => Self::TakeBack,
            Opcode::ReadLog => Self::ReadLog { ply: arg },
            Opcode::Make => Self::Make(Move::from_bits(arg)),
            Opcode::MakeNext => Self::MakeNext,
            Opcode::Unmake => Self::Unmake,
            Opcode::Evaluate => Self::Evaluate,
            Opcode::BestCapture => Self::BestCapture,
            Opcode::Targets => Self::Targets(Square::from_bits(low)),
            Opcode::Status => Self::Status,
            Opcode::Perft => Self::Perft { depth: low },
            Opcode::Search => Self::Search { first_depth: low, last_depth: high },
            Opcode::FilterAll => Self::FilterAll { allow },
            Opcode::FilterMove => Self::FilterMove { root_move: Move::from_bits(arg), allow },
            Opcode::WriteWeights => Self::WriteWeights { address: arg, word: data },
        })
    }
}
