//! What a frame says.

use crate::{Game, MESSAGE_BYTES, Request, Response, codes};

/// Kind, number, expected, and a body.
pub(super) const FIELD_BYTES: usize = 3 + MESSAGE_BYTES;

codes! {
    /// The first byte of a frame; [`Frame`] says what each means.
    Kind {
        Hello = 0x01,
        Request = 0x02,
        Acknowledge = 0x03,
        Poll = 0x04,
        Welcome = 0x81,
        Response = 0x82,
        Missed = 0x83,
        Status = 0x84,
        NoSession = 0x85,
    }
}

/// What a board says of itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Welcome {
    pub version: u8,
    /// A bit for each [`Game`] that has a core.
    pub games: u8,
    pub core_khz: u32,
}

impl Welcome {
    pub const fn plays(self, game: Game) -> bool {
        self.games >> game as u8 & 1 != 0
    }
}

/// Each side numbers its messages from 0, modulo 256. `expected` is the number of the first
/// message that the sender has not yet had from the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// Ends any session, and opens one with the core that has this [`Game`]'s code.
    Hello {
        version: u8,
        game: u8,
        token: u32,
    },
    Request {
        number: u8,
        expected: u8,
        request: Request,
    },
    /// Frees the board's copies of responses, when there is no request to carry the news.
    Acknowledge {
        expected: u8,
    },
    /// Asks for a `Status`, and then for every response from `expected` on.
    Poll {
        expected: u8,
        token: u32,
    },

    /// Answers the `Hello` with this token.
    Welcome {
        token: u32,
        board: Welcome,
    },
    Response {
        number: u8,
        expected: u8,
        response: Response,
    },
    /// The board has had a damaged frame, or a request out of order.
    Missed {
        expected: u8,
    },
    /// Answers the `Poll` with this token. The core's next response will be number `written`.
    Status {
        written: u8,
        expected: u8,
        token: u32,
    },
    /// The board was reset, or gave up on a silent host.
    NoSession,
}

fn control(token: u32, board: Welcome) -> [u8; MESSAGE_BYTES] {
    let mut body = [0; MESSAGE_BYTES];
    body[..2].copy_from_slice(&[board.version, board.games]);
    body[4..8].copy_from_slice(&token.to_le_bytes());
    body[8..].copy_from_slice(&board.core_khz.to_le_bytes());
    body
}

impl Frame {
    /// Whether a host sends it, and not a board.
    pub fn is_from_host(self) -> bool {
        self.to_fields()[0] < Kind::Welcome as u8
    }

    pub(super) fn to_fields(self) -> [u8; FIELD_BYTES] {
        let only = |token| control(token, Welcome::default());
        let (kind, number, expected, body) = match self {
            Self::Hello { version, game, token } => {
                (Kind::Hello, 0, 0, control(token, Welcome { version, games: game, core_khz: 0 }))
            }
            Self::Request { number, expected, request } => {
                (Kind::Request, number, expected, request.to_bytes())
            }
            Self::Acknowledge { expected } => (Kind::Acknowledge, 0, expected, only(0)),
            Self::Poll { expected, token } => (Kind::Poll, 0, expected, only(token)),
            Self::Welcome { token, board } => (Kind::Welcome, 0, 0, control(token, board)),
            Self::Response { number, expected, response } => {
                (Kind::Response, number, expected, response.to_bytes())
            }
            Self::Missed { expected } => (Kind::Missed, 0, expected, only(0)),
            Self::Status { written, expected, token } => {
                (Kind::Status, written, expected, only(token))
            }
            Self::NoSession => (Kind::NoSession, 0, 0, only(0)),
        };
        let mut fields = [0; FIELD_BYTES];
        fields[..3].copy_from_slice(&[kind as u8, number, expected]);
        fields[3..].copy_from_slice(&body);
        fields
    }

    pub(super) fn from_fields(fields: [u8; FIELD_BYTES]) -> Option<Self> {
        let [kind, number, expected, body @ ..] = fields;
        let [version, games, _, _, t0, t1, t2, t3, core_khz @ ..] = body;
        let (token, core_khz) =
            (u32::from_le_bytes([t0, t1, t2, t3]), u32::from_le_bytes(core_khz));
        Some(match Kind::from_code(kind)? {
            Kind::Hello => Self::Hello { version, game: games, token },
            Kind::Request => Self::Request { number, expected, request: Request::from_bytes(body) },
            Kind::Acknowledge => Self::Acknowledge { expected },
            Kind::Poll => Self::Poll { expected, token },
            Kind::Welcome => Self::Welcome { token, board: Welcome { version, games, core_khz } },
            Kind::Response => {
                Self::Response { number, expected, response: Response::from_bytes(body) }
            }
            Kind::Missed => Self::Missed { expected },
            Kind::Status => Self::Status { written: number, expected, token },
            Kind::NoSession => Self::NoSession,
        })
    }
}
