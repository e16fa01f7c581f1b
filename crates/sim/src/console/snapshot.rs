//! What the console tells a host that saves its games, and takes back from one.

use std::{fmt, str::FromStr, time::Duration};

use cellmate_link::Game;

use super::{
    layout::{Mode, top_level},
    numbers::{Ending, Field, MOST_MINUTES, OWN_CLOCK, PRESETS, Screen},
};

const MOST_SECONDS: u32 = 60 * MOST_MINUTES as u32 + 59;
const MOST_INCREMENT: u32 = 999;

/// White's minutes, seconds and tenths, and Black's.
const FACES: [[Field; 3]; 2] = [
    [Field::WhiteMinutes, Field::WhiteSeconds, Field::WhiteTenths],
    [Field::BlackMinutes, Field::BlackSeconds, Field::BlackTenths],
];

/// The time for a game, and the increment for each move. In text it is as in PGN: `300+3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    seconds: u32,
    increment: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected SECONDS+INCREMENT, such as 300+3, in whole seconds from 1 to {MOST_SECONDS} \
     and from 0 to {MOST_INCREMENT}"
)]
#[non_exhaustive]
pub struct TimeControlError;

impl TimeControl {
    pub fn base(self) -> Duration {
        Duration::from_secs(self.seconds.into())
    }

    pub fn increment(self) -> Duration {
        Duration::from_secs(self.increment.into())
    }
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        let (seconds, increment) = text.split_once('+').unwrap_or((text, "0"));
        let [seconds, increment] = [seconds, increment].map(|part| part.trim().parse().ok());
        match seconds.zip(increment) {
            Some((seconds @ 1..=MOST_SECONDS, increment @ 0..=MOST_INCREMENT)) => {
                Ok(Self { seconds, increment })
            }
            _ => Err(TimeControlError),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.seconds, self.increment)
    }
}

/// The clocks of a game under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clocks {
    /// White's, then Black's.
    pub left: [Duration; 2],
    pub increment: Duration,
}

impl Clocks {
    pub fn new(left: [Duration; 2], increment: Duration) -> Self {
        Self { left, increment }
    }
}

impl From<TimeControl> for Clocks {
    fn from(control: TimeControl) -> Self {
        Self::new([control.base(); 2], control.increment())
    }
}

/// All that a player chooses in the menus. The default is the console's after a reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preferences {
    pub game: Game,
    pub mode: Mode,
    /// In chess, then in Gomoku.
    pub levels: [u8; 2],
    /// The set of colours, from 0 to 3, of the squares, of White and of Black.
    pub colours: [u8; 3],
    /// The chess board is turned round from the player's own side.
    pub turned: bool,
    pub score_hidden: bool,
    /// For the next game.
    pub clock: Option<TimeControl>,
    /// The next chess game begins from a shuffled position.
    pub chess960: bool,
    /// The next Gomoku game has the standard rule.
    pub exact_five: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            game: Game::Chess,
            mode: Mode::White,
            levels: [Game::Chess, Game::Gomoku].map(|game| top_level(game) / 2),
            colours: [0; 3],
            turned: false,
            score_hidden: false,
            clock: None,
            chess960: false,
            exact_five: false,
        }
    }
}

/// The console's settings, and the clocks and the ending of the game that they name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Snapshot(u128);

fn lowest_bit(field: Field) -> u32 {
    Field::ALL[..field as usize].iter().map(|lower| lower.bits()).sum()
}

