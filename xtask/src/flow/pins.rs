//! Checks a pin file against a top level's ports, for the tools that are not run here too.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};

/// A port and its ball, from a line of an LPF, PCF, XDC or Quartus file.
fn assignment(line: &str) -> Option<(&str, &str)> {
    let separates = |c: char| c.is_whitespace() || "\";{}".contains(c);
    match line.split(separates).filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
        ["LOCATE", "COMP", port, "SITE", ball, ..]
        | ["set_property", "-dict", "PACKAGE_PIN", ball, .., "[get_ports", port, "]"]
        | ["set_location_assignment", ball, "-to", port] => Some((port, ball)),
        ["set_io", ref rest @ ..] => match rest.split(|word| word.starts_with('#')).next()? {
            [.., port, ball] => Some((port, ball)),
            _ => None,
        },
        _ => None,
    }
}

/// The bits of a line of Yosys's `portlist`, such as `output [3:0] led_o`.
fn port_bits(line: &str) -> Option<Vec<String>> {
    let [_, range, name] = line.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let (high, low) = range.trim_matches(['[', ']']).split_once(':')?;
    Some(match (low.parse::<u32>().ok()?, high.parse().ok()?) {
        (0, 0) => vec![name.to_owned()],
        (low, high) => (low..=high).map(|bit| format!("{name}[{bit}]")).collect(),
    })
}

/// Every bit of every port must have a ball of its own.
pub fn check(port_list: &str, pin_file: &str) -> Result<()> {
    let balls: HashMap<_, _> = pin_file.lines().filter_map(assignment).collect();
    let mut taken = HashMap::new();
    for bit in port_list.lines().filter_map(port_bits).flatten() {
        let Some(ball) = balls.get(bit.as_str()) else { bail!("{bit} has no pin") };
        if let Some(other) = taken.insert(ball, bit.clone()) {
            bail!("{bit} and {other} are both on {ball}");
        }
    }
    ensure!(!taken.is_empty(), "there are no ports");
    Ok(())
}

#[test]
fn a_missing_or_shared_pin_is_found_in_every_format() {
    let ports = "module top\ninput [0:0] clk_i\noutput [1:0] led_o\n";
    for format in [
        "LOCATE COMP \"PORT\" SITE \"BALL\"; IOBUF PORT \"x\";",
        "set_io -pullup yes PORT BALL # a note",
        "set_property -dict {PACKAGE_PIN BALL IOSTANDARD LVCMOS33} [get_ports {PORT}]",
        "set_location_assignment BALL -to {PORT}",
    ] {
        let passes = |last_port, last_ball| {
            let pins = [("clk_i", "A1"), ("led_o[0]", "A2"), (last_port, last_ball)];
            let lines = pins.map(|(port, ball)| format.replace("PORT", port).replace("BALL", ball));
            check(ports, &lines.join("\n")).is_ok()
        };
        assert!(passes("led_o[1]", "A3"), "{format}");
        assert!(!passes("led_o[2]", "A3") && !passes("led_o[1]", "A1"), "{format}");
    }
}
