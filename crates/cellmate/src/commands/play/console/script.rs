//! Scripts, which work the console's mouse with no window.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use cellmate_formats::{
    Problem, excerpt,
    store::{Kind, Store},
    text,
};
use cellmate_link::{Game, chess::Square, gomoku::Cell};
use cellmate_sim::console::{
    Buttons, Console, HEIGHT, WIDTH,
    layout::{self, GOMOKU_SIZE, Mode, Point, Setup},
};

use super::cores::Wiring;
use crate::{messages, screenshot};

/// An hour of the console's time.
const LONGEST_WAIT: usize = 216_000;

const USAGE: [&str; 9] = [
    "drag FROM TO",
    "click [SQUARE]",
    "right",
    "middle",
    "point X Y",
    "press",
    "release",
    "wait FRAMES",
    "shot FILE.png",
];

#[derive(Clone, Debug, PartialEq, Eq)]
enum Action {
    Drag(Point, Point),
    /// A press and a release where the pointer is.
    Click(Buttons),
    Hold(Buttons),
    Point(Point),
    Wait(usize),
    Shot(PathBuf),
}

pub struct Script {
    /// Each action with its place in the file, for an error.
    actions: Vec<(Action, Problem)>,
    store: Store,
}

fn place(word: &str, setup: Setup) -> anyhow::Result<Point> {
    let shown = excerpt(word);
    if setup.game == Game::Gomoku {
        let cell = word.parse::<Cell>().ok().filter(|cell| cell.fits(GOMOKU_SIZE));
        return cell
            .map(layout::gomoku_cell)
            .with_context(|| format!("`{shown}` is not a cell from a1 to o15"));
    }
    let mut squares = (0..64).map(Square::from_bits);
    let square = squares.find(|square| square.to_string().eq_ignore_ascii_case(word));
    let square = square.with_context(|| format!("`{shown}` is not a square from a1 to h8"))?;
    Ok(layout::chess_square(square, setup.mode == Mode::Black))
}

fn number(word: &str, most: usize) -> anyhow::Result<usize> {
    let value = word.parse().ok().filter(|&value| value <= most);
    value.with_context(|| format!("`{}` is not a number from 0 to {most}", excerpt(word)))
}

fn parse(line: &str, setup: Setup, store: Store) -> anyhow::Result<Action> {
    let (verb, rest) = text::first_word(line);
    let verb = verb.to_ascii_lowercase();
    let words: Vec<_> = rest.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
    Ok(match (verb.as_str(), &words[..]) {
        ("drag", [from, to]) => Action::Drag(place(from, setup)?, place(to, setup)?),
        ("click", [at]) => Action::Drag(place(at, setup)?, place(at, setup)?),
        ("click", []) => Action::Click(Buttons::LEFT),
        ("right", []) => Action::Click(Buttons::RIGHT),
        ("middle", []) => Action::Click(Buttons::MIDDLE),
        ("press", []) => Action::Hold(Buttons::LEFT),
        ("release", []) => Action::Hold(Buttons::NONE),
        ("point", [x, y]) => {
            Action::Point((number(x, WIDTH - 1)? as i32, number(y, HEIGHT - 1)? as i32))
        }
        ("wait", [frames]) => Action::Wait(number(frames, LONGEST_WAIT)?),
        ("shot", [_, ..]) => {
            let path = rest.split(" #").next().unwrap_or_default().trim();
            store.output(path.as_ref(), Kind::PNG)?;
            Action::Shot(path.into())
        }
        _ => match USAGE.iter().find(|usage| usage.split(' ').next() == Some(&verb)) {
            Some(usage) => bail!("expected `{usage}`, not `{}`", excerpt(line.trim())),
            None => bail!("`{}` is not a command; they are: {}", excerpt(&verb), USAGE.join(", ")),
        },
    })
}

fn perform(action: &Action, console: &mut Console<Wiring>, store: Store) -> anyhow::Result<()> {
    let (here, held) = (console.hand.at(), console.hand.buttons());
    match *action {
        Action::Drag(from, to) => console.drag(from, to, Buttons::LEFT),
        Action::Click(buttons) => console.drag(here, here, buttons),
        Action::Hold(buttons) => console.go(here, buttons),
        Action::Point(to) => console.go(to, held),
        Action::Wait(frames) => console.run_frames(frames as u64)?,
        Action::Shot(ref path) => {
            screenshot::save(&mut store.output(path, Kind::PNG)?, console.shot()?, WIDTH)?;
        }
    }
    console.settle()?;
    console.cores.check()
}

impl Script {
    /// Reads the whole script, so that a bad line is refused before anything is played.
    pub fn read(path: &Path, setup: Setup, store: Store) -> anyhow::Result<Self> {
        let mut lines = text::open_with(path, store.dialect)?;
        let mut actions = Vec::new();
        while let Some(line) = lines.next().transpose()? {
            line.warning.iter().for_each(messages::warn);
            if !text::is_blank_or_comment(&line.text) {
                let place = lines.problem(line.number, "");
                let action =
                    parse(&line.text, setup, store).map_err(|error| located(&place, &error))?;
                actions.push((action, place));
            }
        }
        Ok(Self { actions, store })
    }

    pub fn run(&self, console: &mut Console<Wiring>) -> anyhow::Result<()> {
        perform(&Action::Wait(0), console, self.store)?;
        for (action, place) in &self.actions {
            perform(action, console, self.store).map_err(|error| located(place, &error))?;
        }
        Ok(())
    }
}

fn located(place: &Problem, error: &anyhow::Error) -> anyhow::Error {
    anyhow!(Problem { cause: format!("{error:#}"), ..place.clone() })
}
