//! A PS/2 mouse, with three buttons and perhaps a wheel, at its two wires, after Adam Chapweske's description of the protocol.

use std::{collections::VecDeque, time::Duration};

const RESET: u8 = 0xff;
const ENABLE: u8 = 0xf4;
const DISABLE: u8 = 0xf5;
const SET_RATE: u8 = 0xf3;
const IDENTIFY: u8 = 0xf2;
const ACKNOWLEDGE: u8 = 0xfa;
const RESEND: u8 = 0xfe;
const GREETING: [u8; 2] = [0xaa, 0x00];
/// After these commands a mouse with a wheel reports it, in a fourth byte.
const KNOCK: [u8; 7] = [SET_RATE, 200, SET_RATE, 100, SET_RATE, 80, IDENTIFY];
const WHEEL_MOUSE: u8 = 0x03;

/// A quarter of the fastest clock that the protocol allows.
pub(super) const QUARTER_BIT: Duration = Duration::from_micros(15);
const LEAST_INHIBIT: Duration = Duration::from_micros(100);
const SELF_TEST: Duration = Duration::from_micros(500);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons {
    pub left: bool,
    pub right: bool,
    pub middle: bool,
}

impl Buttons {
    pub const NONE: Self = Self { left: false, right: false, middle: false };
    pub const LEFT: Self = Self { left: true, ..Self::NONE };
    pub const RIGHT: Self = Self { right: true, ..Self::NONE };
    pub const MIDDLE: Self = Self { middle: true, ..Self::NONE };

    /// Bits 0 to 2 of a packet.
    pub fn bits(self) -> u8 {
        u8::from(self.left) | u8::from(self.right) << 1 | u8::from(self.middle) << 2
    }
}

/// One report. Motion beyond -256 to 255 is sent as an overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Packet {
    pub right: i32,
    pub up: i32,
    pub buttons: Buttons,
}

impl Packet {
    fn bytes(self) -> [u8; 3] {
        let flags = |count: i32| u8::from(count < 0) | u8::from(!(-256..256).contains(&count)) << 2;
        let header = self.buttons.bits() | 8 | flags(self.right) << 4 | flags(self.up) << 5;
        [header, self.right as u8, self.up as u8]
    }
}

/// What a bad cable does to a packet. Its 33 bits and 3 bytes are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    FlippedBit(usize),
    LostBit(usize),
    DoubledBit(usize),
    LostByte(usize),
}

/// Bits to send after a silence of some cycles.
struct Message {
    silence: u32,
    bits: Vec<bool>,
    /// The byte that a report gains once the wheel is on.
    notches: Option<i8>,
}

pub(super) fn framed(bytes: &[u8]) -> Vec<bool> {
    let frame =
        |&byte: &u8| u16::from(byte) << 1 | u16::from(byte.count_ones() % 2 == 0) << 9 | 1 << 10;
    bytes
        .iter()
        .map(frame)
        .flat_map(|frame| (0..11).map(move |bit| frame >> bit & 1 != 0))
        .collect()
}

/// Each step is a quarter of a bit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Idle,
    Sending { reply: bool, step: usize },
    Receiving { step: usize, frame: u16 },
}

pub struct Mouse {
    clock_hz: u32,
    quarter_bit: u32,
    plugged: bool,
    reporting: bool,
    has_wheel: bool,
    wheel_on: bool,
    awaits_rate: bool,
    deaf_to: u32,
    commands: Vec<u8>,
    replies: VecDeque<Message>,
    reports: VecDeque<Message>,
    phase: Phase,
    wait: u32,
    inhibited: u32,
    clock: bool,
    data: bool,
}

