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
fn the_mouse_and_the_keys_play_in_a_resized_window() {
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
    let began = Instant::now();
    // The window samples the pointer, so a starved program can miss a drag; it is then done again,
    // more slowly.
    let mut repeat_until = |game: &str, actions: &[String]| {
        let mut pause = Duration::from_millis(150);
        while desk.games("g.pgn") != [game] {
            assert!(began.elapsed() < PATIENCE && program.0.try_wait().unwrap().is_none());
            let found = xdotool("search --name Cellmate".into());
            let Some(window) = found.lines().next() else {
                sleep(pause);
                continue;
            };
            let resize = format!("windowmove {window} 0 0 windowsize {window} 1308 840");
            for action in [&resize].into_iter().chain(actions) {
                xdotool(action.clone());
                sleep(pause);
            }
            pause *= 2;
        }
    };
    let drag = |from, to| {
        let point = |(x, y)| format!("mousemove {}", place(x, y));
        [point(from), "mousedown 1".into(), point(to), "mouseup 1".into()]
    };
    // From an empty square a drag does nothing.
    repeat_until("1. e4 *", &drag((268, 380), (268, 268)));

    // While the wheel has gone back, a drag only returns to the game. Escape then opens the menu,
    // which a click beside it closes, and only the last drag is a move.
    let [d5, c5, e5] = [212, 156, 268].map(|x| drag((x, 100), (x, 212)));
    let beside = drag((436, 100), (436, 100));
    let (wheel, escape) = (["click 4".to_owned()], ["key Escape".to_owned()]);
    repeat_until("1. e4 e5 *", &[&wheel[..], &d5, &escape, &c5, &beside, &e5].concat());
}
