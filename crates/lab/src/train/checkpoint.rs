//! A training's checkpoint: a header, then one line with the optimiser's whole state.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::parameters::Parameters;
use crate::job::{self, Header};
use crate::{Error, Result};

/// How far a training has come.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Progress {
    pub steps: u64,
    /// Summed over the epoch so far.
    pub squared_error: f64,
}

pub struct Checkpoint {
    path: PathBuf,
    header: Header,
}

impl Checkpoint {
    pub fn new(output: &Path, header: Header) -> Self {
        Self { path: job::checkpoint_path(output), header }
    }

    /// Restores the parameters, if there is a checkpoint.
    pub fn load(&self, parameters: &mut Parameters) -> Result<Progress> {
        let path = &self.path;
        if !path.exists() {
            return Ok(Progress::default());
        }
        self.header.expect(&Header::read(path)?, path)?;
        let text = std::fs::read_to_string(path).map_err(|error| Error::file(path, error))?;
        let damaged = || Error::file(path, "the checkpoint is damaged; remove it to start afresh");
        let (progress, stored): (Progress, Vec<u32>) =
            serde_json::from_str(text.lines().nth(1).unwrap_or_default()).map_err(|_| damaged())?;
        let layers = parameters.each_mut().into_iter();
        let state = Vec::from_iter(layers.flat_map(|layer| &mut layer.state).flatten());
        if state.len() != stored.len() {
            return Err(damaged());
        }
        state.into_iter().zip(stored).for_each(|(value, bits)| *value = f32::from_bits(bits));
        Ok(progress)
    }

    pub fn save(&self, parameters: &Parameters, progress: Progress) -> Result<()> {
        let state = parameters.each().into_iter().flat_map(|layer| &layer.state).flatten();
        // As bits, so that a resumed run ends exactly as an unbroken one.
        let stored = Vec::from_iter(state.map(|value| value.to_bits()));
        let lines = [job::json_line(&self.header), job::json_line(&(progress, stored))];
        job::write(&self.path, &lines.concat())
    }

    /// Once the network is written, the checkpoint holds nothing more.
    pub fn remove(self) {
        let _ = std::fs::remove_file(self.path);
    }
}
