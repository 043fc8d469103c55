//! Text in pictures, measured and outlined with a built-in font so that no system font is needed.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId, OutlineBuilder};
use unicode_normalization::UnicodeNormalization;

use super::{Bounds, Color, Point};

/// Noto Sans (Apache License 2.0), with the Latin, Greek and Cyrillic alphabets.
static FONT: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(notosans::REGULAR_TTF, 0).expect("the built-in font is valid"));

// The font's proportions, as shares of its size.
const CAPITAL_HEIGHT: f64 = 0.714;
const ASCENT: f64 = 0.95;
const DESCENT: f64 = 0.25;
const LINE_SPACING: f64 = 1.3;

/// Which part of a line of text lies at its point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TextStyle {
    pub size: f64,
    pub color: Color,
    pub anchor: Anchor,
}

impl TextStyle {
    /// Centred text in [`Color::INK`].
    pub const fn new(size: f64) -> Self {
        Self { size, color: Color::INK, anchor: Anchor::Middle }
    }

    pub const fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub const fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// The width of one line.
    pub fn width_of(self, line: &str) -> f64 {
        line.chars().map(advance).sum::<f64>() * self.size
    }

    /// How far the baseline lies below the middle of a capital letter.
    pub(super) fn half_height(self) -> f64 {
        self.size * CAPITAL_HEIGHT / 2.0
    }

    pub(super) fn line_height(self) -> f64 {
        self.size * LINE_SPACING
    }
}

/// One line of text, standing on the baseline through `at`.
#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    pub at: Point,
    pub text: String,
    pub style: TextStyle,
}

impl Label {
    pub fn new(at: Point, line: &str, style: TextStyle) -> Self {
        // XML has no way to hold control characters, and no font draws them.
        let is_printable =
            |letter: char| !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}');
        let text =
            line.nfc().map(|letter| if is_printable(letter) { letter } else { ' ' }).collect();
        Self { at, text, style }
    }

    pub fn bounds(&self) -> Bounds {
        let width = self.style.width_of(&self.text);
        let left = match self.style.anchor {
            Anchor::Start => self.at.x,
            Anchor::Middle => self.at.x - width / 2.0,
            Anchor::End => self.at.x - width,
        };
        let size = self.style.size;
        Bounds::between(
            (left, self.at.y - size * DESCENT),
            (left + width, self.at.y + size * ASCENT),
        )
    }

    /// Each letter, with the point on the baseline where it starts.
    pub fn letters(&self) -> impl Iterator<Item = (char, Point)> {
        self.text.chars().scan(self.bounds().low.x, |x, letter| {
            let start = Point::new(*x, self.at.y);
            *x += advance(letter) * self.style.size;
            Some((letter, start))
        })
    }
}

/// A letter's width at size 1. One that the font lacks gets a square, as a viewer may know it.
fn advance(letter: char) -> f64 {
    let advance = FONT.glyph_index(letter).and_then(|glyph| FONT.glyph_hor_advance(glyph));
    advance.map_or(1.0, |units| f64::from(units) / f64::from(FONT.units_per_em()))
}

/// A letter's shape at size 1, with y up. One that the font lacks is an empty box.
pub fn letter_shape(letter: char) -> Option<tiny_skia::Path> {
    let mut shape = Shape(tiny_skia::PathBuilder::new());
    FONT.outline_glyph(FONT.glyph_index(letter).unwrap_or(GlyphId(0)), &mut shape)?;
    let unit = 1.0 / f32::from(FONT.units_per_em());
    shape.0.finish()?.transform(tiny_skia::Transform::from_scale(unit, unit))
}

struct Shape(tiny_skia::PathBuilder);

impl OutlineBuilder for Shape {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_font_has_every_czech_and_slovak_letter() {
        let lower = "áäčďéěíĺľňóôŕřšťúůýž";
        for letter in lower.chars().chain(lower.to_uppercase().chars()).chain("„“–−…×".chars())
        {
            assert!(FONT.glyph_index(letter).is_some(), "{letter}");
            assert!(letter_shape(letter).is_some(), "{letter}");
        }
    }

    #[test]
    fn accents_are_joined_and_control_characters_dropped() {
        let label = Label::new(Point::default(), "z\u{30c}\u{0}a", TextStyle::new(10.0));
        assert_eq!(label.text, "ž a");
    }
}
