//! `FILE.receipt`, which says what job trained a network. The network's own format has no room.

use std::fs;
use std::path::Path;

use cellmate_engine::chess::load_network;
use cellmate_formats::store::{Kind, Output, Store};
use serde_json::json;

use crate::job::{self, Header};
use crate::{Error, Result};

const KIND: Kind = Kind::new("a training's receipt", "receipt", |head, _| {
    head.starts_with(b"{\"cellmate_receipt\":")
});

/// The right to write a network and its receipt.
pub struct Receipt {
    header: Header,
    network: Output,
    receipt: Output,
}

fn text(header: &Header, network: &[u8]) -> Vec<u8> {
    let network = job::fingerprint(network);
    job::json_line(&json!({ "cellmate_receipt": 1, "job": header.job, "network": network }))
}

impl Receipt {
    /// Refuses all but the network that this very job wrote.
    pub fn claim(store: Store, output: &Path, header: &Header) -> Result<Self> {
        let path = output.with_added_extension("receipt");
        let objection = |_| {
            let Ok(network) = load_network(output) else {
                return Ok(Some("it is not a network".to_owned()));
            };
            let is_ours =
                fs::read(&path).is_ok_and(|found| found == text(header, &network.to_bytes()));
            Ok((!is_ours).then(|| "it is another job's network".to_owned()))
        };
        let network = store.output_unless(output, objection).map_err(Error::Write)?;
        let receipt = store.output(&path, KIND).map_err(Error::Write)?;
        Ok(Self { header: header.clone(), network, receipt })
    }

    pub fn write(mut self, network: &[u8]) -> Result<()> {
        // In this order no kill leaves the new network without its receipt.
        self.receipt.write(text(&self.header, network)).map_err(Error::Write)?;
        self.network.write(network).map_err(Error::Write)
    }
}
