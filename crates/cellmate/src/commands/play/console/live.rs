//! The console in a window. The simulation has a thread of its own, so that the window misses no
//! click and the simulation waits for no drawing.

use std::{
    fs,
    io::{self, Write},
    sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TryRecvError, channel, sync_channel},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow};
use cellmate_link::chess::Square;
use cellmate_sim::console::{Buttons, Console, HEIGHT, WIDTH, layout::chess_square};

use super::{cores::Wiring, lcd};
use crate::messages;
use crate::window::{Pointer, Window};

const FRAME_TIME: Duration = Duration::from_micros(16_667);
const POLL_TIME: Duration = Duration::from_millis(4);

/// After this many frames with nothing happening, which is longer than any of the console's own
/// delays, the simulation sleeps until the pointer moves.
const FRAMES_TO_SLEEP: u32 = 150;

const WARM_UP: Duration = Duration::from_secs(2);
const BENCHMARK_TIME: Duration = Duration::from_secs(10);

fn buttons(Pointer { left, right, middle, .. }: Pointer) -> Buttons {
    Buttons { left, right, middle }
}

struct Simulation {
    console: Console<Wiring>,
    pointers: Receiver<Pointer>,
    quiet_frames: u32,
}

impl Simulation {
    fn follow(&mut self, pointer: Pointer) {
        self.console.go((pointer.x, pointer.y), buttons(pointer));
        self.quiet_frames = 0;
    }

    /// Passes on the next change of the buttons, or else the latest position. False at the end.
    fn take_input(&mut self) -> bool {
        let mut latest = None;
        let open = loop {
            match self.pointers.try_recv() {
                Ok(pointer) if buttons(*latest.insert(pointer)) == self.console.hand.buttons() => {}
                Ok(_) | Err(TryRecvError::Empty) => break true,
                Err(TryRecvError::Disconnected) => break false,
            }
        };
        latest.into_iter().for_each(|pointer| self.follow(pointer));
        open || latest.is_some()
    }

    fn run(mut self, frames: &SyncSender<Vec<u32>>) -> anyhow::Result<()> {
        let mut unsaved = Ok(());
        loop {
            let (began, frame) = (Instant::now(), self.console.monitor.frames());
            while self.console.monitor.frames() == frame {
                if self.console.mouse.is_idle() && !self.take_input() {
                    return unsaved;
                }
                self.console.step();
            }
            self.console.monitor.check()?;
            if let Err(error) = self.console.cores.check() {
                messages::warn(format_args!("{error:#}"));
                unsaved = Err(error);
            }

            let lcd = &mut self.console.cores.lcd;
            lcd.advance(FRAME_TIME);
            // A window that is still drawing the last frame skips this one.
            let _ = frames.try_send(lcd::beside(self.console.monitor.picture(), &lcd.text()));
            thread::sleep(FRAME_TIME.saturating_sub(began.elapsed()));

            self.quiet_frames = if self.console.is_busy() { 0 } else { self.quiet_frames + 1 };
            if self.quiet_frames >= FRAMES_TO_SLEEP
                && let Ok(pointer) = self.pointers.recv()
            {
                self.follow(pointer);
            }
        }
    }
}

/// Runs the window until it is closed or `steer` gives no pointer. `steer` is told the real pointer
/// and the number of frames shown.
fn show(
    mut console: Console<Wiring>,
    mut steer: impl FnMut(Pointer, u64) -> Option<Pointer>,
) -> anyhow::Result<()> {
    let mut window = Window::open("Cellmate", lcd::WIDTH, HEIGHT)
        .context("cannot open a window (with --script none is needed)")?;
    console.cores.records.save_first()?;
    let (pointer_sender, pointers) = channel();
    let (frame_sender, frames) = sync_channel(1);
    let simulation = Simulation { console, pointers, quiet_frames: 0 };
    let thread = thread::Builder::new().name("console".into());
    let simulation = thread.spawn(move || simulation.run(&frame_sender))?;

    let (mut picture, mut shown, mut drawn_at) = (vec![0; lcd::WIDTH * HEIGHT], 0, Instant::now());
    let (mut last, mut hidden) = (None, false);
    while window.is_open() {
        let fresh = match frames.recv_timeout(POLL_TIME) {
            Ok(frame) => Some(frame),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        // A window that was covered or resized needs drawing even while the simulation sleeps.
        if fresh.is_some() || drawn_at.elapsed() > 12 * FRAME_TIME {
            shown += u64::from(fresh.is_some());
            picture = fresh.unwrap_or(picture);
            window.show(&picture)?;
            drawn_at = Instant::now();
        } else {
            window.poll();
        }

        let Some(pointer) = steer(window.pointer(), shown) else { break };
        if last.replace(pointer) != Some(pointer) && pointer_sender.send(pointer).is_err() {
            break;
        }
        let on_screen =
            (0..WIDTH as i32).contains(&pointer.x) && (0..HEIGHT as i32).contains(&pointer.y);
        if std::mem::replace(&mut hidden, on_screen) != on_screen {
            window.hide_cursor(on_screen);
        }
    }
    drop(pointer_sender);
    simulation.join().map_err(|_| anyhow!("the simulation failed"))?
}

pub fn play(console: Console<Wiring>) -> anyhow::Result<()> {
    show(console, |pointer, _| Some(pointer))
}

/// Picks up the king's knight and carries it round the board, through the same path as a real mouse.
pub fn benchmark(console: Console<Wiring>) -> anyhow::Result<()> {
    let (x, y) = chess_square(Square::from_bits(6), false);
    let (began, mut first, mut rate) = (Instant::now(), None, None);
    show(console, |_, shown| {
        if began.elapsed() < WARM_UP {
            return Some(Pointer { x, y, left: true, ..Pointer::default() });
        }
        let (since, before) = *first.get_or_insert((Instant::now(), shown));
        if since.elapsed() >= BENCHMARK_TIME {
            rate = Some((shown - before) as f64 / since.elapsed().as_secs_f64());
            return None;
        }
        let (sine, cosine) = (2.0 * since.elapsed().as_secs_f64()).sin_cos();
        let [x, y] = [cosine, sine].map(|part| 240 + (170.0 * part) as i32);
        Some(Pointer { x, y, left: true, ..Pointer::default() })
    })?;
    let mut out = io::stdout();
    writeln!(out, "{:.1} frames a second", rate.context("the window was closed too soon")?)?;
    if let Some(kilobytes) = peak_kilobytes() {
        writeln!(out, "{} MB of memory at most", kilobytes.div_ceil(1000))?;
    }
    Ok(())
}

/// Known on Linux only.
fn peak_kilobytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}
