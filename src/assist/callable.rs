//! Anything that can be called, as an editor sees it.

use crate::library;
use crate::runtime::builtin::{Kind, Role};
use crate::runtime::value::Signature;
use crate::runtime::{Builtin, Value};
use crate::session::Session;

/// The verbs with a syntax of their own have no list of parameters, so a pattern stands in for it.
const VERB_PATTERNS: [&str; 9] = [
    "where CONDITION",
    "select COLUMN, NAME = VALUE, …",
    "derive NAME = VALUE, …",
    "sort COLUMN descending, …",
    "distinct COLUMN, …",
    "top N by COLUMN per COLUMN",
    "bottom N by COLUMN per COLUMN",
    "summarize NAME = sum(COLUMN), … per COLUMN",
    "combine TABLE on COLUMN",
];

pub enum Callable<'a> {
    Builtin(&'static Builtin),
    Own(&'a Signature),
    Verb(&'static str),
}

impl<'a> Callable<'a> {
    /// What a call of `name` would reach.
    pub fn named(session: &'a Session, name: &str, is_after_pipe: bool) -> Option<Self> {
        let mut patterns = VERB_PATTERNS.into_iter().filter(|_| is_after_pipe);
        if let Some(pattern) = patterns.find(|pattern| pattern.split(' ').next() == Some(name)) {
            return Some(Self::Verb(pattern));
        }
        match session.lookup(name) {
            Some(Value::Function(closure)) => Some(Self::Own(&closure.signature)),
            Some(Value::Builtin(builtin)) => Some(Self::Builtin(builtin)),
            _ => match session.context.names.functions.get(name) {
                Some(function) => Some(Self::Own(&function.signature)),
                None => {
                    library::find(name).filter(|it| it.kind != Kind::Constant).map(Self::Builtin)
                }
            },
        }
    }

    pub fn hint(&self) -> String {
        match self {
            Self::Builtin(builtin) => {
                let summary = builtin.docs.lines().map(str::trim).take_while(|it| !it.is_empty());
                format!("{}: {}", builtin.usage(), summary.collect::<Vec<_>>().join(" "))
            }
            Self::Own(signature) => signature.usage(),
            Self::Verb(pattern) => (*pattern).to_owned(),
        }
    }

    /// Every parameter that can be given by name, and whether it may be left out.
    pub fn parameters(&self) -> Vec<(&str, bool)> {
        match self {
            Self::Builtin(builtin) => builtin
                .parameters
                .iter()
                .filter(|parameter| matches!(parameter.role, Role::Plain | Role::Optional))
                .map(|parameter| (parameter.name, !parameter.is_required()))
                .collect(),
            Self::Own(signature) => (signature.parameters.iter().zip(&signature.defaults))
                .map(|(name, default)| (&**name, default.is_some()))
                .collect(),
            Self::Verb(_) => Vec::new(),
        }
    }
}
