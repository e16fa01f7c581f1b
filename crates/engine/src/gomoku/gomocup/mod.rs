//! The Gomocup (Piskvork) protocol, from the engine's side.

mod input;
mod output;
mod position;
mod settings;
mod swap2;
mod think;
mod yixin;

use std::io::{self, Read, Write};

use cellmate_formats::{excerpt, text::first_word};
use cellmate_link::gomoku::{Cell, Configuration};
use input::{Input, is_word};
use output::Output;
use position::{Owner, Position};
use settings::Settings;

use super::{Driver, Error};
use crate::backend::Backend;

/// How the engine plays, apart from what the manager tells it.
#[derive(Clone, Debug)]
pub struct Options {
    pub backend: Backend,
    pub level: u8,
    /// Send a `MESSAGE` with each move's depth, score and nodes.
    pub messages: bool,
}

/// An answer, or the cause for an `ERROR`.
type Answer = Result<String, String>;

struct Brain<'a> {
    options: Options,
    input: Input,
    output: Output<'a>,
    settings: Settings,
    driver: Option<Driver>,
    position: Option<Position>,
    random: fastrand::Rng,
    /// Each game gets a seed of its own.
    varied: bool,
    /// The core's seed for this game.
    seed: u32,
}

/// Whether a conversation that starts so is in this protocol, and in none of chess.
pub fn opens(text: &str) -> bool {
    ["ABOUT", "INFO", "START", "RECTSTART"]
        .contains(&first_word(text).0.to_ascii_uppercase().as_str())
}

/// Talks until `END` or the end of the input. The same moves get the same replies.
pub fn serve(
    options: Options,
    input: impl Read + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    talk(options, fastrand::Rng::new(), false, input, output)
}

/// Like [`serve`], and each game is played differently: as this seed decides, or by chance.
pub fn serve_varied(
    options: Options,
    seed: Option<u64>,
    input: impl Read + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    let random = seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    talk(options, random, true, input, output)
}

fn talk(
    options: Options,
    random: fastrand::Rng,
    varied: bool,
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    let (input, output) = (Input::spawn(input)?, Output::new(&mut output));
    let (settings, driver, position) = (Settings::default(), None, None);
    let mut brain =
        Brain { options, input, output, settings, driver, position, random, varied, seed: 0 };
    while let Some(line) = brain.input.next() {
        let Some(answer) = line.map_or_else(|cause| Some(Err(cause)), |line| brain.command(&line))
        else {
            break;
        };
        let error = |cause: String| format!("ERROR {}", cause.replace(char::is_control, " "));
        brain.output.say(&answer.unwrap_or_else(error));
        brain.output.check()?;
    }
    Ok(())
}

fn unknown(word: &str) -> String {
    format!("UNKNOWN command {}", excerpt(word))
}

/// Exactly `N` whole numbers between commas.
fn numbers<const N: usize>(text: &str, form: &str) -> Result<[i64; N], String> {
    let numbers: Option<Vec<i64>> =
        text.split(',').map(|field| field.trim().parse().ok()).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| format!("expected {form}, but found `{}`", excerpt(text.trim())))
}

/// A move as the protocol writes it.
pub fn coordinates(cell: Cell) -> String {
    format!("{},{}", cell.column(), cell.row())
}

/// Reads `x,y` on a board of this size.
pub fn parse_coordinates(text: &str, size: u8) -> Result<Cell, String> {
    numbers(text, "x,y").and_then(|[x, y]| on_board(x, y, size))
}

fn on_board(x: i64, y: i64, size: u8) -> Result<Cell, String> {
    Cell::on_board(x, y, size).ok_or_else(|| format!("{x},{y} is off the {size}x{size} board"))
}

