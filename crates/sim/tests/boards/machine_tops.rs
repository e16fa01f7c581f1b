//! The top levels of the whole machine, each worked through its pins alone.

use std::time::Duration;

use cellmate_engine::{backend::Link, serial::Serial};
use cellmate_link::{
    Game,
    chess::{Build, Command, Move, Reply},
};
use cellmate_sim::{
    board::{Bench, BoardPins, Edges},
    console::{
        Buttons, Hand, Key, Keyboard, Monitor, Mouse, WIDTH,
        layout::{Mode, Setup, chess_square},
    },
    designs::{Chess, De10lite, Nexys, Ulx3sConsole, scrambled},
    gomoku::GomokuCore15,
};

use crate::{cable::Cable, twin::Twin};

trait ConsolePins: BoardPins + Send + 'static {
    /// Pulls the mouse's clock and data low or not, and returns the lines' levels before that.
    fn ps2(&mut self, low: u8) -> u8;
    /// The same for the keyboard, which nothing else pulls.
    fn keyboard(&mut self, low: u8);
    fn vga(&self) -> u16;
    fn gpdi(&self) -> u8;
}

macro_rules! console_pins {
    ($($design:ty),+) => {$(
        impl ConsolePins for $design {
            fn ps2(&mut self, low: u8) -> u8 {
                self.set_mouse_low_i(low);
                self.ps2_o()
            }

            fn keyboard(&mut self, low: u8) {
                self.set_keyboard_low_i(low);
            }

            fn vga(&self) -> u16 {
                let syncs = u8::from(self.vga_vsync_o()) << 1 | u8::from(self.vga_hsync_o());
                video([self.vga_blue_o(), self.vga_green_o(), self.vga_red_o(), syncs])
            }

            fn gpdi(&self) -> u8 {
                self.gpdi_o()
            }
        }
    )+};
}
console_pins!(Ulx3sConsole, Nexys, De10lite);

/// What a monitor takes, from its four nibbles.
fn video(nibbles: [u8; 4]) -> u16 {
    nibbles.iter().rfold(0, |pins, &nibble| pins << 4 | u16::from(nibble))
}

/// Reads pixels from the four lanes, framed by the clock lane.
#[derive(Default)]
struct DviReceiver {
    symbols: [u16; 4],
    syncs: u8,
}

impl DviReceiver {
    const CLOCK: u16 = 0b00000_11111;
    const CONTROLS: [u16; 4] = [0x354, 0x0ab, 0x154, 0x2ab];

    fn sample(&mut self, lanes: u8) -> Option<u16> {
        for (lane, symbol) in self.symbols.iter_mut().enumerate() {
            *symbol = *symbol >> 1 | u16::from(lanes >> lane & 1) << 9;
        }
        let [blue, green, red, Self::CLOCK] = self.symbols else { return None };
        if let Some(syncs) = Self::CONTROLS.iter().position(|&control| control == blue) {
            self.syncs = syncs as u8;
            return Some(video([0, 0, 0, self.syncs]));
        }
        let [blue, green, red] = [blue, green, red].map(|symbol| {
            let bits = if symbol & 0x200 != 0 { !symbol } else { symbol } as u8;
            (bits ^ bits << 1 ^ if symbol & 0x100 != 0 { 0 } else { 0xfe }) >> 4
        });
        Some(video([blue, green, red, self.syncs]))
    }
}

/// A mouse, a keyboard and a monitor.
struct Desk {
    mouse: Mouse,
    mouse_low: u8,
    keyboard: Keyboard,
    monitor: Monitor,
    dvi: Option<DviReceiver>,
}

impl Desk {
    fn watch(&mut self, design: &mut impl ConsolePins, edges: Edges) {
        let pixel = match &mut self.dvi {
            Some(dvi) => edges.dvi_clock_changed.then(|| dvi.sample(design.gpdi())).flatten(),
            None => edges.pin_clock_rose.then(|| design.vga()),
        };
        pixel.into_iter().for_each(|pixel| self.monitor.sample(pixel));
        if edges.pin_clock_rose {
            let board_low = !design.ps2(self.mouse_low) & !self.mouse_low;
            let (clock, data) = self.mouse.tick(board_low & 1 != 0, board_low & 2 != 0);
            self.mouse_low = (u8::from(!clock) | u8::from(!data) << 1) & !board_low;
            design.ps2(self.mouse_low);
            let (clock, data) = self.keyboard.tick();
            design.keyboard(u8::from(!clock) | u8::from(!data) << 1);
        }
    }

