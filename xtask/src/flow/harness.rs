//! Lets a block with more port bits than the package has pins be routed alone.
//!
//! A shift register on one pin drives the inputs, and a flip-flop takes each output. So paths
//! through the ports are timed, and on the ECP5 the harness adds no LUT.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::{
    device::Router,
    netlist::{items, members},
    target::Target,
};

/// Rewrites a synthesized module so that its only ports are its clocks and one input.
pub fn wrap(module: &mut Value, target: &Target, router: &Router) -> Result<()> {
    let ports = module["ports"].take();
    let mut kept = json!({});
    for name in target.clocks.keys() {
        kept[name] = ports.get(name).with_context(|| format!("there is no port {name}"))?.clone();
    }
    let clock = kept.get("clk_i").or(members(&kept).next().map(|(_, port)| port));
    let clock = clock.context("a target without pins must list its clocks")?["bits"].clone();

    let nets = members(&module["netnames"]).flat_map(|(_, net)| items(&net["bits"]));
    let mut fresh_nets = nets.filter_map(Value::as_u64).max().unwrap_or(1) + 1..;
    let mut chain = json!(fresh_nets.next());
    kept["harness_i"] = json!({"direction": "input", "bits": [chain]});
    module["netnames"]["harness_i"] = json!({"hide_name": 0, "bits": [chain], "attributes": {}});

    let [cell, clock_port, data_port] = router.flip_flop;
    for (name, port) in members(&ports).filter(|(name, _)| !target.clocks.contains_key(*name)) {
        ensure!(port["direction"] != "inout", "{name} is bidirectional, which needs a pin file");
        for (index, bit) in items(&port["bits"]).iter().enumerate().filter(|(_, b)| b.is_u64()) {
            let (from, to) = if port["direction"] == "input" {
                (std::mem::replace(&mut chain, bit.clone()), bit.clone())
            } else {
                (bit.clone(), json!(fresh_nets.next()))
            };
            module["cells"][format!("harness.{name}[{index}]")] = json!({
                "type": cell,
                "parameters": {"CEMUX": "1 ", "GSR": "DISABLED"},
                "attributes": {},
                "port_directions": {clock_port: "input", data_port: "input", "Q": "output"},
                "connections": {clock_port: clock, data_port: [from], "Q": [to]},
            });
        }
    }
    module["ports"] = kept;
    Ok(())
}
