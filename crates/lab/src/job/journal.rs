//! The checkpoint of a job: a header, then a line of JSON for each finished unit.
//!
//! Lines are only ever appended, so a kill can damage nothing but the last, which is dropped.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use cellmate_formats::store::Store;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{check_writable, checkpoint_path, claim_new};
use crate::{Error, Result};

const VERSION: u32 = 1;

/// Says which job a checkpoint belongs to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    cellmate_checkpoint: u32,
    pub kind: String,
    /// An object of all that decides a unit's outcome, and nothing else.
    pub job: Value,
}

impl Header {
    pub fn new(kind: &str, job: Value) -> Self {
        // Comparing with a stored header must not depend on how exactly a fraction is read back.
        let job = serde_json::from_str(&job.to_string()).unwrap_or(job);
        Self { cellmate_checkpoint: VERSION, kind: kind.to_owned(), job }
    }

    /// Reads the first line of a checkpoint.
    pub fn read(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|error| Error::file(path, error))?;
        let mut line = Vec::new();
        whole_line(&mut BufReader::new(file), &mut line, path)?;
        Self::parse(&line, path)
    }

    fn parse(line: &[u8], path: &Path) -> Result<Self> {
        let foreign = || Error::file(path, "this is not a checkpoint of `cellmate lab`");
        let value: Value = serde_json::from_slice(line).map_err(|_| foreign())?;
        match value["cellmate_checkpoint"].as_u64().ok_or_else(foreign)? {
            version if version == u64::from(VERSION) => {
                serde_json::from_value(value).map_err(|_| foreign())
            }
            version => Err(Error::file(
                path,
                format!("the checkpoint has version {version}, and this program reads {VERSION}"),
            )),
        }
    }

    /// Fails, naming the difference, unless the header `found` in `path` is of this job.
    pub fn expect(&self, found: &Self, path: &Path) -> Result<()> {
        if self == found {
            return Ok(());
        }
        let detail = if self.kind == found.kind {
            difference("", &found.job, &self.job)
        } else {
            format!("it is of `{}`, not `{}`", found.kind, self.kind)
        };
        let can_merge = found.kind == "match" || found.kind.ends_with("selfplay");
        let advice =
            if can_merge { "; `lab merge` of it alone gives its finished games" } else { "" };
        Err(Error::file(path, format!("the checkpoint belongs to another job: {detail}{advice}")))
    }
}

fn difference(name: &str, found: &Value, wanted: &Value) -> String {
    let keys = [wanted, found].into_iter().filter_map(Value::as_object).flat_map(|map| map.keys());
    match keys.into_iter().find(|&key| found[key] != wanted[key]) {
        Some(key) => difference(&format!("{name} {key}"), &found[key], &wanted[key]),
        None => format!("its{name} is {found}, not {wanted}"),
    }
}

/// False at the end of the file, where `line` may hold a torn one.
fn whole_line(reader: &mut impl BufRead, line: &mut Vec<u8>, path: &Path) -> Result<bool> {
    line.clear();
    reader.read_until(b'\n', line).map_err(|error| Error::file(path, error))?;
    Ok(line.ends_with(b"\n"))
}

pub(crate) fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("records have only text keys");
    line.push(b'\n');
    line
}

/// The finished units of a job.
pub struct Journal<T> {
    file: Option<(File, PathBuf)>,
    units: BTreeMap<u64, T>,
}

impl<T: Serialize + DeserializeOwned> Journal<T> {
    /// Begins or resumes the job that writes `output`. With no output, nothing is stored.
    ///
    /// An output that no checkpoint accounts for is somebody's file, and is refused.
    pub fn open(output: Option<&Path>, header: &Header) -> Result<Self> {
        Self::open_in(Store::default(), output, header)
    }

