//! The sensor board on a Raspberry Pi Pico: clocks, pins and USB round cellmate-sensor's loop.
#![no_std]
#![no_main]

mod usb;

use cellmate_sensor::{Firmware, SCANNER_SPI_HZ, STRIP_SPI_HZ, Scanner, Strip};
use embedded_hal::{digital::InputPin, spi::MODE_0};
use rp2040_hal::{
    Clock, Sio, Spi, Timer, Watchdog,
    clocks::init_clocks_and_plls,
    fugit::RateExtU32,
    gpio::{FunctionSpi, PinState, Pins},
    pac::Peripherals,
    usb::UsbBus,
};
use usb_device::bus::UsbBusAllocator;

const CRYSTAL_HZ: u32 = 12_000_000;
/// `make firmware` has checked these.
const SETTINGS: &str = include_str!("../settings.txt");

// The loader is the one for the Pico's own flash chip, which reads four bits at a time.
// SAFETY: memory.x keeps this section, and only it, where the boot ROM looks for the flash's loader.
#[unsafe(link_section = ".boot2")]
#[unsafe(no_mangle)]
static BOOT2_FIRMWARE: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

/// A host that is attached then puts its game back on the board.
#[panic_handler]
fn restart(_: &core::panic::PanicInfo) -> ! {
    cortex_m::peripheral::SCB::sys_reset()
}

#[rp2040_hal::entry]
fn main() -> ! {
    let mut chip = Peripherals::take().unwrap();
    let resets = &mut chip.RESETS;
    let mut watchdog = Watchdog::new(chip.WATCHDOG);
    let clocks = init_clocks_and_plls(
        CRYSTAL_HZ,
        chip.XOSC,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        resets,
        &mut watchdog,
    )
    .unwrap();
    let timer = Timer::new(chip.TIMER, resets, &clocks);
    let pins = Pins::new(chip.IO_BANK0, chip.PADS_BANK0, Sio::new(chip.SIO).gpio_bank0, resets);
    let bus_clock = clocks.peripheral_clock.freq();

    // The scanner takes no data, but the controller must have a pin to send it on.
    let scanner_pins = (
        pins.gpio19.into_function::<FunctionSpi>(),
        pins.gpio16.into_function::<FunctionSpi>(),
        pins.gpio18.into_function::<FunctionSpi>(),
    );
    let scanner = Scanner::new(
        Spi::<_, _, _, 8>::new(chip.SPI0, scanner_pins).init(
            resets,
            bus_clock,
            SCANNER_SPI_HZ.Hz(),
            MODE_0,
        ),
        pins.gpio17.into_push_pull_output_in_state(PinState::High),
        pins.gpio20.into_pull_down_input(),
        pins.gpio21.into_push_pull_output_in_state(PinState::Low),
    );
    let strip_pins =
        (pins.gpio11.into_function::<FunctionSpi>(), pins.gpio10.into_function::<FunctionSpi>());
    let strip = Spi::<_, _, _, 8>::new(chip.SPI1, strip_pins).init(
        resets,
        bus_clock,
        STRIP_SPI_HZ.Hz(),
        MODE_0,
    );
    let mut test_switch = pins.gpio14.into_pull_up_input();
    let mut cable_power = pins.gpio24.into_pull_down_input();

    let bus = UsbBus::new(chip.USBCTRL_REGS, chip.USBCTRL_DPRAM, clocks.usb_clock, true, resets);
    let bus = UsbBusAllocator::new(bus);
    let mut usb = usb::Usb::new(&bus).unwrap();

    let mut firmware = Firmware::new(scanner, Strip(strip));
    for setting in SETTINGS.lines().flat_map(str::parse) {
        firmware.set(setting);
    }
    loop {
        usb.poll(cable_power.is_high() == Ok(true));
        let now = timer.get_counter().duration_since_epoch().to_millis();
        firmware.step(now, test_switch.is_low() == Ok(true), &mut usb);
    }
}
