//! The names that unfinished code can see where it ends.

use std::rc::Rc;

use crate::common::Sources;
use crate::resolve::{self, Names, Namespace};
use crate::session::Session;
use crate::syntax::ast::Function;
use crate::syntax::{self, Parsed};

pub struct Visible {
    /// The session's, and those that the code declares.
    pub names: Namespace,
    /// The variables of the functions that are open.
    pub locals: Names,
    /// Those in lines that cannot be parsed yet, but for the word that is being typed.
    pub unread: Names,
}

impl Visible {
    pub fn after(session: &Session, code: &str) -> Self {
        let (mut sources, mut names) = (Sources::default(), session.context.names.clone());
        let source = sources.add("", None, code);
        let Parsed { tree, mut unread, .. } = syntax::parse_all(&source, &|it| session.defines(it));
        let tree = Rc::new(Function { parameters: Vec::new(), body: tree });
        let mut globals = session.vm.program().globals.clone();
        names.declare(&tree, &mut globals, &mut Vec::new(), &sources);
        let dormant = &mut vec![false; globals.len()];
        let scope = resolve::file(&tree, &names, &sources, dormant, &mut |_, _| {});
        let locals = scope.locals_at(source.text.len().saturating_sub(1)).cloned().collect();
        let word = source.text.trim_end_matches(|it: char| it.is_alphanumeric() || it == '_').len();
        unread.iter_mut().for_each(|span| span.end = span.end.min(word as u32).max(span.start));
        Self { names, locals, unread: resolve::unread_names(&source, &unread) }
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.locals.iter().chain(&self.unread).map(|name| &**name).chain(self.names.own_names())
    }
}
