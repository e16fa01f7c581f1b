//! How a board was built, and how bright it may be.

use core::{fmt, ops::RangeInclusive, str::FromStr};

use cellmate_tracker::Orientation;

use crate::words::{ParseError, Words, named};

/// What the dark strip draws.
pub(crate) const IDLE_MILLIAMPS: u32 = 64;

/// The strip starts at a1 and runs along the first rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wiring {
    /// Every other rank runs back, from h to a.
    Serpentine,
    Rows,
}

impl Wiring {
    /// The square under an LED, counted from the strip's start.
    pub(crate) fn square(self, led: usize) -> usize {
        if self == Self::Serpentine && led / 8 % 2 == 1 { led ^ 7 } else { led }
    }
}

/// The order in which an LED takes its colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColourOrder([u8; 3]);

impl ColourOrder {
    /// For each place, 0 for red, 1 for green or 2 for blue.
    pub(crate) fn channels(self) -> [usize; 3] {
        self.0.map(usize::from)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// In percent.
    pub brightness: u8,
    /// The most that the strip may draw. A frame that would draw more is dimmed.
    pub milliamps: u16,
    pub wiring: Wiring,
    pub order: ColourOrder,
}

impl Default for Settings {
    fn default() -> Self {
        let order = ColourOrder([2, 1, 0]);
        Self { brightness: 25, milliamps: 400, wiring: Wiring::Serpentine, order }
    }
}

/// One setting, written as its name and its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Brightness(u8),
    Milliamps(u16),
    Wiring(Wiring),
    Order(ColourOrder),
    White(Orientation),
}

const WIRINGS: Words<Wiring> = Words(&[("serpentine", Wiring::Serpentine), ("rows", Wiring::Rows)]);
const SIDES: Words<Orientation> =
    Words(&[("auto", Orientation::Auto), ("near", Orientation::Near), ("far", Orientation::Far)]);
const ORDERS: Words<ColourOrder> = Words(&[
    ("rgb", ColourOrder([0, 1, 2])),
    ("rbg", ColourOrder([0, 2, 1])),
    ("grb", ColourOrder([1, 0, 2])),
    ("gbr", ColourOrder([1, 2, 0])),
    ("brg", ColourOrder([2, 0, 1])),
    ("bgr", ColourOrder([2, 1, 0])),
]);

fn number<T: FromStr + PartialOrd>(text: &str, range: RangeInclusive<T>) -> Option<T> {
    text.parse().ok().filter(|number| range.contains(number))
}

impl FromStr for Setting {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (name, value) = named(text);
        let (setting, usage) = match name {
            "brightness" => {
                (number(value, 1..=100).map(Self::Brightness), "brightness from 1 to 100")
            }
            "milliamps" => (
                number(value, 2 * IDLE_MILLIAMPS as u16..=4000).map(Self::Milliamps),
                "milliamps from 128 to 4000",
            ),
            "wiring" => (WIRINGS.parse(value).map(Self::Wiring), "wiring serpentine or rows"),
            "order" => {
                (ORDERS.parse(value).map(Self::Order), "an order of r, g and b, such as bgr")
            }
            "white" => (SIDES.parse(value).map(Self::White), "white auto, near or far"),
            _ => (None, "brightness, milliamps, wiring, order or white"),
        };
        setting.ok_or(ParseError(usage))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Brightness(percent) => write!(f, "brightness {percent}"),
            Self::Milliamps(limit) => write!(f, "milliamps {limit}"),
            Self::Wiring(wiring) => write!(f, "wiring {}", WIRINGS.name(wiring)),
            Self::Order(order) => write!(f, "order {}", ORDERS.name(order)),
            Self::White(side) => write!(f, "white {}", SIDES.name(side)),
        }
    }
}
