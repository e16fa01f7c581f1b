//! Which files an evolution may replace: those that it wrote after some earlier generation.

use std::fs::File;
use std::io::{self, Read};

use cellmate_formats::store::{Kind, Output};

use super::{Generation, Job, chart, rounded};
use crate::{Error, Result, job};

const LONGEST_OUTPUT: u64 = 64 << 20;

fn contents(file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(LONGEST_OUTPUT).read_to_end(&mut bytes).map(|_| bytes)
}

impl Job<'_> {
    /// A chart whose name the user chose may also replace any other picture.
    pub(super) fn claim_chart(&self, history: &[Generation]) -> Result<Output> {
        let path = &self.plan.chart;
        if *path != self.plan.output.with_extension("svg") {
            return self.store.output(path, Kind::SVG.called("a chart")).map_err(Error::Write);
        }
        job::claim(self.store, path, |file| {
            let found = contents(file)?;
            let draw = |generations| chart::draw(self.genes, &history[..generations]);
            Ok((1..=history.len()).rev().any(|generations| draw(generations).as_bytes() == found))
        })
    }

    pub(super) fn claim_settings(&self, history: &[Generation]) -> Result<Option<Output>> {
        let Some(settings) = self.settings else { return Ok(None) };
        let objection = |file| {
            let found = contents(file)?;
            let written_after = (0..=history.len()).find(|&generations| {
                let values = rounded(&self.values_after(&history[..generations]));
                settings(&values).is_ok_and(|text| text.as_bytes() == found)
            });
            Ok(match written_after {
                Some(generations) if generations as u64 <= self.plan.generations => None,
                Some(_) => Some("it holds the settings of a later generation".to_owned()),
                None => Some(job::FOREIGN.to_owned()),
            })
        };
        self.store.output_unless(&self.plan.output, objection).map(Some).map_err(Error::Write)
    }
}
