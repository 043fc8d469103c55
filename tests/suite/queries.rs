//! Generated queries, against a reference that works row by row on plain Rust values.

use std::cmp::Reverse;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::memory::Memory;

const NAMES: [&str; 3] = ["a", "b", "c"];

/// `None` is an empty cell.
type Cell = Option<i64>;
type Row = [Cell; 3];

#[derive(Debug, Clone)]
enum Term {
    Column(usize),
    Number(i64),
    /// A top-level variable that has the name of a column, and the value 2.
    Variable,
    Difference(Box<Term>, Box<Term>),
    /// Through a function of the user's.
    Doubled(Box<Term>),
}

#[derive(Debug, Clone)]
enum Condition {
    Less(Term, i64),
    Unequal(Term, i64),
    IsEmpty(Term),
    Not(Box<Condition>),
    And(Box<Condition>, Box<Condition>),
    Or(Box<Condition>, Box<Condition>),
}

#[derive(Debug, Clone)]
enum Verb {
    Where(Condition),
    Derive(usize, Term),
    Sort(Term, bool),
    Take(usize),
    Distinct,
    Top(usize, Term, usize),
    Summarize([(&'static str, Term); 2]),
}

impl Term {
    fn source(&self) -> String {
        match self {
            Self::Column(column) => NAMES[*column].to_owned(),
            Self::Number(number) => format!("({number})"),
            Self::Variable => "$a".to_owned(),
            Self::Difference(x, y) => format!("({} - {})", x.source(), y.source()),
            Self::Doubled(x) => format!("double({})", x.source()),
        }
    }

    fn value(&self, row: &Row) -> Cell {
        match self {
            Self::Column(column) => row[*column],
            Self::Number(number) => Some(*number),
            Self::Variable => Some(2),
            Self::Difference(x, y) => Some(x.value(row)? - y.value(row)?),
            Self::Doubled(x) => Some(2 * x.value(row)?),
        }
    }
}

impl Condition {
    fn source(&self) -> String {
        match self {
            Self::Less(x, number) => format!("{} < {number}", x.source()),
            Self::Unequal(x, number) => format!("{} != {number}", x.source()),
            Self::IsEmpty(x) => format!("{} == nothing", x.source()),
            Self::Not(p) => format!("(not ({}))", p.source()),
            Self::And(p, q) => format!("({} and {})", p.source(), q.source()),
            Self::Or(p, q) => format!("({} or {})", p.source(), q.source()),
        }
    }

    fn holds(&self, row: &Row) -> bool {
        match self {
            Self::Less(x, number) => x.value(row).is_some_and(|x| x < *number),
            Self::Unequal(x, number) => x.value(row).is_some_and(|x| x != *number),
            Self::IsEmpty(x) => x.value(row).is_none(),
            Self::Not(p) => !p.holds(row),
            Self::And(p, q) => p.holds(row) && q.holds(row),
            Self::Or(p, q) => p.holds(row) || q.holds(row),
        }
    }
}

impl Verb {
    fn source(&self) -> String {
        match self {
            Self::Where(condition) => format!("where {}", condition.source()),
            Self::Derive(column, x) => format!("derive {} = {}", NAMES[*column], x.source()),
            Self::Sort(x, down) => {
                format!("sort {}{}", x.source(), if *down { " descending" } else { "" })
            }
            Self::Take(count) => format!("take {count}"),
            Self::Distinct => "distinct".to_owned(),
            Self::Top(count, x, per) => {
                format!("top {count} by {} per {}", x.source(), NAMES[*per])
            }
            Self::Summarize([(f, x), (g, y)]) => {
                format!("summarize b = {f}({}), c = {g}({}) per a", x.source(), y.source())
            }
        }
    }

    fn apply(&self, mut rows: Vec<Row>) -> Vec<Row> {
        match self {
            Self::Where(condition) => rows.retain(|row| condition.holds(row)),
            Self::Derive(column, x) => rows.iter_mut().for_each(|row| row[*column] = x.value(row)),
            Self::Sort(x, true) => rows.sort_by_key(|row| Reverse(x.value(row))),
            Self::Sort(x, false) => rows.sort_by_key(|row| x.value(row).unwrap_or(i64::MAX)),
            Self::Take(count) => rows.truncate(*count),
            Self::Distinct => {
                return groups(rows, |row| *row).iter().map(|group| group[0]).collect();
            }
            Self::Top(count, x, per) => {
                let best = |group: Vec<Row>| {
                    let better = |row: &Row| {
                        group.iter().filter(|other| x.value(other) > x.value(row)).count()
                    };
                    let kept =
                        group.iter().filter(|row| x.value(row).is_some() && better(row) < *count);
                    Self::Sort(x.clone(), true).apply(kept.copied().collect())
                };
                return groups(rows, |row| row[*per]).into_iter().flat_map(best).collect();
            }
            Self::Summarize([first, second]) => {
                let summary = |group: &Vec<Row>| {
                    [group[0][0], aggregate(first, group), aggregate(second, group)]
                };
                return groups(rows, |row| row[0]).iter().map(summary).collect();
            }
        }
        rows
    }
}

fn groups<K: PartialEq>(rows: Vec<Row>, key: impl Fn(&Row) -> K) -> Vec<Vec<Row>> {
    let mut groups: Vec<Vec<Row>> = Vec::new();
    for row in rows {
        match groups.iter_mut().find(|group| key(&group[0]) == key(&row)) {
            Some(group) => group.push(row),
            None => groups.push(vec![row]),
        }
    }
    groups
}

fn aggregate((name, term): &(&str, Term), group: &[Row]) -> Cell {
    let values = group.iter().filter_map(|row| term.value(row));
    match *name {
        "sum" => Some(values.sum()),
        "count" => Some(values.count() as i64),
        "min" => values.min(),
        _ => values.max(),
    }
}

fn term() -> impl Strategy<Value = Term> {
    let leaf = prop_oneof![
        6 => (0..3_usize).prop_map(Term::Column),
        1 => (-2..3_i64).prop_map(Term::Number),
        1 => Just(Term::Variable),
    ];
    leaf.prop_recursive(2, 4, 2, |inner| {
        prop_oneof![
            (inner.clone(), inner.clone()).prop_map(|(x, y)| Term::Difference(x.into(), y.into())),
            inner.prop_map(|x| Term::Doubled(x.into())),
        ]
    })
}

fn condition() -> impl Strategy<Value = Condition> {
    let leaf = prop_oneof![
        (term(), -1..4_i64).prop_map(|(x, number)| Condition::Less(x, number)),
        (term(), -1..4_i64).prop_map(|(x, number)| Condition::Unequal(x, number)),
        term().prop_map(Condition::IsEmpty),
    ];
    leaf.prop_recursive(2, 4, 2, |inner| {
        prop_oneof![
            inner.clone().prop_map(|p| Condition::Not(p.into())),
            (inner.clone(), inner.clone()).prop_map(|(p, q)| Condition::And(p.into(), q.into())),
            (inner.clone(), inner).prop_map(|(p, q)| Condition::Or(p.into(), q.into())),
        ]
    })
}

fn verb() -> impl Strategy<Value = Verb> {
    let aggregate = || (proptest::sample::select(vec!["sum", "count", "min", "max"]), term());
    prop_oneof![
        3 => condition().prop_map(Verb::Where),
        2 => (0..3_usize, term()).prop_map(|(column, x)| Verb::Derive(column, x)),
        2 => (term(), any::<bool>()).prop_map(|(x, down)| Verb::Sort(x, down)),
        1 => (0..9_usize).prop_map(Verb::Take),
        1 => Just(Verb::Distinct),
        2 => (0..3_usize, term(), 0..3_usize).prop_map(|(count, x, per)| Verb::Top(count, x, per)),
        2 => [aggregate(), aggregate()].prop_map(Verb::Summarize),
    ]
}

/// The three columns, as the language writes a list of lists.
fn columns(rows: &[Row]) -> [String; 3] {
    let cell = |cell: Cell| cell.map_or("nothing".to_owned(), |number| number.to_string());
    [0, 1, 2].map(|column| {
        format!("[{}]", Vec::from_iter(rows.iter().map(|row| cell(row[column]))).join(", "))
    })
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn queries_agree_with_the_reference(
        rows in vec(proptest::array::uniform3(proptest::option::weighted(0.8, -1..3_i64)), 0..12),
        verbs in vec(verb(), 1..4),
    ) {
        let ([a, b, c], query) = (columns(&rows), Vec::from_iter(verbs.iter().map(Verb::source)).join(" | "));
        let script = format!(
            "a = 2\nfunction double(x) {{ return 2 * x }}\nt = table({{a: {a}, b: {b}, c: {c}}}) | {query}\nprint t.a, t.b, t.c"
        );
        let expected = columns(&verbs.iter().fold(rows, |rows, verb| verb.apply(rows))).join(" ");
        let ran = Memory::new().run("query.zel", &script);
        prop_assert_eq!(ran.output.trim_end(), expected, "{}\n{}", script, ran.messages);
    }
}
