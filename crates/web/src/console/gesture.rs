//! What a user does on the page, as work for the console's mouse and keyboard.

use anyhow::{Context, anyhow, ensure};
use cellmate_engine::chess::convert;
use cellmate_formats::excerpt;
use cellmate_link::{
    Game,
    chess::{Outcome, Role, Square},
    gomoku::Cell,
};
use cellmate_sim::console::{
    Buttons, Ending, Key, Screen, Snapshot,
    layout::{self, Button, GOMOKU_SIZE, Mode},
};
use cellmate_sitting::{live::Input, record::Records};
use serde::Deserialize;
use shakmaty::Position;

/// The promotion chooser, from the last rank inwards.
const CHOOSER: [Role; 4] = [Role::Queen, Role::Knight, Role::Rook, Role::Bishop];

/// With the names that browsers give them.
#[derive(Deserialize)]
#[serde(remote = "Key")]
enum KeyName {
    #[serde(rename = "ArrowLeft")]
    Left,
    #[serde(rename = "ArrowRight")]
    Right,
    #[serde(rename = "ArrowUp")]
    Up,
    #[serde(rename = "ArrowDown")]
    Down,
    Home,
    End,
    Escape,
}

#[derive(Deserialize)]
#[serde(remote = "Button")]
enum ButtonName {
    Undo,
    Hint,
    Flip,
    Draw,
    Resign,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gesture {
    /// `buttons` has a browser's bits: left, right and middle.
    Pointer {
        x: i32,
        y: i32,
        buttons: u8,
    },
    Key(#[serde(with = "KeyName")] Key),
    Wheel(i32),
    /// A click on a button of the side panel.
    Button(#[serde(with = "ButtonName")] Button),
    /// A move that is typed.
    Move(String),
}

impl Gesture {
    pub fn inputs(
        self,
        screen: Screen,
        console: Snapshot,
        records: &Records,
    ) -> anyhow::Result<Vec<Input>> {
        let game = console.preferences().game;
        let in_a_game = || match screen {
            Screen::Play => Ok(()),
            Screen::Start => Err(anyhow!("start a game first")),
            _ => Err(anyhow!("close the menu first")),
        };
        Ok(match self {
            Self::Pointer { x, y, buttons } => {
                let [left, right, middle] = [1, 2, 4].map(|bit| buttons & bit != 0);
                vec![Input::Pointer((x, y), Buttons { left, right, middle })]
            }
            Self::Key(key) => vec![Input::Key(key)],
            Self::Wheel(notches) => vec![Input::Wheel(notches)],
            Self::Button(button) => {
                in_a_game()?;
                let at = button.at(game);
                Input::click(at.with_context(|| format!("{} has no {button:?}", game.name()))?)
                    .into()
            }
            Self::Move(text) => {
                in_a_game()?;
                let clicks = match game {
                    Game::Chess => chess_move(text.trim(), console, records)?,
                    Game::Gomoku => gomoku_move(text.trim(), console, records)?,
                };
                // While the player looks back, a click would only return to the game's end.
                [vec![Input::Key(Key::End)], clicks].concat()
            }
        })
    }
}

fn check_turn(console: Snapshot, black_to_move: bool) -> anyhow::Result<()> {
    let computers = if black_to_move { Mode::White } else { Mode::Black };
    ensure!(console.ending() == Ending::None, "the game is over");
    ensure!(console.preferences().mode != computers, "it is the computer's turn");
    Ok(())
}

fn chess_move(text: &str, console: Snapshot, records: &Records) -> anyhow::Result<Vec<Input>> {
    let (game, preferences) = (records.chess_game(), console.preferences());
    ensure!(game.outcome() == Outcome::Ongoing, "the game is over");
    check_turn(console, game.position().turn().is_black())?;
    let played = convert::move_to_link(game.parse_move(text)?);
    let at = |square| {
        layout::chess_square(square, (preferences.mode == Mode::Black) != preferences.turned)
    };
    let mut inputs = Vec::from(Input::drag(at(played.from()), at(played.to())));
    if let Some(place) = CHOOSER.iter().position(|&role| Some(role) == played.promotion()) {
        inputs
            .extend(Input::click(at(Square::from_bits(played.to().index() ^ (place as u8) << 3))));
    }
    Ok(inputs)
}

fn gomoku_move(text: &str, console: Snapshot, records: &Records) -> anyhow::Result<Vec<Input>> {
    ensure!(!records.has_ended(Game::Gomoku), "the game is over");
    check_turn(console, records.psq().game.moves.len().is_multiple_of(2))?;
    let cell = text.parse::<Cell>().ok().filter(|cell| cell.fits(GOMOKU_SIZE));
    let cell = cell.with_context(|| format!("`{}` is not a cell from a1 to o15", excerpt(text)))?;
    ensure!(records.psq().game.cells().all(|taken| taken != cell), "{cell} is occupied");
    Ok(Input::click(layout::gomoku_cell(cell)).into())
}
