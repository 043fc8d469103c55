//! Changes to a parameter or a loop variable, which are copies, that nothing reads afterwards.

use std::collections::HashMap;
use std::ops::Range;

use super::body::Body;
use super::discarded::has_effects;
use crate::common::{Problem, deeper};
use crate::resolve::Meaning;
use crate::resolve::walk::blocks_of;
use crate::syntax::ast::{Block, Expr, ExprKind, Name, Statement, StatementKind};

/// A statement that changes a copy.
struct Change<'t> {
    variable: &'t Name,
    is_whole: bool,
    statement: Range<u32>,
    /// The `for` whose variable it is. Otherwise it is a parameter.
    owner: Option<&'t Statement>,
    /// The outermost loop around it that does not give the variable a new value.
    repeated: Option<Range<u32>>,
}

pub fn in_copies(body: &Body, found: &mut Vec<Problem>) {
    let mut changes = Vec::new();
    collect(body.block, body, &mut Vec::new(), &mut changes);
    let mut by_variable: HashMap<_, Vec<&Change>> = HashMap::new();
    for change in &changes {
        let copy = (&change.variable.text, change.owner.map(|owner| owner.span));
        by_variable.entry(copy).or_default().push(change);
    }
    // In a function with no result and no effect, such as a sort in place, all reading is in vain.
    let gives_value =
        body.statements.iter().any(|it| matches!(it.kind, StatementKind::Return(Some(_))));
    let is_idle = !changes.is_empty() && !body.is_file() && !gives_value && !has_effects(body);
    for changes in by_variable.values().filter(|it| !body.is_doubtful(&it[0].variable.text)) {
        let first = changes[0];
        let end = first.owner.map_or(u32::MAX, |owner| owner.span.end);
        let start = first.repeated.as_ref().map_or(first.statement.end, |rounds| rounds.start);
        let in_a_change = |&read: &u32| {
            let next = changes.partition_point(|change| change.statement.end <= read);
            changes.get(next).is_some_and(|change| change.statement.contains(&read))
        };
        let reads = body.reads(&first.variable.text);
        let later = &reads[reads.partition_point(|&read| read < start)
            ..reads.partition_point(|&read| read < end)];
        if later.iter().all(in_a_change) || is_idle && !first.is_whole && first.owner.is_none() {
            found.push(warning(first, body));
        }
    }
}

fn warning(change: &Change, body: &Body) -> Problem {
    let name = &change.variable.text;
    let problem = match change.owner.map(|owner| &owner.kind) {
        Some(StatementKind::For { items, variables, .. }) => {
            let problem = problem!(
                "This changes only `{name}`, which is a copy of the item, and the copy is never \
                 read.",
                name
            );
            match body.quoted(items.span).filter(|_| items.root().is_some() && variables.len() == 1)
            {
                Some(list) => problem.hint(msg!(
                    "To change the list itself, loop over its indexes, `for i in \
                     0..<length({list})`, and change `{list}[i]`.",
                    list
                )),
                None => problem.hint(msg!(
                    "To change the list or map itself, reach the item by its index or key, as in \
                     `items[i] = …`."
                )),
            }
        }
        _ => problem!(
            "This changes only the function's own copy of `{name}`, and the copy is never read.",
            name
        )
        .hint(msg!(
            "To change the caller's variable, write the parameter as `changing {name}`. Or end \
             with `return {name}`.",
            name
        )),
    };
    problem.at(change.variable.span)
}

fn collect<'t>(
    block: &'t Block,
    body: &Body,
    loops: &mut Vec<&'t Statement>,
    changes: &mut Vec<Change<'t>>,
) {
    for statement in &block.statements {
        for (target, by_call) in changed_by(statement, body) {
            let Some(variable) = target.root() else { continue };
            let binds = |it: &&Statement| match &it.kind {
                StatementKind::For { variables, .. } => {
                    variables.iter().any(|it| it.text == variable.text)
                }
                _ => false,
            };
            let owner = loops.iter().rposition(binds);
            let is_copy =
                body.parameters.iter().any(|it| it.name.text == variable.text && !it.changing);
            if owner.is_some() || is_copy {
                let repeated =
                    loops.get(owner.map_or(0, |owner| owner + 1)).map(|outermost| match &outermost
                        .kind
                    {
                        StatementKind::For { body, .. } | StatementKind::Repeat { body, .. } => {
                            body.span
                        }
                        _ => outermost.span,
                    });
                changes.push(Change {
                    variable,
                    is_whole: target.as_name().is_some() && !by_call,
                    statement: statement.span.start..statement.span.end,
                    owner: owner.map(|owner| loops[owner]),
                    repeated: repeated.map(|span| span.start..span.end),
                });
            }
        }
        use StatementKind::{For, Repeat, While};
        let depth = loops.len();
        loops.extend(
            matches!(statement.kind, For { .. } | Repeat { .. } | While { .. })
                .then_some(statement),
        );
        blocks_of(statement)
            .into_iter()
            .for_each(|inner| deeper(|| collect(inner, body, loops, changes)));
        loops.truncate(depth);
    }
}

/// The places that a statement changes, and whether it does so by a call. A statement that
/// also sets something else, as `a, b = b, a + b` may, is passed over for whole variables.
fn changed_by<'t>(statement: &'t Statement, body: &Body) -> Vec<(&'t Expr, bool)> {
    match &statement.kind {
        StatementKind::Assign { targets, .. } => {
            let counts = |target: &&Expr| targets.len() == 1 || target.as_name().is_none();
            targets.iter().filter(counts).map(|target| (target, false)).collect()
        }
        StatementKind::Update { target, .. } => vec![(target, false)],
        StatementKind::Expression(Expr { kind: ExprKind::Call(call), .. }) => {
            let Some(name) = call.callee.as_name() else { return Vec::new() };
            let positions = match body.meaning(name) {
                Meaning::Builtin(builtin) if builtin.is_changing() => vec![0],
                // One of the program's own functions may also print or draw what it changes.
                Meaning::Function(it)
                    if !it.signature.changing.is_empty()
                        && !body.in_function(&it.definition, has_effects) =>
                {
                    it.signature.changing.clone()
                }
                _ => Vec::new(),
            };
            let arguments =
                positions.into_iter().filter_map(|position| call.arguments.get(position));
            arguments.filter(|it| it.name.is_none()).map(|it| (&it.value, true)).collect()
        }
        _ => Vec::new(),
    }
}
