//! What the host says when something other than its own board is on the line.

use std::{collections::VecDeque, io, path::Path, time::Duration};

use cellmate_engine::serial::{self, Fault, Line, Serial};
use cellmate_link::{
    Game,
    frame::{Decoder, Frame, Welcome},
};

/// Answers each write by a rule.
struct Device {
    answer: fn(&[u8]) -> Vec<u8>,
    waiting: VecDeque<u8>,
    now: Duration,
}

impl Line for Device {
    fn name(&self) -> String {
        "the device".into()
    }

    fn open(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.waiting.extend((self.answer)(bytes));
        Ok(())
    }

    fn read(&mut self, buffer: &mut [u8], timeout: Duration) -> io::Result<usize> {
        self.now += timeout;
        io::Read::read(&mut self.waiting, buffer)
    }

    fn now(&self) -> Duration {
        self.now
    }
}

fn complaint(answer: fn(&[u8]) -> Vec<u8>) -> String {
    let device = Device { answer, waiting: VecDeque::new(), now: Duration::ZERO };
    Serial::connect(device, Game::Chess).err().map(|error| error.to_string()).unwrap_or_default()
}

fn welcome(hello: &[u8], version: u8, token_error: u32) -> Vec<u8> {
    let mut decoder = Decoder::default();
    let heard = hello.iter().find_map(|&byte| decoder.push(byte));
    let Some(Ok(Frame::Hello { token, .. })) = heard else { panic!("{heard:?}") };
    let board = Welcome { version, games: 1, core_khz: 1 };
    Frame::Welcome { token: token ^ token_error, board }.encode().into()
}

#[test]
fn each_wrong_device_is_named() {
    assert_eq!(complaint(|hello| welcome(hello, 1, 0)), "");
    assert!(complaint(|hello| welcome(hello, 2, 0)).contains("speaks version 2"));
    assert!(complaint(|hello| welcome(hello, 1, 1)).contains("does not answer"));
    assert!(complaint(|_| Vec::new()).starts_with("the device: the board does not answer"));
    assert!(complaint(|_| b"login: ".into()).contains("is not Cellmate"));
    assert!(complaint(<[u8]>::to_vec).contains("only echoes"));
}

#[test]
fn a_path_that_is_no_port_is_named() {
    let complaint = |path| serial::open(Path::new(path), Game::Chess).err().unwrap().to_string();
    let folder = env!("CARGO_TARGET_TMPDIR");
    assert!(complaint(folder).contains("not a serial port"));
    assert!(complaint(concat!(env!("CARGO_TARGET_TMPDIR"), "/absent")).contains("no such port"));
}
