//! The host's end of a serial line, bit by bit.

use std::collections::VecDeque;

use cellmate_link::frame::BAUD;

use super::Picoseconds;

/// A start bit, eight data bits and a stop bit.
const BITS: Picoseconds = 10;

pub struct Uart {
    /// The length of a bit; change it to play a host whose clock is off.
    pub bit: Picoseconds,
    pub to_board: VecDeque<u8>,
    pub from_board: VecDeque<u8>,
    /// When the next bit starts, and the bits still to go.
    sending: (Picoseconds, u16),
    /// When the next bit is sampled, how many have been, and their levels.
    receiving: Option<(Picoseconds, Picoseconds, u16)>,
    level: bool,
    last_busy: Picoseconds,
}

impl Default for Uart {
    fn default() -> Self {
        Self {
            bit: 1_000_000_000_000 / Picoseconds::from(BAUD),
            to_board: VecDeque::new(),
            from_board: VecDeque::new(),
            sending: (0, 0),
            receiving: None,
            level: true,
            last_busy: 0,
        }
    }
}

impl Uart {
    /// Takes the level of the board's transmit pin, and returns that of its receive pin.
    pub fn step(&mut self, now: Picoseconds, board_tx: bool) -> bool {
        self.receive(now, board_tx);
        self.send(now);
        if !self.level || !board_tx {
            self.last_busy = now;
        }
        self.level
    }

    /// For how long nothing has moved either way.
    pub fn idle_for(&self, now: Picoseconds) -> Picoseconds {
        if self.to_board.is_empty() { now - self.last_busy } else { 0 }
    }

    fn send(&mut self, now: Picoseconds) {
        let (next, bits) = &mut self.sending;
        if now < *next {
            return;
        }
        if *bits == 0 {
            let Some(byte) = self.to_board.pop_front() else { return };
            *bits = (0x100 | u16::from(byte)) << 1;
            // Bytes follow each other with no gap, as they do from a USB bridge.
            if now - *next > self.bit / 4 {
                *next = now;
            }
        }
        self.level = *bits & 1 != 0;
        *bits >>= 1;
        *next += self.bit;
    }

    fn receive(&mut self, now: Picoseconds, level: bool) {
        match &mut self.receiving {
            None if !level => self.receiving = Some((now + self.bit / 2, 0, 0)),
            Some((next, count, bits)) if now >= *next => {
                *bits |= u16::from(level) << *count;
                *next += self.bit;
                *count += 1;
                if *count == BITS {
                    self.from_board.extend(level.then_some((*bits >> 1) as u8));
                    self.receiving = None;
                }
            }
            _ => {}
        }
    }
}
