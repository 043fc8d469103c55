//! A grid of pixels, and reading one from an image file.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::Color;
use crate::common::wording::with_thousands;
use crate::common::{Problem, Result, Watch};

/// The longest side of an image: the most that a GIF can hold, so any image can be saved as one.
pub const LONGEST_SIDE: usize = u16::MAX as usize;

/// Rows run from the top. Transparency is kept for saving, but programs cannot see it.
#[derive(Debug, Clone)]
pub struct Bitmap {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 4]>,
}

impl Bitmap {
    pub fn new(width: usize, height: usize, color: Color, watch: &Watch) -> Result<Self> {
        check_size(width, height)?;
        watch.reserve(noun!("this image"), width as u64 * height as u64, 4)?;
        Ok(Self { width, height, pixels: vec![color.rgba(); width * height] })
    }

    /// An image whose pixel in column `x` of row `y` is `color_at(x, y)`.
    pub fn painted(
        width: usize,
        height: usize,
        watch: &Watch,
        mut color_at: impl FnMut(usize, usize) -> Color,
    ) -> Result<Self> {
        let mut bitmap = Self::new(width, height, Color::WHITE, watch)?;
        for (y, row) in bitmap.pixels.chunks_exact_mut(width).enumerate() {
            watch.check()?;
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = color_at(x, y).rgba();
            }
        }
        Ok(bitmap)
    }

    /// Reads a PNG, GIF, BMP or JPEG file, whatever its name says.
    pub fn decode(file: &[u8], watch: &Watch) -> Result<Self> {
        let Ok(format) = image::guess_format(file) else {
            return Err(unknown_format());
        };
        let mut reader = ImageReader::with_format(Cursor::new(file), format);
        let mut limits = Limits::no_limits();
        limits.max_alloc = Some(watch.memory_left());
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(unreadable)?;
        let (width, height) = decoder.dimensions();
        check_size(width as usize, height as usize)?;
        let bytes_each = usize::from(decoder.color_type().bytes_per_pixel());
        watch.reserve(
            noun!("this image"),
            u64::from(width) * u64::from(height),
            2 * bytes_each + 8,
        )?;
        let orientation = decoder.orientation().map_err(unreadable)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        // Phones store photographs sideways, with a note on how to turn them.
        if format == ImageFormat::Jpeg {
            image.apply_orientation(orientation);
        }
        let (width, height) = (image.width() as usize, image.height() as usize);
        let pixels = if image.color().bytes_per_pixel() > image.color().channel_count() {
            // The high byte undoes any way of widening 8 bits to 16; rounding would not.
            image
                .into_rgba16()
                .pixels()
                .map(|pixel| pixel.0.map(|part| (part >> 8) as u8))
                .collect()
        } else {
            image.into_rgba8().pixels().map(|pixel| pixel.0).collect()
        };
        Ok(Self { width, height, pixels })
    }

    pub fn to_png(&self, watch: &Watch) -> Result<Vec<u8>> {
        use std::io::Write;

        let is_opaque = self.colors().all(Color::is_opaque);
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(if is_opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
        let mut writer = encoder.write_header().map_err(unwritable)?;
        let mut stream = writer.stream_writer().map_err(unwritable)?;
        let mut bytes = Vec::new();
        for row in self.pixels.chunks_exact(self.width) {
            watch.check()?;
            bytes.clear();
            for pixel in row {
                bytes.extend_from_slice(if is_opaque { &pixel[..3] } else { pixel });
            }
            stream.write_all(&bytes).map_err(unwritable)?;
        }
        stream.finish().map_err(unwritable)?;
        writer.finish().map_err(unwritable)?;
        Ok(file)
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    #[inline]
    pub fn get(&self, x: usize, y: usize) -> Color {
        Color::from_rgba(self.pixels[y * self.width + x])
    }

    #[inline]
    pub fn set(&mut self, x: usize, y: usize, color: Color) {
        self.pixels[y * self.width + x] = color.rgba();
    }

    /// Every pixel, row by row.
    pub fn colors(&self) -> impl Iterator<Item = Color> {
        self.pixels.iter().copied().map(Color::from_rgba)
    }
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width
            && self.colors().map(Color::rgb).eq(other.colors().map(Color::rgb))
    }
}

pub fn is_jpeg(file: &[u8]) -> bool {
    matches!(image::guess_format(file), Ok(ImageFormat::Jpeg))
}

fn check_size(width: usize, height: usize) -> Result<()> {
    if width.min(height) == 0 || width.max(height) > LONGEST_SIDE {
        let longest = with_thousands(LONGEST_SIDE);
        bail!(
            "An image must be 1 to {longest} pixel wide and high, not {width} × {height}."
                | "An image must be 1 to {longest} pixels wide and high, not {width} × {height}.",
            longest,
            width,
            height
        );
    }
    Ok(())
}

fn unknown_format() -> Problem {
    problem!("This file is not a PNG, GIF, BMP or JPEG image.")
        .hint(msg!("Open it in a paint program and save it as PNG."))
}

fn unreadable(error: ImageError) -> Problem {
    match error {
        ImageError::Unsupported(_) => unknown_format(),
        ImageError::Limits(_) => problem!("This image is too big for the memory that is left."),
        _ => problem!("This image is damaged or cut short, so it cannot be read."),
    }
}

pub(super) fn unwritable(error: impl std::fmt::Display) -> Problem {
    problem!("The image could not be written: {error}.", error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_png_reads_back_with_its_transparency() {
        let watch = Watch::default();
        let color_at = |x, y| Color::from_rgba([x as u8, y as u8, 7, 100 + x as u8]);
        let bitmap = Bitmap::painted(3, 2, &watch, color_at).unwrap();
        let read = Bitmap::decode(&bitmap.to_png(&watch).unwrap(), &watch).unwrap();
        assert_eq!(read, bitmap);
        assert_eq!(read.get(2, 1).rgba(), [2, 1, 7, 102]);
    }

    #[test]
    fn sixteen_bits_keep_their_high_byte() {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 1, 1);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_depth(png::BitDepth::Sixteen);
        encoder.write_header().unwrap().write_image_data(&[255, 0, 201, 201, 2, 255]).unwrap();
        assert_eq!(
            Bitmap::decode(&file, &Watch::default()).unwrap().get(0, 0).rgb(),
            [255, 201, 2]
        );
    }

    #[test]
    fn bad_files_are_refused_in_plain_words() {
        let watch = Watch::default();
        let refusal = |file: &[u8]| Bitmap::decode(file, &watch).unwrap_err().message.for_person();
        let png = Bitmap::new(9, 9, Color::BLACK, &watch).unwrap().to_png(&watch).unwrap();
        assert!(refusal(b"<svg/>").contains("not a PNG"));
        assert!(refusal(&png[..45]).contains("damaged"));
    }

    #[test]
    fn sides_are_limited() {
        let make = |width, height| Bitmap::new(width, height, Color::WHITE, &Watch::default());
        assert!(make(LONGEST_SIDE, 1).is_ok());
        assert!(make(LONGEST_SIDE + 1, 1).is_err());
        assert!(make(5, 0).is_err());
        assert!(
            make(LONGEST_SIDE, LONGEST_SIDE).unwrap_err().message.for_person().contains("too big")
        );
    }
}
