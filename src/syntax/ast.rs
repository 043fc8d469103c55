//! The tree of a program. It records what was written; the compiler decides what names mean.

use std::rc::Rc;

use dashu_int::{IBig, UBig};

use crate::common::Span;
pub use crate::common::notation::{Align, Comparison, Format, Operator};

#[derive(Debug, Clone)]
pub struct Name {
    /// In NFC.
    pub text: Rc<str>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum StatementKind {
    Expression(Expr),
    /// As many values as targets, or one value to unpack. Each target is a [place](Expr::root).
    Assign {
        targets: Vec<Expr>,
        values: Vec<Expr>,
    },
    /// `target += value` and its kin.
    Update {
        target: Expr,
        operator: Operator,
        value: Expr,
    },
    If {
        branches: Vec<(Expr, Block)>,
        otherwise: Option<Block>,
    },
    Repeat {
        count: Expr,
        body: Block,
    },
    While {
        condition: Expr,
        body: Block,
    },
    For {
        /// Then there is one variable.
        changing: bool,
        variables: Vec<Name>,
        items: Expr,
        body: Block,
    },
    Break,
    Continue,
    Return(Option<Expr>),
    Function {
        name: Name,
        function: Rc<Function>,
    },
    Record {
        name: Name,
        fields: Rc<[Parameter]>,
        shared: bool,
        /// It holds only functions.
        methods: Option<Block>,
    },
    Check {
        condition: Expr,
        why: Option<Expr>,
    },
    Use {
        path: String,
    },
    Global(Vec<Name>),
    Task {
        name: Expr,
        points: Option<Expr>,
        body: Block,
    },
}

/// A named function or a `=>` one. The body of `x => e` is the one statement `return e`.
#[derive(Debug, Clone)]
pub struct Function {
    pub parameters: Vec<Parameter>,
    pub body: Block,
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: Name,
    pub default: Option<Expr>,
    pub changing: bool,
}

#[derive(Debug, Clone)]
pub struct Expr {
    pub kind: ExprKind,
    /// Round brackets leave no node of their own, but the span takes them in.
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum ExprKind {
    Nothing,
    Boolean(bool),
    Whole(IBig),
    /// Always finite.
    Decimal(f64),
    /// `3d6`. A bare `d6` is a name, as it may be a variable.
    Dice {
        count: Box<UBig>,
        faces: UBig,
    },
    Text(String),
    /// Text with at least one inserted value.
    Template(Vec<Piece>),
    Name(Name),
    /// `` `Country Name` ``
    Column(Name),
    /// `$year`
    Variable(Name),
    List(Vec<Expr>),
    Set(Vec<Expr>),
    /// A bare name as a key has already become text.
    Map(Vec<(Expr, Expr)>),
    /// The first clause is a `for`.
    Comprehension {
        makes: Collection,
        /// An item, or a key and its value.
        entry: Box<[Expr]>,
        clauses: Box<[Clause]>,
    },
    Range {
        start: Box<Expr>,
        end: Box<Expr>,
        inclusive: bool,
        step: Option<Box<Expr>>,
    },
    /// `xs[i]`, and `xs[a..b]`, whose index is a range.
    Index {
        target: Box<Expr>,
        index: Box<Expr>,
    },
    /// `xs[a..]`, `xs[..b]`, `xs[..<b]`: a slice with an end left out.
    OpenSlice {
        target: Box<Expr>,
        start: Option<Box<Expr>>,
        end: Option<Box<Expr>>,
        inclusive: bool,
    },
    /// `a.f` with neither brackets nor arguments.
    Dot {
        target: Box<Expr>,
        name: Name,
    },
    Call(Box<Call>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary {
        operator: Operator,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `a < b <= c`; `rest` is never empty.
    Compare {
        first: Box<Expr>,
        rest: Vec<(Comparison, Expr)>,
    },
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Lambda(Rc<Function>),
    Query(Box<Query>),
}

#[derive(Debug, Clone)]
pub enum Piece {
    Text(String),
    /// With the width and the digits of its format, where those are computed.
    Value(Expr, Format, Box<[Option<Expr>; 2]>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Collection {
    List,
    Set,
    Map,
}

#[derive(Debug, Clone)]
pub enum Clause {
    For { variables: Vec<Name>, items: Expr },
    If(Expr),
}

/// Every way to call: `a.f(x)`, `a.f x` and `a | f x` all have the callee `f` and the arguments `a, x`.
#[derive(Debug, Clone)]
pub struct Call {
    pub callee: Expr,
    /// Named arguments come last, and no name comes twice.
    pub arguments: Vec<Argument>,
    pub style: CallStyle,
}

#[derive(Debug, Clone)]
pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CallStyle {
    /// `f(x)`, `a.f(x)`
    Brackets,
    /// `f x`, `a.f x`
    Command,
    /// `f (1 + 2) * 3`: a command whose argument starts with a round bracket and goes on after it.
    CommandFromBracket,
    /// `a | f x`
    Pipe,
}

/// `table | verb …`
#[derive(Debug, Clone)]
pub struct Query {
    pub table: Expr,
    /// The verb's word as it was typed.
    pub word: Name,
    pub verb: Verb,
}

/// The verbs that have syntax of their own. `take`, `pivot` and `unpivot` are plain calls.
#[derive(Debug, Clone)]
pub enum Verb {
    Where(Expr),
    Select(Vec<Output>),
    Derive(Vec<Output>),
    Sort(Vec<SortKey>),
    Distinct(Vec<Output>),
    /// `top` and `bottom`; the count is 1 when left out.
    Extreme {
        top: bool,
        count: Option<Expr>,
        by: Expr,
        per: Vec<Output>,
    },
    Summarize {
        outputs: Vec<Output>,
        per: Vec<Output>,
    },
    /// `on` holds names or backquoted columns; `options` holds `keep: true`.
    Combine {
        other: Expr,
        on: Vec<Expr>,
        options: Vec<Argument>,
    },
}

/// `name = value`, or just `value`.
#[derive(Debug, Clone)]
pub struct Output {
    pub name: Option<Name>,
    pub value: Expr,
}

#[derive(Debug, Clone)]
pub struct SortKey {
    pub value: Expr,
    pub descending: bool,
}

impl Call {
    /// The `f` of `a.f(x)` or `a.f x`, which may be a method.
    pub fn after_dot(&self) -> Option<&Name> {
        let first = self.arguments.first().filter(|_| self.style != CallStyle::Pipe)?;
        self.callee.as_name().filter(|name| first.value.span.start < name.span.start)
    }
}

impl Expr {
    /// The indexes and dots that it ends with, from left to right.
    pub fn steps(&self) -> Vec<&Expr> {
        let parts = std::iter::successors(Some(self), |part| part.whole());
        let mut steps = Vec::from_iter(parts.filter(|part| part.whole().is_some()));
        steps.reverse();
        steps
    }

    /// What an index or a dot picks a part of.
    pub fn whole(&self) -> Option<&Expr> {
        match &self.kind {
            ExprKind::Index { target, .. } | ExprKind::Dot { target, .. } => Some(target),
            _ => None,
        }
    }

    /// The call in `find(key).value`, which is a place if it gives a shared record.
    pub fn call_at_root(&self) -> Option<&Expr> {
        let steps = self.steps();
        let has_field = steps.iter().any(|step| matches!(step.kind, ExprKind::Dot { .. }));
        steps.first()?.whole().filter(|it| has_field && matches!(it.kind, ExprKind::Call(_)))
    }

    pub fn as_name(&self) -> Option<&Name> {
        if let ExprKind::Name(name) = &self.kind { Some(name) } else { None }
    }

    /// The name that it calls, with the arguments. `a.f` counts, though it may read a field.
    pub fn as_call(&self) -> Option<(&Name, Vec<&Expr>)> {
        match &self.kind {
            ExprKind::Dot { target, name } => Some((name, vec![target])),
            ExprKind::Call(call) => {
                Some((call.callee.as_name()?, call.arguments.iter().map(|it| &it.value).collect()))
            }
            _ => None,
        }
    }

    /// The variable at the root of a place such as `robots[0].x`; `None` if this is no place.
    pub fn root(&self) -> Option<&Name> {
        let mut part = self;
        loop {
            match &part.kind {
                ExprKind::Name(name) => return Some(name),
                ExprKind::Index { target, .. } | ExprKind::Dot { target, .. } => part = target,
                _ => return None,
            }
        }
    }
}
