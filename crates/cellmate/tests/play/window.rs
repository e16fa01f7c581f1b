//! The real window, on an X server of the test's own.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use crate::Desk;

/// Long enough for a heavily loaded machine.
const PATIENCE: Duration = Duration::from_secs(300);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn with_no_display_it_says_so() {
    let output = Desk::new().play("").output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is no display"));
}

#[test]
fn a_piece_is_dragged_in_a_resized_window() {
    let mut server = Command::new("Xvfb");
    server.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]);
    let mut server = Running(server.stdout(Stdio::piped()).spawn().expect("Xvfb is not installed"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let display = format!(":{number}");
    let xdotool = |arguments: String| {
        let mut command = Command::new("xdotool");
        let output = command.args(arguments.split(' ')).env("DISPLAY", &display).output();
        String::from_utf8(output.expect("xdotool is not installed").stdout).unwrap()
    };

    let desk = Desk::new();
    let mut program = desk.play("--mode two --pgn g.pgn");
    let mut program = Running(program.env("DISPLAY", &display).spawn().unwrap());
    // One and a half times the size, with bars of 60 pixels above and below.
    let place = |x: i32, y: i32| format!("{} {}", x * 3 / 2, y * 3 / 2 + 60);
    let (began, mut pause) = (Instant::now(), Duration::from_millis(150));
    // The window samples the pointer, so a starved program can miss a drag; it is then done again,
    // more slowly. From an empty e2 it does nothing.
    while desk.games("g.pgn") != ["1. e4 *"] {
        assert!(began.elapsed() < PATIENCE && program.0.try_wait().unwrap().is_none());
        let found = xdotool("search --name Cellmate".into());
        let Some(window) = found.lines().next() else {
            sleep(pause);
            continue;
        };
        for action in [
            format!("windowmove {window} 0 0 windowsize {window} 1308 840"),
            format!("mousemove {}", place(268, 380)),
            "mousedown 1".into(),
            format!("mousemove {}", place(268, 268)),
            "mouseup 1".into(),
        ] {
            xdotool(action);
            sleep(pause);
        }
        pause *= 2;
    }
}
