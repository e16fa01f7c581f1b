//! The options that change what the chess core evaluates and searches with.

use std::path::PathBuf;

use anyhow::ensure;
use cellmate_engine::{
    backend::Backend,
    chess::{Driver, Settings, load_network},
};
use cellmate_link::chess::Knob;
use cellmate_model::chess::Network;

#[derive(clap::Args)]
pub struct Tuning {
    /// A network file, in place of the built-in network
    #[arg(long, value_name = "FILE")]
    pub network: Option<PathBuf>,
    /// A settings file, such as `lab evolve` writes
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
    /// Change settings, such as Tempo=20,NullMoveDepth=0
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',', value_parser = assignment)]
    pub set: Vec<(String, String)>,
}

pub fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it must be NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

impl Tuning {
    pub fn read_network(&self) -> anyhow::Result<Option<Network>> {
        Ok(self.network.as_deref().map(load_network).transpose()?)
    }

    pub fn read_settings(&self) -> anyhow::Result<Settings> {
        let file = self.settings.as_deref().map(Settings::load).transpose()?;
        let mut settings = file.unwrap_or_default();
        for (name, value) in &self.set {
            settings.turn(Settings::knob(name)?, value)?;
        }
        Ok(settings)
    }

    pub fn open(&self, backend: &Backend) -> anyhow::Result<Driver> {
        let (network, settings) = (self.read_network()?, self.read_settings()?);
        let mut driver = Driver::open(backend)?;
        driver.set_network(network.as_ref())?;
        let (wanted, most) = (settings.value(Knob::SEARCHES), driver.build().searches);
        ensure!(wanted <= most.into(), "Searches is {wanted}, and this core runs at most {most}");
        driver.set_settings(&settings);
        Ok(driver)
    }

    /// The files' names, and the single changes.
    pub fn words(&self) -> impl Iterator<Item = String> {
        let files = [&self.network, &self.settings].into_iter().flatten();
        let files = files.filter_map(|path| Some(path.file_name()?.display().to_string()));
        files.chain(self.set.iter().map(|(name, value)| format!("{name}={value}")))
    }
}
