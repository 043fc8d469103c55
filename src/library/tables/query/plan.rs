//! A compiled query. Which of its names are columns is known only when it meets a table.
//!
//! Functions and the values of variables arrive beside the plan, in a list; a [`Slot`] is a
//! position in it.

use std::rc::Rc;

use crate::common::notation::Comparison;
use crate::common::{Noun, Span};
use crate::runtime::{Object, Wanted};

pub type Slot = usize;

#[derive(Clone)]
pub struct Plan {
    /// The verb as it was typed.
    pub word: Rc<str>,
    pub verb: Verb,
}

#[derive(Clone)]
pub enum Verb {
    Where(Formula),
    Select(Vec<Output>),
    Derive(Vec<Output>),
    /// Each key, and whether it is descending.
    Sort(Vec<(Formula, bool)>),
    Distinct(Vec<Output>),
    Extreme {
        top: bool,
        count: Option<Operand>,
        by: Formula,
        per: Vec<Output>,
    },
    Summarize {
        outputs: Vec<Output>,
        per: Vec<Output>,
    },
    Combine {
        other: Operand,
        on: Vec<Formula>,
        keep: Option<Operand>,
    },
}

/// A value that is worked out once, before the verb runs.
#[derive(Clone, Copy)]
pub struct Operand {
    pub slot: Slot,
    pub span: Span,
}

#[derive(Clone)]
pub struct Output {
    pub name: Option<Rc<str>>,
    pub formula: Formula,
}

/// An expression that is worked out for each row, or in `summarize` for each group.
#[derive(Clone)]
pub struct Formula {
    /// It takes the inputs in order. Without one, the formula is its only input.
    pub function: Option<Slot>,
    pub inputs: Vec<Input>,
    pub comparisons: Vec<Compared>,
    pub span: Span,
    /// As it was typed, to name a column that is given no name.
    pub text: Rc<str>,
}

#[derive(Clone)]
pub enum Input {
    Name(Name),
    /// `sum(price * amount)`. Only `count()` has no argument.
    Aggregate {
        aggregate: Aggregate,
        argument: Option<Formula>,
        span: Span,
    },
    /// An argument of any other function in `summarize`: its values in a group, as a list.
    /// The lists for one `call` keep the same rows.
    List {
        items: Formula,
        call: Span,
    },
}

#[derive(Clone)]
pub struct Name {
    pub text: Rc<str>,
    pub span: Span,
    pub spelling: Spelling,
    /// It may mean nothing here, as it may be a column of an inner query.
    pub is_optional: bool,
    /// What the name means outside the query, if anything. It may turn out to have no value.
    pub variable: Option<Slot>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Bare,
    /// Always a column, of exactly this name.
    Backquoted,
    /// Always a variable.
    Dollar,
}

#[derive(Clone, Copy)]
pub struct Compared {
    pub sides: [Side; 2],
    pub comparison: Comparison,
    pub span: Span,
}

/// What the program shows about one side of a comparison.
#[derive(Clone, Copy)]
pub enum Side {
    /// A position among the formula's inputs.
    Input(usize),
    Text,
    /// A number or a range.
    Numbers,
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aggregate {
    Count,
    Sum,
    Min,
    Max,
    /// One that is left to the built-in of this name.
    Statistic(&'static str),
}

impl Aggregate {
    pub fn named(name: &str) -> Option<Self> {
        use Aggregate::*;
        let statistics = ["mean", "median", "variance", "deviation"].map(Statistic);
        [Count, Sum, Min, Max].into_iter().chain(statistics).find(|known| known.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Count => "count",
            Self::Sum => "sum",
            Self::Min => "min",
            Self::Max => "max",
            Self::Statistic(name) => name,
        }
    }
}

impl Object for Plan {
    fn kind(&self) -> &'static str {
        "query"
    }

    fn noun(&self) -> Noun {
        noun!("query")
    }

    fn brief(&self) -> String {
        self.word.to_string()
    }
}

impl Wanted for Plan {
    const WANTED: Noun = noun!("a query");
}
