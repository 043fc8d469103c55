//! The names that unfinished code can see where it ends.

use std::rc::Rc;

use crate::common::Sources;
use crate::resolve::{self, Definition, Names, Namespace};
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
    /// The record whose method is open, after the name of that method's first parameter.
    own_record: Option<(Rc<str>, Definition)>,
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
        let is_open = |it: &&Definition| it.function.body.span.end as usize >= source.text.len();
        let own_record = tree.body.statements.last().and_then(Definition::of).and_then(|record| {
            let own = record.methods.iter().find(is_open)?.function.parameters.first()?;
            Some((own.name.text.clone(), record.clone()))
        });
        Self { names, locals, own_record, unread: resolve::unread_names(&source, &unread) }
    }

    /// The fields and methods of `self`, inside a method.
    pub fn members_of(&self, name: &str) -> Vec<String> {
        let Some((_, record)) = self.own_record.as_ref().filter(|it| *it.0 == *name) else {
            return Vec::new();
        };
        let fields = record.function.parameters.iter().map(|it| &it.name);
        fields
            .chain(record.methods.iter().map(|it| &it.name))
            .map(|it| it.text.to_string())
            .collect()
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.locals.iter().chain(&self.unread).map(|name| &**name).chain(self.names.own_names())
    }
}
