//! The three protocols by which a terminal takes a real image.

use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::domain::picture::{Bitmap, Color, Palette};

pub fn kitty(png: &[u8]) -> String {
    // The protocol takes at most 4,096 characters at once.
    let chunks = png.chunks(4096 / 4 * 3);
    let last = chunks.len() - 1;
    let mut text = String::new();
    for (index, chunk) in chunks.enumerate() {
        // "Show this PNG, and do not answer": an answer would arrive as typed input.
        let keys = if index == 0 { "a=T,f=100,q=2," } else { "" };
        let _ = write!(
            text,
            "\x1b_G{keys}m={};{}\x1b\\",
            u8::from(index < last),
            STANDARD.encode(chunk)
        );
    }
    text + "\n"
}

pub fn iterm(png: &[u8]) -> String {
    format!("\x1b]1337;File=inline=1;size={}:{}\x07\n", png.len(), STANDARD.encode(png))
}

/// Sixel paints bands six pixels high, going over each band once for each of its colours.
pub fn sixel(bitmap: &Bitmap) -> String {
    let (width, height) = (bitmap.width(), bitmap.height());
    let palette = Palette::of(bitmap.colors().map(Color::on_white), 256);
    let mut text = format!("\x1bP0;1q\"1;1;{width};{height}");
    for (index, color) in palette.colors().iter().enumerate() {
        let [red, green, blue] = color.rgb().map(|part| (u32::from(part) * 100 + 127) / 255);
        let _ = write!(text, "#{index};2;{red};{green};{blue}");
    }
    for top in (0..height).step_by(6) {
        let mut layers = vec![Vec::new(); palette.colors().len()];
        for (x, y) in (top..height.min(top + 6)).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let layer = &mut layers[usize::from(palette.index(bitmap.get(x, y).on_white()))];
            layer.resize(layer.len().max(x + 1), 0u8);
            layer[x] |= 1 << (y - top);
        }
        for (index, layer) in layers.iter().enumerate().filter(|(_, layer)| !layer.is_empty()) {
            let _ = write!(text, "#{index}");
            for run in layer.chunk_by(u8::eq) {
                let sign = char::from(b'?' + run[0]);
                match run.len() {
                    short @ ..4 => text.extend(std::iter::repeat_n(sign, short)),
                    long => text += &format!("!{long}{sign}"),
                }
            }
            text.push('$');
        }
        text.push('-');
    }
    text + "\x1b\\\n"
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::Watch;

    #[test]
    fn kitty_gets_its_image_in_chunks() {
        let text = kitty(&[0; 3075]);
        assert!(text.starts_with("\x1b_Ga=T,f=100,q=2,m=1;AAAA"));
        assert!(text.ends_with("\x1b\\\x1b_Gm=0;AAAA\x1b\\\n"));
    }

    #[test]
    fn sixel_packs_runs() {
        let color_at = |x, y| if (x, y) == (5, 1) { Color::hex(0xff0000) } else { Color::WHITE };
        let bitmap = Bitmap::painted(6, 2, &Watch::default(), color_at).unwrap();
        assert_eq!(
            sixel(&bitmap),
            "\x1bP0;1q\"1;1;6;2#0;2;100;100;100#1;2;100;0;0#0!5B@$#1!5?A$-\x1b\\\n"
        );
    }
}
