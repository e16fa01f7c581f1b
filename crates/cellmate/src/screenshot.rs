//! Pictures of the simulated machines, as PNG files.

use std::io;

use cellmate_formats::store::Output;

/// `pixels` are rows of `0xRRGGBB`.
pub fn save(output: &mut Output, pixels: &[u32], width: usize) -> io::Result<()> {
    let bytes: Vec<u8> =
        pixels.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1)).collect();
    output.write_with(|out| {
        let mut encoder = png::Encoder::new(out, width as u32, (pixels.len() / width) as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        Ok(writer.finish()?)
    })
}
