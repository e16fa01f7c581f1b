//! The calls that the page's script can make. `web/src/calls.ts` is their other side.

use std::time::Duration;

use anyhow::{Context, ensure};
use cellmate_link::{Game, MESSAGE_BYTES, Request, Response};
use cellmate_sitting::settings::{GameName, Players};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    console::{Gesture, PageConsole, set_today},
    cores::{Backend, Sliced},
    inside::{Inside, Stride},
};

/// A request or a response in its wire form.
type Message = [u8; MESSAGE_BYTES];

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "camelCase")]
enum Call {
    StartConsole {
        saved: Option<String>,
        today: [u64; 3],
    },
    Act {
        gesture: Gesture,
    },
    Open {
        name: String,
        bytes: Vec<u8>,
    },
    NewGame {
        players: Players,
    },
    Respond {
        #[serde(with = "GameName")]
        game: Game,
        responses: Vec<Message>,
    },
    Scan,
    EndFrame {
        milliseconds: f64,
        today: [u64; 3],
    },

    StartCore {
        #[serde(with = "GameName")]
        game: Game,
        backend: Backend,
    },
    Work {
        requests: Vec<Message>,
    },

    Look {
        fen: String,
        depth: u8,
    },
    Step {
        stride: Stride,
    },
}

/// What one instance of the module has become.
#[derive(Default)]
pub struct Worker {
    console: Option<PageConsole>,
    core: Option<Box<dyn Sliced>>,
    inside: Option<Inside>,
    picture: Vec<u32>,
}

impl Worker {
    /// Takes a call in JSON. The reply has its `value`, or an `error` that a user can read.
    pub fn call(&mut self, call: &[u8]) -> Value {
        match serde_json::from_slice(call).map_err(Into::into).and_then(|call| self.obey(call)) {
            Ok(value) => json!({ "value": value }),
            Err(error) => json!({ "error": format!("{error:#}") }),
        }
    }

    /// The console's last frame, with the bytes red, green, blue and alpha for each pixel.
    pub(crate) fn picture(&mut self) -> &[u32] {
        let pixels = self.console.as_ref().map_or(&[][..], PageConsole::picture);
        self.picture.clear();
        self.picture.extend(pixels.iter().map(|pixel| (pixel << 8 | 0xff).to_be()));
        &self.picture
    }

    pub(crate) fn console(&mut self) -> anyhow::Result<&mut PageConsole> {
        self.console.as_mut().context("the console has not started")
    }

    fn obey(&mut self, call: Call) -> anyhow::Result<Value> {
        Ok(match call {
            Call::StartConsole { saved, today } => {
                set_today(today);
                self.console = Some(PageConsole::new(saved.as_deref())?);
                Value::Null
            }
            Call::Act { gesture } => json!(self.console()?.act(gesture)?),
            Call::Open { name, bytes } => json!(self.console()?.open(&name, &bytes)?),
            Call::NewGame { players } => json!(self.console()?.new_game(players)?),
            Call::Respond { game, responses } => {
                let responses = responses.into_iter().map(Response::from_bytes);
                json!(self.console()?.ports().take_responses(game, responses)?)
            }
            Call::Scan => {
                let console = self.console()?;
                let complete = console.scan();
                let [chess, gomoku] = console.ports().take_requests().map(|requests| {
                    requests.into_iter().map(Request::to_bytes).collect::<Vec<_>>()
                });
                json!({ "complete": complete, "chess": chess, "gomoku": gomoku })
            }
            Call::EndFrame { milliseconds, today } => {
                set_today(today);
                json!(self.console()?.end_frame(Duration::try_from_secs_f64(milliseconds / 1e3)?)?)
            }
            Call::StartCore { game, backend } => {
                self.core = Some(backend.core(game));
                Value::Null
            }
            Call::Work { requests } => {
                let core = self.core.as_mut().context("the core has not started")?;
                let responses = core.work(requests.into_iter().map(Request::from_bytes).collect());
                let responses: Vec<_> = responses.into_iter().map(Response::to_bytes).collect();
                json!({ "responses": responses, "busy": core.is_busy() })
            }
            Call::Look { fen, depth } => {
                ensure!(depth > 0, "a search needs a depth of 1 or more");
                let inside = self.inside.get_or_insert_default();
                inside.look_at(&fen, depth)?;
                json!(inside.view())
            }
            Call::Step { stride } => {
                let inside = self.inside.as_mut().context("there is no position to look at")?;
                inside.step(stride);
                json!(inside.view())
            }
        })
    }
}