impl Mouse {
    /// A mouse that has been plugged in for a while, stepped by a clock of this rate.
    pub fn new(clock_hz: u32) -> Self {
        let mut mouse = Self {
            clock_hz,
            quarter_bit: 0,
            plugged: true,
            reporting: false,
            has_wheel: false,
            wheel_on: false,
            awaits_rate: false,
            deaf_to: 0,
            commands: Vec::new(),
            replies: VecDeque::new(),
            reports: VecDeque::new(),
            phase: Phase::Idle,
            wait: 0,
            inhibited: 0,
            clock: true,
            data: true,
        };
        mouse.set_bit_time(4 * QUARTER_BIT);
        mouse
    }

    /// As [`Mouse::new`], with a wheel for a host that asks for it.
    pub fn with_wheel(clock_hz: u32) -> Self {
        Self { has_wheel: true, ..Self::new(clock_hz) }
    }

    /// The protocol allows 60 to 100 microseconds. Long tests hurry the mouse beyond that.
    pub fn set_bit_time(&mut self, time: Duration) {
        self.quarter_bit = self.cycles(time / 4).max(1);
    }

    /// Queues a report, which waits until the host has enabled the mouse.
    pub fn send(&mut self, packet: Packet) {
        self.roll(packet, 0);
    }

    /// Queues a report in which the wheel turns by -8 to 7 notches towards the user.
    pub fn roll(&mut self, packet: Packet, notches: i8) {
        let (bits, notches) = (framed(&packet.bytes()), Some(notches.clamp(-8, 7)));
        self.reports.push_back(Message { silence: 0, bits, notches });
    }

    pub fn send_damaged(&mut self, packet: Packet, damage: Damage) {
        let mut bits = framed(&packet.bytes());
        match damage {
            Damage::FlippedBit(at) => bits[at % 33] ^= true,
            Damage::LostBit(at) => drop(bits.remove(at % 33)),
            Damage::DoubledBit(at) => bits.insert(at % 33, bits[at % 33]),
            Damage::LostByte(at) => drop(bits.drain(at % 3 * 11..at % 3 * 11 + 11)),
        }
        self.reports.push_back(Message { silence: 0, bits, notches: Some(0) });
    }

    /// Queues a silence between reports.
    pub fn rest(&mut self, time: Duration) {
        self.reports.push_back(Message {
            silence: self.cycles(time),
            bits: Vec::new(),
            notches: None,
        });
    }

    /// Pulls the cable, even in the middle of a byte.
    pub fn unplug(&mut self) {
        let commands = std::mem::take(&mut self.commands);
        *self = Self {
            plugged: false,
            commands,
            has_wheel: self.has_wheel,
            quarter_bit: self.quarter_bit,
            ..Self::new(self.clock_hz)
        };
    }

    /// Plugs the cable in: the mouse tests itself, greets the host, and waits to be enabled.
    pub fn plug_in(&mut self) {
        self.plugged = true;
        self.reply(SELF_TEST, &GREETING);
    }

    /// Leaves this many commands unanswered, like a USB bridge that is still starting.
    pub fn ignore_commands(&mut self, count: u32) {
        self.deaf_to = count;
    }

    /// Every command received whole.
    pub fn commands(&self) -> &[u8] {
        &self.commands
    }

    /// Whether every report has been sent.
    pub fn is_idle(&self) -> bool {
        self.reports.is_empty()
    }

    /// One cycle. Takes whether the host pulls each line low, and gives the lines' levels.
    #[inline]
    pub fn tick(&mut self, host_clock_low: bool, host_data_low: bool) -> (bool, bool) {
        if host_clock_low || self.inhibited != 0 {
            self.obey(host_clock_low, host_data_low);
        } else if self.wait != 0 {
            self.wait -= 1;
        } else {
            self.step(host_data_low);
        }
        (self.clock && !host_clock_low, self.data && !host_data_low)
    }

    fn cycles(&self, time: Duration) -> u32 {
        (time.as_nanos() * u128::from(self.clock_hz) / 1_000_000_000) as u32
    }

    fn reply(&mut self, silence: Duration, bytes: &[u8]) {
        self.replies.push_back(Message {
            silence: self.cycles(silence),
            bits: framed(bytes),
            notches: None,
        });
    }

