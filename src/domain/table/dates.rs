//! Dates stay text, but a column that spells them all one way sorts by the calendar.

use super::column::{Column, NO_TEXT};
use crate::common::spelling::skeleton;

/// How a column spells its dates.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dates {
    order: Order,
    /// `1/2/2024` and its like are all there is, so the month might come first.
    pub is_doubtful: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    YearMonthDay,
    DayMonthYear,
    MonthDayYear,
    YearMonth,
    MonthYear,
}

#[derive(Debug, Clone, Copy)]
enum Part {
    Number { value: u64, digits: usize },
    Month(u64),
}

impl<V> Column<V> {
    /// How its dates are spelt, if it holds nothing else.
    pub fn dates(&self) -> Option<Dates> {
        let Self::Texts { codes, texts } = self else { return None };
        let used = codes.iter().filter(|&&code| code != NO_TEXT).map(|&code| texts.get(code));
        // Rows that were filtered out may be what tells days from months.
        Dates::of(texts.iter()).or_else(|| Dates::of(used))
    }
}

impl Order {
    const ALL: [Self; 5] = [
        Self::YearMonthDay,
        Self::DayMonthYear,
        Self::MonthDayYear,
        Self::YearMonth,
        Self::MonthYear,
    ];

    /// A date in this order, as `2024-01-31` or `2024-01-31T09:30:00`.
    pub fn to_iso(self, text: &str) -> Option<String> {
        let ([year, month, day], seconds) = fields(text, self)?;
        let date = format!("{year:04}-{month:02}-{day:02}");
        Some(if text.contains(':') { format!("{date}T{}", clock(seconds)) } else { date })
    }
}

/// Such as `09:30:00`, with thousandths of a second only if there are any.
pub fn clock(seconds: f64) -> String {
    let thousandths = (seconds.abs() * 1000.0).round() as u64;
    let (sign, whole) = (if seconds < 0.0 { "-" } else { "" }, thousandths / 1000);
    let clock = format!("{sign}{:02}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
    match thousandths % 1000 {
        0 => clock,
        rest => format!("{clock}.{rest:03}"),
    }
}

impl Dates {
    pub fn sort_as_text(self) -> bool {
        matches!(self.order, Order::YearMonthDay | Order::YearMonth)
    }

    /// The spelling that fits the most texts, if that is over half of them.
    pub fn of_most(texts: &[&str]) -> Option<Self> {
        let fitting = |order| texts.iter().filter(|text| rank(text, order).is_some()).count();
        let (count, order) = Order::ALL
            .into_iter()
            .rev()
            .map(|order| (fitting(order), order))
            .max_by_key(|it| it.0)?;
        (2 * count > texts.len()).then_some(Self { order, is_doubtful: false })
    }

    /// The spelling that fits all the texts, if there are any.
    pub fn of<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        use Order::*;
        let first = texts.clone().next()?;
        let fits = |order| texts.clone().all(|text| rank(text, order).is_some());
        let order = Order::ALL.into_iter().find(|&order| fits(order))?;
        let is_doubtful = order == DayMonthYear
            && !first.contains('.')
            && fits(MonthDayYear)
            && texts.clone().any(|text| rank(text, order) != rank(text, MonthDayYear));
        Some(Self { order, is_doubtful })
    }

    /// A number that grows with the date.
    pub fn rank(self, text: &str) -> Option<u64> {
        rank(text, self.order)
    }
}

fn rank(text: &str, order: Order) -> Option<u64> {
    let ([year, month, day], seconds) = fields(text, order)?;
    Some(((year * 13 + month) * 32 + day) * 100_000_000 + (seconds * 1000.0) as u64)
}

/// The year, month and day, and the seconds since midnight.
fn fields(text: &str, order: Order) -> Option<([u64; 3], f64)> {
    const LONGEST_DATE: usize = 40;
    if text.len() > LONGEST_DATE {
        return None;
    }
    let (date, seconds) = split_time(text)?;
    let first_day = Part::Number { value: 1, digits: 1 };
    let (year, month, day) = match (order, &parts(date)?[..]) {
        (Order::YearMonthDay, &[year, month, day])
        | (Order::DayMonthYear, &[day, month, year])
        | (Order::MonthDayYear, &[month, day, year]) => (year, month, day),
        (Order::YearMonth, &[year, month]) | (Order::MonthYear, &[month, year]) => {
            (year, month, first_day)
        }
        _ => return None,
    };
    let year = match (year, order) {
        (Part::Number { value, digits: 4 }, _) => value,
        // Spreadsheets put the turn of the century at 30.
        (Part::Number { value, digits: 2 }, Order::DayMonthYear | Order::MonthDayYear) => {
            value + if value < 30 { 2000 } else { 1900 }
        }
        _ => return None,
    };
    let (Part::Month(month) | Part::Number { value: month @ 1..=12, digits: ..=2 }) = month else {
        return None;
    };
    let Part::Number { value: day @ 1..=31, digits: ..=2 } = day else { return None };
    Some(([year, month, day], seconds))
}

