//! The numbers that the console shares with a host. `cargo xtask generate` writes the gateware's copy.

cellmate_link::codes! {
    /// Why the console makes a request, which is the request's id.
    #[non_exhaustive]
    Motive {
        /// A player changes the game.
        Player = 0,
        Stop = 1,
        /// The console looks at the game. What it takes back for that, it plays again.
        Look = 2,
        /// The computer thinks, or moves.
        Computer = 3,
    }
}

cellmate_link::codes! {
    #[non_exhaustive]
    Screen {
        Start = 0,
        Play = 1,
        Options = 2,
        Colours = 3,
        SetUp = 4,
    }
}

cellmate_link::codes! {
    /// How the players or their clocks have ended a game, of which its core knows nothing.
    #[non_exhaustive]
    Ending {
        None = 0,
        Agreed = 1,
        WhiteResigned = 2,
        BlackResigned = 3,
        WhiteFlagged = 4,
        BlackFlagged = 5,
        /// A flag fell, and the other side cannot mate.
        FlagDrawn = 6,
    }
}

cellmate_link::codes! {
    /// The parts of a snapshot, from its lowest bit.
    #[non_exhaustive]
    Field {
        Gomoku = 0,
        Mode = 1,
        ChessLevel = 2,
        GomokuLevel = 3,
        Squares = 4,
        White = 5,
        Black = 6,
        /// The chess board is turned round from the player's own side.
        Turned = 7,
        ScoreHidden = 8,
        /// The next game's clock: none, a preset from 1, or the host's own.
        Clock = 9,
        BaseMinutes = 10,
        BaseSeconds = 11,
        BaseIncrement = 12,
        /// The clocks of the game under way.
        Timed = 13,
        Increment = 14,
        WhiteMinutes = 15,
        WhiteSeconds = 16,
        WhiteTenths = 17,
        BlackMinutes = 18,
        BlackSeconds = 19,
        BlackTenths = 20,
        /// The next chess game begins from a shuffled position.
        Chess960 = 21,
        /// The next Gomoku game has the standard rule.
        ExactFive = 22,
        /// This and the rest are never restored.
        Screen = 23,
        Ending = 24,
        Ticking = 25,
    }
}

impl Field {
    pub const fn bits(self) -> u32 {
        match self {
            Self::Gomoku | Self::Turned | Self::ScoreHidden | Self::Chess960 => 1,
            Self::ExactFive | Self::Timed | Self::Ticking => 1,
            Self::Mode | Self::Squares | Self::White | Self::Black => 2,
            Self::Screen | Self::Ending => 3,
            Self::ChessLevel | Self::GomokuLevel | Self::Clock => 4,
            Self::WhiteTenths | Self::BlackTenths => 4,
            Self::BaseSeconds | Self::WhiteSeconds | Self::BlackSeconds => 6,
            Self::BaseMinutes | Self::WhiteMinutes | Self::BlackMinutes => 10,
            Self::BaseIncrement | Self::Increment => 10,
        }
    }
}

/// The clocks in the menu: minutes, and seconds a move.
pub const PRESETS: [(u16, u16); 7] =
    [(1, 0), (3, 2), (5, 3), (10, 5), (15, 10), (30, 20), (90, 30)];

/// The choice of clock that a host has set.
pub const OWN_CLOCK: usize = PRESETS.len() + 1;

/// The most that a clock's face holds.
pub const MOST_MINUTES: u16 = 999;
