//! After any bytes the decoder finds the next frame, and messages survive being encoded.
#![no_main]

use cellmate_link::{
    Request, Response, chess,
    frame::{Decoder, Frame, WIRE_BYTES},
    gomoku,
};

const CHECKSUM: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// A frame of any fields with the right checksum, which chance would never give.
fn seal(fields: &[u8; WIRE_BYTES - 7]) -> [u8; WIRE_BYTES] {
    let mut wire = [0; WIRE_BYTES];
    cobs::encode(&[&fields[..], &CHECKSUM.checksum(fields).to_le_bytes()].concat(), &mut wire[1..]);
    wire
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut decoder = Decoder::default();
    let sealed = bytes.as_chunks().0.iter().flat_map(seal);
    let frames: Vec<Frame> = sealed.filter_map(|byte| decoder.push(byte)?.ok()).collect();
    for frame in frames {
        bytes.iter().for_each(|byte| _ = decoder.push(*byte));
        let last = frame.encode().into_iter().filter_map(|byte| decoder.push(byte)).last();
        assert_eq!(last, Some(Ok(frame)));
    }
    for &message in bytes.as_chunks().0 {
        let (request, response) = (Request::from_bytes(message), Response::from_bytes(message));
        if let Ok(command) = chess::Command::decode(request) {
            assert_eq!(chess::Command::decode(command.encode(0)), Ok(command));
        }
        if let Some(reply) = chess::Reply::decode(response) {
            assert_eq!(chess::Reply::decode(reply.encode(0)), Some(reply));
        }
        if let Ok(command) = gomoku::Command::decode(request) {
            assert_eq!(gomoku::Command::decode(command.encode(0)), Ok(command));
        }
        if let Some(reply) = gomoku::Reply::decode(response) {
            assert_eq!(gomoku::Reply::decode(reply.encode(0)), Some(reply));
        }
    }
});
