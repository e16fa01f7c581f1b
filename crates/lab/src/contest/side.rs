//! Who plays in a match, whatever the game.

use cellmate_engine::backend::Backend;
use serde_json::{Value, json};

use super::Limit;
use crate::Result;

/// One of our cores, with a game's `Setup`, or another `Program`.
pub enum Entrant<Setup, Program> {
    Ours {
        name: String,
        setup: Box<Setup>,
        backend: Backend,
        /// Nodes a second of board time; `None` for wall time.
        speed: Option<f64>,
    },
    External(Program),
}

/// One side of a match.
pub struct Side<Setup, Program> {
    pub entrant: Entrant<Setup, Program>,
    pub limit: Limit,
}

impl<Setup, Program> Side<Setup, Program> {
    /// Whether a real clock must be able to stop our core.
    pub(crate) fn needs_wall_time(&self) -> bool {
        self.limit.is_time() && matches!(self.entrant, Entrant::Ours { speed: None, .. })
    }

    /// For a checkpoint.
    pub(crate) fn describe(
        &self,
        ours: impl FnOnce(&Setup) -> Result<Value>,
        external: impl FnOnce(&Program) -> Value,
    ) -> Result<Value> {
        let mut description = match &self.entrant {
            Entrant::Ours { setup, backend, speed, .. } => {
                json!({ "setup": ours(setup)?, "backend": backend.to_string(), "speed": speed })
            }
            Entrant::External(program) => external(program),
        };
        description["limit"] = self.limit.to_string().into();
        Ok(description)
    }
}

/// Our name and the opponent's, which differ even when both sides are the same player.
pub(crate) fn distinct_names(ours: String, theirs: String) -> [String; 2] {
    let theirs = if theirs == ours { theirs + " (opponent)" } else { theirs };
    [ours, theirs]
}
