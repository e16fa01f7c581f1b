//! A recording program in a process of its own, which a test can starve and kill.

use std::{
    env,
    io::{self, BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStderr, Command, Stdio},
};

use cellmate_formats::store::{Kind, Scoresheet, Store};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::{act, new_game, resume};

const FILE_VARIABLE: &str = "CELLMATE_TEST_WRITER";

pub struct Writer {
    process: Child,
    answers: BufReader<ChildStderr>,
}

impl Writer {
    /// Runs `test` again, which must call [`serve_if_asked`]. A write past the file size limit stops
    /// half way; a `fragile` writer is killed by that, and any other gets an error.
    pub fn start(test: &str, path: &Path, fragile: bool) -> Self {
        let trap = if fragile { "ulimit -c 0" } else { "trap '' XFSZ" };
        let mut process = Command::new("sh")
            .args(["-c", &format!("{trap}; exec \"$0\" --exact --nocapture {test}")])
            .arg(env::current_exe().unwrap())
            .env(FILE_VARIABLE, path)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(process.stderr.take().unwrap());
        Self { process, answers }
    }

    pub fn tell(&mut self, order: &str) {
        self.process.stdin.as_ref().unwrap().write_all(format!("{order}\n").as_bytes()).unwrap();
    }

    /// `None` if the writer has died.
    pub fn ask(&mut self, order: &str) -> Option<Result<(), String>> {
        self.tell(order);
        let answer = (&mut self.answers).lines().next()?.unwrap();
        if answer == "ok" {
            return Some(Ok(()));
        }
        assert!(answer.starts_with("error"), "the writer said {answer:?}");
        Some(Err(answer))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

/// Takes the orders `resume`, `new NAME`, `room BYTES` and those of [`act`]. False in the test itself.
pub fn serve_if_asked() -> bool {
    let Some(path) = env::var_os(FILE_VARIABLE) else { return false };
    let (path, store, mut sheet) = (Path::new(&path), Store::default(), None::<Scoresheet>);
    for order in io::stdin().lines().map(Result::unwrap) {
        let done = match (order.split_once(' ').unwrap_or((&order, "")), &mut sheet) {
            (("resume", _), _) => resume(store, path).map(|resumed| sheet = Some(resumed)),
            (("new", name), None) => store
                .game_file(path, Kind::PGN)
                .map(|file| sheet = Some(Scoresheet::new(file, new_game(name)))),
            (("new", name), Some(sheet)) => {
                sheet.begin(new_game(name));
                sheet.save()
            }
            (("room", bytes), _) => {
                let maximum = getrlimit(Resource::Fsize).maximum;
                let limit = Rlimit { current: bytes.parse().ok().or(maximum), maximum };
                setrlimit(Resource::Fsize, limit).map_err(io::Error::from)
            }
            ((word, _), sheet) => sheet.as_mut().unwrap().change(|game| act(game, word)),
        };
        eprintln!("{}", done.map_or_else(|error| format!("error: {error}"), |()| "ok".into()));
    }
    true
}
