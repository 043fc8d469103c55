//! Colours, and the ways to write them.

use std::fmt;

use csscolorparser::NAMED_COLORS;

use crate::common::Result;
use crate::common::spelling::{did_you_mean, skeleton};
use crate::common::wording::shortened;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Color {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
    /// 255 hides what lies beneath, and 0 is invisible.
    pub alpha: u8,
}

/// How Czech and Slovak colour words begin, without accents.
const NATIVE_STEMS: [(&str, &str); 13] = [
    ("cerven", "red"),
    ("modr", "blue"),
    ("zelen", "green"),
    ("zlut", "yellow"),
    ("zlt", "yellow"),
    ("cern", "black"),
    ("ciern", "black"),
    ("bil", "white"),
    ("biel", "white"),
    ("hned", "brown"),
    ("oranz", "orange"),
    ("fialov", "purple"),
    ("ruzov", "pink"),
];

impl Color {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);
    /// For the text and the outlines of charts and diagrams.
    pub const INK: Self = Self::hex(0x22272e);

    /// Okabe and Ito's colours, which stay apart for colour-blind readers: blue, vermilion,
    /// green, orange, purple, sky blue, black and yellow.
    pub const PALETTE: [Self; 8] = [
        Self::hex(0x0072b2),
        Self::hex(0xd55e00),
        Self::hex(0x009e73),
        Self::hex(0xe69f00),
        Self::hex(0xcc79a7),
        Self::hex(0x56b4e9),
        Self::hex(0x000000),
        Self::hex(0xf0e442),
    ];

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::opaque([red, green, blue])
    }

    pub const fn opaque([red, green, blue]: [u8; 3]) -> Self {
        Self { red, green, blue, alpha: u8::MAX }
    }

    pub const fn from_rgba([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self { red, green, blue, alpha }
    }

    /// From a hue in degrees, and a saturation and a lightness from 0 to 1.
    pub fn from_hsl(hue: f64, saturation: f64, lightness: f64) -> Self {
        let hue = hue.rem_euclid(360.0) as f32;
        let color = csscolorparser::Color::from_hsla(hue, saturation as f32, lightness as f32, 1.0);
        Self::from_rgba(color.to_rgba8())
    }

    /// Reads a CSS colour. Names may be written in any case and with spaces: "Light Blue".
    pub fn parse(text: &str) -> Result<Self> {
        let is_code = text.trim_start().starts_with('#') || text.contains('(');
        let name = text.replace([' ', '_', '-'], "");
        // The parser alone would take words such as "bed" for hexadecimal codes.
        let is_name = !name.chars().all(|letter| letter.is_ascii_hexdigit());
        if (is_code || is_name)
            && text.is_ascii()
            && let Ok(color) = csscolorparser::parse(if is_code { text } else { &name })
        {
            return Ok(Self::from_rgba(color.to_rgba8()));
        }
        let word = skeleton(text);
        let native = NATIVE_STEMS.iter().find(|(stem, _)| word.starts_with(stem));
        let problem = problem!("There is no colour called \"{text}\".", text = shortened(text, 40));
        Err(match (native, did_you_mean(text, NAMED_COLORS.keys().map(|name| name.as_str()))) {
            (Some((_, name)), _) => {
                problem.hint(msg!("Colours have English names: write \"{name}\".", name))
            }
            (_, Some(hint)) => problem.hint(hint),
            _ => problem.hint(msg!(
                "Use a name such as \"red\", a code such as \"#ff8800\", or rgb(255, 136, 0)."
            )),
        })
    }

    pub fn rgb(self) -> [u8; 3] {
        [self.red, self.green, self.blue]
    }

    pub fn rgba(self) -> [u8; 4] {
        [self.red, self.green, self.blue, self.alpha]
    }

    pub fn is_opaque(self) -> bool {
        self.alpha == u8::MAX
    }

    pub const fn with_alpha(self, alpha: u8) -> Self {
        Self { alpha, ..self }
    }

    /// The opaque colour that lies `share` of the way from this one to `other`.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let (from, to) = (self.rgb().map(f64::from), other.rgb().map(f64::from));
        Self::opaque(
            [0, 1, 2].map(|part| (from[part] + (to[part] - from[part]) * share).round() as u8),
        )
    }

    /// How this colour looks on white paper.
    pub fn on_white(self) -> Self {
        if self.is_opaque() { self } else { Self::WHITE.mixed(self, f64::from(self.alpha) / 255.0) }
    }

    /// How light the colour looks, from 0 to 255.
    pub fn brightness(self) -> u8 {
        let [red, green, blue] = self.rgb().map(u32::from);
        ((299 * red + 587 * green + 114 * blue) / 1000) as u8
    }

    /// `#rrggbb`, without the alpha.
    pub fn code(self) -> String {
        format!("#{:06x}", u32::from_be_bytes([0, self.red, self.green, self.blue]))
    }
}

/// The colour's name if it has one, otherwise its code.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_opaque() {
            return write!(f, "{}{:02x}", self.code(), self.alpha);
        }
        match NAMED_COLORS.entries().find(|(_, rgb)| **rgb == self.rgb()) {
            Some((name, _)) => f.write_str(name.as_str()),
            None => f.write_str(&self.code()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(text: &str) -> String {
        Color::parse(text).unwrap_err().to_string()
    }

    #[test]
    fn reads_names_and_codes() {
        assert_eq!(Color::parse("Light Blue").unwrap(), Color::hex(0xadd8e6));
        assert_eq!(Color::parse("#f80").unwrap(), Color::hex(0xff8800));
        assert_eq!(Color::parse("#ff880080").unwrap().alpha, 128);
        assert_eq!(Color::from_hsl(-240.0, 1.0, 0.25), Color::hex(0x008000));
    }

    #[test]
    fn refuses_other_words_with_advice() {
        assert!(refusal("rde").contains("`red`"));
        assert!(refusal("červená").contains("\"red\""));
        for text in ["", "bed", "#12", "#ééé", "rgb("] {
            assert!(refusal(text).starts_with("There is no colour"));
        }
    }

    #[test]
    fn is_shown_by_name_where_it_has_one() {
        assert_eq!(Color::hex(0xff0000).to_string(), "red");
        assert_eq!(Color::hex(0xff0001).to_string(), "#ff0001");
    }
}
