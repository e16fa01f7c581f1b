//! The chip that a target's `device`, `package` and `speed` name.

use std::fmt;

use anyhow::{Context, Result, ensure};

use super::device::Device;

/// By the prefix of nextpnr's flag: the name, and the speed grades, with the default first.
const ECP5_SERIES: [(&str, &str, &[u8]); 3] =
    [("", "LFE5U", &[6, 7, 8]), ("um-", "LFE5UM", &[6, 7, 8]), ("um5g-", "LFE5UM5G", &[8])];

/// A package, and the sizes that come in it. The default is first.
const ECP5_PACKAGES: [(&str, &[u8]); 6] = [
    ("CABGA381", &[12, 25, 45, 85]),
    ("CABGA256", &[12, 25, 45]),
    ("CABGA554", &[45, 85]),
    ("CABGA756", &[85]),
    ("CSFBGA285", &[12, 25, 45, 85]),
    ("TQFP144", &[12, 25, 45]),
];

#[derive(Default)]
pub struct Part {
    name: String,
    /// What selects it in nextpnr.
    pub flags: Vec<String>,
}

/// A key's value, or the first of its choices where it has none.
fn choose<T: Copy + PartialEq + fmt::Display>(key: &str, given: Option<T>, all: &[T]) -> Result<T> {
    let value = given.unwrap_or(all[0]);
    let choices = Vec::from_iter(all.iter().map(T::to_string)).join(", ");
    ensure!(all.contains(&value), "this device has no {key} {value}; it has {choices}");
    Ok(value)
}

/// `None` if there is no such ECP5.
fn ecp5(device: &str, package: Option<&str>, speed: Option<u8>) -> Option<Result<Part>> {
    let flag = device.strip_prefix("ecp5-")?;
    let parts = ECP5_SERIES.iter().flat_map(|series| [12, 25, 45, 85].map(|size| (series, size)));
    let (&(prefix, series, speeds), size) = parts
        .filter(|&(&(prefix, ..), size)| prefix.is_empty() || size > 12)
        .find(|((prefix, ..), size)| flag == format!("{prefix}{size}k"))?;
    let packages = ECP5_PACKAGES
        .iter()
        .filter(|(name, sizes)| sizes.contains(&size) && (prefix.is_empty() || *name != "TQFP144"));
    let packages = Vec::from_iter(packages.map(|&(name, _)| name));
    Some(choose("package", package, &packages).and_then(|package| {
        let speed = choose("speed", speed, speeds)?.to_string();
        let flags = [&format!("--{flag}"), "--package", package, "--speed", &speed];
        Ok(Part {
            name: format!("{series}-{size}F-{speed}"),
            flags: flags.map(String::from).into(),
        })
    }))
}

impl Part {
    pub fn find(device: &str, package: Option<&str>, speed: Option<u8>) -> Result<(Device, Self)> {
        let (family, name) = match device {
            "ice40-up5k" => (Device::Ice40, "iCE40UP5K"),
            "artix7-100t" => (Device::Artix7, "XC7A100T-1"),
            "max10-50" => (Device::Max10, "10M50DAF484C7G"),
            _ => {
                let part = ecp5(device, package, speed).with_context(|| {
                    format!(
                        "there is no device `{device}`; there are ecp5-12k, -25k, -45k and -85k, \
                         the last three also as ecp5-um-45k and ecp5-um5g-45k, and ice40-up5k, \
                         artix7-100t and max10-50"
                    )
                })?;
                return Ok((Device::Ecp5, part?));
            }
        };
        ensure!(speed.is_none(), "speed is for the ECP5 alone");
        let flags = if family == Device::Ice40 {
            vec!["--up5k", "--package", choose("package", package, &["sg48", "uwg30"])?]
        } else {
            ensure!(package.is_none(), "the package of {device} is set in cellmate.core");
            Vec::new()
        };
        Ok((family, Self { name: name.into(), flags: flags.into_iter().map(Into::into).collect() }))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn describe(device: &str, package: Option<&str>, speed: Option<u8>) -> String {
        let found = Part::find(device, package, speed);
        found.map_or_else(|e| e.to_string(), |(_, part)| format!("{part} {}", part.flags.join(" ")))
    }

    #[test]
    fn the_released_devices_keep_their_meaning() {
        for (device, meaning) in [
            ("ecp5-85k", "LFE5U-85F-6 --85k --package CABGA381 --speed 6"),
            ("ice40-up5k", "iCE40UP5K --up5k --package sg48"),
            ("artix7-100t", "XC7A100T-1 "),
            ("max10-50", "10M50DAF484C7G "),
        ] {
            assert_eq!(describe(device, None, None), meaning);
        }
    }

    #[test]
    fn a_package_and_a_speed_must_suit_the_device() {
        for (device, package, speed, expected) in [
            (
                "ecp5-um5g-85k",
                Some("CABGA554"),
                None,
                "F-8 --um5g-85k --package CABGA554 --speed 8",
            ),
            ("ecp5-45k", None, Some(7), "LFE5U-45F-7 --45k --package CABGA381 --speed 7"),
            ("ecp5-um5g-45k", None, Some(6), "no speed 6; it has 8"),
            ("ecp5-25k", Some("CABGA554"), None, "no package CABGA554"),
            ("ecp5-um-12k", None, None, "no device"),
            ("ice40-up5k", None, Some(6), "ECP5 alone"),
            ("max10-50", Some("F256"), None, "cellmate.core"),
        ] {
            let found = describe(device, package, speed);
            assert!(found.contains(expected), "{found}");
        }
    }
}