    /// A message that the host cuts off stays queued, and is sent again from its start.
    fn obey(&mut self, host_clock_low: bool, host_data_low: bool) {
        (self.phase, self.clock, self.data) = (Phase::Idle, true, true);
        if host_clock_low {
            self.inhibited += 1;
            return;
        }
        let asked = host_data_low && self.inhibited >= self.cycles(LEAST_INHIBIT);
        if asked && self.plugged {
            self.phase = Phase::Receiving { step: 0, frame: 0 };
        }
        (self.inhibited, self.wait) = (0, 4 * self.quarter_bit);
    }

    fn step(&mut self, host_data_low: bool) {
        self.wait = self.quarter_bit - 1;
        self.phase = match self.phase {
            Phase::Idle => self.begin(),
            Phase::Sending { reply, step } => self.send_step(reply, step),
            Phase::Receiving { step, frame } => self.receive_step(step, frame, !host_data_low),
        };
    }

    fn begin(&mut self) -> Phase {
        let report = self.reports.front_mut().filter(|_| self.reporting);
        let Some(message) = self.replies.front_mut().or(report) else { return Phase::Idle };
        if let Some(notches) = message.notches.take_if(|_| self.wheel_on) {
            message.bits.extend(framed(&[notches as u8]));
        }
        self.wait += message.silence;
        Phase::Sending { reply: !self.replies.is_empty(), step: 0 }
    }

    fn send_step(&mut self, reply: bool, step: usize) -> Phase {
        let queue = if reply { &mut self.replies } else { &mut self.reports };
        let Some(&bit) = queue.front().and_then(|message| message.bits.get(step / 4)) else {
            queue.pop_front();
            self.data = true;
            return Phase::Idle;
        };
        (self.data, self.clock) = (bit, !matches!(step % 4, 1 | 2));
        // The clock rests high for a bit's time between bytes.
        if step % 44 == 43 {
            self.wait += 4 * self.quarter_bit;
        }
        Phase::Sending { reply, step: step + 1 }
    }

    fn receive_step(&mut self, step: usize, mut frame: u16, line: bool) -> Phase {
        self.clock = !matches!(step % 4, 1 | 2);
        // The eleventh pulse acknowledges.
        self.data = step / 4 != 10;
        if step % 4 == 3 && step / 4 < 10 {
            frame |= u16::from(line) << (step / 4);
        }
        if step < 44 {
            return Phase::Receiving { step: step + 1, frame };
        }
        self.answer(frame);
        Phase::Idle
    }

    fn answer(&mut self, frame: u16) {
        self.replies.clear();
        if (frame & 0x1ff).count_ones().is_multiple_of(2) || frame >> 9 == 0 {
            return self.reply(LEAST_INHIBIT, &[RESEND]);
        }
        let command = frame as u8;
        self.commands.push(command);
        if self.deaf_to > 0 {
            self.deaf_to -= 1;
            return;
        }
        if std::mem::take(&mut self.awaits_rate) && command != RESET {
            return self.reply(LEAST_INHIBIT, &[ACKNOWLEDGE]);
        }
        let known = matches!(command, RESET | ENABLE | DISABLE | SET_RATE | IDENTIFY);
        self.reply(LEAST_INHIBIT, &[if known { ACKNOWLEDGE } else { RESEND }]);
        match command {
            RESET => {
                (self.reporting, self.wheel_on) = (false, false);
                self.reply(SELF_TEST, &GREETING);
            }
            ENABLE | DISABLE => self.reporting = command == ENABLE,
            SET_RATE => self.awaits_rate = true,
            IDENTIFY => {
                self.wheel_on |= self.has_wheel && self.commands.ends_with(&KNOCK);
                self.reply(
                    Duration::ZERO,
                    &[if self.wheel_on { WHEEL_MOUSE } else { GREETING[1] }],
                );
            }
            _ => {}
        }
    }
}
