//! A stand-in for the language's values, and short ways to make and compare tables in tests.

use std::cmp::Ordering;
use std::rc::Rc;

use dashu_int::IBig;
use proptest::test_runner::{Config, RngSeed};

use super::read::{Loaded, Options, read};
use super::{Cell, Datum, Table};
use crate::common::{Machine, Result, Watch, collation};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Plain {
    Empty,
    Boolean(bool),
    Whole(IBig),
    /// The bits of a decimal.
    Decimal(u64),
    Text(String),
}

impl Datum for Plain {
    fn from_cell(cell: Cell<'_, Self>) -> Self {
        match cell {
            Cell::Empty => Self::Empty,
            Cell::Boolean(boolean) => Self::Boolean(boolean),
            Cell::Whole(whole) => Self::Whole(whole.into()),
            Cell::Decimal(decimal) if decimal.fract() == 0.0 && decimal.abs() < 1e15 => {
                Self::Whole((decimal as i64).into())
            }
            Cell::Decimal(decimal) => Self::Decimal(decimal.to_bits()),
            Cell::Text(text) => Self::Text(text.to_owned()),
            Cell::Other(other) => other.clone(),
        }
    }

    fn from_big(number: IBig) -> Self {
        Self::Whole(number)
    }

    fn cell(&self) -> Cell<'_, Self> {
        match self {
            Self::Empty => Cell::Empty,
            Self::Boolean(boolean) => Cell::Boolean(*boolean),
            Self::Whole(whole) => i64::try_from(whole).map_or(Cell::Other(self), Cell::Whole),
            Self::Decimal(bits) => Cell::Decimal(f64::from_bits(*bits)),
            Self::Text(text) => Cell::Text(text),
        }
    }

    fn compare(&self, other: &Self) -> Result<Ordering> {
        let number = |plain: &Self| plain.digits()?.parse::<f64>().ok();
        Ok(match (self, other, number(self).zip(number(other))) {
            (Self::Boolean(a), Self::Boolean(b), _) => a.cmp(b),
            (Self::Text(a), Self::Text(b), _) => collation::compare(a, b),
            (_, _, Some((a, b))) => a.total_cmp(&b),
            _ => bail!("These have no order."),
        })
    }

    fn spelling(&self) -> String {
        match self {
            Self::Whole(whole) => whole.to_string(),
            _ => self.cell().spelling().into_owned(),
        }
    }

    fn is_number(&self) -> bool {
        matches!(self, Self::Whole(_) | Self::Decimal(_))
    }

    fn digits(&self) -> Option<String> {
        self.is_number().then(|| self.spelling())
    }
}

/// Takes turns among three workers, as a machine with three cores would.
struct ThreeCores;

impl Machine for ThreeCores {
    fn threads(&self) -> usize {
        3
    }
}

pub fn load_with(bytes: impl AsRef<[u8]>, options: &Options) -> Result<Loaded<Plain>> {
    read(&mut bytes.as_ref(), "a.csv", options, &Watch::new(ThreeCores))
}

pub fn load(bytes: impl AsRef<[u8]>) -> Table<Plain> {
    load_with(bytes, &Options::default()).unwrap().table
}

pub fn from_columns(columns: impl IntoIterator<Item = (String, Vec<Plain>)>) -> Table<Plain> {
    let typed =
        |(name, cells): (_, Vec<Plain>)| (name, Rc::new(cells.iter().map(Plain::cell).collect()));
    Table::new(columns.into_iter().map(typed)).unwrap()
}

pub fn rows(table: &Table<Plain>) -> Vec<Vec<Plain>> {
    (0..table.len())
        .map(|row| table.columns().iter().map(|column| column.value(row)).collect())
        .collect()
}

/// A whole table on one line, with text in single quotes: `a b | 1 'x' | _ 2.5`.
pub fn sketch(table: &Table<Plain>) -> String {
    let cell = |plain: &Plain| match plain {
        Plain::Empty => "_".to_owned(),
        Plain::Text(text) => format!("'{text}'"),
        other => other.spelling(),
    };
    let rows =
        rows(table).into_iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" "));
    [table.names().join(" ")].into_iter().chain(rows).collect::<Vec<_>>().join(" | ")
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
