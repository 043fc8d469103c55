//! Where each name of a script is defined, and where else it stands.

use std::rc::Rc;

use foldhash::HashMap;

use crate::common::{Result, SourceId, Span};
use crate::compile;
use crate::resolve::walk::each_expression_of;
use crate::resolve::{Meaning, Namespace, Role, Scope};
use crate::runtime::Builtin;
use crate::runtime::value::Signature;
use crate::session::{Script, Session};
use crate::syntax::ast::{ExprKind, Name};

/// The names of one script, which may be half typed.
pub struct Navigation {
    pub source: SourceId,
    pub names: Namespace,
    pub scope: Rc<Scope>,
    pub mentions: HashMap<Span, Mention>,
}

#[derive(Clone)]
pub enum Mention {
    /// With the name that first makes it, which may be in a used file.
    Variable(Span),
    Function(Span, Rc<Signature>),
    /// A field of a record. After a dot, only a run can tell whose it is.
    Field(Span),
    Builtin(&'static Builtin),
}

impl Mention {
    pub fn definition(&self) -> Option<Span> {
        match self {
            Self::Variable(span) | Self::Function(span, _) | Self::Field(span) => Some(*span),
            Self::Builtin(_) => None,
        }
    }

    fn of(meaning: Meaning) -> Option<Self> {
        match meaning {
            Meaning::Variable(variable) => Some(Self::Variable(variable.defined)),
            Meaning::Function(it) => {
                Some(Self::Function(it.definition.name.span, it.signature.clone()))
            }
            Meaning::Builtin(builtin) => Some(Self::Builtin(builtin)),
            Meaning::Die(_) | Meaning::Unknown => None,
        }
        // A name that only a broken line makes has no place.
        .filter(|it| it.definition().is_none_or(|span| span.start < span.end))
    }
}

impl Navigation {
    pub fn of(session: &mut Session, script: Script) -> Result<Self> {
        let source = session.vm.sources.add(script.name, script.path, script.text);
        let (names, scope) = compile::resolved(&mut session.vm, &session.context, &source)?;
        let mut this =
            Self { source: source.id, names, scope: scope.clone(), mentions: HashMap::default() };
        for inner in scope.all() {
            for found in &inner.uses {
                let Name { span, text } = &found.name;
                let meaning = found.variable.as_ref().map(Meaning::Variable);
                // The `$` of a query is no part of the name.
                if !text.starts_with(['$', '`']) {
                    this.note(
                        *span,
                        Mention::of(meaning.unwrap_or_else(|| this.names.meaning(text))),
                    );
                }
            }
        }
        for inner in scope.all() {
            this.note_calls(inner);
            let Some(definition) = &inner.definition else { continue };
            if let Meaning::Function(top) = this.names.meaning(&definition.name.text)
                && !this.mentions.contains_key(&definition.name.span)
            {
                this.note(definition.name.span, Mention::of(Meaning::Function(top)));
            }
            for field in definition.function.parameters.iter().filter(|_| definition.is_record) {
                this.note(field.name.span, Some(Mention::Field(field.name.span)));
            }
        }
        Ok(this)
    }

    /// The name at a byte, or just before it.
    pub fn at(&self, byte: usize) -> Option<(Span, &Mention)> {
        let touches = |span: &Span| (span.start..=span.end).contains(&(byte as u32));
        self.mentions.iter().find(|(span, _)| touches(span)).map(|(span, it)| (*span, it))
    }

    fn note(&mut self, span: Span, mention: Option<Mention>) {
        match mention {
            Some(mention) => self.mentions.insert(span, mention),
            None => self.mentions.remove(&span),
        };
    }

    /// A call skips a variable that holds no function, and may name its callee's parameters.
    fn note_calls(&mut self, scope: &Scope) {
        let whole = self.scope.clone();
        each_expression_of(&scope.function, &mut |expr| {
            let (callee, arguments) = match &expr.kind {
                ExprKind::Call(call) => (call.callee.as_name(), &call.arguments[..]),
                ExprKind::Dot { name, .. } => (Some(name), &[][..]),
                _ => return,
            };
            let Some(callee) = callee.filter(|it| scope.use_of(it).is_some()) else { return };
            let is_dot = matches!(expr.kind, ExprKind::Dot { .. });
            let outer = Mention::of(self.names.meaning(&callee.text));
            let holds_function = scope.variable(callee).is_some_and(|variable| {
                let defines = |it: &Scope| {
                    it.definition.as_ref().is_some_and(|it| it.name.span == variable.defined)
                };
                !is_dot && (variable.role == Role::Parameter || outer.is_none())
                    || whole.all().any(defines)
            });
            if !holds_function {
                self.note(callee.span, outer);
            }
            for name in arguments.iter().filter_map(|argument| argument.name.as_ref()) {
                self.note(name.span, self.parameter(callee, name));
            }
        });
    }

    fn parameter(&self, callee: &Name, name: &Name) -> Option<Mention> {
        let place = self.mentions.get(&callee.span)?.definition()?;
        let top = self.names.functions.values().map(|it| &it.definition);
        let inner = self.scope.all().filter_map(|it| it.definition.as_ref());
        let definition = top.chain(inner).find(|it| it.name.span == place)?;
        let found = definition.function.parameters.iter().find(|it| it.name.text == name.text)?;
        Some(if definition.is_record { Mention::Field } else { Mention::Variable }(found.name.span))
    }
}
