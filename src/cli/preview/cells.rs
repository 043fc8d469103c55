//! Pictures made of characters.

use std::fmt::Write;

use unicode_width::UnicodeWidthChar;

use super::screen::Colors;
use crate::domain::picture::{Bitmap, Color};

/// A pixel is ink if some part of its colour differs from the paper's by more than this.
const FAINTEST_INK: u8 = 72;

#[derive(Clone, Copy)]
struct Cell {
    sign: char,
    ink: Color,
    paper: Color,
}

pub struct Cells {
    columns: usize,
    cells: Vec<Cell>,
}

impl Cells {
    /// Two by four pixels to the character, of which those unlike `paper` become dots.
    pub fn braille(bitmap: &Bitmap, paper: Color) -> Self {
        const DOTS: [(usize, usize); 8] =
            [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
        Self::covering(bitmap, [2, 4], paper, |pixel| {
            let colors = DOTS.map(|(x, y)| pixel(x, y));
            let is_ink = |color: &Color| contrast(*color, paper) > FAINTEST_INK;
            let bits =
                colors.iter().rev().fold(0, |bits, color| bits * 2 + u32::from(is_ink(color)));
            let sign = char::from_u32(0x2800 + bits).filter(|_| bits != 0).unwrap_or(' ');
            let ink = commonest(colors.into_iter().filter(is_ink)).unwrap_or(paper);
            // A solid area is painted behind its dots too, so that it does not look washed out.
            let around =
                commonest(colors.into_iter().filter(|color| !is_ink(color))).unwrap_or(ink);
            Cell { sign, ink, paper: around }
        })
    }

    /// Two pixels to the character, one above the other, each in its own colour.
    pub fn blocks(bitmap: &Bitmap, paper: Color) -> Self {
        Self::covering(bitmap, [1, 2], paper, |pixel| {
            let (ink, paper) = (pixel(0, 0), pixel(0, 1));
            Cell { sign: if ink == paper { ' ' } else { '▀' }, ink, paper }
        })
    }

    /// The same without colour, for a drawing: a block wherever there is ink.
    pub fn plain_blocks(bitmap: &Bitmap, paper: Color) -> Self {
        Self::covering(bitmap, [1, 2], paper, |pixel| {
            let [upper, lower] =
                [0, 1].map(|y| usize::from(contrast(pixel(0, y), paper) > FAINTEST_INK));
            Cell { sign: [' ', '▀', '▄', '█'][upper + 2 * lower], ink: paper, paper }
        })
    }

    /// The same without colour, for an image: the lighter a place, the fuller its character.
    pub fn shades(bitmap: &Bitmap) -> Self {
        Self::covering(bitmap, [1, 2], Color::BLACK, |pixel| {
            let color = pixel(0, 0).mixed(pixel(0, 1), 0.5);
            let sign = [' ', '░', '▒', '▓', '█'][usize::from(color.brightness()) * 5 / 256];
            Cell { sign, ink: color, paper: color }
        })
    }

    fn covering(
        bitmap: &Bitmap,
        [width, height]: [usize; 2],
        outside: Color,
        cell_of: impl Fn(&dyn Fn(usize, usize) -> Color) -> Cell,
    ) -> Self {
        let (columns, rows) = (bitmap.width().div_ceil(width), bitmap.height().div_ceil(height));
        let cells = (0..rows * columns).map(|index| {
            cell_of(&|x, y| {
                let (x, y) = (index % columns * width + x, index / columns * height + y);
                if x < bitmap.width() && y < bitmap.height() {
                    bitmap.get(x, y).on_white()
                } else {
                    outside
                }
            })
        });
        Self { columns, cells: cells.collect() }
    }

    /// The cells that `length` characters starting in `column` take, moved to lie inside the picture.
    pub fn span(&self, column: f64, row: f64, length: usize) -> std::ops::Range<usize> {
        let length = length.min(self.columns);
        let column = (column as usize).min(self.columns - length);
        let start = (row as usize).min(self.cells.len() / self.columns - 1) * self.columns + column;
        start..start + length
    }

    /// Writes over the picture, in black or white where `ink` would be hard to read.
    pub fn write(&mut self, span: std::ops::Range<usize>, text: &str, ink: Color) {
        for (cell, sign) in self.cells[span].iter_mut().zip(text.chars()) {
            let lightness = cell.paper.brightness();
            cell.sign = if sign.width() == Some(1) { sign } else { '?' };
            cell.ink = match ink.brightness().abs_diff(lightness) {
                80.. => ink,
                _ if lightness < 128 => Color::WHITE,
                _ => Color::BLACK,
            };
        }
    }

    pub fn to_text(&self, colors: Colors) -> String {
        let mut text = String::new();
        for row in self.cells.chunks(self.columns) {
            if colors == Colors::None {
                text += row.iter().map(|cell| cell.sign).collect::<String>().trim_end();
            } else {
                write_colored(&mut text, row, colors);
            }
            text.push('\n');
        }
        text
    }
}

fn write_colored(text: &mut String, row: &[Cell], colors: Colors) {
    let (mut ink, mut paper) = (None, None);
    for cell in row {
        if paper.replace(cell.paper) != Some(cell.paper) {
            let _ = write!(text, "\x1b[48;{}m", color_code(cell.paper, colors));
        }
        if cell.sign != ' ' && ink.replace(cell.ink) != Some(cell.ink) {
            let _ = write!(text, "\x1b[38;{}m", color_code(cell.ink, colors));
        }
        text.push(cell.sign);
    }
    text.push_str("\x1b[0m");
}

fn color_code(color: Color, colors: Colors) -> String {
    if colors == Colors::True {
        return format!("2;{};{};{}", color.red, color.green, color.blue);
    }
    // Terminals agree on a cube of six levels from index 16, and on 24 greys from index 232.
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let nearest = |part: u8| {
        (0..6u8).min_by_key(|&level| LEVELS[usize::from(level)].abs_diff(part)).unwrap_or_default()
    };
    let [red, green, blue] = color.rgb().map(nearest);
    let in_cube = Color::opaque([red, green, blue].map(|level| LEVELS[usize::from(level)]));
    let grey = (color.brightness().saturating_sub(3) / 10).min(23);
    let is_greyer = contrast(color, Color::opaque([8 + 10 * grey; 3])) < contrast(color, in_cube);
    format!("5;{}", if is_greyer { 232 + grey } else { 16 + 36 * red + 6 * green + blue })
}

fn contrast(a: Color, b: Color) -> u8 {
    a.red.abs_diff(b.red).max(a.green.abs_diff(b.green)).max(a.blue.abs_diff(b.blue))
}

fn commonest(colors: impl Iterator<Item = Color> + Clone) -> Option<Color> {
    colors.clone().max_by_key(|&color| colors.clone().filter(|&other| other == color).count())
}
