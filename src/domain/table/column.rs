//! Columns and their cells.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::Hash;
use std::rc::Rc;

use dashu_int::IBig;

use super::Row;
use super::looks::looks_like_data;
use super::numbers::EXACT_BELOW;
use super::strings::{Interner, Strings};
use crate::common::Result;
use crate::common::wording::decimal_text;

/// Any value that a cell can hold.
pub trait Datum: Clone + Eq + Hash {
    fn from_cell(cell: Cell<'_, Self>) -> Self;
    fn from_big(number: IBig) -> Self;
    /// [`Cell::Other`] only for what no other kind of cell can hold.
    fn cell(&self) -> Cell<'_, Self>;
    fn compare(&self, other: &Self) -> Result<Ordering>;
    /// As `print` writes it.
    fn spelling(&self) -> String;
    fn is_number(&self) -> bool;
    /// For a number, a spelling in digits that reads back as equal.
    fn digits(&self) -> Option<String>;
}

#[derive(Debug, PartialEq)]
pub enum Cell<'a, V> {
    Empty,
    Boolean(bool),
    Whole(i64),
    Decimal(f64),
    Text(&'a str),
    Other(&'a V),
}

impl<V> Clone for Cell<'_, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V> Copy for Cell<'_, V> {}

impl<'a, V: Datum> Cell<'a, V> {
    pub fn is_empty(self) -> bool {
        matches!(self, Self::Empty)
    }

    pub fn is_number(self) -> bool {
        match self {
            Self::Whole(_) | Self::Decimal(_) => true,
            Self::Other(other) => other.is_number(),
            _ => false,
        }
    }

    /// The cell as text; an empty one gives empty text.
    pub fn spelling(self) -> Cow<'a, str> {
        match self {
            Self::Empty => "".into(),
            Self::Boolean(boolean) => boolean.to_string().into(),
            Self::Whole(whole) => whole.to_string().into(),
            Self::Decimal(decimal) => decimal_text(decimal).into(),
            Self::Text(text) => text.into(),
            Self::Other(other) => other.spelling().into(),
        }
    }
}

pub(super) const NO_WHOLE: i32 = i32::MIN;
pub(super) const NO_TEXT: u32 = u32::MAX;

/// The cells of one column, in the smallest form that holds them all.
#[derive(Debug, Clone)]
pub enum Column<V> {
    /// [`NO_WHOLE`] is an empty cell.
    Wholes(Vec<i32>),
    /// NaN is an empty cell. Whole values read back as whole numbers.
    Numbers(Vec<f64>),
    /// Each text is stored once. [`NO_TEXT`] is an empty cell.
    Texts {
        codes: Vec<u32>,
        texts: Rc<Strings>,
    },
    Others(Vec<V>),
}

impl<V: Datum> Column<V> {
    pub fn len(&self) -> usize {
        match self {
            Self::Wholes(cells) => cells.len(),
            Self::Numbers(cells) => cells.len(),
            Self::Texts { codes, .. } => codes.len(),
            Self::Others(cells) => cells.len(),
        }
    }