impl Snapshot {
    /// A value beyond its range is held at the end of it.
    pub fn new(preferences: Preferences, clocks: Option<Clocks>) -> Self {
        let Preferences {
            game,
            mode,
            levels,
            colours,
            turned,
            score_hidden,
            clock,
            chess960,
            exact_five,
        } = preferences;
        let mut snapshot = Self::default();
        let mut set = |field: Field, value: u32| {
            snapshot.0 |= u128::from(value.min((1 << field.bits()) - 1)) << lowest_bit(field);
        };
        set(Field::Gomoku, (game == Game::Gomoku).into());
        set(Field::Mode, mode as u32);
        set(Field::ChessLevel, levels[0].min(top_level(Game::Chess)).into());
        set(Field::GomokuLevel, levels[1].min(top_level(Game::Gomoku)).into());
        for (field, colour) in [Field::Squares, Field::White, Field::Black].into_iter().zip(colours)
        {
            set(field, colour.into());
        }
        set(Field::Chess960, chess960.into());
        set(Field::ExactFive, exact_five.into());
        set(Field::Turned, turned.into());
        set(Field::ScoreHidden, score_hidden.into());
        if let Some(TimeControl { seconds, increment }) = clock {
            let is_this = |&(minutes, bonus): &(u16, u16)| {
                (60 * u32::from(minutes), u32::from(bonus)) == (seconds, increment)
            };
            let choice = PRESETS.iter().position(is_this).map_or(OWN_CLOCK, |preset| preset + 1);
            set(Field::Clock, choice as u32);
            set(Field::BaseMinutes, seconds / 60);
            set(Field::BaseSeconds, seconds % 60);
            set(Field::BaseIncrement, increment);
        }
        if let Some(Clocks { left, increment }) = clocks {
            set(Field::Timed, 1);
            set(Field::Increment, increment.as_secs().min(MOST_INCREMENT.into()) as u32);
            for ([minutes, seconds, tenths], left) in FACES.into_iter().zip(left) {
                let left = (left.as_millis() / 100).min(10 * u128::from(MOST_SECONDS)) as u32;
                set(minutes, left / 600);
                set(seconds, left / 10 % 60);
                set(tenths, left % 10);
            }
        }
        snapshot
    }

    pub fn preferences(self) -> Preferences {
        let small = |field| self.get(field) as u8;
        let control = TimeControl {
            seconds: 60 * self.get(Field::BaseMinutes) + self.get(Field::BaseSeconds),
            increment: self.get(Field::BaseIncrement),
        };
        let modes = [Mode::White, Mode::Black];
        Preferences {
            game: if self.is(Field::Gomoku) { Game::Gomoku } else { Game::Chess },
            mode: modes.get(self.get(Field::Mode) as usize).copied().unwrap_or(Mode::Two),
            levels: [Field::ChessLevel, Field::GomokuLevel].map(small),
            colours: [Field::Squares, Field::White, Field::Black].map(small),
            turned: self.is(Field::Turned),
            score_hidden: self.is(Field::ScoreHidden),
            clock: self.is(Field::Clock).then_some(control),
            chess960: self.is(Field::Chess960),
            exact_five: self.is(Field::ExactFive),
        }
    }

    /// `None` in a game with no clocks.
    pub fn clocks(self) -> Option<Clocks> {
        let left = FACES.map(|face| {
            let [minutes, seconds, tenths] = face.map(|field| u64::from(self.get(field)));
            Duration::from_millis(100 * (600 * minutes + 10 * seconds + tenths))
        });
        let increment = Duration::from_secs(self.get(Field::Increment).into());
        self.is(Field::Timed).then_some(Clocks { left, increment })
    }

    pub fn is_ticking(self) -> bool {
        self.is(Field::Ticking)
    }

    pub fn screen(self) -> Screen {
        Screen::from_code(self.get(Field::Screen) as u8).unwrap_or(Screen::Start)
    }

    pub fn ending(self) -> Ending {
        Ending::from_code(self.get(Field::Ending) as u8).unwrap_or(Ending::None)
    }

    pub(super) fn from_words(words: [u32; 4]) -> Self {
        Self(words.iter().rfold(0, |bits, &word| bits << 32 | u128::from(word)))
    }

    pub(super) fn to_words(self) -> [u32; 4] {
        [0, 32, 64, 96].map(|shift| (self.0 >> shift) as u32)
    }

    fn get(self, field: Field) -> u32 {
        (self.0 >> lowest_bit(field)) as u32 & ((1 << field.bits()) - 1)
    }

    fn is(self, field: Field) -> bool {
        self.get(field) != 0
    }
}
