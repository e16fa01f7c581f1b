//! A network that is accepted is written back byte for byte.
#![no_main]

use cellmate_model::chess::Network;

const CHECKSUM: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Laid over a sound file, with the checksum mended, the input reaches the later checks too.
    let mut mended = Network::first_guess(Network::WIDTHS[0]).to_bytes();
    mended.truncate(mended.len() - 4);
    mended.iter_mut().zip(bytes).for_each(|(byte, change)| *byte ^= change);
    mended.extend(CHECKSUM.checksum(&mended).to_le_bytes());
    for file in [bytes, &mended] {
        if let Ok(network) = Network::from_bytes(file) {
            assert!(network.to_bytes() == file);
        }
    }
});
