//! Anything that can be called, as an editor sees it.

use std::rc::Rc;

use super::context::Context;
use crate::library::help::Entry;
use crate::resolve::Meaning;
use crate::runtime::builtin::{Kind, Role};
use crate::runtime::value::Signature;
use crate::runtime::{Builtin, Value};
use crate::syntax::vocabulary::VERBS;

pub enum Callable {
    Builtin(&'static Builtin),
    Own(Rc<Signature>),
    /// One with a syntax of its own, and so with no list of parameters.
    Verb(Entry),
}

impl Callable {
    /// What a call of `name` would reach.
    pub fn named(context: &Context, name: &str, is_after_pipe: bool) -> Option<Self> {
        if is_after_pipe && VERBS.contains(&name) {
            return Entry::named(name).map(Self::Verb);
        }
        match context.value_of(name) {
            Some(Value::Function(closure)) => Some(Self::Own(closure.signature.clone())),
            Some(Value::Builtin(builtin)) => Some(Self::Builtin(builtin)),
            _ => match context.visible().names.meaning(name) {
                Meaning::Function(function) => Some(Self::Own(function.signature.clone())),
                Meaning::Builtin(it) if it.kind != Kind::Constant => Some(Self::Builtin(it)),
                _ => None,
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
