//! Kinds of record, and their methods.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{Compiler, Context, add};
use crate::common::spelling::closest;
use crate::common::{Message, Result, Sources};
use crate::resolve::{Definition, Kind, called_alike};
use crate::runtime::program::Program;
use crate::runtime::value::{Method, RecordKind, Signature};
use crate::syntax::ast::{Call, Name};

/// The methods of one name that are called alike.
#[derive(Clone)]
pub struct Selector {
    pub id: u32,
    pub signatures: Vec<Rc<Signature>>,
}

impl Context {
    pub(super) fn add_record_kind(
        &mut self,
        program: &mut Program,
        record: &Definition,
        sources: &Sources,
    ) {
        let fields = record.signature(sources).parameters.clone();
        let keys = Vec::from_iter(fields.iter().map(|field| self.text_constant(program, field)));
        let methods = Vec::from_iter(
            record.methods.iter().map(|method| self.add_method(program, method, sources)),
        );
        // The last number stands for no guess.
        if let Some(kind) =
            u16::try_from(program.record_kinds.len()).ok().filter(|&it| it < u16::MAX)
        {
            let places = (0..u16::MAX).map(|position| (kind, position));
            self.fields.extend(fields.iter().cloned().zip(places));
        }
        if record.is_shared {
            program.has_shared = true;
            self.shared_fields.extend(&keys);
        }
        let text = methods.iter().find(|it| &*it.name == "text").map(|it| it.slot);
        let (name, is_shared) = (record.name.text.clone(), record.is_shared);
        let kind = Rc::new(RecordKind { name, fields, keys, is_shared, methods, text });
        self.record_kinds.insert(record.name.span, add(&mut program.record_kinds, kind));
    }

    fn add_method(&mut self, program: &mut Program, it: &Definition, sources: &Sources) -> Method {
        let (name, signature) = (it.name.text.clone(), it.signature(sources));
        let slot = add(&mut program.slots, name.clone());
        let selectors = self.methods.entry(name.clone()).or_default();
        let alike = selectors.iter().position(|it| called_alike(&it.signatures[0], &signature));
        let at = alike.unwrap_or_else(|| {
            add(selectors, Selector { id: slot, signatures: Vec::new() }) as usize
        });
        selectors[at].signatures.push(signature);
        Method { name, selector: selectors[at].id, slot }
    }
}

impl Compiler<'_> {
    pub(super) fn selectors(&self, name: &str) -> &[Selector] {
        self.context.methods.get(name).map_or(&[], Vec::as_slice)
    }

    /// Each method of a record, with its slot.
    pub(super) fn methods_of(&self, record: &Definition) -> Vec<(u32, Definition)> {
        let kind = self.context.record_kinds.get(&record.name.span);
        let methods =
            kind.iter().flat_map(|&&kind| &self.program.record_kinds[kind as usize].methods);
        methods.map(|it| it.slot).zip(record.methods.iter().cloned()).collect()
    }

    /// For an unknown name that is a method or a field, or nearly one.
    pub(super) fn member_hint(&self, name: &Name, call: Option<&Call>) -> Option<Message> {
        let (names, name) = (&self.unit.names, &*name.text);
        if call.and_then(Call::after_dot).is_some() {
            let meant = closest(
                name,
                self.context.methods.keys().map(|it| &**it).collect::<BTreeSet<_>>(),
            )?;
            return Some(msg!("Did you mean the method `{meant}`?", meant));
        }
        let here = self.code.scope.function.body.span;
        let around = names.objects.values().find_map(|record| {
            let holds = |it: &&Definition| {
                it.function.body.span.source == here.source
                    && it.function.body.span.to(here) == it.function.body.span
            };
            Some((record, record.methods.iter().find(holds)?))
        });
        if let Some((record, method)) = around {
            let fields = record.function.parameters.iter().map(|it| &it.name);
            let mut members = fields.chain(record.methods.iter().map(|it| &it.name));
            if matches!(name, "self" | "this") {
                return Some(msg!(
                    "A method's first parameter is its record, so begin with `function {method}({name}, …)`.",
                    method = method.name.text,
                    name
                ));
            } else if members.any(|it| *it.text == *name) {
                let first = &method.function.parameters.first()?.name.text;
                return Some(msg!(
                    "A method reaches its record's fields and methods through its first parameter: `{first}.{name}`.",
                    first,
                    name
                ));
            }
        }
        let (record, _) = names.methods(name).last()?;
        Some(msg!(
            "`{name}` is a method of `{record}`, so it is called after a dot: `it.{name}(…)`.",
            name,
            record = record.name.text
        ))
    }

    pub(super) fn check_methods(&mut self, record: &Definition) -> Result<()> {
        for (index, method) in record.methods.iter().enumerate() {
            let (name, parameters) = (&method.name.text, &method.function.parameters);
            let is_field = record.function.parameters.iter().any(|it| it.name.text == *name);
            let problem = match &parameters[..] {
                _ if self.code.scope.kind != Kind::TopLevel && index == 0 => {
                    problem!("A record with methods cannot be defined inside a function.")
                        .hint(msg!("Move `{record}` out of the function.", record = record.name.text))
                }
                _ if is_field => problem!(
                    "`{name}` is a field of `{record}`, so it cannot be a method as well.",
                    name,
                    record = record.name.text
                )
                .hint(msg!("Give one of them another name.")),
                _ if record.methods[..index].iter().any(|it| it.name.text == *name) => {
                    problem!("The method `{name}` is here twice.", name)
                        .hint(msg!("Remove one of them, or give it another name."))
                }
                _ if &**name == "__init__" => {
                    problem!("A record needs no `__init__`: its fields are listed after its name.")
                        .hint(msg!("With `record Point(x, y = 0)`, the call `Point(3)` makes one and sets `x` and `y`."))
                }
                _ if matches!(&**name, "__str__" | "__repr__") => {
                    problem!("The method that says how a record is printed is called `text`.")
                        .hint(msg!("Write `function text(self)`."))
                }
                _ if name.starts_with("__") && name.ends_with("__") => {
                    problem!("Nothing calls `{name}` by itself, as Python would.", name)
                        .hint(msg!("Give the method a plain name, and call it after a dot."))
                }
                [] => problem!("A method gets its record as its first parameter, but `{name}` has no parameters.", name)
                    .hint(msg!("Write `function {name}(self)`.", name)),
                [first, others @ ..]
                    if &**name == "text"
                        && (first.changing || others.iter().any(|it| it.default.is_none())) =>
                {
                    problem!("The method `text` says how a record is printed, so it gets only the record, and cannot change it.")
                        .hint(msg!("Write `function text(self)`."))
                }
                _ => continue,
            };
            self.mistakes.note(problem.at(method.name.span))?;
        }
        Ok(())
    }
}
