//! The command port, which is the same for every game.

use core::fmt;

use crate::codes;

/// The version of the commands and replies. Later versions only add to earlier ones.
pub const LINK_VERSION: u8 = 4;

/// The size of a request or a response on the wire.
pub const MESSAGE_BYTES: usize = 12;

const LAST_BIT: u8 = 0x80;

/// One command to a core.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Request {
    /// Chosen by the sender and repeated in every response.
    pub id: u8,
    pub opcode: u8,
    pub arg: u16,
    pub data: u64,
}

/// One reply from a core. Every request gets exactly one with `last` set, after any others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Response {
    pub id: u8,
    pub last: bool,
    /// Seven bits.
    pub kind: u8,
    pub arg: u16,
    pub data: u64,
}

fn pack(id: u8, code: u8, arg: u16, data: u64) -> [u8; MESSAGE_BYTES] {
    let mut bytes = [0; MESSAGE_BYTES];
    bytes[..2].copy_from_slice(&[id, code]);
    bytes[2..4].copy_from_slice(&arg.to_le_bytes());
    bytes[4..].copy_from_slice(&data.to_le_bytes());
    bytes
}

impl Request {
    /// The wire form. Read as one little-endian number, it is the gateware's `request_t`.
    pub fn to_bytes(self) -> [u8; MESSAGE_BYTES] {
        pack(self.id, self.opcode, self.arg, self.data)
    }

    pub fn from_bytes(bytes: [u8; MESSAGE_BYTES]) -> Self {
        let [id, opcode, arg_low, arg_high, data @ ..] = bytes;
        Self {
            id,
            opcode,
            arg: u16::from_le_bytes([arg_low, arg_high]),
            data: u64::from_le_bytes(data),
        }
    }
}

impl Response {
    /// The wire form. Read as one little-endian number, it is the gateware's `response_t`.
    pub fn to_bytes(self) -> [u8; MESSAGE_BYTES] {
        let code = self.kind | if self.last { LAST_BIT } else { 0 };
        pack(self.id, code, self.arg, self.data)
    }

    pub fn from_bytes(bytes: [u8; MESSAGE_BYTES]) -> Self {
        let fields = Request::from_bytes(bytes);
        Self {
            id: fields.id,
            last: fields.opcode & LAST_BIT != 0,
            kind: fields.opcode & !LAST_BIT,
            arg: fields.arg,
            data: fields.data,
        }
    }
}

/// The far side of a core's port.
pub trait Host {
    /// Takes a reply.
    fn respond(&mut self, response: Response);

    /// The request that waits at the port, if any; it stays there. Any waiting request ends a
    /// search. A core polls this often, so it must be cheap and must not block.
    fn waiting(&mut self) -> Option<Request>;
}

/// A collection of responses is a host that never interrupts.
impl<Responses: Extend<Response>> Host for Responses {
    fn respond(&mut self, response: Response) {
        self.extend([response]);
    }

    fn waiting(&mut self) -> Option<Request> {
        None
    }
}

/// A core in this process: the model, or the gateware under Verilator.
pub trait Core {
    /// Carries out one request, and returns after its last response.
    fn execute(&mut self, request: Request, host: &mut dyn Host);
}

codes! {
    /// Opcodes that every core has. Chess takes 0x10 to 0x3f, Gomoku 0x40 to 0x6f.
    CommonOpcode {
        /// Does nothing, but like any waiting request it ends a search.
        Stop = 0x00,
        Identify = 0x01,
        WriteRegister = 0x02,
        ReadRegister = 0x03,
    }
}

codes! {
    /// Reply kinds that every core has. Chess takes 0x10 to 0x3f, Gomoku 0x40 to 0x6f.
    CommonKind {
        Done = 0x00,
        /// `arg` is a [`Refusal`].
        Refused = 0x01,
        Identity = 0x02,
        /// `data` is the number asked for.
        Value = 0x03,
    }
}

codes! {
    /// Why a core did not carry out a request.
    Refusal {
        UnknownOpcode = 1,
        BadArgument = 2,
        IllegalMove = 3,
        NoPosition = 4,
        BadPosition = 5,
        LogFull = 6,
        NothingToUndo = 7,
        StackFull = 8,
        StepsOpen = 9,
        Stopped = 10,
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownOpcode => "the core has no such command",
            Self::BadArgument => "an argument is out of range",
            Self::IllegalMove => "the move is illegal",
            Self::NoPosition => "the core holds no position",
            Self::BadPosition => "the core cannot hold that position",
            Self::LogFull => "the game log is full",
            Self::NothingToUndo => "there is no move to undo",
            Self::StackFull => "the move stack is full",
            Self::StepsOpen => "moves made by step commands must be unmade first",
            Self::Stopped => "another request stopped the command",
        })
    }
}

impl core::error::Error for Refusal {}

codes! {
    /// The game that a core plays.
    Game {
        Chess = 0,
        Gomoku = 1,
    }
}

/// The answer to `Identify`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity {
    pub version: u8,
    pub game: Game,
    /// How the core was built; each game's module unpacks it.
    pub configuration: u64,
}

impl Identity {
    pub fn encode(self, id: u8) -> Response {
        Response {
            id,
            last: true,
            kind: CommonKind::Identity as u8,
            arg: u16::from_le_bytes([self.version, self.game as u8]),
            data: self.configuration,
        }
    }

    pub fn decode(response: Response) -> Option<Self> {
        let [version, game] = response.arg.to_le_bytes();
        (response.kind == CommonKind::Identity as u8).then_some(Self {
            version,
            game: Game::from_code(game)?,
            configuration: response.data,
        })
    }
}
