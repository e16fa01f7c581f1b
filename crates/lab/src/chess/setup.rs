//! One setting of our chess core.

use cellmate_engine::backend::{Backend, Link, Threaded};
use cellmate_engine::chess::{self as engine, Driver, Game, Limits, Settings};
use cellmate_link::chess::{Build, Configuration, Knob, MAX_SKILL};
use cellmate_model::chess::{ChessModel, Network};
use serde_json::{Value, json};

use crate::{Error, Result, job};

const MAX_TABLE_BITS: u8 = 26;
const SIGNATURE_DEPTH: u8 = 9;

/// What a core of ours plays with.
#[derive(Clone, Debug)]
pub struct Setup {
    /// `None` for the core's own.
    pub network: Option<Network>,
    pub settings: Settings,
    pub skill: u8,
    /// `None` for the core's own. It is the table on the chip, which only the model lets us choose.
    pub table_bits: Option<u8>,
}

impl Default for Setup {
    fn default() -> Self {
        Self { network: None, settings: Settings::default(), skill: MAX_SKILL, table_bits: None }
    }
}

impl Setup {
    /// The model, on the caller's thread.
    pub(super) fn model(&self) -> Result<Driver> {
        self.open(&Backend::Model, false)
    }

    /// Only a driver opened for `wall_time` can search by a real clock.
    pub(super) fn open(&self, backend: &Backend, wall_time: bool) -> Result<Driver> {
        if self.table_bits.is_some_and(|bits| bits > MAX_TABLE_BITS) {
            return Err(Error::Options(format!("a table has at most {MAX_TABLE_BITS} bits")));
        }
        let engine = Configuration::ENGINE;
        let wanted = Configuration {
            table_bits: self.table_bits.unwrap_or(engine.table_bits),
            network_width: (self.network.as_ref())
                .map_or(engine.network_width, |network| network.width as u16),
        };
        let mut build = Build::new(wanted, Build::ENGINE.memory_bits);
        // More than any gateware has, so that they can be tried.
        build.searches = Build::MAX_SEARCHES;
        let model = || ChessModel::of(build);
        let connect = || match backend {
            Backend::Model if wall_time => {
                Driver::new(Link::new(Threaded::spawn(Box::new(model()))?))
            }
            Backend::Model => Driver::direct(model()),
            _ => Driver::open(backend),
        };
        let failed = |error: engine::Error| Error::player(&backend.to_string(), error);
        let mut driver = connect().map_err(failed)?;
        let own = driver.configuration().table_bits;
        if self.table_bits.is_some_and(|bits| bits != own) {
            return Err(Error::Options(format!(
                "{backend} is built with {own} table bits; only the model takes other sizes"
            )));
        }
        let (wanted, most) = (self.settings.value(Knob::SEARCHES), driver.build().searches);
        if wanted > most.into() {
            return Err(Error::Options(format!(
                "Searches is {wanted}, and {backend} runs at most {most}"
            )));
        }
        driver.set_network(self.network.as_ref()).map_err(failed)?;
        driver.set_settings(&self.settings);
        driver.set_skill(self.skill);
        Ok(driver)
    }

    /// For a checkpoint. The nodes of one search tell apart builds of the program that play
    /// differently, whose games must not be mixed.
    pub(super) fn describe(&self) -> Result<Value> {
        let network = self.network.clone().unwrap_or_else(Network::built_in);
        let settings = self.settings.knobs().map(|(key, value)| (key.name().into(), value.into()));
        let found = self.model()?.search(&Game::default(), &Limits::depth(SIGNATURE_DEPTH));
        Ok(json!({
            "network": job::fingerprint(&network.to_bytes()),
            "settings": Value::Object(settings.collect()),
            "skill": self.skill,
            "table_bits": self.table_bits.unwrap_or(Configuration::ENGINE.table_bits),
            "version_of_the_search": found.map_err(|error| Error::player("model", error))?.nodes,
        }))
    }
}
