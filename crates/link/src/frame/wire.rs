//! A frame's bytes: its fields and their CRC, stuffed (COBS), between two zeros.

use crc::{CRC_32_ISO_HDLC, Crc};

use super::{Frame, fields::FIELD_BYTES};

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

const CHECKED_BYTES: usize = FIELD_BYTES + size_of::<u32>();
const STUFFED_BYTES: usize = CHECKED_BYTES + 1;

/// The size of every frame on the line.
pub const WIRE_BYTES: usize = STUFFED_BYTES + 2;

impl Frame {
    pub fn encode(self) -> [u8; WIRE_BYTES] {
        let (fields, mut checked, mut wire) =
            (self.to_fields(), [0; CHECKED_BYTES], [0; WIRE_BYTES]);
        checked[..FIELD_BYTES].copy_from_slice(&fields);
        checked[FIELD_BYTES..].copy_from_slice(&CRC.checksum(&fields).to_le_bytes());
        cobs::encode(&checked, &mut wire[1..]);
        wire
    }
}

/// Bytes between two zeros that are no frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damaged;

/// Finds frames in a stream of any bytes.
#[derive(Default)]
pub struct Decoder {
    stuffed: [u8; STUFFED_BYTES],
    length: usize,
}

impl Decoder {
    /// Takes a byte, and returns what it completes.
    pub fn push(&mut self, byte: u8) -> Option<Result<Frame, Damaged>> {
        if byte != 0 {
            if let Some(slot) = self.stuffed.get_mut(self.length) {
                *slot = byte;
            }
            self.length = self.length.saturating_add(1);
            return None;
        }
        match core::mem::take(&mut self.length) {
            0 => None,
            STUFFED_BYTES => Some(self.unstuff().ok_or(Damaged)),
            _ => Some(Err(Damaged)),
        }
    }

    fn unstuff(&mut self) -> Option<Frame> {
        let length = cobs::decode_in_place(&mut self.stuffed).ok()?;
        let (fields, crc) = self.stuffed[..length].split_first_chunk()?;
        Frame::from_fields(*fields).filter(|_| crc == CRC.checksum(fields).to_le_bytes())
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::vec::Vec;

    use super::{super::Kind, *};

    fn decode(bytes: &[u8]) -> Vec<Frame> {
        let mut decoder = Decoder::default();
        bytes.iter().filter_map(|&byte| decoder.push(byte)?.ok()).collect()
    }

    /// Frames of every kind, with few zeros and with many.
    fn samples() -> impl Iterator<Item = Frame> {
        let mut random = fastrand::Rng::with_seed(1);
        Kind::ALL.iter().cycle().take(36).enumerate().map(move |(index, &kind)| {
            let mut fields = [0; FIELD_BYTES].map(|_| random.u8(..) & [0, 1, 3, 255][index % 4]);
            fields[0] = kind as u8;
            Frame::from_fields(fields).unwrap()
        })
    }

    #[test]
    fn the_wire_form_is_the_documented_one() {
        let hello = Frame::Hello { version: 1, game: 0, token: 0x0403_0201 };
        assert_eq!(
            hello.encode(),
            [0, 2, 1, 1, 2, 1, 1, 1, 5, 1, 2, 3, 4, 1, 1, 1, 5, 185, 81, 172, 221, 0]
        );
    }

    #[test]
    fn no_damaged_byte_makes_another_frame_or_harms_the_next() {
        for frame in samples() {
            let wire = frame.encode();
            assert_eq!(decode(&wire), [frame]);
            let check = |damaged: &[&[u8]]| {
                let heard = decode(&[&damaged.concat(), &Frame::NoSession.encode()[..]].concat());
                assert!(heard == [Frame::NoSession] || heard == [frame, Frame::NoSession]);
            };
            for at in 0..WIRE_BYTES {
                check(&[&wire[..at], &wire[at + 1..]]);
                for byte in 0..=u8::MAX {
                    check(&[&wire[..at], &[byte], &wire[at + 1..]]);
                    check(&[&wire[..at], &[byte], &wire[at..]]);
                }
            }
        }
    }
}
