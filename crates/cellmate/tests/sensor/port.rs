//! The simulated board behind a pseudo-terminal, as a real one would be.

use std::{
    fs,
    io::{Read, Write},
    os::unix::fs::symlink,
    process::Child,
    time::{Duration, Instant},
};

use cellmate_sim::sensor::{Chip, SensorBoard};
use cellmate_tracker::START;
use serialport::{SerialPort, TTYPort};
use shakmaty::Square;

use crate::Folder;

const PATIENCE: Duration = Duration::from_secs(120);
const BLUE: [u8; 3] = [0, 0, 63];
const GREEN: [u8; 3] = [0, 63, 0];

struct Bench {
    folder: Folder,
    board: SensorBoard,
    /// The board's end of the cable, and the host's, which is held so that the terminal stays raw.
    cable: Option<(TTYPort, TTYPort)>,
    host: Option<Child>,
}

impl Bench {
    fn new(arguments: &str) -> Self {
        let board = SensorBoard::new(Chip::Apa102, START.0);
        let mut bench = Self { folder: Folder::new(), board, cable: None, host: None };
        bench.plug_in();
        bench.start(arguments);
        bench
    }

    fn start(&mut self, arguments: &str) {
        let mut command = self.folder.board(&format!("--port port --pgn games.pgn {arguments}"));
        self.host = Some(command.spawn().unwrap());
    }

    fn kill(&mut self) {
        if let Some(mut host) = self.host.take() {
            host.kill().unwrap();
            host.wait().unwrap();
        }
    }

    fn plug_in(&mut self) {
        let (inherited, theirs) = TTYPort::pair().unwrap();
        // Only a copy is closed on exec, and a host that held this end would never see it go.
        let mut ours = inherited.try_clone_native().unwrap();
        ours.set_timeout(Duration::from_millis(10)).unwrap();
        symlink(theirs.name().unwrap(), self.folder.path("port")).unwrap();
        self.cable = Some((ours, theirs));
        self.board.plug(true);
    }

    fn pull(&mut self) {
        fs::remove_file(self.folder.path("port")).unwrap();
        self.cable = None;
        self.board.plug(false);
    }

    fn power_cycle(&mut self) {
        self.board = SensorBoard::new(Chip::Apa102, self.board.occupied());
    }

    fn touch(&mut self, squares: &str) {
        for name in squares.split(' ') {
            let square: Square = name.parse().unwrap();
            self.board.set_occupied(self.board.occupied() ^ 1 << square.to_u32());
            self.board.run_until(self.board.now() + Duration::from_secs(1));
        }
    }

    #[track_caller]
    fn carry_until(&mut self, done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert!(began.elapsed() < PATIENCE, "the file holds {:?}", self.folder.games());
            let (cable, _) = self.cable.as_mut().unwrap();
            let mut buffer = [0; 256];
            let count = cable.read(&mut buffer).unwrap_or(0);
            self.board.write(&buffer[..count]);
            self.board.step();
            self.board.run_until_idle();
            cable.write_all(&self.board.read()).unwrap();
        }
    }

    #[track_caller]
    fn records(&mut self, moves: &str) {
        self.carry_until(|bench| bench.folder.games() == [moves]);
    }

    #[track_caller]
    fn turns(&mut self, colour: [u8; 3]) {
        self.carry_until(|bench| bench.board.colours() == [colour; 64]);
    }
}

impl Drop for Bench {
    fn drop(&mut self) {
        self.kill();
    }
}

#[test]
fn a_pulled_cable_a_power_cut_and_a_kill_lose_nothing() {
    let mut bench = Bench::new("");
    bench.touch("e2 e4");
    bench.records("1. e4 *");

    bench.pull();
    bench.touch("e7 e5 g1 f3");
    bench.plug_in();
    bench.records("1. e4 e5 2. Nf3 *");

    bench.pull();
    bench.power_cycle();
    bench.plug_in();
    bench.turns(BLUE);
    bench.touch("b8 c6");
    bench.records("1. e4 e5 2. Nf3 Nc6 *");

    bench.kill();
    bench.pull();
    bench.power_cycle();
    bench.plug_in();
    bench.start("");
    bench.turns(BLUE);
    bench.touch("f1 b5");
    bench.records("1. e4 e5 2. Nf3 Nc6 3. Bb5 *");
}

#[test]
fn a_move_is_taken_back_while_the_engine_thinks() {
    let mut bench = Bench::new("--mode white --movetime 600000");
    bench.touch("e2 e4");
    bench.records("1. e4 *");
    bench.turns(GREEN);
    bench.touch("e4 e2");
    bench.records("*");
    bench.turns(BLUE);
}
