//! The top-level names of one file.

use std::rc::Rc;

use dashu_int::UBig;
use foldhash::{HashMap, HashSet};
use indexmap::map::Entry;

use super::declarations::globals_declared_inside;
use super::{Declarations, Definition, IndexMap, Meaning, Names, Role, Variable};
use crate::common::{Problem, Source, Sources, Span};
use crate::library;
use crate::runtime::value::Signature;
use crate::syntax::ast::{Function, Name};
use crate::syntax::{self, TokenKind};

#[derive(Clone, Default)]
pub struct Namespace {
    /// Each variable's place among the program's globals.
    pub variables: IndexMap<Rc<str>, u32>,
    pub functions: IndexMap<Rc<str>, TopFunction>,
    /// Every definition of each function that the latest source defines more than once.
    pub redefined: HashMap<Rc<str>, Vec<TopFunction>>,
    /// The records that are shared or have methods, by the places of their names.
    pub objects: IndexMap<Span, Definition>,
    /// The globals that some function may change.
    pub changed_by_functions: HashSet<u32>,
    /// The name that first makes each global.
    pub defined: HashMap<u32, Span>,
    /// In the REPL, the slots of functions that were called from a `=>` before they were defined.
    pub awaited: HashMap<Rc<str>, u32>,
    /// In grading, the names of built-ins that are left to the submission.
    pub withheld: Vec<&'static str>,
    /// The names that code with a mistake in it may have been meant to make, set or read.
    pub doubtful: Names,
}

#[derive(Clone)]
pub struct TopFunction {
    pub slot: u32,
    pub signature: Rc<Signature>,
    pub definition: Definition,
    /// Whether it came from a used file.
    pub imported: bool,
    /// False if it is in a block, and so may not be reached.
    pub is_outermost: bool,
}

/// What declaring a tree changed.
#[derive(Default)]
pub struct Declared {
    /// The names whose meaning is new.
    pub changed: Vec<Rc<str>>,
    /// The top-level records.
    pub records: Vec<Definition>,
    pub mistakes: Vec<Problem>,
}

