//! Lines over a byte stream that never waits.

use core::fmt::{Display, Write};

use arrayvec::{ArrayString, ArrayVec};

use crate::protocol::{MAX_LINE, ParseError};

/// The way to the host. No call may wait.
pub trait Serial {
    /// Whether a program has the port open.
    fn is_connected(&mut self) -> bool;
    fn read(&mut self) -> Option<u8>;
    /// Takes some of the bytes, and tells how many.
    fn write(&mut self, bytes: &[u8]) -> usize;
}

/// One line on its way in, and one on its way out.
#[derive(Default)]
pub struct Lines {
    incoming: ArrayVec<u8, MAX_LINE>,
    overlong: bool,
    outgoing: ArrayString<{ MAX_LINE + 2 }>,
    sent: usize,
}

impl Lines {
    /// Sends what the port will take, and tells whether there is room for another line.
    pub fn flush(&mut self, serial: &mut impl Serial) -> bool {
        if self.sent < self.outgoing.len() {
            self.sent += serial.write(&self.outgoing.as_bytes()[self.sent..]);
        }
        self.sent == self.outgoing.len()
    }

    /// Queues a line. [`flush`](Self::flush) must have found room.
    pub fn send(&mut self, line: impl Display) {
        self.outgoing.clear();
        self.sent = 0;
        // No message is longer than the buffer.
        let _ = write!(self.outgoing, "{line}\r\n");
    }

    /// The next whole line that is not blank, as `parse` reads it.
    pub fn receive<T>(
        &mut self,
        serial: &mut impl Serial,
        parse: impl FnOnce(&str) -> Result<T, ParseError>,
    ) -> Option<Result<T, ParseError>> {
        // A host that never ends its line must not stop the board.
        for _ in 0..=MAX_LINE {
            match serial.read()? {
                b'\n' | b'\r' if self.incoming.trim_ascii().is_empty() => {
                    self.incoming.clear();
                    self.overlong = false;
                }
                b'\n' | b'\r' => {
                    let (line, overlong) =
                        (self.incoming.take(), core::mem::take(&mut self.overlong));
                    let text = str::from_utf8(&line).ok().filter(|_| !overlong);
                    return Some(text.ok_or(ParseError("a short line of text")).and_then(parse));
                }
                byte => self.overlong |= self.incoming.try_push(byte).is_err(),
            }
        }
        None
    }
}
