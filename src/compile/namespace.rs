//! The top-level names of one file.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use indexmap::IndexMap;

use super::declarations::{Declarations, Definition, Names, globals_declared_inside};
use super::{Context, add};
use crate::common::{Result, Sources, Span};
use crate::runtime::program::Program;
use crate::runtime::value::{RecordKind, Signature};
use crate::syntax::ast::{Block, Function};

#[derive(Clone, Default)]
pub struct Namespace {
    /// Each variable's place among the program's globals.
    pub variables: IndexMap<Rc<str>, u32>,
    pub functions: IndexMap<Rc<str>, TopFunction>,
    /// The variables that some function may change.
    pub(super) changed_by_functions: HashSet<u32>,
    /// In the REPL, the slots of functions that were called from a `=>` before they were defined.
    pub(super) awaited: HashMap<Rc<str>, u32>,
    /// In checks, the built-ins whose names are left to the submission.
    pub(super) exercises: Vec<&'static str>,
}

#[derive(Clone)]
pub struct TopFunction {
    pub slot: u32,
    pub signature: Rc<Signature>,
    pub(super) definition: Definition,
    /// Whether it came from a used file.
    pub(super) imported: bool,
}

/// What declaring a tree changed.
#[derive(Default)]
pub(super) struct Declared {
    /// The names whose meaning is new.
    pub changed: Names,
    /// The kind of each top-level record, by the place of its name.
    pub record_kinds: HashMap<Span, u32>,
}

impl Namespace {
    /// Brings in the names of a used file.
    pub fn import(&mut self, other: &Namespace) {
        self.variables.extend(other.variables.clone());
        self.functions.extend(other.functions.iter().map(|(name, function)| {
            (name.clone(), TopFunction { imported: true, ..function.clone() })
        }));
        self.changed_by_functions.extend(&other.changed_by_functions);
    }

    /// Adds the variables, functions and records of a script.
    pub(super) fn declare(
        &mut self,
        tree: &Block,
        program: &mut Program,
        context: &mut Context,
        sources: &Sources,
    ) -> Result<Declared> {
        let (declarations, mut shared, mut declared) =
            (Declarations::of(tree), Names::new(), Declared::default());
        globals_declared_inside(
            &Function { parameters: Vec::new(), body: tree.clone() },
            &mut shared,
        );
        for name in declarations.assigned.iter().chain(&shared) {
            if !self.variables.contains_key(name) {
                self.variables.insert(name.clone(), add(&mut program.globals, name.clone()));
                declared.changed.insert(name.clone());
            }
        }
        self.changed_by_functions.extend(shared.iter().map(|name| self.variables[name]));
        let mut defined_here = HashSet::new();
        for definition in declarations.definitions {
            let (name, signature) = (definition.name.clone(), definition.signature(sources));
            if definition.is_record {
                declared
                    .record_kinds
                    .insert(name.span, context.add_record_kind(program, &signature));
            }
            let earlier = self.functions.get(&name.text).filter(|earlier| !earlier.imported);
            let reusable = earlier
                .filter(|earlier| called_alike(&earlier.signature, &signature))
                .map(|earlier| earlier.slot);
            if !defined_here.insert(name.text.clone()) && reusable.is_none() {
                return Err(problem!(
                    "`{text}` is defined twice, with different `changing` parameters.",
                    text = name.text
                )
                .at(name.span)
                .hint(msg!("Remove one of them, or give it another name.")));
            }
            let awaited = self.awaited.remove(&name.text).filter(|_| signature.changing.is_empty());
            let slot =
                reusable.or(awaited).unwrap_or_else(|| add(&mut program.slots, name.text.clone()));
            self.functions.insert(
                name.text.clone(),
                TopFunction { slot, signature, definition, imported: false },
            );
            declared.changed.insert(name.text);
        }
        Ok(declared)
    }
}

/// Whether code that was compiled to call one can call the other.
fn called_alike(a: &Signature, b: &Signature) -> bool {
    a.changing == b.changing
        && (a.changing.is_empty() || (a.parameters == b.parameters && a.defaults == b.defaults))
}

impl Context {
    pub(super) fn add_record_kind(
        &mut self,
        program: &mut Program,
        constructor: &Signature,
    ) -> u32 {
        let (name, fields) =
            (constructor.name.clone().unwrap_or_default(), constructor.parameters.clone());
        let keys = fields.iter().map(|field| self.text_constant(program, field)).collect();
        let kind = add(&mut program.record_kinds, Rc::new(RecordKind { name, fields, keys }));
        // The last number stands for no guess.
        if let Some(kind) = u16::try_from(kind).ok().filter(|&kind| kind < u16::MAX) {
            self.fields.extend(
                constructor
                    .parameters
                    .iter()
                    .cloned()
                    .zip((0..u16::MAX).map(|position| (kind, position))),
            );
        }
        kind
    }
}
