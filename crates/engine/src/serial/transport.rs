//! Runs a session over a line, and starts a new one when it breaks.

use std::time::Duration;

use cellmate_link::{
    Game, Request, Response,
    frame::{Decoder, FRAME_VERSION, Frame, Welcome},
};

use super::{
    Fault, Line,
    session::{Session, retry_interval},
};
use crate::transport::{LinkError, Transport};

/// A line that has failed before gets fewer tries, for a clock may be running.
const TRIES_AFTER_FAILURE: u32 = 3;

/// All that a USB bridge can hold.
const READ_BYTES: usize = 4096;

/// The transport to a board. After a fault, its next use connects afresh and reports a reset.
pub struct Serial<L: Line> {
    line: L,
    game: Game,
    board: Welcome,
    decoder: Decoder,
    session: Option<Session>,
}

impl<L: Line> Serial<L> {
    pub fn connect(line: L, game: Game) -> Result<Self, LinkError> {
        let (board, decoder) = Default::default();
        let mut serial = Self { line, game, board, decoder, session: None };
        serial.greet(serial.line.tries()).map_err(|fault| fault.on(serial.line.name()))?;
        Ok(serial)
    }

    /// What the board said of itself.
    pub fn board(&self) -> Welcome {
        self.board
    }

    fn hello(&mut self, token: u32) -> std::io::Result<()> {
        self.line
            .write(&Frame::Hello { version: FRAME_VERSION, game: self.game as u8, token }.encode())
    }

    fn greet(&mut self, tries: u32) -> Result<(), Fault> {
        self.line.open()?;
        // All that comes before the Welcome with this token is left from other sessions.
        let token = fastrand::u32(..);
        let mut fault = Fault::NoAnswer;
        let mut buffer = [0; READ_BYTES];
        for attempt in 0..tries {
            self.hello(token)?;
            let deadline = self.line.now() + retry_interval(attempt);
            let mut left = retry_interval(attempt);
            while !left.is_zero() {
                let count = self.line.read(&mut buffer, left)?;
                if count > 0 && matches!(fault, Fault::NoAnswer) {
                    fault = Fault::Stranger;
                }
                for &byte in &buffer[..count] {
                    match self.decoder.push(byte) {
                        Some(Ok(Frame::Welcome { token: answered, board }))
                            if answered == token =>
                        {
                            return self.enter(board);
                        }
                        Some(Ok(frame)) if frame.is_from_host() => fault = Fault::Echo,
                        Some(Ok(_)) => fault = Fault::NoAnswer,
                        _ => {}
                    }
                }
                left = deadline.saturating_sub(self.line.now());
            }
        }
        Err(fault)
    }

    fn enter(&mut self, board: Welcome) -> Result<(), Fault> {
        if board.version != FRAME_VERSION {
            return Err(Fault::Version(board.version));
        }
        if !board.plays(self.game) {
            return Err(Fault::NoCore(self.game));
        }
        (self.board, self.session) = (board, Some(Session::default()));
        Ok(())
    }

    /// Does something with the session, writes what it has to say, and deals with any fault.
    fn with_session<T>(
        &mut self,
        action: impl FnOnce(&mut Session, &mut L, &mut Decoder) -> Result<T, Fault>,
    ) -> Result<T, LinkError> {
        let result = self.session.as_mut().ok_or(Fault::Reset).and_then(|session| {
            let value = action(session, &mut self.line, &mut self.decoder)?;
            if !session.output.is_empty() {
                self.line.write(&std::mem::take(&mut session.output))?;
            }
            Ok(value)
        });
        result.map_err(|fault| self.recover(fault))
    }

    fn recover(&mut self, fault: Fault) -> LinkError {
        let tries =
            if self.session.take().is_some() { self.line.tries() } else { TRIES_AFTER_FAILURE };
        let outcome = match fault {
            Fault::Reset => self.greet(tries),
            // The cable may be back already. If not, the first fault is the one to tell.
            Fault::Io(_) => self.greet(TRIES_AFTER_FAILURE).map_err(|_| fault),
            _ => Err(fault),
        };
        outcome.map_or_else(|fault| fault.on(self.line.name()), |()| LinkError::Reset)
    }
}

impl<L: Line> Transport for Serial<L> {
    fn send(&mut self, requests: &[Request]) -> Result<(), LinkError> {
        self.with_session(|session, line, _| {
            session.queue(requests, line.now());
            Ok(())
        })
    }

    fn receive(&mut self, timeout: Duration) -> Result<Option<Response>, LinkError> {
        self.with_session(|session, line, decoder| {
            if session.responses.is_empty() {
                let mut buffer = [0; READ_BYTES];
                let count = line.read(&mut buffer, timeout)?;
                for heard in buffer[..count].iter().filter_map(|&byte| decoder.push(byte)) {
                    session.hear(heard, line.now())?;
                }
                session.tick(line.now(), line.tries())?;
            }
            Ok(session.responses.pop_front())
        })
    }

    /// A dead line shows sooner than this. What is left is a core that the console is using.
    fn patience(&self) -> Duration {
        Duration::from_secs(15)
    }
}

impl<L: Line> Drop for Serial<L> {
    fn drop(&mut self) {
        if self.session.as_ref().is_some_and(Session::is_busy) {
            // A new session stops the search. If this is lost, the board stops it after a while.
            let _ = self.hello(0);
        }
    }
}