impl Brain<'_> {
    /// `None` if the input ends inside the command.
    fn command(&mut self, line: &str) -> Option<Answer> {
        let (word, rest) = first_word(line);
        Some(match word.to_ascii_uppercase().as_str() {
            "START" => match first_word(rest) {
                (size, "") => numbers(size, "the board's size").and_then(|[size]| self.start(size)),
                // Yixin-Board gives both sides.
                (width, height) => self.start_rectangle(&format!("{width},{height}")),
            },
            "RECTSTART" => self.start_rectangle(rest),
            "RESTART" => self.position().and_then(|position| self.start(position.size().into())),
            "BEGIN" => self.begin(),
            "TURN" => self.turn(rest),
            "BOARD" => {
                let position = self.read_board()?;
                position.and_then(|position| self.think(position))
            }
            "TAKEBACK" => self.take_back(rest),
            "INFO" => {
                let (key, value) = first_word(rest);
                self.settings.set(key, value);
                Ok(String::new())
            }
            "ABOUT" => Ok(format!(r#"name="Cellmate", version="{}""#, env!("CARGO_PKG_VERSION"))),
            "END" => return None,
            "SWAP2BOARD" => self.read_opening()?.and_then(|position| self.swap2(position)),
            name if name.starts_with("YX") => self.yixin(name, rest)?,
            _ => Ok(unknown(word)),
        })
    }

    /// A copy to change, so that an error leaves the game as it was.
    fn position(&self) -> Result<Position, String> {
        self.position.clone().ok_or_else(|| "there is no game: send START first".into())
    }

    fn start(&mut self, size: i64) -> Answer {
        let known = Configuration::SIZES.into_iter().find(|&known| i64::from(known) == size);
        let size = known.ok_or_else(|| Error::Size(size).to_string())?;
        connect(&mut self.driver, &self.options.backend, size)?.new_game();
        self.position = Some(Position::new(size));
        if self.varied {
            self.seed = self.random.u32(..);
        }
        self.settings.new_game();
        Ok("OK".into())
    }

    fn start_rectangle(&mut self, sides: &str) -> Answer {
        match numbers(sides, "width,height")? {
            [width, height] if width == height => self.start(width),
            _ => Err("a rectangular board is not supported".into()),
        }
    }

    fn begin(&mut self) -> Answer {
        let position = self.position()?;
        if !position.is_empty() {
            return Err("BEGIN needs an empty board: send RESTART first".into());
        }
        self.think(position)
    }

    fn turn(&mut self, text: &str) -> Answer {
        let mut position = self.position()?;
        position.add(parse_coordinates(text, position.size())?, Owner::Opponent)?;
        self.think(position)
    }

    fn take_back(&mut self, text: &str) -> Answer {
        let mut position = self.position()?;
        position.remove(parse_coordinates(text, position.size())?)?;
        self.position = Some(position);
        Ok("OK".into())
    }

    /// Reads up to `DONE` even after a fault, so that the rest is not taken for commands.
    fn read_list(
        &mut self,
        mut each: impl FnMut(&str) -> Result<(), String>,
    ) -> Option<Result<(), String>> {
        let mut result = Ok(());
        loop {
            let line = self.input.next()?;
            if is_word(&line, "DONE") {
                return Some(result);
            }
            result = result.and_then(|()| each(&line?));
        }
    }

    /// An empty board, which `add` fills from the lines up to `DONE`.
    fn read_position(
        &mut self,
        add: impl Fn(&mut Position, &str) -> Result<(), String>,
    ) -> Option<Result<Position, String>> {
        let mut board = self.position().map(|position| Position::new(position.size()));
        let read =
            self.read_list(|line| board.as_mut().map_or(Ok(()), |board| add(board, line)))?;
        Some(read.and(board))
    }

    fn read_board(&mut self) -> Option<Result<Position, String>> {
        self.read_position(|position, line| {
            let [x, y, field] = numbers(line, "x,y,field")?;
            let owner = match field {
                1 => Owner::Engine,
                2 => Owner::Opponent,
                3 => return Err("field 3 is for continuous games, which are not supported".into()),
                _ => return Err(format!("field {field} is neither 1 nor 2")),
            };
            position.add(on_board(x, y, position.size())?, owner)
        })
    }

    /// Stones of Black and White in turn, of which the engine has White's.
    fn read_opening(&mut self) -> Option<Result<Position, String>> {
        self.read_position(|position, line| {
            position.add_in_turn(parse_coordinates(line, position.size())?)
        })
    }
}

/// The driver for a size. It replaces the present one only if it starts.
fn connect<'a>(
    slot: &'a mut Option<Driver>,
    backend: &Backend,
    size: u8,
) -> Result<&'a mut Driver, String> {
    let fits = slot.as_ref().map(|driver| driver.check_size(size));
    match fits {
        Some(Ok(())) => {}
        Some(Err(error)) if matches!(backend, Backend::Port(_)) => return Err(error.to_string()),
        _ => *slot = Some(Driver::open(backend, size).map_err(|error| error.to_string())?),
    }
    slot.as_mut().ok_or_else(|| Error::Nonsense.to_string())
}
