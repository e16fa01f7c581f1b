//! The USB serial port.

use cellmate_sensor::Serial;
use rp2040_hal::usb::UsbBus;
use usb_device::{bus::UsbBusAllocator, device::StringDescriptors, prelude::*};
use usbd_serial::{SerialPort, USB_CLASS_CDC};

/// The pair that V-USB shares out for serial ports. Its terms ask for a serial number unless, as
/// here, only the operating system's own driver is used: no program of ours may look for this pair.
const SHARED_ID: UsbVidPid = UsbVidPid(0x16c0, 0x27dd);

pub struct Usb<'a> {
    device: UsbDevice<'a, UsbBus>,
    port: SerialPort<'a, UsbBus>,
    cable_powered: bool,
}

impl<'a> Usb<'a> {
    pub fn new(bus: &'a UsbBusAllocator<UsbBus>) -> Option<Self> {
        let port = SerialPort::new(bus);
        let names = StringDescriptors::default().manufacturer("Cellmate").product("Sensor board");
        let device = UsbDeviceBuilder::new(bus, SHARED_ID)
            .strings(&[names])
            .ok()?
            // With smaller packets, Windows needs the bus polled within microseconds.
            .max_packet_size_0(64)
            .ok()?
            .max_power(500)
            .ok()?
            .device_class(USB_CLASS_CDC)
            .build();
        Some(Self { device, port, cable_powered: false })
    }

    pub fn poll(&mut self, cable_powered: bool) {
        self.cable_powered = cable_powered;
        self.device.poll(&mut [&mut self.port]);
    }
}

impl Serial for Usb<'_> {
    fn is_connected(&mut self) -> bool {
        let attached = match self.device.state() {
            UsbDeviceState::Configured => true,
            // A pulled cable is as silent as a sleeping host. Only its power tells them apart.
            UsbDeviceState::Suspend => self.cable_powered,
            _ => false,
        };
        attached && self.port.dtr()
    }

    fn read(&mut self) -> Option<u8> {
        let mut byte = [0];
        (self.port.read(&mut byte) == Ok(1)).then_some(byte[0])
    }

    fn write(&mut self, bytes: &[u8]) -> usize {
        self.port.write(bytes).unwrap_or(0)
    }
}
