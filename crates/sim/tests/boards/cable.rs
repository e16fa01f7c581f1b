//! A USB bridge and a cable, with their faults, between the host's transport and simulated pins.
//! Time is simulated too, so the machine's load changes nothing.

use std::{
    collections::VecDeque,
    io,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use cellmate_engine::{
    backend::Link,
    chess::Driver,
    serial::{Fault, Line, Serial},
};
use cellmate_link::Game;
use cellmate_sim::board::{Bench, BoardPins, Uart};

const SLICE: Duration = Duration::from_micros(100);

/// A bridge passes bytes on when it has a packet of them, or when its timer runs out.
const PACKET_BYTES: usize = 62;
pub const LATENCY: Duration = Duration::from_millis(16);

pub trait Machine: Send + 'static {
    fn run(&mut self, time: Duration);
    fn reset(&mut self);
    fn uart(&mut self) -> &mut Uart;
    /// Whether time may pass with no simulating.
    fn is_quiet(&self) -> bool;
}

impl<Design: BoardPins + Send + 'static> Machine for Bench<Design> {
    fn run(&mut self, time: Duration) {
        Bench::run(self, time);
    }

    fn reset(&mut self) {
        for pressed in [true, false] {
            self.reset_pressed = pressed;
            Bench::run(self, Duration::from_micros(5));
        }
    }

    fn uart(&mut self) -> &mut Uart {
        &mut self.uart
    }

    fn is_quiet(&self) -> bool {
        self.is_link_quiet()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wiring {
    Good,
    /// The port works, but no byte arrives at the other end.
    Cut,
    /// The port is gone.
    Unplugged,
    /// This byte never reaches the board, as with flow control left on.
    Eats(u8),
}

pub struct State<M> {
    pub machine: M,
    pub wiring: Wiring,
    /// One byte in this many is dropped, flipped or followed by a stray one; 0 for none.
    pub damage_one_in: u32,
    pub damaged: u32,
    pub now: Duration,
    random: fastrand::Rng,
    held: VecDeque<u8>,
    flush_at: Duration,
}

impl<M: Machine> State<M> {
    fn carry(&mut self, bytes: impl Iterator<Item = u8>) -> Vec<u8> {
        let mut arrived = Vec::new();
        for byte in bytes.filter(|_| self.wiring != Wiring::Cut) {
            if self.damage_one_in == 0 || self.random.u32(..self.damage_one_in) != 0 {
                arrived.push(byte);
                continue;
            }
            self.damaged += 1;
            match self.random.u8(..3) {
                0 => {}
                1 => arrived.push(byte ^ self.random.u8(1..)),
                _ => arrived.extend([byte, self.random.u8(..)]),
            }
        }
        arrived
    }

    fn plugged(&self) -> io::Result<()> {
        (self.wiring != Wiring::Unplugged).then_some(()).ok_or(io::ErrorKind::BrokenPipe.into())
    }
}

/// A handle that the transport and the test share.
pub struct Cable<M>(Arc<Mutex<State<M>>>);

impl<M> Clone for Cable<M> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<M: Machine> Cable<M> {
    pub fn new(machine: M) -> Self {
        Self(Arc::new(Mutex::new(State {
            machine,
            wiring: Wiring::Good,
            damage_one_in: 0,
            damaged: 0,
            now: Duration::ZERO,
            random: fastrand::Rng::with_seed(4),
            held: VecDeque::new(),
            flush_at: LATENCY,
        })))
    }

    pub fn state(&self) -> MutexGuard<'_, State<M>> {
        self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    pub fn connect(&self, game: Game) -> Serial<Self> {
        Serial::connect(self.clone(), game).unwrap()
    }

    pub fn driver(&self) -> Driver {
        Driver::new(Link::new(self.connect(Game::Chess))).unwrap()
    }
}

impl<M: Machine> Line for Cable<M> {
    fn name(&self) -> String {
        "the cable".into()
    }

    fn open(&mut self) -> Result<(), Fault> {
        self.state().plugged().map_err(|_| Fault::NoPort)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut state = self.state();
        state.plugged()?;
        let wiring = state.wiring;
        let arrived = state.carry(bytes.iter().copied().filter(|&b| wiring != Wiring::Eats(b)));
        state.machine.uart().to_board.extend(arrived);
        Ok(())
    }

    fn read(&mut self, buffer: &mut [u8], timeout: Duration) -> io::Result<usize> {
        let state = &mut *self.state();
        state.plugged()?;
        let end = state.now + timeout;
        while state.now < end {
            if !state.machine.is_quiet() {
                state.machine.run(SLICE);
            }
            state.now += SLICE;
            let sent = std::mem::take(&mut state.machine.uart().from_board);
            let arrived = state.carry(sent.into_iter());
            state.held.extend(arrived);
            if state.held.len() >= PACKET_BYTES || state.now >= state.flush_at {
                state.flush_at = state.now + LATENCY;
                return io::Read::read(&mut state.held, buffer);
            }
        }
        Ok(0)
    }

    fn now(&self) -> Duration {
        self.state().now
    }
}
