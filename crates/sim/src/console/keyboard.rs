//! A PS/2 keyboard at its two wires, in scan code set 2. It only sends.

use std::{collections::VecDeque, time::Duration};

use super::mouse::{QUARTER_BIT, framed};

const EXTENDED: u8 = 0xe0;
const RELEASED: u8 = 0xf0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    Escape,
}

impl Key {
    /// The bytes of a press and its release.
    pub fn bytes(self) -> Vec<u8> {
        let code = match self {
            Self::Left => 0x6b,
            Self::Right => 0x74,
            Self::Up => 0x75,
            Self::Down => 0x72,
            Self::Home => 0x6c,
            Self::End => 0x69,
            Self::Escape => return vec![0x76, RELEASED, 0x76],
        };
        vec![EXTENDED, code, EXTENDED, RELEASED, code]
    }
}

pub struct Keyboard {
    tick_hz: u32,
    quarter_bit: u32,
    /// The levels of the clock and the data, and for how many more ticks they hold.
    levels: VecDeque<((bool, bool), u32)>,
}

impl Keyboard {
    /// A keyboard that is stepped at this rate.
    pub fn new(tick_hz: u32) -> Self {
        let mut keyboard = Self { tick_hz, quarter_bit: 0, levels: VecDeque::new() };
        keyboard.set_bit_time(4 * QUARTER_BIT);
        keyboard
    }

    /// As [`Mouse::set_bit_time`](super::Mouse::set_bit_time), for what is queued from now on.
    pub fn set_bit_time(&mut self, time: Duration) {
        self.quarter_bit = self.ticks(time / 4);
    }

    /// Queues a press and its release.
    pub fn tap(&mut self, key: Key) {
        self.send(&key.bytes(), None);
    }

    /// Queues any bytes. A bad cable flips one of their bits, of which each byte has eleven.
    pub fn send(&mut self, bytes: &[u8], flipped: Option<usize>) {
        for (index, bit) in framed(bytes).into_iter().enumerate() {
            let (data, quarter) = (bit != (flipped == Some(index)), self.quarter_bit);
            let shape = [(true, quarter), (false, 2 * quarter), (true, quarter)];
            self.levels.extend(shape.map(|(clock, ticks)| ((clock, data), ticks)));
            if index % 11 == 10 {
                self.levels.push_back(((true, true), 4 * quarter));
            }
        }
    }

    /// Queues a silence.
    pub fn rest(&mut self, time: Duration) {
        self.levels.push_back(((true, true), self.ticks(time)));
    }

    pub fn is_idle(&self) -> bool {
        self.levels.is_empty()
    }

    /// One step. Gives the levels of the clock and the data.
    pub fn tick(&mut self) -> (bool, bool) {
        let Some((lines, ticks)) = self.levels.front_mut() else { return (true, true) };
        let lines = *lines;
        *ticks -= 1;
        self.levels.pop_front_if(|(_, ticks)| *ticks == 0);
        lines
    }

    fn ticks(&self, time: Duration) -> u32 {
        (time.as_secs_f64() * f64::from(self.tick_hz)).ceil().max(1.0) as u32
    }
}
