//! Writes both sides of the boundary between Rust and a Verilated design.

/// A port of a design's top level.
pub struct Port {
    name: String,
    input: bool,
    bits: u32,
}

/// Reads the ports from declarations such as `VL_IN8(&clk_i,0,0);` in a design's header.
pub fn ports(header: &str) -> Vec<Port> {
    let parse = |line: &str| -> Option<Port> {
        let (kind, fields) = line.trim().strip_prefix("VL_")?.split_once("(&")?;
        let mut fields = fields.split([',', ')']);
        let name = fields.next()?.to_owned();
        let high: u32 = fields.next()?.parse().ok()?;
        let low: u32 = fields.next()?.parse().ok()?;
        Some(Port { name, input: kind.starts_with("IN"), bits: high - low + 1 })
    };
    header.lines().filter_map(parse).collect()
}

pub fn cpp_glue(name: &str, ports: &[Port]) -> String {
    let addresses: String = ports.iter().map(|port| format!(", &top.{}", port.name)).collect();
    let clear =
        |Port { name, .. }: &Port| format!("std::memset(&top.{name}, 0, sizeof top.{name}); ");
    let cleared: String = ports.iter().filter(|port| port.input).map(clear).collect();
    include_str!("glue.cpp.in")
        .replace("@CLEAR_INPUTS@", &cleared)
        .replace("@NAME@", name)
        .replace("@PORTS@", addresses.trim_start_matches(", "))
}

pub fn rust_type(name: &str, ports: &[Port]) -> String {
    let type_name: String = name
        .split('_')
        .filter_map(|word| word.split_at_checked(1))
        .map(|(first, rest)| first.to_uppercase() + rest)
        .collect();
    let accessors: String = ports.iter().enumerate().map(accessor).collect();
    format!("design!({type_name}, \"{name}\", {}, {{\n{accessors}}});\n", ports.len())
}

fn accessor((index, port): (usize, &Port)) -> String {
    let Port { name, input, bits } = port;
    let value = match bits {
        1 => "bool".to_owned(),
        2..=8 => "u8".to_owned(),
        9..=16 => "u16".to_owned(),
        17..=32 => "u32".to_owned(),
        33..=64 => "u64".to_owned(),
        _ => format!("[u32; {}]", bits.div_ceil(32)),
    };
    if !input {
        return format!("    output!({name}, {index}, {value});\n");
    }
    // Verilator expects the bits above a port's width to be clear.
    let spare = bits.next_power_of_two().max(8) - bits;
    let clean = match bits {
        2..=64 if spare > 0 => format!("|value: {value}| value << {spare} >> {spare}"),
        _ => "std::convert::identity".to_owned(),
    };
    format!("    input!(set_{name}, {index}, {value}, {clean});\n")
}
