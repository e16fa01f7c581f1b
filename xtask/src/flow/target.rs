//! What to build: one `NAME.target.toml` for each target, anywhere under hw/.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

use super::{device::Device, part::Part};

const SUFFIX: &str = ".target.toml";
const VERSION: u32 = 1;

/// The keys are described in docs/boards.md. Paths start at the repository's root.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    #[serde(skip)]
    pub name: String,
    version: u32,
    pub top: String,
    sources: Vec<String>,
    /// Vendor primitives: Verilator takes them as models, and Yosys as black boxes.
    #[serde(default)]
    pub stand_ins: Vec<String>,
    #[serde(rename = "device")]
    device_name: String,
    package: Option<String>,
    speed: Option<u8>,
    /// These two are what the last three keys come to.
    #[serde(skip)]
    pub device: Device,
    #[serde(skip)]
    pub part: Part,
    pub pins: Option<String>,
    pub lut_limit: Option<u64>,
    pub seed: Option<u32>,
    /// Adders and comparators of up to so many bits are plain logic, not carry chains.
    pub plain_adder_bits: Option<u32>,
    /// What LUT mapping takes a wire's delay to be.
    pub wire_picoseconds: Option<u32>,
    /// Patterns of the names of memories that must take no block RAM.
    #[serde(default)]
    pub memories_in_logic: Vec<String>,
    /// For an ECP5 design that nextpnr's placers leave too congested to route.
    #[serde(default)]
    pub own_placer: bool,
    #[serde(default)]
    pub parameters: BTreeMap<String, i64>,
    /// Goals in MHz, by clock port.
    #[serde(default)]
    pub clocks: BTreeMap<String, f64>,
}

fn find_files(folder: &Path, found: &mut BTreeMap<String, PathBuf>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        if path.is_dir() {
            find_files(&path, found)?;
        } else if let Some(name) = file_name.strip_suffix(SUFFIX)
            && let Some(other) = found.insert(name.to_owned(), path.clone())
        {
            bail!("{} and {} have the same name", other.display(), path.display());
        }
    }
    Ok(())
}

fn files() -> Result<BTreeMap<String, PathBuf>> {
    let mut found = BTreeMap::new();
    find_files(&crate::root().join("hw"), &mut found)?;
    Ok(found)
}

/// Adds a source, or the sources in a `.f` list. Each stands once, where it first appears.
fn expand(path: &str, seen: &mut Vec<String>) -> Result<()> {
    if seen.iter().any(|known| known == path) {
        return Ok(());
    }
    let text = fs::read_to_string(crate::root().join(path))
        .with_context(|| format!("cannot read {path}"))?;
    seen.push(path.to_owned());
    if !path.ends_with(".f") {
        return Ok(());
    }
    text.lines()
        .flat_map(|line| line.split("//").next().unwrap_or_default().split_whitespace())
        .filter(|&word| word != "-f")
        .try_for_each(|word| expand(word, seen).with_context(|| format!("in {path}")))
}

impl Target {
    pub fn all() -> Result<Vec<Self>> {
        files()?.iter().map(|(name, path)| Self::read(name, path)).collect()
    }

    pub fn named(name: &str) -> Result<Self> {
        let files = files()?;
        let Some(path) = files.get(name) else {
            let names: Vec<_> = files.into_keys().collect();
            bail!("there is no target `{name}`; there are: {}", names.join(", "));
        };
        Self::read(name, path)
    }

