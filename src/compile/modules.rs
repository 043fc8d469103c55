//! Reading a script and the files that it uses, and resolving their names.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::{Context, Mistakes, Part, grading};
use crate::common::{Result, Source, Sources, Span, decoding, deeper};
use crate::resolve::{self, Namespace, Scope};
use crate::runtime::Vm;
use crate::syntax::ast::{Function, StatementKind};
use crate::syntax::{self, Parsed};

/// Far more than any course needs; it ends a chain of files that has no end.
const MOST_NESTED_USES: usize = 100;

/// One file whose names are declared.
pub struct Unit {
    tree: Rc<Function>,
    pub names: Namespace,
    /// The names whose meaning is new.
    pub changed: Vec<Rc<str>>,
    /// The files that run for the first time, each by the place of its `use`.
    pub first_uses: HashMap<Span, Unit>,
    /// False for a used file.
    pub is_main: bool,
}

/// The scope of each file's top level, by the span of its tree.
pub type Files = HashMap<Span, Rc<Scope>>;

impl Unit {
    pub fn span(&self) -> Span {
        self.tree.body.span
    }

    fn resolve(&self, sources: &Sources, dormant: &mut [bool], files: &mut Files) {
        let scope = resolve::file(&self.tree, &self.names, sources, dormant, &mut |at, dormant| {
            self.first_uses.get(&at).inspect(|it| deeper(|| it.resolve(sources, dormant, files)));
        });
        files.insert(self.span(), scope);
    }
}

pub fn load(
    vm: &mut Vm,
    context: &mut Context,
    source: &Source,
    mistakes: &mut Mistakes,
) -> Result<(Unit, Files)> {
    let identity = source.path.as_deref().map(|path| vm.platform().identity_of(path));
    let (names, open) = (std::mem::take(&mut context.names), identity.into_iter().collect());
    let mut unit = Loader { vm, context, mistakes, open }.unit(source, names)?;
    let resolve = |unit: &Unit| {
        let globals = 0..vm.program().globals.len() as u32;
        let mut dormant = Vec::from_iter(globals.map(|global| vm.global(global).is_none()));
        let mut files = Files::new();
        unit.resolve(&vm.sources, &mut dormant, &mut files);
        files
    };
    let mut files = resolve(&unit);
    if let Part::Checks(submission) = &context.part {
        let all = Vec::from_iter(files.values().map(|scope| &**scope));
        submission.adopt(&mut unit.names, &files[&unit.tree.body.span], &all)?;
        files = resolve(&unit);
    }
    context.no_shortcuts |= grading::can_forbid(&unit, &files);
    Ok((Unit { is_main: true, ..unit }, files))
}

/// What the names of a source mean, as far as it can be read. It is not compiled.
#[cfg(not(target_arch = "wasm32"))]
pub fn resolved(vm: &mut Vm, context: &Context, source: &Source) -> Result<(Namespace, Rc<Scope>)> {
    let mistakes = &mut Mistakes { goes_on: true, ..Mistakes::default() };
    let (unit, files) = load(vm, &mut context.clone(), source, mistakes)?;
    let scope = files[&unit.span()].clone();
    Ok((unit.names, scope))
}

struct Loader<'a> {
    vm: &'a mut Vm,
    context: &'a mut Context,
    mistakes: &'a mut Mistakes,
    /// The files that are being loaded.
    open: Vec<PathBuf>,
}

impl Loader<'_> {
    fn unit(&mut self, source: &Source, mut names: Namespace) -> Result<Unit> {
        let is_variable = |name: &str| names.variables.contains_key(name);
        let Parsed { tree, problems, unread } = if self.mistakes.goes_on {
            syntax::parse_all(source, &is_variable)
        } else {
            let tree = syntax::parse_after(source, &is_variable)?;
            Parsed { tree, problems: Vec::new(), unread: Vec::new() }
        };
        // A word that a syntax mistake points at, as `end` for `}`, is part of that mistake.
        let mut doubtful = Vec::from_iter(problems.iter().flat_map(|it| &it.labels).map(|it| it.0));
        doubtful.retain(|&span| self.vm.sources.text(span).chars().all(char::is_alphabetic));
        doubtful.extend(&unread);
        self.mistakes.found.extend(problems);
        let (mut first_uses, mut changed) = (HashMap::new(), Vec::new());
        for statement in &tree.statements {
            let StatementKind::Use { path } = &statement.kind else { continue };
            match self.used_file(path, source) {
                Ok((used, unit)) => {
                    names.import(&used, |_, _| true);
                    changed.extend(used.variables.keys().chain(used.functions.keys()).cloned());
                    first_uses.extend(unit.map(|unit| (statement.span, unit)));
                }
                Err(problem) => {
                    self.mistakes.note(problem.at(statement.span))?;
                    self.mistakes.lacks_a_file = true;
                }
            }
        }
        let tree = Rc::new(Function { parameters: Vec::new(), body: tree });
        let mut program = std::mem::take(self.vm.program_mut());
        let declared =
            names.declare(&tree, &mut program.globals, &mut program.slots, &self.vm.sources);
        for name in resolve::unread_names(source, &doubtful) {
            names.doubt(&name, &mut program.globals);
        }
        for record in &declared.records {
            self.context.add_record_kind(&mut program, record, &self.vm.sources);
        }
        *self.vm.program_mut() = program;
        declared.mistakes.into_iter().try_for_each(|problem| self.mistakes.note(problem))?;
        self.mistakes.lacks_a_file |= unread.iter().any(|span| has_use(&source.text[span.bytes()]));
        self.mistakes.unread.extend(unread);
        changed.extend(declared.changed);
        Ok(Unit { tree, names, changed, first_uses, is_main: false })
    }

    /// The names of a file, and its code unless it has been used before.
    fn used_file(&mut self, name: &str, user: &Source) -> Result<(Rc<Namespace>, Option<Unit>)> {
        let (file, path) = self.vm.find_file(name, user.id)?;
        let identity = self.vm.platform().identity_of(&path);
        if let Some(names) = self.context.modules.get(&identity) {
            return Ok((names.clone(), None));
        }
        if self.open.len() > MOST_NESTED_USES {
            bail!(
                "This is a chain of more than {count} files that use one another."
                    | "This is a chain of more than {count} files that use one another.",
                count = MOST_NESTED_USES
            );
        }
        if self.open.contains(&identity) {
            return Err(problem!(
                "\"{file}\" cannot be used here, because the files use each other in a circle.",
                file = name
            )
            .hint(msg!("Move what they share into a file of its own, and use that from both.")));
        }
        let text = decoding::decode(&self.vm.read_to_end(file, name)?);
        let source = self.vm.sources.add(&path.to_string_lossy(), Some(path.clone()), &text);
        self.vm.tested.used_files.push(source.id);
        self.open.push(identity.clone());
        let unit = deeper(|| self.unit(&source, Namespace::default()))?;
        self.open.pop();
        let names = Rc::new(unit.names.clone());
        self.context.modules.insert(identity, names.clone());
        Ok((names, Some(unit)))
    }
}

/// Whether code that could not be parsed has the keyword `use`.
fn has_use(unread: &str) -> bool {
    syntax::tokens(unread).into_iter().any(|token| &unread[token.bytes] == "use")
}
