//! Reading a script and the files that it uses, and declaring their names.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::namespace::Declared;
use super::{Context, Namespace, Part};
use crate::common::{Result, Source, Span, decoding, deeper};
use crate::runtime::Vm;
use crate::syntax::ast::{Block, StatementKind};

/// Far more than any course needs; it ends a chain of files that has no end.
const MOST_NESTED_USES: usize = 100;

/// One file, ready to be compiled.
pub struct Unit {
    pub tree: Rc<Block>,
    pub names: Namespace,
    pub declared: Declared,
    /// The files that run for the first time, each by the place of its `use`.
    pub first_uses: HashMap<Span, Unit>,
    /// False for a used file.
    pub is_main: bool,
}

impl Default for Unit {
    fn default() -> Self {
        let tree = Rc::new(Block { statements: Vec::new(), span: Span::default() });
        Self {
            tree,
            names: Namespace::default(),
            declared: Declared::default(),
            first_uses: HashMap::new(),
            is_main: false,
        }
    }
}

pub fn load(vm: &mut Vm, context: &mut Context, source: &Source, names: Namespace) -> Result<Unit> {
    let identity = source.path.as_deref().map(|path| vm.platform().identity_of(path));
    let mut unit =
        Loader { vm, context, open: identity.into_iter().collect() }.unit(source, names)?;
    if let Part::Checks(submission) = &context.part {
        unit.names.adopt(submission, &source.text);
    }
    Ok(Unit { is_main: true, ..unit })
}

struct Loader<'a> {
    vm: &'a mut Vm,
    context: &'a mut Context,
    /// The files that are being loaded.
    open: Vec<PathBuf>,
}

impl Loader<'_> {
    fn unit(&mut self, source: &Source, mut names: Namespace) -> Result<Unit> {
        let tree = Rc::new(crate::syntax::parse_after(source, &|name| {
            names.variables.contains_key(name)
        })?);
        self.context.no_shortcuts |= source.text.contains("forbid");
        let (mut first_uses, mut imported) = (HashMap::new(), Vec::new());
        for statement in &tree.statements {
            if let StatementKind::Use { path } = &statement.kind {
                let (used, unit) =
                    self.used_file(path, source).map_err(|problem| problem.at(statement.span))?;
                names.import(&used);
                imported.extend(used.variables.keys().chain(used.functions.keys()).cloned());
                first_uses.extend(unit.map(|unit| (statement.span, unit)));
            }
        }
        let mut program = std::mem::take(self.vm.program_mut());
        let declared = names.declare(&tree, &mut program, self.context, &self.vm.sources);
        *self.vm.program_mut() = program;
        let mut declared = declared?;
        declared.changed.extend(imported);
        Ok(Unit { tree, names, declared, first_uses, is_main: false })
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
                "This is a chain of more than {most_nested_uses} files that use one another.",
                most_nested_uses = MOST_NESTED_USES
            );
        }
        if self.open.contains(&identity) {
            return Err(problem!(
                "\"{name}\" cannot be used here, because the files use each other in a circle.",
                name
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
