//! Another program that speaks in lines, and may hang, crash or babble.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// Longer lines are cut, so that endless output cannot fill the memory.
const LINE_BYTES: u64 = 1 << 16;
const QUEUED_LINES: usize = 256;
const EXIT_GRACE: Duration = Duration::from_millis(500);

/// Why no line came.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Silence {
    #[error("did not answer in time")]
    Late,
    /// The program closed its output; the text is its exit status.
    #[error("crashed ({0})")]
    Ended(String),
}

/// A running program. Dropping it kills the program and whatever that started.
pub struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<(Instant, String)>,
    last_arrival: Instant,
}

impl Process {
    /// Starts a program from its path, or from a command line with a shell's quoting.
    pub fn spawn(command_line: &str) -> io::Result<Self> {
        let words = if Path::new(command_line).is_file() {
            vec![command_line.to_owned()]
        } else {
            shlex::split(command_line).ok_or_else(|| io::Error::other("a quote is not closed"))?
        };
        let (program, arguments) =
            words.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;

        // Each pipe has its own thread, so a program that stops reading or writing blocks no game.
        let (input, unsent) = mpsc::channel::<String>();
        let mut stdin = child.stdin.take().expect("the input is piped");
        thread::spawn(move || unsent.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        let (received, output) = mpsc::sync_channel(QUEUED_LINES);
        let mut stdout = BufReader::new(child.stdout.take().expect("the output is piped"));
        thread::spawn(move || {
            let mut line = Vec::new();
            while matches!((&mut stdout).take(LINE_BYTES).read_until(b'\n', &mut line), Ok(1..)) {
                let text = String::from_utf8_lossy(&line).trim().to_owned();
                if received.send((Instant::now(), text)).is_err() {
                    break;
                }
                line.clear();
            }
        });
        Ok(Self { child, input, output, last_arrival: Instant::now() })
    }

    /// Queues a line. If the program is gone, the next [`receive`](Self::receive) says so.
    pub fn send(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    /// The next line, trimmed, if it came by the deadline.
    pub fn receive(&mut self, deadline: Instant) -> Result<String, Silence> {
        match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok((arrival, line)) if arrival <= deadline => {
                self.last_arrival = arrival;
                Ok(line)
            }
            Ok(_) | Err(RecvTimeoutError::Timeout) => Err(Silence::Late),
            Err(RecvTimeoutError::Disconnected) => Err(Silence::Ended(self.exit_status())),
        }
    }

    /// When the last received line left the program: the moment that stops its clock.
    pub fn last_arrival(&self) -> Instant {
        self.last_arrival
    }

    /// Says the protocol's last word, and gives the program a moment to leave by itself.
    pub fn quit(&mut self, line: &str) {
        self.send(line);
        let deadline = Instant::now() + EXIT_GRACE;
        while self.receive(deadline).is_ok() {}
    }

    fn exit_status(&mut self) -> String {
        let deadline = Instant::now() + EXIT_GRACE;
        loop {
            match self.child.try_wait() {
                Ok(Some(status)) => return status.to_string(),
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(2)),
                _ => return "it closed its output".to_owned(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The group includes an engine behind a wrapper script.
        #[cfg(unix)]
        let _ = nix::sys::signal::killpg(
            nix::unistd::Pid::from_raw(self.child.id() as i32),
            nix::sys::signal::Signal::SIGKILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn after(milliseconds: u64) -> Instant {
        Instant::now() + Duration::from_millis(milliseconds)
    }

    #[test]
    fn lines_go_both_ways_until_the_program_ends() {
        let script = r#"sh -c 'read word; printf "%s \377\r\n" "$word"; exit 3'"#;
        let mut process = Process::spawn(script).unwrap();
        process.send("hello");
        assert_eq!(process.receive(after(60_000)).unwrap(), "hello \u{fffd}");
        assert!(matches!(process.receive(after(60_000)), Err(Silence::Ended(_))));
    }

    #[test]
    fn a_program_that_does_not_read_or_never_stops_talking_is_late() {
        for command in ["sleep 600", "yes"] {
            let mut process = Process::spawn(command).unwrap();
            process.send(&"x".repeat(1 << 20));
            let deadline = after(30);
            let silence = (0..).find_map(|_: u64| process.receive(deadline).err());
            assert_eq!(silence, Some(Silence::Late), "{command}");
        }
    }
}
