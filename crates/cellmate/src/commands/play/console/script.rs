//! Scripts, which work the console's mouse and keyboard with no window.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use cellmate_formats::{
    Problem, excerpt,
    store::{Kind, Store},
    text,
};
use cellmate_link::{
    Game,
    chess::{LOG_PLIES, Square},
    gomoku::Cell,
};
use cellmate_sim::console::{
    Buttons, Console, HEIGHT, Key, Screen, WIDTH,
    layout::{self, Button, GOMOKU_SIZE, Mode, Point, Setup},
};

use super::cores::Wiring;
use crate::{messages, screenshot};

/// An hour of the console's time.
const LONGEST_WAIT: usize = 216_000;
/// Enough to pass through the longest game.
const MOST_NOTCHES: i32 = LOG_PLIES as i32;

const USAGE: [&str; 12] = [
    "drag FROM TO",
    "click [SQUARE]",
    "right",
    "middle",
    "point X Y",
    "press",
    "release",
    "key left|right|home|end|escape",
    "wheel NOTCHES",
    "menu resign|draw|hint|flip",
    "wait FRAMES",
    "shot FILE.png",
];

const KEYS: [(&str, Key); 5] = [
    ("left", Key::Left),
    ("right", Key::Right),
    ("home", Key::Home),
    ("end", Key::End),
    ("escape", Key::Escape),
];
const BUTTONS: [(&str, Button); 4] = [
    ("resign", Button::Resign),
    ("draw", Button::Draw),
    ("hint", Button::Hint),
    ("flip", Button::Flip),
];

/// The middle of a square or a cell: as the board lies, and when the player has turned it.
type Place = [Point; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
enum Action {
    Drag(Place, Place),
    /// A press and a release where the pointer is.
    Click(Buttons),
    Hold(Buttons),
    Point(Point),
    Key(Key),
    Wheel(i32),
    Push(Button),
    Wait(usize),
    Shot(PathBuf),
}

pub struct Script {
    /// Each action with its place in the file, for an error.
    actions: Vec<(Action, Problem)>,
    store: Store,
}

fn place(word: &str, setup: Setup) -> anyhow::Result<Place> {
    let shown = excerpt(word);
    if setup.game == Game::Gomoku {
        let cell = word.parse::<Cell>().ok().filter(|cell| cell.fits(GOMOKU_SIZE));
        return cell
            .map(|cell| [layout::gomoku_cell(cell); 2])
            .with_context(|| format!("`{shown}` is not a cell from a1 to o15"));
    }
    let mut squares = (0..64).map(Square::from_bits);
    let square = squares.find(|square| square.to_string().eq_ignore_ascii_case(word));
    let square = square.with_context(|| format!("`{shown}` is not a square from a1 to h8"))?;
    Ok([false, true]
        .map(|turned| layout::chess_square(square, (setup.mode == Mode::Black) != turned)))
}

fn number(word: &str, most: usize) -> anyhow::Result<usize> {
    let value = word.parse().ok().filter(|&value| value <= most);
    value.with_context(|| format!("`{}` is not a number from 0 to {most}", excerpt(word)))
}

fn named<T: Copy>(word: &str, names: &[(&str, T)]) -> anyhow::Result<T> {
    let found = names.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    let list = || names.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    Ok(found.with_context(|| format!("`{}` is not one of {}", excerpt(word), list()))?.1)
}

fn notches(word: &str) -> anyhow::Result<i32> {
    let value = word.parse().ok().filter(|value| (-MOST_NOTCHES..=MOST_NOTCHES).contains(value));
    value.with_context(|| {
        format!("`{}` is not a number from -{MOST_NOTCHES} to {MOST_NOTCHES}", excerpt(word))
    })
}

fn button_in(game: Game, button: Button) -> anyhow::Result<Point> {
    button.at(game).with_context(|| format!("{} has no {button:?} button", game.name()))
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
        ("key", [name]) => Action::Key(named(name, &KEYS)?),
        ("wheel", [count]) => Action::Wheel(notches(count)?),
        ("menu", [name]) => {
            let button = named(name, &BUTTONS)?;
            button_in(setup.game, button)?;
            Action::Push(button)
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

/// Each notch waits for the last, as the console queues only so many.
fn roll(notches: i32, console: &mut Console<Wiring>) -> anyhow::Result<()> {
    for _ in 0..notches.abs() {
        console.roll(notches.signum());
        console.settle()?;
    }
    Ok(())
}

/// Clicks a button of the side panel, after closing any menu, and again where it asks to be sure.
fn push(button: Button, console: &mut Console<Wiring>) -> anyhow::Result<()> {
    while matches!(console.snapshot().screen(), Screen::Options | Screen::Colours) {
        console.tap(Key::Escape);
        console.settle()?;
    }
    ensure!(console.snapshot().screen() == Screen::Play, "no game is on the screen");
    let preferences = console.snapshot().preferences();
    let at = button_in(preferences.game, button)?;
    let asks =
        button == Button::Resign || (button == Button::Draw && preferences.mode == Mode::Two);
    (0..=u8::from(asks)).for_each(|_| console.drag(at, at, Buttons::LEFT));
    Ok(())
}

fn perform(action: &Action, console: &mut Console<Wiring>, store: Store) -> anyhow::Result<()> {
    let (here, held) = (console.hand.at(), console.hand.buttons());
    let turned = usize::from(console.snapshot().preferences().turned);
    match *action {
        Action::Drag(from, to) => console.drag(from[turned], to[turned], Buttons::LEFT),
        Action::Click(buttons) => console.drag(here, here, buttons),
        Action::Hold(buttons) => console.go(here, buttons),
        Action::Point(to) => console.go(to, held),
        Action::Key(key) => console.tap(key),
        Action::Wheel(notches) => roll(notches, console)?,
        Action::Push(button) => push(button, console)?,
        Action::Wait(frames) => console.run_frames(frames as u64)?,
        Action::Shot(ref path) => {
            screenshot::save(&mut store.output(path, Kind::PNG)?, console.shot()?, WIDTH)?;
        }
    }
    console.settle()?;
    console.cores.remember(console.snapshot());
    console.cores.save_memory();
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
