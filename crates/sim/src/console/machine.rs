//! The console's gateware with its mouse, its keyboard, its monitor and its two command ports.

use std::time::Duration;

use cellmate_link::{Game, Request, Response};

use super::{
    Buttons, Hand, Key, Keyboard, Monitor, Mouse, Packet, Pins, Snapshot, SyncError,
    layout::{Point, Setup},
};
use crate::designs;

const CLOCK_HZ: u32 = 25_000_000;

/// The ports are served once in this many cycles, which keeps them out of the inner loop.
const PORT_CYCLES: usize = 32;

/// Rounds of [`PORT_CYCLES`] in a step: one line of the screen.
const STEP_ROUNDS: usize = 25;

/// Ten seconds of the console's time.
const PATIENCE_FRAMES: u64 = 600;

/// What stands behind the console's command ports. Neither method should wait for long.
pub trait Cores {
    fn send(&mut self, game: Game, request: Request);

    /// Called only while a request to that game's core is open.
    fn receive(&mut self, game: Game) -> Option<Response>;

    /// Called whenever the console's snapshot has changed, before any later request is sent.
    fn observe(&mut self, _snapshot: Snapshot) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConsoleError {
    #[error(transparent)]
    Sync(#[from] SyncError),
    #[error("the console was still busy after {PATIENCE_FRAMES} frames")]
    Busy,
}

#[derive(Clone, Copy, Default)]
struct Port {
    open: u32,
    response: Option<Response>,
}

/// A console that is worked only through its pins.
pub struct Console<C, Design = designs::Console> {
    design: Design,
    step: bool,
    ports: [Port; 2],
    keyboard: Keyboard,
    observed: [u32; 4],
    pub cores: C,
    pub mouse: Mouse,
    pub hand: Hand,
    pub monitor: Monitor,
}

impl<C: Cores, Design: Pins> Console<C, Design> {
    /// A console that has just been reset.
    pub fn new(cores: C) -> Self {
        let mut console = Self {
            design: Design::default(),
            step: false,
            ports: Default::default(),
            keyboard: Keyboard::new(CLOCK_HZ / PORT_CYCLES as u32),
            observed: [0; 4],
            cores,
            mouse: Mouse::with_wheel(CLOCK_HZ),
            hand: Hand::default(),
            monitor: Monitor::default(),
        };
        console.design.drive_keyboard((true, true));
        console.design.set_reset(true);
        (0..PORT_CYCLES).for_each(|_| console.cycle());
        console.design.set_reset(false);
        console
    }

    /// The gateware's `video_t`.
    pub fn video(&self) -> u16 {
        self.design.video()
    }

    /// The settings, the clocks and the ending, as the console's pins give them.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::from_words(self.design.snapshot())
    }

    /// Gives a console on its start screen a snapshot's settings, and its game's clocks.
    pub fn restore(&mut self, snapshot: Snapshot) {
        self.design.drive_restore(Some(snapshot.to_words()));
        self.cycle();
        self.design.drive_restore(None);
    }

    /// Makes the players' clocks follow this time, and no longer the pixel clock. Between two
    /// frames it may advance by 25 seconds at most.
    pub fn set_time(&mut self, elapsed: Duration) {
        self.design.drive_time((elapsed.as_millis() / 100) as u8);
    }

    /// Whether the mouse, the keyboard or the console has work in hand.
    pub fn is_busy(&self) -> bool {
        !self.mouse.is_idle() || !self.keyboard.is_idle() || self.design.busy()
    }

    /// Runs one clock, with the command ports closed.
    #[inline]
    pub fn cycle(&mut self) {
        let (clock_low, data_low) = self.design.pulls();
        self.step = !self.step;
        self.design.cycle(self.step, self.mouse.tick(clock_low, data_low));
        self.monitor.sample(self.design.video());
    }

    /// Runs for the time of one line of the screen.
    pub fn step(&mut self) {
        for _ in 0..STEP_ROUNDS {
            self.serve_ports();
            for _ in 1..PORT_CYCLES {
                self.cycle();
            }
        }
    }

    /// Runs until the monitor has seen this many more frames.
    pub fn run_frames(&mut self, count: u64) -> Result<(), ConsoleError> {
        let until = self.monitor.frames() + count;
        while self.monitor.frames() < until {
            self.step();
        }
        Ok(self.monitor.check()?)
    }

    /// Runs until all that the mouse has sent is done, the computer's answer included.
    pub fn settle(&mut self) -> Result<(), ConsoleError> {
        let until = self.monitor.frames() + PATIENCE_FRAMES;
        while self.is_busy() {
            self.step();
            if self.monitor.frames() > until {
                return Err(ConsoleError::Busy);
            }
        }
        Ok(self.monitor.check()?)
    }

    /// A frame that shows the present, for which the one being scanned may be too old.
    pub fn shot(&mut self) -> Result<&[u32], ConsoleError> {
        self.run_frames(2)?;
        Ok(self.monitor.picture())
    }

    /// As [`Hand::go`].
    pub fn go(&mut self, to: Point, buttons: Buttons) {
        self.hand.go(&mut self.mouse, to, buttons);
    }

    /// As [`Hand::drag`].
    pub fn drag(&mut self, from: Point, to: Point, buttons: Buttons) {
        self.hand.drag(&mut self.mouse, from, to, buttons);
    }

    /// Turns the wheel by notches towards the user, a packet for each.
    pub fn roll(&mut self, notches: i32) {
        let packet = Packet { buttons: self.hand.buttons(), ..Packet::default() };
        (0..notches.unsigned_abs()).for_each(|_| self.mouse.roll(packet, notches.signum() as i8));
    }

    /// Presses a key, and lets it go.
    pub fn tap(&mut self, key: Key) {
        self.keyboard.tap(key);
    }

    pub fn keyboard(&mut self) -> &mut Keyboard {
        &mut self.keyboard
    }

    /// Queues the clicks that lead from the start screen into a game.
    pub fn start(&mut self, setup: Setup) {
        for at in setup.clicks() {
            self.drag(at, at, Buttons::LEFT);
        }
    }

    /// Runs one clock in which the keyboard moves on, and each port can pass a request and a response.
    fn serve_ports(&mut self) {
        if !self.keyboard.is_idle() {
            self.design.drive_keyboard(self.keyboard.tick());
        }
        let words = self.design.snapshot();
        if words != self.observed {
            self.observed = words;
            self.cores.observe(Snapshot::from_words(words));
        }

        let offers = self.design.offers();
        for ((port, offer), &game) in self.ports.iter_mut().zip(offers.requests).zip(Game::ALL) {
            if port.open > 0 && port.response.is_none() {
                port.response = self.cores.receive(game);
            }
            if let Some(request) = offer {
                port.open += 1;
                self.cores.send(game, request);
            }
        }
        let responses = self.ports.map(|port| port.response);
        if offers.requests == [None; 2] && responses == [None; 2] {
            return self.cycle();
        }

        self.design.drive_ports(true, responses);
        self.cycle();
        self.design.drive_ports(false, [None; 2]);
        for (port, ready) in self.ports.iter_mut().zip(offers.ready) {
            let taken = port.response.take_if(|_| ready);
            port.open -= u32::from(taken.is_some_and(|response| response.last));
        }
    }
}