    fn read(name: &str, path: &Path) -> Result<Self> {
        let parsed =
            fs::read_to_string(path).map_err(Into::into).and_then(|t| Self::parse(name, &t));
        parsed.with_context(|| format!("cannot read {name}{SUFFIX}"))
    }

    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let target: Self = toml::from_str(text)?;
        ensure!(target.version == VERSION, "version {} is not {VERSION}", target.version);
        for (clock, &goal) in &target.clocks {
            ensure!(goal.is_finite() && goal > 0.0, "the goal of {clock} must be above 0 MHz");
        }
        let (device, part) =
            Part::find(&target.device_name, target.package.as_deref(), target.speed)?;
        let keys = [
            ("own_placer", target.own_placer),
            ("wire_picoseconds", target.wire_picoseconds.is_some()),
            ("plain_adder_bits", target.plain_adder_bits.is_some()),
        ];
        for (key, given) in keys {
            ensure!(!given || device == Device::Ecp5, "{key} is for the ECP5 alone");
        }
        Ok(Self { name: name.to_owned(), device, part, ..target })
    }

    /// Applies `NAME=NUMBER`.
    pub fn set(&mut self, change: &str) -> Result<()> {
        let (name, value) =
            change.split_once('=').with_context(|| format!("`{change}` is not NAME=NUMBER"))?;
        let value = value.parse().with_context(|| format!("`{value}` is not a whole number"))?;
        let Some(parameter) = self.parameters.get_mut(name) else {
            bail!("{} has no parameter {name}; it has {:?}", self.name, self.parameters);
        };
        *parameter = value;
        Ok(())
    }

    /// Every source file, in the order of compilation.
    pub fn sources(&self) -> Result<Vec<String>> {
        let mut seen = Vec::new();
        self.sources.iter().try_for_each(|path| expand(path, &mut seen))?;
        seen.retain(|path| !path.ends_with(".f"));
        Ok(seen)
    }

    /// The parameters, as both Verilator and `read_slang` take them.
    pub fn parameter_flags(&self) -> Vec<String> {
        self.parameters.iter().map(|(name, value)| format!("-G{name}={value}")).collect()
    }

    /// The path of one of this target's outputs. Its folder is made if need be.
    pub fn output(&self, file: &str) -> Result<String> {
        let folder = format!("build/{}", self.name);
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {folder}"))?;
        Ok(format!("{folder}/{file}"))
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub const SAMPLE: &str = r#"
        version = 1
        top = "cm_chess_core"
        sources = ["hw/io/cm_link_pkg.sv", "hw/chess/chess.f", "hw/chess/chess.f"]
        device = "ecp5-85k"
        lut_limit = 100
        parameters = { TableBits = 15 }
        clocks = { clk_i = 40 }
    "#;

    #[test]
    fn every_target_names_files_that_exist() {
        for target in Target::all().unwrap() {
            assert!(!target.sources().unwrap().is_empty());
            for path in target.stand_ins.iter().chain(&target.pins) {
                assert!(crate::root().join(path).is_file(), "{path} is missing");
            }
        }
    }

    #[test]
    fn a_source_in_two_lists_is_read_once() {
        let sources = Target::parse("sample", SAMPLE).unwrap().sources().unwrap();
        assert_eq!(sources.iter().filter(|path| path.ends_with("/cm_link_pkg.sv")).count(), 1);
        assert!(sources.contains(&"hw/chess/cm_chess_core.sv".to_owned()));
    }

    #[test]
    fn mistakes_are_refused() {
        for (from, to) in [("version = 1", "version = 2"), ("lut_limit", "luts"), ("40", "0")] {
            assert!(Target::parse("sample", &SAMPLE.replace(from, to)).is_err(), "{to}");
        }
        for key in ["own_placer = true", "plain_adder_bits = 7", "wire_picoseconds = 900"] {
            let text = format!("{SAMPLE}\n{key}");
            assert!(Target::parse("sample", &text).is_ok(), "{key}");
            assert!(
                Target::parse("sample", &text.replace("ecp5-85k", "max10-50")).is_err(),
                "{key}"
            );
        }
        let mut target = Target::parse("sample", SAMPLE).unwrap();
        for change in ["TableBits", "TableBits=x", "Tablebits=3"] {
            assert!(target.set(change).is_err(), "{change}");
        }
        target.set("TableBits=12").unwrap();
        assert_eq!(target.parameter_flags(), ["-GTableBits=12"]);
    }
}
