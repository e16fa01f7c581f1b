//! The chess engine as a GUI sees it: UCI or XBoard, chosen by the first command.
//!
//! One thread reads the input, one works the backend, and the caller's thread joins their events
//! and writes the output. So reading never waits on a backend.

mod engine;
mod options;
mod report;
mod signal;
pub mod uci;
mod worker;
pub mod xboard;

use std::{
    io::{self, Read, Write},
    sync::mpsc::sync_channel,
    time::Instant,
};

use cellmate_formats::text::{self, first_word};

use crate::{
    backend::Backend,
    chess::{Driver, Error},
};
use engine::Engine;
use report::Report;
use worker::Ticket;

/// Events that may wait, which bounds the memory that a flood of input can take.
const QUEUE: usize = 16;

enum Event {
    Line(Result<String, String>),
    EndOfInput,
    Report(Ticket, Report),
    WorkerEnded,
}

/// One protocol's side of the conversation.
trait Dialect {
    fn command(&mut self, line: &str, engine: &mut Engine);
    /// A line could not be read. It may have changed the position.
    fn lost_line(&mut self, cause: String, engine: &mut Engine);
    fn report(&mut self, ticket: Ticket, report: Report, engine: &mut Engine);
}

/// Talks until `quit`, the end of the input, or a failure to write, and then releases the backend.
/// After `quit` it does not wait for a silent serial port, which is released a few seconds later.
/// `open` starts a backend; it is [`Driver::open`] unless the caller brings cores of its own.
pub fn serve(
    backend: Backend,
    open: impl FnMut(&Backend) -> Result<Driver, Error> + Send + 'static,
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    let (sender, events) = sync_channel(QUEUE);
    let mut engine = Engine::start(backend, Box::new(open), sender.clone())?;
    text::listen(input, move |line| {
        sender.send(line.map_or(Event::EndOfInput, Event::Line)).is_ok()
    })?;

    let mut dialect: Box<dyn Dialect> = Box::new(uci::Uci::default());
    let mut chosen = false;
    let mut written = Ok(());
    while let Some(event) = match engine.leave_by() {
        Some(time) => events.recv_timeout(time.saturating_duration_since(Instant::now())).ok(),
        None => events.recv().ok(),
    } {
        match event {
            Event::Line(_) if engine.has_quit() => {}
            Event::Line(Ok(line)) if line.trim().is_empty() => {}
            Event::Line(Ok(line)) => {
                if !std::mem::replace(&mut chosen, true) && xboard::opens(&line) {
                    dialect = Box::new(xboard::XBoard::default());
                }
                dialect.command(&line, &mut engine);
            }
            Event::Line(Err(cause)) => dialect.lost_line(cause, &mut engine),
            Event::EndOfInput => engine.finish(),
            Event::Report(ticket, report) => {
                engine.note(ticket, &report);
                dialect.report(ticket, report, &mut engine);
            }
            Event::WorkerEnded if engine.has_quit() => break,
            Event::WorkerEnded => return Err(io::Error::other("the engine's thread has failed")),
        }
        let text = engine.take_output();
        written = written.and_then(|()| output.write_all(text.as_bytes()).and(output.flush()));
        if written.is_err() {
            engine.stop();
            engine.quit();
        }
    }
    written
}

/// A finite number, with or without a fraction.
fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|value: &f64| value.is_finite())
}

/// Seconds as a duration. Less than none is none, and anything over thirty years is thirty years.
fn seconds(value: f64) -> std::time::Duration {
    std::time::Duration::from_secs_f64(value.clamp(0.0, 1e9))
}
