//! The USB serial port.

use cellmate_sensor::Serial;
use rp2040_hal::usb::UsbBus;
use usb_device::{bus::UsbBusAllocator, device::StringDescriptors, prelude::*};
use usbd_serial::{SerialPort, USB_CLASS_CDC};

/// The pair that V-USB shares out for serial ports that are told apart by their names.
const SHARED_ID: UsbVidPid = UsbVidPid(0x16c0, 0x27dd);

pub struct Usb<'a> {
    device: UsbDevice<'a, UsbBus>,
    port: SerialPort<'a, UsbBus>,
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
        Some(Self { device, port })
    }

    pub fn poll(&mut self) {
        self.device.poll(&mut [&mut self.port]);
    }
}

impl Serial for Usb<'_> {
    fn is_connected(&mut self) -> bool {
        self.device.state() == UsbDeviceState::Configured && self.port.dtr()
    }

    fn read(&mut self) -> Option<u8> {
        let mut byte = [0];
        (self.port.read(&mut byte) == Ok(1)).then_some(byte[0])
    }

    fn write(&mut self, bytes: &[u8]) -> usize {
        self.port.write(bytes).unwrap_or(0)
    }
}
