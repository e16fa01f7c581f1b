//! Bytes to and from a board.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use cellmate_link::frame::BAUD;
use serialport::SerialPort;

use super::Fault;

/// About a second and a half.
const TRIES: u32 = 7;

/// About six seconds. Behind a pseudo-terminal is a program, which a busy computer may hold up.
const PSEUDO_TERMINAL_TRIES: u32 = 21;

/// A port that takes no byte for this long is stuck.
const WRITE_TIMEOUT: Duration = Duration::from_secs(1);

/// A line that may lose, change and invent bytes, but keeps them in order.
pub trait Line: Send {
    /// What error messages call it.
    fn name(&self) -> String;

    /// Makes the line usable, at first and again after any failure.
    fn open(&mut self) -> Result<(), Fault>;

    fn write(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Returns 0 when nothing came in time.
    fn read(&mut self, buffer: &mut [u8], timeout: Duration) -> io::Result<usize>;

    /// The clock that retries go by, so that a simulated line can keep simulated time.
    fn now(&self) -> Duration;

    /// Tries that go unanswered before the board counts as gone. They are counted, not timed, so
    /// that a host that was suspended does not blame the board.
    fn tries(&self) -> u32 {
        TRIES
    }
}

/// A serial port of this computer, locked while it is open.
pub struct Port {
    path: PathBuf,
    port: Option<Box<dyn SerialPort>>,
    made: Instant,
    is_pseudo_terminal: bool,
}

impl Port {
    pub fn new(path: &Path) -> Self {
        let is_pseudo_terminal = path.canonicalize().is_ok_and(|path| {
            path.starts_with("/dev/pts") || path.to_string_lossy().starts_with("/dev/ttys0")
        });
        Self { path: path.to_owned(), port: None, made: Instant::now(), is_pseudo_terminal }
    }

    /// Does one read or write. A port that fails is closed at once: while it is held open, a
    /// replugged cable comes back under another name.
    fn attempt<T>(
        &mut self,
        timeout: Duration,
        action: impl FnOnce(&mut dyn SerialPort) -> io::Result<T>,
    ) -> io::Result<T> {
        let port = self.port.as_deref_mut().ok_or(ErrorKind::NotConnected)?;
        let result = port.set_timeout(timeout).map_err(Into::into).and_then(|()| action(port));
        result.inspect_err(|_| self.port = None)
    }

    fn explain(&self, error: serialport::Error) -> Fault {
        match error.kind() {
            serialport::ErrorKind::Io(ErrorKind::NotFound) => Fault::NoPort,
            serialport::ErrorKind::Io(ErrorKind::PermissionDenied) => Fault::Denied,
            _ if self.path.is_file() || self.path.is_dir() => Fault::NotAPort,
            _ if error.description.contains("typewriter") => Fault::NotAPort,
            // There the library gives a missing port and a busy one the same kind.
            serialport::ErrorKind::NoDevice if cfg!(windows) && !self.is_listed() => Fault::NoPort,
            serialport::ErrorKind::NoDevice => Fault::Busy,
            _ => Fault::Io(error.into()),
        }
    }

    fn is_listed(&self) -> bool {
        let name = self.name();
        let name = name.trim_start_matches(r"\\.\");
        let ports = serialport::available_ports().unwrap_or_default();
        ports.iter().any(|port| port.port_name.eq_ignore_ascii_case(name))
    }
}

impl Line for Port {
    fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn open(&mut self) -> Result<(), Fault> {
        if self.port.is_none() {
            // macOS refuses to set a pseudo-terminal's rate, and 0 leaves it alone.
            let rate = if cfg!(target_os = "macos") && self.is_pseudo_terminal { 0 } else { BAUD };
            let port = serialport::new(self.path.to_string_lossy(), rate);
            // Other systems raise DTR themselves, and a USB device may say nothing without it.
            let opened = if cfg!(windows) { port.dtr_on_open(true) } else { port }.open();
            self.port = Some(opened.map_err(|error| self.explain(error))?);
        }
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.attempt(WRITE_TIMEOUT, |port| port.write_all(bytes))
    }

    fn read(&mut self, buffer: &mut [u8], timeout: Duration) -> io::Result<usize> {
        self.attempt(timeout, |port| match port.read(buffer) {
            Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => {
                Ok(0)
            }
            other => other,
        })
    }

    fn now(&self) -> Duration {
        self.made.elapsed()
    }

    fn tries(&self) -> u32 {
        if self.is_pseudo_terminal { PSEUDO_TERMINAL_TRIES } else { TRIES }
    }
}