/// The date, and the seconds since midnight.
fn split_time(text: &str) -> Option<(&str, f64)> {
    let Some(colon) = text.find(':') else { return Some((text, 0.0)) };
    let start = text[..colon].rfind([' ', 'T'])?;
    let time = text[start + 1..].to_ascii_lowercase();
    let clock = time.trim_end_matches([' ', 'a', 'p', 'm', 'z']);
    let mut fields = clock.split(':').map(|field| field.parse::<f64>().ok());
    let hours = fields.next()?.filter(|hours| (0.0..=24.0).contains(hours))?;
    let mut sixtieths = fields.map(|field| field.filter(|field| (0.0..61.0).contains(field)));
    let (minutes, seconds) = (sixtieths.next()??, sixtieths.next().unwrap_or(Some(0.0))?);
    let hours = match time[clock.len()..].trim() {
        "am" => hours % 12.0,
        "pm" => hours % 12.0 + 12.0,
        _ => hours,
    };
    Some((&text[..start], (hours * 60.0 + minutes) * 60.0 + seconds))
}

fn parts(date: &str) -> Option<Vec<Part>> {
    let part = |word: &str| match word.parse() {
        Ok(value) => Some(Part::Number { value, digits: word.len() }),
        Err(_) => month_number(word).map(Part::Month),
    };
    let words = date.split(['.', '/', '-', ',', ' ', '\u{a0}']);
    words.filter(|word| !word.is_empty()).map(part).collect()
}

/// English, Czech and Slovak, without accents.
fn month_number(word: &str) -> Option<u64> {
    const MONTHS: [&str; 12] = [
        "january jan leden ledna januar januara",
        "february feb unor unora februar februara",
        "march mar brezen brezna marec marca",
        "april apr duben dubna aprila",
        "may kveten kvetna maj maja",
        "june jun cerven cervna juna",
        "july jul cervenec cervence jula",
        "august aug srpen srpna augusta",
        "september sep sept zari septembra",
        "october oct rijen rijna oktober oktobra",
        "november nov listopad listopadu novembra",
        "december dec prosinec prosince decembra",
    ];
    let word = skeleton(word);
    (1..)
        .zip(MONTHS)
        .find(|(_, names)| names.split(' ').any(|name| name == word))
        .map(|pair| pair.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dates(texts: &[&str]) -> Option<Dates> {
        Dates::of(texts.iter().copied())
    }

    #[test]
    fn each_spelling_rises_with_the_calendar() {
        let rising: [&[&str]; 10] = [
            &["1999-12-31", "2000-01-02", "2000-02-01"],
            &["31.12.1999", "2. 1. 2000", "1.2.2000"],
            &["31/12/99", "2/1/00", "1/2/00"],
            &["12/31/1999", "1/2/2000", "2/1/2000"],
            &["31 Dec 1999", "2 Jan 2000", "1 Feb 2000"],
            &["December 31, 1999", "January 2, 2000"],
            &["prosinec 2005", "leden 2006", "únor 2006", "červen 2006", "červenec 2006"],
            &["9/2023", "10/2023", "1/2024"],
            &["1.2.2000 9:59", "1.2.2000 10:00:00", "1.2.2000 10:00:01", "2.2.2000"],
            &["1/13/2000 12:30 AM", "1/13/2000 9:00 AM", "1/13/2000 12:10 PM", "1/13/2000 1:00 PM"],
        ];
        for texts in rising {
            let dates = dates(texts).unwrap();
            assert!(
                texts.windows(2).all(|pair| dates.rank(pair[0]) < dates.rank(pair[1])),
                "{texts:?}"
            );
            assert!(!dates.is_doubtful, "{texts:?}");
        }
    }

    #[test]
    fn other_columns_are_not_dates() {
        let others: [&[&str]; 5] =
            [&[], &["Jan"], &["1.2.3"], &["2024-01-31", "31.1.2024"], &["13/13/2024"]];
        for texts in others {
            assert_eq!(dates(texts), None, "{texts:?}");
        }
    }

    #[test]
    fn only_slashes_leave_a_doubt() {
        assert!(dates(&["1/2/2024", "3/4/2024"]).unwrap().is_doubtful);
        assert!(!dates(&["1.2.2024", "3.4.2024"]).unwrap().is_doubtful);
    }
}
