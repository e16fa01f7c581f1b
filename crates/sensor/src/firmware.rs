//! The main loop: sensors in, lights out, and the host when there is one.

use cellmate_tracker::{Mode, Refusal, Report, Tracker, timing::Millis};
use embedded_hal::spi::SpiBus;
use shakmaty::{Bitboard, KnownOutcome, Outcome, Square};

use crate::{
    Frame, Serial, Setting, Settings, Strip,
    protocol::{Command, Message, ParseError, VERSION},
    scanner::Capture,
    serial::Lines,
    signals::{Signal, SignalCommand},
    test_pattern::{fault_frame, test_frame},
};

/// The scanner has failed when it gives no capture for this long.
const SCANNER_TIMEOUT: Millis = 500;
/// An unchanged frame is sent again this often, to mend an LED that took a glitch.
const REFRESH: Millis = 1000;

pub struct Firmware<Sensors, Leds> {
    scanner: Sensors,
    strip: Strip<Leds>,
    tracker: Tracker,
    settings: Settings,
    occupied: Bitboard,
    waiting_since: Option<Millis>,
    shown: Option<(Frame, Millis)>,
    host: Host,
}

/// All that is forgotten when the host goes.
#[derive(Default)]
struct Host {
    lines: Lines,
    connected: bool,
    listening: bool,
    testing: bool,
    knows_fault: bool,
    knows_sensors: Option<Bitboard>,
    wants_signals: bool,
    knows_result: Option<KnownOutcome>,
}

/// A line from the host.
enum Order {
    Command(Command),
    Signal(SignalCommand),
}

impl Order {
    fn parse(line: &str) -> Result<Self, ParseError> {
        match SignalCommand::parse(line) {
            Some(command) => command.map(Self::Signal),
            None => Command::parse(line).map(Self::Command),
        }
    }
}

impl<Sensors: Capture, Leds: SpiBus> Firmware<Sensors, Leds> {
    pub fn new(scanner: Sensors, strip: Strip<Leds>) -> Self {
        Self {
            scanner,
            strip,
            tracker: Tracker::default(),
            settings: Settings::default(),
            occupied: Bitboard::EMPTY,
            waiting_since: None,
            shown: None,
            host: Host::default(),
        }
    }

    pub fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Brightness(percent) => self.settings.brightness = percent,
            Setting::Milliamps(limit) => self.settings.milliamps = limit,
            Setting::Wiring(wiring) => self.settings.wiring = wiring,
            Setting::Order(order) => self.settings.order = order,
            Setting::White(side) => self.tracker.set_orientation(side),
        }
        self.shown = None;
    }

    /// One pass of the loop, which waits for nothing. Tells whether it took a capture.
    pub fn step(&mut self, now: Millis, test_switch: bool, serial: &mut impl Serial) -> bool {
        let capture = self.scanner.capture().ok().flatten();
        self.occupied = capture.unwrap_or(self.occupied);
        self.waiting_since =
            if capture.is_some() { None } else { self.waiting_since.or(Some(now)) };
        let failed = self.waiting_since.is_some_and(|since| now - since >= SCANNER_TIMEOUT);
        let testing = test_switch || self.host.testing;
        // What is done to the pieces during a test is no part of the game.
        if !testing {
            self.tracker.sense(now, self.occupied);
        }
        self.talk(serial, failed, testing);

        let frame = if failed {
            fault_frame()
        } else if testing {
            test_frame(now, self.occupied)
        } else {
            let lights = self.tracker.lights();
            Square::ALL.map(|square| lights[square].colour(now))
        };
        let current =
            self.shown.as_ref().is_some_and(|(shown, at)| *shown == frame && now - at < REFRESH);
        if !current {
            self.shown = self.strip.show(&frame, &self.settings).ok().map(|()| (frame, now));
        }
        capture.is_some()
    }

    /// Takes at most one command and says at most one line, so that the lights never wait long.
    fn talk(&mut self, serial: &mut impl Serial, failed: bool, testing: bool) {
        let connected = serial.is_connected();
        if self.host.connected && !connected {
            self.host = Host::default();
            self.tracker.set_mode(Mode::Two);
        }
        self.host.connected = connected;
        if !self.host.lines.flush(serial) {
            return;
        }
        match self.host.lines.receive(serial, Order::parse) {
            Some(Ok(order)) => match self.carry_out(order) {
                // A late reply is nobody's fault, and the newer turn is on its way.
                Ok(()) | Err(Refusal::Late) => {}
                Err(refusal) => self.host.lines.send(format_args!("error {refusal}")),
            },
            Some(Err(error)) => self.host.lines.send(format_args!("error {error}")),
            None => self.tell(failed, testing),
        }
        self.host.lines.flush(serial);
    }

    fn carry_out(&mut self, order: Order) -> Result<(), Refusal> {
        match order {
            Order::Command(command) => self.obey(command)?,
            Order::Signal(SignalCommand::Listen) => self.host.wants_signals = true,
            Order::Signal(SignalCommand::Advise(turn, m)) => self.tracker.advise(turn, m)?,
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Hello(number) => {
                self.host.lines.send(Message::Greeting { version: VERSION, number });
                self.host.listening = true;
                (self.host.knows_fault, self.host.knows_sensors) = (false, None);
                self.host.knows_result = None;
                self.tracker.report_again();
            }
            Command::Game(start) => {
                self.host.listening = false;
                self.tracker.load(start);
            }
            Command::Mode(mode) => self.tracker.set_mode(mode),
            Command::Reply(turn, m) => self.tracker.reply(turn, m)?,
            Command::Push(m) => self.tracker.push(m)?,
            Command::Set(setting) => self.set(setting),
            Command::Test(on) => self.host.testing = on,
        }
        Ok(())
    }

    fn tell(&mut self, failed: bool, testing: bool) {
        let host = &mut self.host;
        if !host.listening {
            return;
        }
        let result = self.tracker.signalled().filter(|_| host.wants_signals);
        if core::mem::replace(&mut host.knows_result, result) != result {
            return host
                .lines
                .send(Signal::Result(result.map_or(Outcome::Unknown, Outcome::Known)));
        }
        let newly_failed = !core::mem::replace(&mut host.knows_fault, failed) && failed;
        let message = if newly_failed {
            Message::Error("the scanner does not answer")
        } else if let Some(report) = self.tracker.report() {
            match report {
                Report::NewGame => Message::Game(self.tracker.game().start().clone()),
                Report::Back(plies) => Message::Back(plies),
                Report::Move(ply, m) => Message::Move(ply, m),
                Report::State { turn, state } => Message::State(turn, state),
            }
        } else if let Some(turn) = self.tracker.take_hint_request().filter(|_| host.wants_signals) {
            return host.lines.send(Signal::Hint(turn));
        } else if testing && host.knows_sensors.replace(self.occupied) != Some(self.occupied) {
            Message::Sensors(self.occupied)
        } else {
            return;
        };
        host.lines.send(message);
    }
}
