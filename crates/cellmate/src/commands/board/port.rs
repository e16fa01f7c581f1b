//! A real board, whose cable may come and go.

use std::{
    io,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use cellmate_engine::serial::{Line, Port};

use super::session::Session;
use crate::messages;

const POLL: Duration = Duration::from_millis(10);
const REOPEN: Duration = Duration::from_millis(250);
/// A board that has not greeted by then is asked again, and at first the program gives up.
const GREETING: Duration = Duration::from_secs(10);
/// Small enough for the board to take in before a write times out.
const CHUNK: usize = 64;

pub fn run(mut session: Session, path: &Path) -> Result<()> {
    let mut port = Port::new(path);
    port.open().with_context(|| path.display().to_string())?;
    session.connect();
    let (mut answered, mut asked_at) = (false, Instant::now());
    let mut buffer = [0; 1024];
    while !session.has_quit() {
        session.poll(Duration::ZERO)?;
        let outgoing = session.client.take_outgoing();
        match exchange(&mut port, &outgoing, &mut buffer) {
            Ok(count) => session.receive(&buffer[..count])?,
            Err(error) => {
                ensure!(answered, "{}: {error}", path.display());
                messages::say(format_args!(
                    "{}: the board has gone ({error}); waiting for it",
                    path.display()
                ));
                reconnect(&mut session, &mut port)?;
            }
        }
        answered |= session.view.is_some() || session.client.is_greeted();
        if session.client.is_greeted() || !outgoing.is_empty() {
            asked_at = Instant::now();
        } else if asked_at.elapsed() > GREETING {
            ensure!(answered, "{}: no sensor board answers here", path.display());
            session.connect();
        }
    }
    Ok(())
}

fn exchange(port: &mut Port, outgoing: &[u8], incoming: &mut [u8]) -> io::Result<usize> {
    outgoing.chunks(CHUNK).try_for_each(|chunk| port.write(chunk))?;
    port.read(incoming, POLL)
}

fn reconnect(session: &mut Session, port: &mut Port) -> Result<()> {
    while !session.has_quit() {
        thread::sleep(REOPEN);
        session.poll(Duration::ZERO)?;
        if port.open().is_ok() {
            messages::say(format_args!("{}: the board is back", port.name()));
            session.connect();
            break;
        }
    }
    Ok(())
}
