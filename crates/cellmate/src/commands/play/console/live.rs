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
use cellmate_sitting::live::{FRAME_TIME, Input, Live};

use super::{cores::Wiring, lcd};
use crate::messages;
use crate::window::{Pointer, Window};

const POLL_TIME: Duration = Duration::from_millis(4);
const MEMORY_TIME: Duration = Duration::from_secs(1);

const WARM_UP: Duration = Duration::from_secs(2);
const BENCHMARK_TIME: Duration = Duration::from_secs(10);

fn pointing(Pointer { x, y, left, right, middle }: Pointer) -> Input {
    Input::Pointer((x, y), Buttons { left, right, middle })
}

struct Simulation {
    live: Live<Wiring>,
    inputs: Receiver<Input>,
}

impl Simulation {
    /// False once the window is closed and all that it sent has gone in.
    fn take_inputs(&mut self) -> bool {
        loop {
            match self.inputs.try_recv() {
                Ok(input) => self.live.push([input]),
                Err(TryRecvError::Empty) => return true,
                Err(TryRecvError::Disconnected) => return !self.live.has_heard_all(),
            }
        }
    }

    fn run(mut self, frames: &SyncSender<Vec<u32>>) -> anyhow::Result<()> {
        let result = self.run_until_closed(frames);
        let console = &mut self.live.console;
        console.cores.remember(console.snapshot());
        console.cores.save_memory();
        result
    }

    fn run_until_closed(&mut self, frames: &SyncSender<Vec<u32>>) -> anyhow::Result<()> {
        let (mut unsaved, mut remembered) = (Ok(()), Instant::now());
        loop {
            let began = Instant::now();
            while !self.live.step() {
                if !self.take_inputs() {
                    return unsaved;
                }
            }
            let console = &mut self.live.console;
            if let Err(error) = console.cores.check() {
                messages::warn(format_args!("{error:#}"));
                unsaved = Err(error);
            }

            let lcd = &mut console.cores.lcd;
            lcd.advance(FRAME_TIME);
            // A window that is still drawing the last frame skips this one.
            let _ = frames.try_send(lcd::beside(console.monitor.picture(), &lcd.text()));
            thread::sleep(FRAME_TIME.saturating_sub(began.elapsed()));

            console.cores.remember(console.snapshot());
            if remembered.elapsed() >= MEMORY_TIME {
                console.cores.save_memory();
                remembered = Instant::now();
            }
            self.live.end_frame(began.elapsed())?;
            if self.live.is_asleep() {
                self.live.push(self.inputs.recv());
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
    let (input_sender, inputs) = channel();
    let (frame_sender, frames) = sync_channel(1);
    let simulation = Simulation { live: Live::new(console), inputs };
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
        let moved = (last.replace(pointer) != Some(pointer)).then_some(pointing(pointer));
        let rolled = Some(window.take_notches()).filter(|&notches| notches != 0).map(Input::Wheel);
        let mut inputs =
            moved.into_iter().chain(rolled).chain(window.keys().into_iter().map(Input::Key));
        if inputs.any(|input| input_sender.send(input).is_err()) {
            break;
        }
        let on_screen =
            (0..WIDTH as i32).contains(&pointer.x) && (0..HEIGHT as i32).contains(&pointer.y);
        if std::mem::replace(&mut hidden, on_screen) != on_screen {
            window.hide_cursor(on_screen);
        }
    }
    drop(input_sender);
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
