//! An HD44780 display of 16 by 2 on a four-bit bus, as strict as its data sheet.
//!
//! The bus timing is that for a 3 V supply, and instructions take as long as they do with the
//! slowest oscillator.

use super::Picoseconds;

const NANOSECOND: Picoseconds = 1000;
const MICROSECOND: Picoseconds = 1000 * NANOSECOND;

const POWER_UP: Picoseconds = 40_000 * MICROSECOND;
/// The waits after the three nibbles 3 that must come first.
const WAKE_UP: [Picoseconds; 3] = [4100 * MICROSECOND, 100 * MICROSECOND, INSTRUCTION];
const INSTRUCTION: Picoseconds = 53 * MICROSECOND;
const CHARACTER: Picoseconds = 57 * MICROSECOND;
const CLEAR: Picoseconds = 2160 * MICROSECOND;

const ROW_ADDRESSES: [usize; 2] = [0x00, 0x40];
const ROW_LENGTH: usize = 40;
const COLUMNS: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LcdPins {
    pub rs: bool,
    pub e: bool,
    /// D4 to D7.
    pub data: u8,
}

/// It is switched on at time 0, with rubbish in its memory.
pub struct Hd44780 {
    pins: LcdPins,
    rs_changed: Picoseconds,
    data_changed: Picoseconds,
    e_rose: Picoseconds,
    e_fell: Picoseconds,
    busy_until: Picoseconds,
    wake_ups: usize,
    four_bits: bool,
    high_nibble: Option<u8>,
    two_lines: bool,
    advances: bool,
    on: bool,
    address: usize,
    memory: [u8; 128],
    violation: Option<String>,
}

impl Default for Hd44780 {
    fn default() -> Self {
        Self {
            pins: LcdPins::default(),
            rs_changed: 0,
            data_changed: 0,
            e_rose: 0,
            e_fell: 0,
            busy_until: POWER_UP,
            wake_ups: 0,
            four_bits: false,
            high_nibble: None,
            two_lines: false,
            advances: false,
            on: false,
            address: 0,
            memory: [b'#'; 128],
            violation: None,
        }
    }
}

impl Hd44780 {
    /// The two rows as they show.
    pub fn text(&self) -> [String; 2] {
        let shown = |&byte: &u8| if self.on { char::from(byte) } else { ' ' };
        ROW_ADDRESSES.map(|start| self.memory[start..][..COLUMNS].iter().map(shown).collect())
    }

    /// The first rule that was broken.
    pub fn violation(&self) -> Option<&str> {
        self.violation.as_deref()
    }

    /// For how long it has had nothing to do.
    pub fn idle_for(&self, now: Picoseconds) -> Picoseconds {
        now.saturating_sub(self.busy_until.max(self.e_rose))
    }

    #[inline]
    pub fn step(&mut self, now: Picoseconds, pins: LcdPins) {
        if pins != self.pins {
            self.change(now, pins);
        }
    }

    fn require(&mut self, kept: bool, now: Picoseconds, rule: &str) {
        if !kept && self.violation.is_none() {
            self.violation = Some(format!("{rule}, at {} ns", now / NANOSECOND));
        }
    }

    fn change(&mut self, now: Picoseconds, pins: LcdPins) {
        let before = std::mem::replace(&mut self.pins, pins);
        let past = |then: Picoseconds, nanoseconds| now >= then + nanoseconds * NANOSECOND;
        if pins.rs != before.rs {
            self.require(!before.e && past(self.e_fell, 20), now, "RS was not held");
            self.rs_changed = now;
        }
        if pins.data != before.data {
            self.require(past(self.e_fell, 10), now, "the data was not held");
            self.data_changed = now;
        }
        if pins.e && !before.e {
            self.require(past(self.rs_changed, 60), now, "RS was not set up");
            self.require(past(self.e_rose, 1000), now, "the cycle of E was too short");
            self.require(now >= self.busy_until, now, "the display was busy");
            self.e_rose = now;
        } else if before.e && !pins.e {
            self.require(past(self.e_rose, 450), now, "the pulse of E was too short");
            self.require(past(self.data_changed, 195), now, "the data was not set up");
            self.e_fell = now;
            self.take_nibble(now, pins);
        }
    }

    fn take_nibble(&mut self, now: Picoseconds, LcdPins { rs, data, .. }: LcdPins) {
        if let Some(wait) = WAKE_UP.get(self.wake_ups) {
            self.require(!rs && data == 3, now, "the start-up sequence was not followed");
            self.wake_ups += 1;
            self.busy_until = now + wait;
            return;
        }
        let byte = match self.high_nibble.take() {
            Some(high) => high << 4 | data,
            None if self.four_bits => {
                self.high_nibble = Some(data);
                return;
            }
            // D0 to D3 are not wired.
            None => data << 4,
        };
        self.busy_until = now + if rs { self.write(now, byte) } else { self.obey(now, byte) };
    }

    fn write(&mut self, now: Picoseconds, character: u8) -> Picoseconds {
        let set_up = self.four_bits && self.two_lines && self.advances;
        self.require(set_up, now, "a character came before the modes were set");
        self.require(self.address % ROW_ADDRESSES[1] < ROW_LENGTH, now, "the address is in no row");
        self.memory[self.address] = character;
        self.address = (self.address + 1) % self.memory.len();
        CHARACTER
    }

    fn obey(&mut self, now: Picoseconds, instruction: u8) -> Picoseconds {
        let bit = |index: u8| instruction >> index & 1 != 0;
        match instruction {
            0x01..=0x03 => {
                if instruction == 0x01 {
                    self.memory.fill(b' ');
                }
                self.address = 0;
                return CLEAR;
            }
            0x04..=0x07 => self.advances = bit(1) && !bit(0),
            0x08..=0x0f => self.on = bit(2),
            0x20..=0x3f => (self.four_bits, self.two_lines) = (!bit(4), bit(3)),
            0x80.. => self.address = usize::from(instruction & 0x7f),
            _ => self.require(false, now, "the instruction is not modelled"),
        }
        INSTRUCTION
    }
}
