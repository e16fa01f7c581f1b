//! The console in real time: it takes a player's inputs, follows the wall's clock, and sleeps.

use std::{collections::VecDeque, time::Duration};

use cellmate_sim::console::{Buttons, Console, Cores, Key, SyncError, layout::Point};

/// A frame that is ready sooner should wait for the rest of this.
pub const FRAME_TIME: Duration = Duration::from_micros(16_667);

/// After this many frames with nothing happening, which is longer than any of the console's own
/// delays, the simulation sleeps until the player does something.
const FRAMES_TO_SLEEP: u32 = 150;

/// The players' clocks lose no more than this to one frame, as when the computer was suspended.
const LONGEST_FRAME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub enum Input {
    Pointer(Point, Buttons),
    Key(Key),
    Wheel(i32),
}

impl Input {
    /// A press at one point, and a release at another.
    pub fn drag(from: Point, to: Point) -> [Self; 2] {
        [Self::Pointer(from, Buttons::LEFT), Self::Pointer(to, Buttons::NONE)]
    }

    pub fn click(at: Point) -> [Self; 2] {
        Self::drag(at, at)
    }
}

pub struct Live<C> {
    pub console: Console<C>,
    inputs: VecDeque<Input>,
    quiet_frames: u32,
    awake: Duration,
}

impl<C: Cores> Live<C> {
    pub fn new(mut console: Console<C>) -> Self {
        console.set_time(Duration::ZERO);
        Self { console, inputs: VecDeque::new(), quiet_frames: 0, awake: Duration::ZERO }
    }

    /// Queues inputs, and wakes the console.
    pub fn push(&mut self, inputs: impl IntoIterator<Item = Input>) {
        self.inputs.extend(inputs);
        self.quiet_frames = 0;
    }

    /// Whether every input has gone in at the pins.
    pub fn has_heard_all(&mut self) -> bool {
        self.inputs.is_empty() && self.devices_are_free()
    }

    /// Runs for one line of the screen. True if that completed a frame.
    pub fn step(&mut self) -> bool {
        if self.devices_are_free() {
            self.take_input();
        }
        let frame = self.console.monitor.frames();
        self.console.step();
        self.console.monitor.frames() != frame
    }

    /// The simulation is slower than a board, so the players' clocks follow what a frame `took`.
    pub fn end_frame(&mut self, took: Duration) -> Result<(), SyncError> {
        let is_active = self.console.is_busy() || self.console.snapshot().is_ticking();
        self.quiet_frames = if is_active { 0 } else { self.quiet_frames + 1 };
        self.awake += took.min(LONGEST_FRAME);
        self.console.set_time(self.awake);
        self.console.monitor.check()
    }

    /// Whether the picture will stay as it is until the next input.
    pub fn is_asleep(&self) -> bool {
        self.quiet_frames >= FRAMES_TO_SLEEP
    }

    fn devices_are_free(&mut self) -> bool {
        self.console.mouse.is_idle() && self.console.keyboard().is_idle()
    }

    /// Passes on the latest position, and then the next key, notch or change of the buttons.
    fn take_input(&mut self) {
        let held = self.console.hand.buttons();
        let only_moves =
            |input: &mut Input| matches!(*input, Input::Pointer(_, now) if now == held);
        let latest = std::iter::from_fn(|| self.inputs.pop_front_if(only_moves)).last();
        for input in latest.into_iter().chain(self.inputs.pop_front()) {
            match input {
                Input::Pointer(at, buttons) => self.console.go(at, buttons),
                Input::Key(key) => self.console.tap(key),
                Input::Wheel(notches) => self.console.roll(notches),
            }
        }
    }
}
