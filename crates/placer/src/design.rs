//! A design between its two runs through nextpnr.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::{clocks::Clocks, database::Database, estimate::Estimate, stages};

/// For nextpnr's first run, before the path of the packed design.
///
/// A timing-driven router lets critical arcs take each other's wires for almost nothing, and after
/// our placement so many are critical that it may never end. The saved design keeps that setting.
pub const PACKING_FLAGS: [&str; 3] = ["--no-tmdriv", "--pack-only", "--write"];

/// A packed design, and its clocks' goals.
pub struct Design {
    module: Value,
    part: String,
    clocks: Clocks,
}

impl Design {
    /// Takes what nextpnr wrote with [`PACKING_FLAGS`], and the text of that run's log.
    pub fn read(packed: &Path, packing_log: &str) -> Result<Self> {
        let read = || Self::of(serde_json::from_slice(&fs::read(packed)?)?, packing_log);
        read().with_context(|| format!("cannot read the packed design {}", packed.display()))
    }

    pub(crate) fn of(mut file: Value, packing_log: &str) -> Result<Self> {
        let module = file.pointer_mut("/modules/top").map(Value::take).unwrap_or_default();
        let settings = &module["settings"];
        let part = settings["arch.type"].as_str().unwrap_or_default().to_owned();
        ensure!(
            part.starts_with("lfe5") && !settings["pack"].is_null(),
            "nextpnr-ecp5 has not packed it: run that with `{} FILE`",
            PACKING_FLAGS.join(" ")
        );
        Ok(Self { clocks: Clocks::read(packing_log, &module)?, module, part })
    }

    /// Gives a goal to the clocks that have none, which otherwise are not timed.
    pub fn set_default_goal(&mut self, mhz: f64) {
        self.clocks.default_mhz = Some(mhz);
    }

    /// Gives every LUT, flip-flop, RAM and multiplier its site. The same seed gives the same sites.
    /// `progress` is often told the stage's name, and how the placement stands.
    pub fn place(
        &mut self,
        database: &Database,
        seed: u64,
        progress: impl FnMut(&str, Estimate),
    ) -> Result<()> {
        let (chip, goals) = (database.chip(&self.part)?, self.clocks.goals(&self.module));
        stages::run(&mut self.module, &chip, &goals, seed, progress)
    }

    /// Writes the files for `--json` and `--sdc` in nextpnr's second run.
    ///
    /// That run must pack again: reading a design drops the RAMs' and multipliers' constant inputs,
    /// and only packing brings them back. Its placer then checks our sites.
    pub fn write(self, json: &Path, sdc: &Path) -> Result<()> {
        let mut file = json!({"modules": {}});
        file["modules"]["top"] = self.module;
        for (path, text) in [(json, file.to_string()), (sdc, self.clocks.sdc())] {
            fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}