    #[inline]
    pub fn cell(&self, row: usize) -> Cell<'_, V> {
        match self {
            Self::Wholes(cells) => match cells[row] {
                NO_WHOLE => Cell::Empty,
                whole => Cell::Whole(whole.into()),
            },
            Self::Numbers(cells) => match cells[row] {
                number if number.is_nan() => Cell::Empty,
                number if (number as i64) as f64 == number && number.abs() < EXACT_BELOW as f64 => {
                    Cell::Whole(number as i64)
                }
                number => Cell::Decimal(number),
            },
            Self::Texts { codes, texts } => match codes[row] {
                NO_TEXT => Cell::Empty,
                code => Cell::Text(texts.get(code)),
            },
            Self::Others(cells) => cells[row].cell(),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'_, V>> + Clone {
        (0..self.len()).map(|row| self.cell(row))
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = Cell<'_, V>> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }

    pub fn value(&self, row: usize) -> V {
        V::from_cell(self.cell(row))
    }

    /// Gives the value in a row. Where it pays, equal texts share one value.
    pub fn reader(&self) -> impl FnMut(usize) -> V {
        let mut made: Vec<Option<V>> = match self {
            Self::Texts { codes, texts } if texts.len() < codes.len() => vec![None; texts.len()],
            _ => Vec::new(),
        };
        move |row| match self {
            Self::Texts { codes, .. } if (codes[row] as usize) < made.len() => {
                made[codes[row] as usize].get_or_insert_with(|| self.value(row)).clone()
            }
            _ => self.value(row),
        }
    }

    pub fn values(&self) -> Vec<V> {
        (0..self.len()).map(self.reader()).collect()
    }

    pub fn is_numeric(&self) -> bool {
        match self {
            Self::Wholes(_) | Self::Numbers(_) => true,
            Self::Texts { .. } => false,
            Self::Others(_) => self.filled_cells().all(Cell::is_number),
        }
    }

    /// The row to blame if the column is not numeric. In text, it is one that spells no number.
    pub fn first_misfit_among_numbers(&self) -> Option<usize> {
        let first = |test: fn(Cell<V>) -> bool| {
            self.cells().position(|cell| !cell.is_empty() && test(cell))
        };
        let is_word = |cell: Cell<V>| matches!(cell, Cell::Text(text) if !looks_like_data(text));
        if self.is_numeric() {
            None
        } else {
            first(is_word).or_else(|| first(|cell| !cell.is_number()))
        }
    }

    /// A cell that does not fit turns the column into the general form, so the next one is cheap.
    pub(super) fn set(&mut self, row: usize, cell: Cell<'_, V>) {
        match (&mut *self, cell) {
            (Self::Wholes(cells), Cell::Whole(whole))
                if whole.unsigned_abs() <= i32::MAX as u64 =>
            {
                cells[row] = whole as i32;
            }
            (Self::Numbers(cells), Cell::Decimal(decimal)) => cells[row] = decimal,
            (Self::Others(cells), _) => cells[row] = V::from_cell(cell),
            _ => {
                *self = Self::Others(self.values());
                self.set(row, cell);
            }
        }
    }

    /// The cells of the given rows, in their order.
    pub fn pick(&self, rows: &[Row]) -> Self {
        fn pick<T: Clone>(cells: &[T], rows: &[Row], empty: T) -> Vec<T> {
            rows.iter().map(|&row| cells.get(row as usize).unwrap_or(&empty).clone()).collect()
        }
        match self {
            Self::Wholes(cells) => Self::Wholes(pick(cells, rows, NO_WHOLE)),
            Self::Numbers(cells) => Self::Numbers(pick(cells, rows, f64::NAN)),
            Self::Texts { codes, texts } => {
                Self::Texts { codes: pick(codes, rows, NO_TEXT), texts: texts.clone() }
            }
            Self::Others(cells) => {
                pick(cells, rows, V::from_cell(Cell::Empty)).iter().map(V::cell).collect()
            }
        }
    }
}

impl<'a, V: Datum> FromIterator<Cell<'a, V>> for Column<V> {
    fn from_iter<I: IntoIterator<Item = Cell<'a, V>>>(cells: I) -> Self {
        let mut builder = ColumnBuilder::default();
        cells.into_iter().for_each(|cell| builder.push(cell));
        builder.finish()
    }
}

/// A column that is being filled. It widens when a cell does not fit.
pub enum ColumnBuilder<V> {
    Wholes(Vec<i32>),
    Numbers(Vec<f64>),
    Texts(Vec<u32>, Interner),
    Others(Vec<V>),
}

impl<V> Default for ColumnBuilder<V> {
    fn default() -> Self {
        Self::Wholes(Vec::new())
    }
}

impl<V: Datum> ColumnBuilder<V> {
    pub fn push(&mut self, cell: Cell<'_, V>) {
        match (&mut *self, cell) {
            (Self::Wholes(cells), Cell::Empty) => cells.push(NO_WHOLE),
            (Self::Wholes(cells), Cell::Whole(whole))
                if whole.unsigned_abs() <= i32::MAX as u64 =>
            {
                cells.push(whole as i32);
            }
            (Self::Numbers(cells), Cell::Empty) => cells.push(f64::NAN),
            (Self::Numbers(cells), Cell::Whole(whole)) if whole.unsigned_abs() < EXACT_BELOW => {
                cells.push(whole as f64);
            }
            (Self::Numbers(cells), Cell::Decimal(decimal)) => cells.push(decimal),
            (Self::Texts(codes, _), Cell::Empty) => codes.push(NO_TEXT),
            (Self::Texts(codes, texts), Cell::Text(text)) => codes.push(texts.code(text)),
            (Self::Others(cells), _) => cells.push(V::from_cell(cell)),
            _ => {
                self.widen_for(cell);
                self.push(cell);
            }
        }
    }

    #[cold]
    fn widen_for(&mut self, cell: Cell<'_, V>) {
        let narrow = std::mem::take(self).finish();
        *self = match (&narrow, cell) {
            (Column::Wholes(_), Cell::Whole(_) | Cell::Decimal(_)) => Self::Numbers(Vec::new()),
            (Column::Wholes(_), Cell::Text(_)) if narrow.cells().all(Cell::is_empty) => {
                Self::Texts(Vec::new(), Interner::default())
            }
            _ => Self::Others(Vec::new()),
        };
        narrow.cells().for_each(|cell| self.push(cell));
    }

    pub fn finish(self) -> Column<V> {
        match self {
            Self::Wholes(cells) => Column::Wholes(cells),
            Self::Numbers(cells) => Column::Numbers(cells),
            Self::Texts(codes, texts) => Column::Texts { codes, texts: Rc::new(texts.strings) },
            Self::Others(cells) => Column::Others(cells),
        }
    }
}
