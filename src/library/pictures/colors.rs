//! Colours as values: text, or a list of red, green and blue.

use crate::common::{Noun, Problem, Result};
use crate::domain::picture::Color;
use crate::runtime::{FromValue, Value, builtins};

impl FromValue<'_> for Color {
    const WANTED: Noun = noun!(r#"a colour such as "red" or [255, 136, 0]"#);

    #[inline]
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Text(text) => Self::parse(text).ok(),
            Value::List(list) if matches!(list.len(), 3 | 4) => {
                let alpha =
                    list.get(3).map_or(Some(u8::MAX), |alpha| share(alpha.as_f64()?, 1.0))?;
                let part = |index| Part::from_value(&list[index]).map(|part| part.0);
                Some(Self::from_rgba([part(0)?, part(1)?, part(2)?, alpha]))
            }
            _ => None,
        }
    }

    fn objection(value: &Value) -> Option<Problem> {
        match value {
            Value::Text(text) => Self::parse(text).err(),
            Value::List(list) if list.len() == 3 => list.iter().find_map(Part::objection),
            _ => None,
        }
    }
}

/// The amount of red, green or blue. A decimal is rounded.
pub struct Part(pub u8);

impl FromValue<'_> for Part {
    const WANTED: Noun = noun!("a number from 0 to 255");
    const TAKES_NUMBERS: bool = true;

    #[inline]
    fn from_value(value: &Value) -> Option<Self> {
        match *value {
            Value::Whole(whole) => whole.try_into().ok().map(Self),
            _ => share(value.as_f64()?, 255.0).map(Self),
        }
    }

    fn objection(value: &Value) -> Option<Problem> {
        (value.is_number() && Self::from_value(value).is_none()).then(|| {
            problem!(
                "Red, green and blue go from 0 to 255, so {value} is not possible.",
                value = value.brief()
            )
            .hint(msg!("`max(0, min(255, amount))` keeps an amount in that range."))
        })
    }
}

/// `amount` out of `most`, as a byte.
fn share(amount: f64, most: f64) -> Option<u8> {
    let byte = (amount * (255.0 / most)).round();
    (0.0..=255.0).contains(&byte).then_some(byte as u8)
}

pub fn color_value(color: Color) -> Value {
    color.rgb().into_iter().collect()
}

fn with_opacity(color: Color, opacity: f64) -> Result<Value> {
    if !(0.0..=1.0).contains(&opacity) {
        return Err(problem!("Opacity goes from 0, which is invisible, to 1, which is solid.")
            .about("opacity"));
    }
    let opacity = (opacity < 1.0).then(|| opacity.into());
    Ok(color.rgb().into_iter().map(Value::from).chain(opacity).collect())
}

fn percentage(amount: f64, parameter: &'static str) -> Result<f64> {
    if (0.0..=100.0).contains(&amount) {
        return Ok(amount / 100.0);
    }
    Err(problem!("Saturation and lightness go from 0 to 100.").about(parameter))
}

builtins!(
    /// Mixes a colour from red, green and blue light. It gives the list `[r, g, b]`.
    ///
    /// - r: red, from 0 to 255
    /// - g: green, from 0 to 255
    /// - b: blue, from 0 to 255
    /// - opacity: from 0, which is invisible, to 1, which hides what lies beneath
    ///
    /// ```zelva
    /// color rgb(255, 136, 0)
    /// forward 100
    /// ```
    fn rgb(_: &mut Vm, r: Part, g: Part, b: Part, #[default(1)] opacity: f64) -> Result<Value> {
        with_opacity(Color::opaque([r.0, g.0, b.0]), opacity)
    }

    /// Picks a colour from the colour wheel. It gives the list `[r, g, b]`.
    ///
    /// Shares work too: `hsl(200, 1, 0.5)` is `hsl(200, 100, 50)`.
    ///
    /// - h: the hue, in degrees: 0 is red, 120 green and 240 blue
    /// - s: the saturation, from 0 (grey) to 100 (vivid)
    /// - l: the lightness, from 0 (black) to 100 (white)
    /// - opacity: from 0, which is invisible, to 1, which hides what lies beneath
    ///
    /// ```zelva
    /// print hsl(120, 100, 50)
    /// ```
    /// ```output
    /// [0, 255, 0]
    /// ```
    fn hsl(
        _: &mut Vm,
        h: f64,
        #[default(100)] s: f64,
        #[default(50)] l: f64,
        #[default(1)] opacity: f64,
    ) -> Result<Value> {
        // As percentages these could not be told from black, so they must be meant as shares.
        let scale = if s <= 1.0 && l < 1.0 { 100.0 } else { 1.0 };
        with_opacity(
            Color::from_hsl(h, percentage(s * scale, "s")?, percentage(l * scale, "l")?),
            opacity,
        )
    }
);
