//! A strip of APA102 or SK9822 LEDs, seen from its clock and data wires.

use std::collections::VecDeque;

/// The two chips differ in when a colour takes effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chip {
    /// As soon as it arrives.
    Apa102,
    /// When the next 32 zeros arrive.
    Sk9822,
}

/// Each LED passes data on half a clock late, so the far ones see nothing until more clocks come.
pub struct LedStrip {
    chip: Chip,
    /// Each LED's three bytes, in the wire's order and scaled by its brightness.
    shown: Vec<[u8; 3]>,
    received: Vec<[u8; 3]>,
    /// What is on its way down the strip: the edge at which it takes effect, and for which LED.
    colours: VecDeque<(u64, usize, [u8; 3])>,
    latches: VecDeque<(u64, usize)>,
    /// The LED that takes the next word, once a start frame has been seen.
    next: Option<usize>,
    word: u32,
    bits: u32,
    zeros: u32,
    edges: u64,
    clock: bool,
}

impl LedStrip {
    pub fn new(chip: Chip, leds: usize) -> Self {
        Self {
            chip,
            shown: vec![[0; 3]; leds],
            received: vec![[0; 3]; leds],
            colours: VecDeque::new(),
            latches: VecDeque::new(),
            next: None,
            word: 0,
            bits: 0,
            zeros: 0,
            edges: 0,
            clock: false,
        }
    }

    /// What each LED shows, nearest first, in the order that its colours came.
    pub fn leds(&self) -> &[[u8; 3]] {
        &self.shown
    }

    /// The current drawn: 1 mA for each LED, and 20 mA for each colour at its brightest.
    pub fn milliamps(&self) -> f64 {
        let steps: f64 = self.shown.as_flattened().iter().map(|&step| f64::from(step)).sum();
        self.shown.len() as f64 + 20.0 * steps / 255.0
    }

    /// Takes the wires' levels. Data is sampled as the clock rises.
    pub fn drive(&mut self, clock: bool, data: bool) {
        if std::mem::replace(&mut self.clock, clock) == clock {
            return;
        }
        self.edges += 1;
        if clock {
            self.take_bit(data);
        }
        while let Some((_, led, colour)) = self.colours.pop_front_if(|(due, ..)| *due <= self.edges)
        {
            self.received[led] = colour;
            if self.chip == Chip::Apa102 {
                self.shown[led] = colour;
            }
        }
        while let Some((_, led)) = self.latches.pop_front_if(|(due, _)| *due <= self.edges) {
            self.shown[led] = self.received[led];
        }
    }

    fn take_bit(&mut self, bit: bool) {
        if self.bits == 0 && !bit {
            self.zeros = self.zeros.saturating_add(1);
            if self.zeros == 32 {
                self.next = Some(0);
                self.latches
                    .extend((0..self.shown.len()).map(|led| (self.edges + led as u64, led)));
            }
            return;
        }
        (self.word, self.bits, self.zeros) =
            (self.word << 1 | u32::from(bit), (self.bits + 1) % 32, 0);
        if self.bits == 0
            && let Some(led) = self.next.filter(|&led| led < self.shown.len())
        {
            let [header, colour @ ..] = self.word.to_be_bytes();
            let dim = |channel: u8| (u16::from(channel) * u16::from(header & 31) / 31) as u8;
            self.colours.push_back((self.edges + led as u64, led, colour.map(dim)));
            self.next = Some(led + 1);
        }
    }
}
