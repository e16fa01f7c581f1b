//! A network's file: the magic `CMNW`, then three little-endian `u16`: version, width and buckets.
//! Then come the fields of [`Network`] in order, and last the CRC-32 of all that precedes it.

use crc::{CRC_32_ISO_HDLC, Crc};

use crate::chess::network::{Network, Tapered};

const MAGIC: &[u8; 4] = b"CMNW";
const HEADER_BYTES: usize = 10;
const CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Version 2 is the pooled network. The others stay at 1, which every release reads.
fn version_of(width: usize) -> u16 {
    if width == Network::POOLED_WIDTH { 2 } else { 1 }
}

/// Why some bytes are not a network.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetworkError {
    #[error("it is not a Cellmate network: it does not start with CMNW")]
    NotANetwork,
    #[error("it has format version {0}, and this program reads versions 1 and 2")]
    Version(u16),
    #[error(
        "it has {width} neurons and {buckets} buckets; a core takes 8, 16, 32 or 64, or in version \
         2 128, and 8"
    )]
    Shape { width: usize, buckets: usize },
    #[error("it has {found} bytes where {expected} are expected")]
    Length { found: usize, expected: usize },
    #[error("it is damaged: its checksum does not match")]
    Checksum,
    #[error("it has {}", misfit(*.0))]
    Value(i16),
}

fn misfit(value: i16) -> String {
    match i8::try_from(value) {
        Ok(_) => format!("a weight of {value} where a pool of neurons cannot hold it"),
        Err(_) => format!("a piece-square value of {value}, beyond 2047 either way"),
    }
}

impl Network {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        let header = [version_of(self.width), self.width as u16, Self::BUCKETS as u16];
        bytes.extend(header.map(u16::to_le_bytes).as_flattened());
        for value in self.piece_square.as_flattened() {
            bytes.extend([value.middle, value.end].map(i16::to_le_bytes).as_flattened());
        }
        for weights in [&self.feature_weights, &self.biases, &self.output_weights] {
            bytes.extend(weights.iter().map(|&weight| weight as u8));
        }
        bytes.extend(CHECKSUM.checksum(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let found = bytes.len();
        if !bytes.starts_with(MAGIC) {
            return Err(NetworkError::NotANetwork);
        } else if found < HEADER_BYTES {
            return Err(NetworkError::Length { found, expected: HEADER_BYTES });
        }
        let half_word = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let (version, width, buckets) = (half_word(4), half_word(6).into(), half_word(8).into());
        if !matches!(version, 1 | 2) {
            return Err(NetworkError::Version(version));
        } else if !Self::has_width(width)
            || version != version_of(width)
            || buckets != Self::BUCKETS
        {
            return Err(NetworkError::Shape { width, buckets });
        }
        let weights_at = HEADER_BYTES + 6 * 64 * 4;
        let checksum_at = weights_at + (Self::FEATURES + 1 + 2 * buckets) * width;
        if found != checksum_at + 4 {
            return Err(NetworkError::Length { found, expected: checksum_at + 4 });
        } else if bytes[checksum_at..] != CHECKSUM.checksum(&bytes[..checksum_at]).to_le_bytes() {
            return Err(NetworkError::Checksum);
        }

        let values = (HEADER_BYTES..weights_at).step_by(2).map(|at| half_word(at) as i16);
        if let Some(value) =
            values.clone().find(|value| value.unsigned_abs() > Self::VALUE_LIMIT as u16)
        {
            return Err(NetworkError::Value(value));
        }
        let value = |index: usize| Tapered {
            middle: half_word(HEADER_BYTES + 4 * index) as i16,
            end: half_word(HEADER_BYTES + 4 * index + 2) as i16,
        };
        let mut weights = bytes[weights_at..checksum_at].iter().map(|&byte| byte as i8);
        let network = Self {
            width,
            piece_square: std::array::from_fn(|role| {
                std::array::from_fn(|square| value(role * 64 + square))
            }),
            feature_weights: weights.by_ref().take(Self::FEATURES * width).collect(),
            biases: weights.by_ref().take(width).collect(),
            output_weights: weights.collect(),
        };
        network.misfit().map_or(Ok(network), |weight| Err(NetworkError::Value(weight.into())))
    }
}