    fn run_until(&mut self, bench: &mut Bench<impl ConsolePins>, done: impl Fn(&Self) -> bool) {
        while !done(self) {
            assert!(bench.now() < Duration::from_millis(750), "the console is stuck");
            bench
                .run_watched(Duration::from_micros(100), |design, edges| self.watch(design, edges));
        }
    }
}

fn plays_a_move<Design: ConsolePins>(
    core_mhz: u32,
    dvi_mhz: u32,
    has_gomoku: bool,
    memory_bits: u8,
) {
    let khz = [25, core_mhz, dvi_mhz].map(|mhz| 1000 * mhz);
    let gomoku = Box::new(Twin::<GomokuCore15>::default());
    let mut bench = Bench::<Design>::new(vec![Box::new(Chess::default()), gomoku]);
    assert_eq!(bench.design.khz(), khz);
    // A monitor is strict from its first pulse on, and the pins mean nothing before the reset.
    bench.start();
    let started = bench.now();
    let dvi = (khz[2] > 0).then(DviReceiver::default);
    let mut desk = Desk {
        mouse: Mouse::new(25_000_000),
        mouse_low: 0,
        keyboard: Keyboard::new(25_000_000),
        monitor: Monitor::default(),
        dvi,
    };

    let (mut hand, played) = (Hand::default(), "e2e4".parse::<Move>().unwrap());
    for at in (Setup { game: Game::Chess, mode: Mode::Two, level: None, resume: false }).clicks() {
        hand.drag(&mut desk.mouse, at, at, Buttons::LEFT);
    }
    let [from, to] = [played.from(), played.to()].map(|square| chess_square(square, false));
    hand.drag(&mut desk.mouse, from, to, Buttons::LEFT);
    hand.go(&mut desk.mouse, (to.0 + 112, to.1), Buttons::NONE);
    desk.run_until(&mut bench, |desk| desk.mouse.is_idle());
    let frames = desk.monitor.frames();
    desk.run_until(&mut bench, |desk| desk.monitor.frames() == frames + 2);

    desk.monitor.check().unwrap();
    let middle = |(x, y): (i32, i32)| desk.monitor.picture()[y as usize * WIDTH + x as usize];
    let pawn = middle((from.0 - 112, from.1));
    assert!(middle(to) == pawn && middle(from) != pawn);
    // Home shows the position before the move.
    desk.keyboard.tap(Key::Home);
    let frames = desk.monitor.frames();
    desk.run_until(&mut bench, |desk| desk.monitor.frames() == frames + 3);
    assert_eq!(desk.monitor.picture()[from.1 as usize * WIDTH + from.0 as usize], pawn);
    // The LCD needs 50 ms to power up, and then some to be written.
    bench.run((started + Duration::from_millis(62)).saturating_sub(bench.now()));
    assert_eq!((bench.lcd.text()[0].trim_end(), bench.lcd.violation()), ("Cellmate", None));

    // The link reaches the same core, and the other one where there is one.
    let cable = Cable::new(bench);
    let serial = cable.connect(Game::Chess);
    assert_eq!(serial.board().core_khz, khz[1]);
    let mut link = Link::new(serial);
    let build = Build::from_bits(link.identify(Game::Chess).unwrap().configuration);
    assert_eq!((build.memory_bits, cable.state().machine.sdram.violation()), (memory_bits, None));
    let logged = Reply::decode(link.call(&[Command::ReadLog { ply: 0 }.encode(0)]).unwrap()[0]);
    assert!(matches!(logged, Some(Reply::Played(first)) if first.played == played), "{logged:?}");
    match Serial::connect(cable, Game::Gomoku) {
        Ok(serial) => assert!(has_gomoku && Link::new(serial).identify(Game::Gomoku).is_ok()),
        Err(error) => assert!(!has_gomoku && error.to_string().contains("no Gomoku core")),
    }
}

#[test]
fn the_ulx3s_plays_a_move_on_dvi() {
    plays_a_move::<Ulx3sConsole>(40, 125, true, 22);
}

#[test]
fn from_random_bits_the_ulx3s_and_the_nexys_do_the_same() {
    scrambled(1, || plays_a_move::<Ulx3sConsole>(40, 125, true, 22));
    scrambled(1, || plays_a_move::<Nexys>(40, 0, true, 0));
}

#[test]
fn the_nexys_plays_a_move_on_vga() {
    plays_a_move::<Nexys>(40, 0, true, 0);
}

#[test]
fn the_de10_lite_plays_a_move_on_vga() {
    plays_a_move::<De10lite>(30, 0, false, 22);
}
