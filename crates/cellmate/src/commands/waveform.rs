//! The option `--trace`, which `perft` and `bench` share.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use cellmate_engine::{backend::Backend, chess::Driver};
use cellmate_formats::store::Kind;

use super::files::Writing;

const VCD: Kind =
    Kind::new("a waveform", "vcd", |head, _| head.trim_ascii_start().starts_with(b"$"));

#[derive(clap::Args)]
pub struct Waveform {
    /// Write a VCD waveform of the simulated core (needs a build with `--features trace`)
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    writing: Writing,
}

impl Waveform {
    pub fn is_wanted(&self) -> bool {
        self.trace.is_some()
    }

    /// Opens the backend, and starts the waveform if one is wanted.
    pub fn open(&self, backend: &Backend) -> anyhow::Result<Driver> {
        let Some(path) = &self.trace else {
            return Driver::open(backend).with_context(|| format!("backend {backend}"));
        };
        ensure!(*backend == Backend::Sim, "--trace needs the backend sim, not {backend}");
        self.writing.store().output(path, VCD)?;
        traced(path).with_context(|| format!("cannot trace to {}", path.display()))
    }
}

#[cfg(feature = "sim")]
fn traced(path: &Path) -> anyhow::Result<Driver> {
    let mut core = cellmate_sim::chess::ChessCore::default();
    core.trace_to(path)?;
    Ok(Driver::direct(core)?)
}

#[cfg(not(feature = "sim"))]
fn traced(_path: &Path) -> anyhow::Result<Driver> {
    Err(cellmate_engine::backend::LinkError::NoSimulator.into())
}