    pub(crate) fn open_in(store: Store, output: Option<&Path>, header: &Header) -> Result<Self> {
        let mut journal = Self { file: None, units: BTreeMap::new() };
        let Some(output) = output else { return Ok(journal) };
        let path = checkpoint_path(output);
        if path.exists() { check_writable(output) } else { claim_new(store, output).map(drop) }?;
        let failed = |error| Error::file(&path, error);
        let mut file =
            File::options().read(true).append(true).create(true).open(&path).map_err(failed)?;
        // A file system without locks, as on some clusters, is no reason to stop.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::file(&path, "another process is running this job"));
        }
        let length = journal.load(&file, &path, header)?;
        file.set_len(length).map_err(failed)?;
        if length == 0 {
            file.write_all(&json_line(header)).map_err(failed)?;
        }
        journal.file = Some((file, path));
        Ok(journal)
    }

    /// Joins checkpoints of one job, finished or not. A unit found twice counts once.
    pub fn merge(paths: &[PathBuf], header: &Header) -> Result<Self> {
        let mut journal = Self { file: None, units: BTreeMap::new() };
        for path in paths {
            let file = File::open(path).map_err(|error| Error::file(path, error))?;
            journal.load(&file, path, header)?;
        }
        Ok(journal)
    }

    /// Returns the length of the whole lines.
    fn load(&mut self, file: &File, path: &Path, header: &Header) -> Result<u64> {
        let (mut reader, mut line) = (BufReader::new(file), Vec::new());
        if !whole_line(&mut reader, &mut line, path)? && json_line(header).starts_with(&line) {
            return Ok(0);
        }
        header.expect(&Header::parse(&line, path)?, path)?;
        let (mut length, mut number) = (line.len(), 1);
        while whole_line(&mut reader, &mut line, path)? {
            (length, number) = (length + line.len(), number + 1);
            let (unit, outcome) = serde_json::from_slice(&line).map_err(|_| {
                Error::file(path, format!("line {number} is damaged; delete it to redo its work"))
            })?;
            self.units.entry(unit).or_insert(outcome);
        }
        Ok(length as u64)
    }

    pub fn record(&mut self, unit: u64, outcome: T) -> Result<()> {
        if let Some((file, path)) = &mut self.file
            && let Err(error) = file.write_all(&json_line(&(unit, &outcome)))
        {
            // Nothing may follow a torn line.
            let error = Error::file(path, error);
            self.file = None;
            return Err(error);
        }
        self.units.insert(unit, outcome);
        Ok(())
    }

    pub fn units(&self) -> &BTreeMap<u64, T> {
        &self.units
    }

    /// Those of `units` that are not finished.
    pub fn missing<I: Iterator<Item = u64>>(
        &self,
        units: I,
    ) -> impl Iterator<Item = u64> + use<I, T> {
        let finished: Vec<u64> = self.units.keys().copied().collect();
        units.filter(move |unit| finished.binary_search(unit).is_err())
    }
}

impl<T> Drop for Journal<T> {
    fn drop(&mut self) {
        // Closing is not enough: a child that is just being started shares the lock.
        let _ = self.file.as_ref().map(|(file, _)| file.unlock());
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use serde_json::json;

    use super::*;

    fn header(nodes: u32) -> Header {
        Header::new("test", json!({ "player": { "nodes": nodes }, "seed": 1 }))
    }

    fn refusal(output: &Path, header: &Header) -> String {
        Journal::<String>::open(Some(output), header).err().expect("a refusal").to_string()
    }

    #[test]
    fn a_checkpoint_cut_at_any_byte_resumes_with_its_whole_lines() {
        let folder = tempfile::tempdir().unwrap();
        let output = folder.path().join("out");
        let finish = || {
            let mut journal = Journal::open(Some(&output), &header(5)).unwrap();
            let kept = journal.units().len();
            for unit in journal.missing(0..3) {
                journal.record(unit, format!("é\n{unit}")).unwrap();
            }
            (kept, fs::read(checkpoint_path(&output)).unwrap())
        };
        let (_, whole) = finish();
        for cut in 0..=whole.len() {
            fs::write(checkpoint_path(&output), &whole[..cut]).unwrap();
            let lines = whole[..cut].iter().filter(|&&byte| byte == b'\n').count();
            assert_eq!(finish(), (lines.saturating_sub(1), whole.clone()), "cut at {cut}");
        }
    }

    #[test]
    fn what_is_not_this_job_is_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let output = folder.path().join("out");
        fs::write(&output, "precious").unwrap();
        assert!(refusal(&output, &header(5)).contains("exists already"));
        let ours = String::from_utf8(json_line(&header(5))).unwrap();
        for (text, cause) in [
            (ours.replace(":5", ":7"), "its player nodes is 7, not 5"),
            (ours.replace("test", "match"), "it is of `match`"),
            (ours.replace("point\":1", "point\":2"), "version 2"),
            (format!("{ours}[0,\"a\"]\n[1,\n[2,\"c\"]\n"), "line 3 is damaged"),
            ("notes".to_owned(), "not a checkpoint"),
        ] {
            fs::write(checkpoint_path(&output), &text).unwrap();
            let refusal = refusal(&output, &header(5));
            assert!(refusal.contains(cause), "{refusal}");
            assert_eq!(fs::read_to_string(checkpoint_path(&output)).unwrap(), text);
        }
    }

    #[test]
    fn a_running_job_cannot_be_started_again() {
        let folder = tempfile::tempdir().unwrap();
        let output = folder.path().join("out");
        let _running = Journal::<String>::open(Some(&output), &header(5)).unwrap();
        assert!(refusal(&output, &header(5)).contains("another process"));
    }
}
