//! A pseudo-terminal that behaves as a serial port: hosts come and go, and it never waits for one.

use std::{collections::VecDeque, io, os::fd::OwnedFd};

use rustix::{
    fs::{Mode, OFlags},
    io::Errno,
    pty::{self, OpenptFlags},
    termios::{self, OptionalActions},
};

pub struct Terminal {
    board_end: OwnedFd,
    /// Held so that the terminal outlives each host.
    host_end: OwnedFd,
    path: String,
}

fn or_nothing(result: Result<usize, Errno>) -> io::Result<usize> {
    match result {
        Err(Errno::AGAIN | Errno::INTR) => Ok(0),
        other => Ok(other?),
    }
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let board_end = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        pty::grantpt(&board_end)?;
        pty::unlockpt(&board_end)?;
        rustix::fs::fcntl_setfl(&board_end, OFlags::NONBLOCK)?;
        let path = pty::ptsname(&board_end, Vec::new())?.to_string_lossy().into_owned();
        let host_end = rustix::fs::open(&path, OFlags::RDWR | OFlags::NOCTTY, Mode::empty())?;
        let mut modes = termios::tcgetattr(&host_end)?;
        modes.make_raw();
        termios::tcsetattr(&host_end, OptionalActions::Now, &modes)?;
        Ok(Self { board_end, host_end, path })
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    /// Adds whatever the host has written.
    pub fn read(&mut self, bytes: &mut VecDeque<u8>) -> io::Result<()> {
        let mut buffer = [0; 256];
        let count = or_nothing(rustix::io::read(&self.board_end, &mut buffer))?;
        bytes.extend(&buffer[..count]);
        Ok(())
    }

    /// What the host has no room for is lost, as on a real line.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        or_nothing(rustix::io::write(&self.board_end, bytes)).map(drop)
    }

    /// Clears the exclusive mode, which a host that was killed would leave set for good. A living
    /// host also holds a file lock, and that stays.
    pub fn release(&self) -> io::Result<()> {
        Ok(termios::ioctl_tiocnxcl(&self.host_end)?)
    }
}
