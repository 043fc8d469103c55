//! Numbers and text as users read them.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

use super::Noun;

/// A whole number with commas between its thousands.
pub fn with_commas(number: impl Display) -> String {
    let mut text = number.to_string();
    let first_digit = usize::from(text.starts_with('-'));
    for at in (first_digit + 1..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// The same in a message, where the language chooses the mark: to a Czech, `250,000` is a decimal.
pub fn with_thousands(number: impl Display) -> Noun {
    let grouped = with_commas(number);
    let groups = grouped.split(',').map(Noun::verbatim);
    let joined = groups.reduce(|thousands, ones| noun!("{thousands},{ones}", thousands, ones));
    joined.unwrap_or_else(|| Noun::verbatim(grouped))
}

/// The shortest form of a decimal that reads back, without `.0`.
pub fn decimal_text(decimal: f64) -> String {
    match decimal.abs() {
        0.0 => "0".to_owned(),
        1e-7..1e21 => decimal.to_string(),
        _ => format!("{decimal:e}"),
    }
}

/// Rounded to so many places after the point, with halves away from zero.
pub fn to_places(decimal: f64, places: u32) -> f64 {
    let scale = 10u64.pow(places) as f64;
    Some((decimal * scale).round() / scale + 0.0).filter(|it| it.is_finite()).unwrap_or(decimal)
}

/// Rounded to so many significant digits.
pub fn to_digits(decimal: f64, digits: usize) -> f64 {
    format!("{decimal:.0$e}", digits - 1).parse().unwrap_or(decimal)
}

/// "1.5 GB", counting 1,024 to the step.
pub fn size_in_words(bytes: u64) -> String {
    const UNITS: [&str; 5] = ["bytes", "KB", "MB", "GB", "TB"];
    let step = (bytes.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
    let amount = bytes as f64 / (1u64 << (10 * step)) as f64;
    format!("{} {}", decimal_text(to_places(amount, 1)), UNITS[step])
}

/// At most `most` characters of `text`, with `…` for what was cut.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return text.to_owned();
    }
    text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
}

/// Breaks lines between words, but never inside code in backquotes, which may be copied.
pub fn wrapped(text: &str, width: usize) -> String {
    let (mut lines, mut used, mut in_code) = (String::new(), 0, false);
    let words = text.split_inclusive(|letter| {
        in_code ^= letter == '`';
        letter == '\n' || letter == ' ' && !in_code
    });
    for word in words {
        if used > 0 && used + word.trim_end().width() > width {
            lines.pop();
            lines.push('\n');
            used = 0;
        }
        lines.push_str(word);
        used = if word.ends_with('\n') { 0 } else { used + word.width() };
    }
    lines
}

/// Text with a mark for each character that cannot be seen, or that would command the terminal.
pub fn visible(text: &str) -> String {
    let is_hidden = |letter: char| {
        letter.is_control() && !matches!(letter, '\n' | '\t')
            || matches!(
                letter,
                '\u{ad}' | '\u{200b}' | '\u{200c}' | '\u{200e}' | '\u{200f}' | '\u{feff}'
            )
            || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
    };
    text.chars().map(|letter| if is_hidden(letter) { '\u{fffd}' } else { letter }).collect()
}
