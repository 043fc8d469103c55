//! Anything that can be called, as an editor sees it.

use crate::library;
use crate::library::help::Entry;
use crate::runtime::builtin::{Kind, Role};
use crate::runtime::value::Signature;
use crate::runtime::{Builtin, Value};
use crate::session::Session;
use crate::syntax::vocabulary::VERBS;

pub enum Callable<'a> {
    Builtin(&'static Builtin),
    Own(&'a Signature),
    /// One with a syntax of its own, and so with no list of parameters.
    Verb(Entry),
}

impl<'a> Callable<'a> {
    /// What a call of `name` would reach.
    pub fn named(session: &'a Session, name: &str, is_after_pipe: bool) -> Option<Self> {
        if is_after_pipe && VERBS.contains(&name) {
            return Entry::named(name).map(Self::Verb);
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
        let described = |entry: &Entry| format!("{}: {}", entry.usage, entry.summary());
        match self {
            Self::Builtin(builtin) => described(&Entry::of(builtin)),
            Self::Own(signature) => signature.usage(),
            Self::Verb(entry) => described(entry),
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
