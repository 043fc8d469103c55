//! Numbers as files spell them.

use dashu_int::IBig;

/// Below this, decimals hold every whole number exactly.
pub const EXACT_BELOW: u64 = 1 << f64::MANTISSA_DIGITS;

/// The decimal mark. The other one may mark thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Point,
    Comma,
}

#[derive(Debug, PartialEq)]
pub enum Number {
    /// Small enough for a decimal to hold exactly.
    Whole(i64),
    Big(IBig),
    Decimal(f64),
}

/// Room for any decimal written out in full. Longer digits are a code, and slow to convert.
const LONGEST_NUMBER: usize = 10_000;

impl Mark {
    pub fn symbol(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }

    pub fn reads(self, text: &str) -> bool {
        self.split(text).is_some_and(|parts| parts.is_surely_finite() || parts.value().is_some())
    }

    pub fn parse(self, text: &str) -> Option<Number> {
        self.split(text)?.value()
    }

    fn split(self, text: &str) -> Option<Parts<'_>> {
        let unsigned = text.strip_prefix(['-', '−', '–']);
        let is_negative = unsigned.is_some();
        let unsigned = unsigned.or(text.strip_prefix('+')).unwrap_or(text);
        if text.len() > LONGEST_NUMBER
            || !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == self.symbol())
        {
            return None;
        }
        let (whole, rest) = unsigned.split_at(self.whole_length(unsigned));
        let (fraction, rest) = match rest.strip_prefix(self.symbol()) {
            Some(rest) if digits(rest) > 0 => rest.split_at(digits(rest)),
            _ => ("", rest),
        };
        let power = rest
            .strip_prefix(['e', 'E'])
            .map(|power| power.strip_prefix(['+', '-']).unwrap_or(power));
        let has_sound_end = rest.is_empty()
            || power.is_some_and(|power| {
                (1..=3).contains(&power.len()) && digits(power) == power.len()
            });
        let is_code = whole.len() > 1 && whole.starts_with('0');
        (has_sound_end && !is_code).then_some(Parts {
            is_negative,
            whole,
            fraction,
            exponent: rest,
        })
    }

    /// The length of the leading digits, with any groups of three that follow them.
    fn whole_length(self, text: &str) -> usize {
        const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
        let mut length = digits(text);
        let is_group_mark =
            |mark: &char| *mark == self.other().symbol() || GROUP_MARKS.contains(mark);
        if let (1..=3, Some(mark)) = (length, text[length..].chars().next().filter(is_group_mark)) {
            while text[length..].strip_prefix(mark).is_some_and(|group| digits(group) == 3) {
                length += mark.len_utf8() + 3;
            }
        }
        length
    }
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

struct Parts<'a> {
    is_negative: bool,
    /// With its marks for thousands.
    whole: &'a str,
    fraction: &'a str,
    /// With its `e`.
    exponent: &'a str,
}

impl Parts<'_> {
    fn is_surely_finite(&self) -> bool {
        self.exponent.is_empty() && self.whole.len() < f64::MAX_10_EXP as usize
    }

    fn value(&self) -> Option<Number> {
        let mut plain = String::with_capacity(32);
        plain.extend(self.is_negative.then_some('-'));
        plain.extend(self.whole.chars().filter(char::is_ascii_digit));
        if self.fraction.is_empty() && self.exponent.is_empty() {
            return match plain.parse::<i64>() {
                Ok(whole) if whole.unsigned_abs() < EXACT_BELOW => Some(Number::Whole(whole)),
                _ => plain.parse().ok().map(Number::Big),
            };
        }
        plain.extend([".", self.fraction, self.exponent]);
        plain.parse().ok().filter(|decimal: &f64| decimal.is_finite()).map(Number::Decimal)
    }
}

#[cfg(test)]
mod tests {
    use super::Number::*;
    use super::*;

    #[test]
    fn each_mark_has_its_own_reading() {
        let cases = [
            ("+12", Some(Whole(12)), Some(Whole(12))),
            ("−1 234\u{a0}567", None, None),
            ("−1\u{a0}234\u{a0}567", Some(Whole(-1_234_567)), Some(Whole(-1_234_567))),
            ("-.19", Some(Decimal(-0.19)), None),
            ("0,125", None, Some(Decimal(0.125))),
            ("1.234", Some(Decimal(1.234)), Some(Whole(1234))),
            ("1,234", Some(Whole(1234)), Some(Decimal(1.234))),
            ("1234.567", Some(Decimal(1234.567)), None),
            ("1,234.5", Some(Decimal(1234.5)), None),
            ("1.234.567,5", None, Some(Decimal(1_234_567.5))),
            ("1,5E+03", None, Some(Decimal(1500.0))),
            (
                "9007199254740993",
                Some(Big((1_i64 << 53 | 1).into())),
                Some(Big((1_i64 << 53 | 1).into())),
            ),
        ];
        for (text, point, comma) in cases {
            assert_eq!(Mark::Point.reads(text), point.is_some(), "{text}");
            assert_eq!(
                (Mark::Point.parse(text), Mark::Comma.parse(text)),
                (point, comma),
                "{text}"
            );
        }
    }

    #[test]
    fn codes_dates_and_words_are_not_numbers() {
        let texts = [
            "", "-", ".", "007", "-01", "602 00", "1.2.2024", "1.", "1e", ".e1", "1e999", "inf",
            "12 kg",
        ];
        for text in texts {
            assert!(!Mark::Point.reads(text) && !Mark::Comma.reads(text), "{text}");
        }
    }

    #[test]
    fn the_length_of_a_number_has_a_limit() {
        assert!(Mark::Point.reads(&"9".repeat(LONGEST_NUMBER)));
        assert!(!Mark::Point.reads(&"9".repeat(LONGEST_NUMBER + 1)));
    }
}