impl Namespace {
    /// What a name means where it is no variable.
    pub fn meaning(&self, name: &str) -> Meaning<'_> {
        let builtin = || library::find(name).filter(|_| !self.withheld.contains(&name));
        (self.functions.get(name).map(Meaning::Function))
            .or_else(|| builtin().map(Meaning::Builtin))
            .or_else(|| die_faces(name).map(Meaning::Die))
            .unwrap_or(Meaning::Unknown)
    }

    pub(super) fn variable(&self, name: &str, role: Role) -> Option<Variable> {
        Some(self.global(*self.variables.get(name)?, role))
    }

    pub(super) fn global(&self, global: u32, role: Role) -> Variable {
        Variable::new(role, self.defined.get(&global).copied().unwrap_or_default())
    }

    /// Whether this is a variable that some function may change.
    pub fn is_shared(&self, name: &str) -> bool {
        self.variables.get(name).is_some_and(|global| self.changed_by_functions.contains(global))
    }

    /// The records that have a method of this name, each with that method.
    pub fn methods<'a>(
        &'a self,
        name: &'a str,
    ) -> impl Iterator<Item = (&'a Definition, &'a Definition)> {
        let method =
            move |record: &'a Definition| record.methods.iter().find(|it| *it.name.text == *name);
        self.objects.values().filter_map(move |record| Some((record, method(record)?)))
    }

    /// The variables, functions and records that are known to be made.
    pub fn own_names(&self) -> impl Iterator<Item = &str> {
        let made = self.variables.iter().filter(|(_, global)| self.defined.contains_key(global));
        made.map(|(name, _)| name).chain(self.functions.keys()).map(|name| &**name)
    }

    /// Brings in those names of another file that pass `is_wanted`.
    pub fn import(&mut self, other: &Namespace, is_wanted: impl Fn(&str, bool) -> bool) {
        for (name, &global) in other.variables.iter().filter(|(name, _)| is_wanted(name, true)) {
            self.variables.insert(name.clone(), global);
        }
        for (name, function) in other.functions.iter().filter(|(name, _)| is_wanted(name, false)) {
            self.functions.insert(name.clone(), TopFunction { imported: true, ..function.clone() });
        }
        self.changed_by_functions.extend(&other.changed_by_functions);
        self.defined.extend(&other.defined);
        self.objects.extend(other.objects.clone());
        self.doubtful.extend(other.doubtful.iter().cloned());
    }

    /// Adds the variables, functions and records of a file, and gives them places in the
    /// program's tables of `globals` and `slots`.
    pub fn declare(
        &mut self,
        tree: &Function,
        globals: &mut Vec<Rc<str>>,
        slots: &mut Vec<Rc<str>>,
        sources: &Sources,
    ) -> Declared {
        let (declarations, mut declared) = (Declarations::of(&tree.body), Declared::default());
        let mut shared = Vec::new();
        globals_declared_inside(tree, &declarations, &mut shared);
        self.variables.reserve(declarations.assigned.len());
        self.defined.reserve(declarations.assigned.len());
        for name in declarations.assigned.values().chain(&shared) {
            if let Entry::Vacant(new) = self.variables.entry(name.text.clone()) {
                self.defined.insert(*new.insert(place_in(globals, &name.text)), name.span);
                declared.changed.push(name.text.clone());
            }
        }
        self.changed_by_functions.extend(shared.iter().map(|name| self.variables[&name.text]));
        let outermost: HashSet<_> =
            tree.body.statements.iter().filter_map(Definition::of).map(|it| it.name.span).collect();
        self.redefined.clear();
        for definition in declarations.definitions {
            let (Name { text: name, span }, signature) =
                (definition.name.clone(), definition.signature(sources));
            declared.records.extend(definition.is_record.then(|| definition.clone()));
            if definition.is_shared || !definition.methods.is_empty() {
                self.objects.insert(span, definition.clone());
                let methods = definition.methods.iter().map(|it| it.name.text.clone());
                declared.changed.extend(methods);
            }
            let (is_outermost, versions) =
                (outermost.contains(&span), self.redefined.entry(name.clone()).or_default());
            let earlier = self.functions.get(&name).filter(|earlier| !earlier.imported);
            let reusable = earlier
                .filter(|earlier| called_alike(&earlier.signature, &signature))
                .map(|earlier| earlier.slot);
            let is_doubtful = versions.last().is_some_and(|it| !it.is_outermost || !is_outermost);
            if is_doubtful && reusable.is_none() {
                let problem = problem!(
                    "`{name}` is defined twice, with different `changing` parameters.",
                    name
                )
                .hint(msg!("Remove one of them, or give it another name."));
                declared.mistakes.push(problem.at(span));
                self.doubt(&name, globals);
            }
            let awaited = self.awaited.remove(&name).filter(|_| signature.changing.is_empty());
            let slot = reusable.or(awaited).unwrap_or_else(|| place_in(slots, &name));
            let function =
                TopFunction { slot, signature, definition, imported: false, is_outermost };
            self.redefined.entry(name.clone()).or_default().push(function.clone());
            self.functions.insert(name.clone(), function);
            declared.changed.push(name);
        }
        self.redefined.retain(|_, versions| versions.len() > 1);
        declared
    }

    /// Takes a name for a variable that may hold anything, so that no use of it is a mistake.
    pub fn doubt(&mut self, name: &Rc<str>, globals: &mut Vec<Rc<str>>) {
        let global = self.variables.entry(name.clone()).or_insert_with(|| place_in(globals, name));
        self.changed_by_functions.insert(*global);
        self.doubtful.insert(name.clone());
    }
}

/// The names in the parts of a source that could not be parsed.
pub fn unread_names(source: &Source, unread: &[Span]) -> Names {
    use unicode_normalization::UnicodeNormalization;
    let names_in = |span: &Span| {
        let text = &source.text[span.bytes()];
        // Text can have names inserted in it.
        let tokens = syntax::tokens(text).into_iter().map(|it| (it.kind, &text[it.bytes]));
        let code = tokens.filter_map(|(kind, word)| match kind {
            TokenKind::Name => Some(word),
            // The `x` of `2x`.
            TokenKind::Number => Some(word.trim_start_matches(|it: char| !it.is_alphabetic())),
            TokenKind::Text | TokenKind::Unclosed => Some(word.split_once('{')?.1),
            _ => None,
        });
        let code = Vec::from_iter(code.map(|it| String::from_iter(it.nfc()))).join(" ");
        let words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        Vec::from_iter(words.filter(|word| !word.is_empty()).map(Rc::from))
    };
    unread.iter().flat_map(names_in).collect()
}

/// The 20 of `d20`.
pub fn die_faces(name: &str) -> Option<UBig> {
    name.strip_prefix('d').filter(|it| it.bytes().all(|digit| digit.is_ascii_digit()))?.parse().ok()
}

fn place_in(table: &mut Vec<Rc<str>>, name: &Rc<str>) -> u32 {
    table.push(name.clone());
    table.len() as u32 - 1
}

/// Whether code that was compiled to call one can call the other.
pub fn called_alike(a: &Signature, b: &Signature) -> bool {
    a.changing == b.changing
        && (a.changing.is_empty() || (a.parameters == b.parameters && a.defaults == b.defaults))
}
