//! Lists the serial ports without opening them: opening alone resets some devices.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use cellmate_engine::serial::Fault;
use serialport::{SerialPortInfo, SerialPortType};

const FTDI: u16 = 0x0403;
const FT231X: u16 = 0x6015;
const FT2232H: u16 = 0x6010;

const TERMINALS: &str = "/sys/class/tty";

pub fn list(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "Serial ports")?;
    // The library panics without this folder, which some containers lack.
    if cfg!(target_os = "linux")
        && let Err(error) = fs::read_dir(TERMINALS)
    {
        return writeln!(out, "  cannot be listed: {TERMINALS}: {error}");
    }
    let mut ports = match serialport::available_ports() {
        Ok(ports) => ports,
        Err(error) => return writeln!(out, "  cannot be listed: {error}"),
    };
    if ports.is_empty() {
        writeln!(out, "  none: is the board plugged in, with a cable that carries data?")?;
    }
    ports.sort_by(|a, b| a.port_name.cmp(&b.port_name));
    for SerialPortInfo { port_name, port_type } in ports {
        writeln!(out, "  {port_name}  {}", describe(&port_type))?;
        if is_denied(&port_name) {
            writeln!(out, "    {}", Fault::Denied)?;
        }
        if let Some(advice) = latency_advice(&port_name) {
            writeln!(out, "    {advice}")?;
        }
    }
    Ok(())
}

fn describe(kind: &SerialPortType) -> String {
    let SerialPortType::UsbPort(usb) = kind else { return "not USB".into() };
    let hint = match (usb.vid, usb.pid) {
        (FTDI, FT231X) => ", the bridge that a ULX3S has",
        (FTDI, FT2232H) => ", the bridge that a Nexys has: its second port is the UART",
        _ => "",
    };
    let product = usb.product.as_deref().unwrap_or("USB").escape_debug();
    format!("{product} ({:04x}:{:04x}){hint}", usb.vid, usb.pid)
}

#[cfg(unix)]
fn is_denied(path: &str) -> bool {
    use rustix::fs::{Access, access};
    access(path, Access::READ_OK | Access::WRITE_OK) == Err(rustix::io::Errno::ACCESS)
}

#[cfg(not(unix))]
fn is_denied(_path: &str) -> bool {
    false
}

/// Linux shows for how long an FTDI bridge holds bytes.
fn latency_advice(port: &str) -> Option<String> {
    let device = Path::new(port).file_name()?.display();
    let setting = format!("/sys/bus/usb-serial/devices/{device}/latency_timer");
    let held: u32 = fs::read_to_string(&setting).ok()?.trim().parse().ok()?;
    (held > 1)
        .then(|| format!("adds up to {held} ms to a move; `echo 1 | sudo tee {setting}` cuts that"))
}
