//! Shares nextpnr's arguments out between its two runs.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

/// These take a value. The first describe the design, and the second name results.
const INPUTS: [&str; 5] = ["--json", "--lpf", "--sdc", "--top", "--pre-pack"];
const OUTPUTS: [&str; 8] =
    ["--textcfg", "--report", "--write", "--sdf", "--placed-svg", "--routed-svg", "--log", "-l"];

/// nextpnr's own goal for a clock that has none.
const DEFAULT_MHZ: f64 = 12.0;

#[derive(Debug, PartialEq)]
pub struct Arguments {
    pub packing: Vec<String>,
    pub routing: Vec<String>,
    pub design: PathBuf,
    pub seed: u64,
    pub default_mhz: f64,
}

impl Arguments {
    pub fn parse(words: &[String]) -> Result<Self> {
        let (mut packing, mut routing) = (Vec::new(), Vec::new());
        let (mut design, mut seed, mut default_mhz) = (None, 1, DEFAULT_MHZ);
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            let (flag, joined) = word.split_once('=').map_or((word, None), |(a, b)| (a, Some(b)));
            let mut value =
                || joined.or_else(|| words.next()).with_context(|| format!("{flag} needs a value"));
            match flag {
                "--pack-only" | "--no-pack" | "--no-place" => {
                    bail!("{flag} leaves nothing to place: give it to nextpnr itself")
                }
                "--seed" | "--freq" => {
                    let value = value()?;
                    let refusal = || format!("`{value}` is no value for {flag}");
                    if flag == "--seed" {
                        seed = value.parse().with_context(refusal)?;
                    } else {
                        let mhz = value.parse().ok().filter(|mhz: &f64| mhz.is_normal());
                        default_mhz = mhz.filter(|&mhz| mhz > 0.0).with_context(refusal)?;
                    }
                    packing.extend([flag, value]);
                    routing.extend([flag, value]);
                }
                _ if INPUTS.contains(&flag) => {
                    let value = value()?;
                    design = design.or((flag == "--json").then_some(value));
                    packing.extend([flag, value]);
                }
                _ if OUTPUTS.contains(&flag) => routing.extend([flag, value()?]),
                // The first run always has it, and nextpnr refuses a flag that comes twice.
                "--no-tmdriv" => routing.push(word),
                _ => {
                    packing.push(word);
                    routing.push(word);
                }
            }
        }
        let design = design.context("there is no design: name Yosys's netlist with --json")?.into();
        let [packing, routing] =
            [packing, routing].map(|words| words.into_iter().map(String::from).collect());
        Ok(Self { packing, routing, design, seed, default_mhz })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Arguments> {
        Arguments::parse(&Vec::from_iter(line.split(' ').map(String::from)))
    }

    #[test]
    fn inputs_go_to_the_first_run_and_outputs_to_the_second() {
        let found = parse("--json=a.json --lpf a.lpf --textcfg a.txt --45k --speed 7 --seed 3");
        let found = found.unwrap();
        assert_eq!(found.packing.join(" "), "--json a.json --lpf a.lpf --45k --speed 7 --seed 3");
        assert_eq!(found.routing.join(" "), "--textcfg a.txt --45k --speed 7 --seed 3");
        assert_eq!((found.design, found.seed, found.default_mhz), ("a.json".into(), 3, 12.0));
    }

    #[test]
    fn mistakes_are_refused() {
        for (line, cause) in [
            ("--45k", "--json"),
            ("--json", "needs a value"),
            ("--json a --seed x", "`x` is no value for --seed"),
            ("--json a --freq 0", "`0` is no value for --freq"),
            ("--json a --pack-only", "nothing to place"),
        ] {
            assert!(parse(line).unwrap_err().to_string().contains(cause), "{line}");
        }
    }
}
