//! Changes to a copy that can never reach what the writer looks at.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::body::{Body, Origin};
use super::changes::{Change, Copied, copied_in, targets_of};
use super::discarded::has_effects;
use super::flow::{Flow, Purpose, Reads, Step};
use crate::common::{Message, Problem, Span};
use crate::resolve::IndexMap;
use crate::syntax::ast::{Expr, ExprKind, Name, Statement, StatementKind};

const SHARE_IT: Message = msg!(
    "A record that is defined with `shared record` is never copied, so a change to it shows \
     everywhere."
);

struct Search<'s, 't> {
    body: &'s Body<'t>,
    flow: &'s Flow<'t>,
    reads: HashMap<Rc<str>, Rc<Reads>>,
}

/// The changes to one copy, each with its step.
type Changes<'s, 't> = [(&'s Step<'t>, Change<'t>)];

/// `goes_on` tells that later entries may read the variables.
pub fn in_copies<'t>(body: &Body<'t>, flow: &Flow<'t>, goes_on: bool, found: &mut Vec<Problem>) {
    let mut search = Search { body, flow, reads: HashMap::default() };
    let mut copies: IndexMap<_, (_, Vec<_>)> = IndexMap::default();
    let all = flow.steps.iter().flat_map(|step| &step.changes);
    let may_be_copies: HashSet<_> = (all.filter(|it| !it.is_whole).map(|it| &it.variable.text))
        .chain(body.parameters.iter().map(|it| &it.name.text))
        .collect();
    for step in &flow.steps {
        for change in step.changes.iter().filter(|it| !body.is_doubtful(&it.variable.text)) {
            let name = &change.variable.text;
            let owner = flow.outwards(step).skip(1).find(|it| it.binds(name));
            if owner.is_some() || may_be_copies.contains(name) {
                let copy = copies.entry((name, owner.map(|it| it.statement.span)));
                copy.or_insert((owner, Vec::new())).1.push((step, *change));
            }
        }
        for copied in copied_in(step.statement, body) {
            found.extend(search.in_argument(step, &copied));
        }
    }
    for ((name, _), (owner, mut changes)) in copies {
        let walks = changes.iter().any(|(step, it)| it.is_whole && moves_on(step.statement, name));
        if changes.iter().any(|(_, it)| !it.is_whole) {
            changes.retain(|(_, it)| !it.is_whole);
        } else if changes.iter().any(|(step, _)| targets_of(step.statement).len() > 1) {
            continue;
        }
        let parameter = body.parameters.iter().find(|it| it.name.text == *name);
        found.extend(match (owner, parameter) {
            (
                Some(Step {
                    statement: Statement { kind: StatementKind::For { changing: true, .. }, .. },
                    ..
                }),
                _,
            ) => None,
            (Some(owner), _) => search.in_item(owner, &changes),
            (_, Some(parameter)) if parameter.changing => None,
            (_, Some(_)) => search.in_parameter(&changes, walks),
            _ if goes_on || changes[0].1.is_whole => None,
            _ => search.in_variable(&changes, walks),
        });
    }
}

/// `node = node.next`
fn moves_on(statement: &Statement, name: &str) -> bool {
    let StatementKind::Assign { values, .. } = &statement.kind else { return false };
    values.iter().flat_map(taken_from).flatten().any(|it| *it.text == *name)
}

/// The variables of which a value is a copy, or a copy of a part. `None` stands for a new value.
fn taken_from(value: &Expr) -> Vec<Option<&Name>> {
    match (&value.kind, value.as_call()) {
        (ExprKind::Nothing, _) => Vec::new(),
        (ExprKind::Conditional { then, otherwise, .. }, _) => vec![then.root(), otherwise.root()],
        (ExprKind::Index { index, .. }, _) if matches!(index.kind, ExprKind::Range { .. }) => {
            vec![None]
        }
        (ExprKind::Call(_), Some((name, arguments))) => {
            let picks = matches!(&*name.text, "get" | "first" | "last" | "values" | "numbered");
            vec![arguments.first().and_then(|it| it.root()).filter(|_| picks)]
        }
        _ => vec![value.root()],
    }
}

impl<'t> Search<'_, 't> {
    fn reads(&mut self, name: &Name) -> Rc<Reads> {
        let find = || Rc::new(self.flow.reads(&name.text, self.body));
        self.reads.entry(name.text.clone()).or_insert_with(find).clone()
    }

    /// Whether after each change, the variable is read for nothing as telling as `least`.
    fn are_lost(
        &mut self,
        changes: &Changes<'_, 't>,
        within: Option<&Statement>,
        least: Purpose,
    ) -> bool {
        let reads = self.reads(changes[0].1.variable);
        changes.iter().all(|(step, _)| reads.first(&self.flow.after(step, within), least).is_none())
    }

    /// Whether the variable that a copy was taken from still matters after this step.
    fn is_looked_at(&mut self, original: &Name, step: &Step<'t>) -> bool {
        let body = self.body;
        let outlives =
            body.parameters.iter().any(|it| it.changing && it.name.text == original.text)
                || body.is_used_elsewhere(original);
        outlives
            || self.reads(original).first(&self.flow.after(step, None), Purpose::Itself).is_some()
    }

    fn in_item(&mut self, owner: &Step<'t>, changes: &Changes<'_, 't>) -> Option<Problem> {
        let StatementKind::For { items, variables, .. } = &owner.statement.kind else {
            return None;
        };
        let (first, within) = (changes[0].1, Some(owner.statement));
        let name = &first.variable.text;
        let list = taken_from(items).pop().flatten();
        let is_looked_at = list.is_some_and(|list| self.is_looked_at(list, owner));
        // Each round of such a loop starts from the same items, which only a change could prevent.
        let rounds = self.flow.outwards(owner).find(|it| {
            matches!(it.statement.kind, StatementKind::Repeat { .. } | StatementKind::While { .. })
        });
        let is_stuck = rounds.zip(list).is_some_and(|(rounds, list)| {
            !first.is_whole && !self.flow.inside(rounds).any(|step| step.sets(&list.text))
        });
        let least = match () {
            _ if is_stuck => Purpose::Keep,
            _ if first.is_whole => Purpose::Guard,
            _ => Purpose::Test,
        };
        let is_meant = !is_looked_at && changes.iter().any(|(_, it)| it.has_other_use);
        if is_meant
            || self.body.is_used_elsewhere(first.variable)
            || !self.are_lost(changes, within, least)
        {
            return None;
        }
        let problem = problem!(
            "This changes only `{name}`, which is a copy of the item, so the change is lost.",
            name
        );
        let hint = match self
            .body
            .quoted(items.span)
            .filter(|_| items.root().is_some() && variables.len() == 1)
        {
            Some(list) => msg!(
                "To change the items themselves, write `for changing {name} in {list}`.",
                name,
                list
            ),
            None => msg!(
                "To change the list or map itself, reach the item by its index or key, as in \
                 `items[i] = …`."
            ),
        };
        Some(finish(problem.hint(hint), changes, self.body))
    }

    fn in_parameter(&mut self, changes: &Changes<'_, 't>, walks: bool) -> Option<Problem> {
        let (body, first) = (self.body, changes[0].1);
        let least = match () {
            _ if first.is_whole => Purpose::Guard,
            _ if walks => Purpose::Show,
            _ => Purpose::Test,
        };
        let is_lost =
            !changes.iter().any(|(_, it)| it.has_other_use) && self.are_lost(changes, None, least);
        // In a function with no result and no effect, such as a sort in place, all reading is in vain.
        let gives_value =
            body.statements.iter().any(|it| matches!(it.kind, StatementKind::Return(Some(_))));
        let is_idle = || {
            !first.is_whole
                && !gives_value
                && !body.parameters.iter().any(|it| it.changing)
                && !has_effects(body)
        };
        (is_lost || is_idle()).then(|| finish(own_copy(&first.variable.text, walks), changes, body))
    }

    fn in_argument(&mut self, step: &Step<'t>, copied: &Copied) -> Option<Problem> {
        let (body, original) = (self.body, copied.argument.root()?);
        // A search that calls itself gives each branch its own copy on purpose.
        let is_own =
            body.scope.definition.as_ref().is_some_and(|it| it.name.text == copied.function.text);
        let owner = self.flow.outwards(step).find(|it| it.binds(&original.text));
        let after = self.flow.after(step, owner.map(|it| it.statement));
        let reads = self.reads(original);
        let read = match body.is_recursive(copied.function) {
            _ if is_own => return None,
            true => after
                .iter()
                .find_map(|range| self.read_outside_calls(range.clone(), original, copied))?,
            false => reads.first(&after, Purpose::Itself)?,
        };
        let span = Span {
            start: read,
            end: read + (original.span.end - original.span.start),
            ..original.span
        };
        let label = msg!("this still has the old value");
        let problem =
            own_copy(&copied.changed.text, false).maybe_hint(has_records(body).then_some(SHARE_IT));
        Some(problem.at(copied.changed.span).label(span, label))
    }

    /// The first reading that does not just hand the variable to the same function again.
    fn read_outside_calls(
        &self,
        range: std::ops::Range<u32>,
        name: &Name,
        copied: &Copied,
    ) -> Option<u32> {
        let reads = self.body.reads(&name.text);
        let later = reads[reads.partition_point(|&it| it < range.start)..].iter().copied();
        later.take_while(|&it| it < range.end).take(50).find(|&read| {
            !matches!(self.flow.step_at(read).map(|it| &it.statement.kind), Some(StatementKind::Expression(call))
                if call.as_call().is_some_and(|(callee, _)| callee.text == copied.function.text))
        })
    }

    /// `row = grid[0]; row[0] = 1`, and a variable that walks along a chain.
    fn in_variable(&mut self, changes: &Changes<'_, 't>, walks: bool) -> Option<Problem> {
        let (step, Change { variable, .. }) = changes[0];
        let original = self.original_of(variable, 3)?;
        let follows = walks || original.1;
        let least = if follows { Purpose::Show } else { Purpose::Test };
        let is_parameter = self.body.parameters.iter().any(|it| it.name.text == original.0.text);
        let is_meant = !follows && changes.iter().any(|(_, it)| it.has_other_use);
        if is_meant
            || self.body.is_used_elsewhere(variable)
            || !self.are_lost(changes, None, least)
            || !is_parameter && !self.is_looked_at(original.0, step)
        {
            return None;
        }
        let (name, original) = (&variable.text, &original.0.text);
        let problem = problem!(
            "This changes only `{name}`, which is a copy, so `{original}` stays as it was.",
            name,
            original
        );
        let hint = match follows {
            true => msg!(
                "To reach the part itself, let a function with a `changing` parameter call itself \
                 for the next part."
            ),
            false => msg!(
                "Make the change in `{original}` itself, or put `{name}` back afterwards.",
                original,
                name
            ),
        };
        Some(finish(problem.hint(hint), changes, self.body))
    }

    /// The variable that this one is always copied from, and whether by way of one that walks.
    fn original_of(&self, name: &Name, depth: usize) -> Option<(&'t Name, bool)> {
        let mut sources = Vec::new();
        for origin in self.body.origins(name)? {
            let Origin::Value(value) = origin else { return None };
            sources.extend(taken_from(value));
        }
        let sources: Vec<&Name> = sources.into_iter().collect::<Option<_>>()?;
        let source =
            *sources.iter().find(|it| it.text != name.text && self.body.is_variable(it))?;
        let walks = sources.iter().any(|it| it.text == name.text);
        let further = depth.checked_sub(1).and_then(|depth| self.original_of(source, depth));
        Some(
            further.filter(|(it, walks)| *walks && it.text != name.text).unwrap_or((source, walks)),
        )
    }
}

fn own_copy(name: &str, walks: bool) -> Problem {
    let problem = problem!(
        "This changes only the function's own copy of `{name}`, so the caller never sees the change.",
        name
    );
    problem.hint(match walks {
        // A `changing` parameter that walks would drop all that it passes.
        true => msg!(
            "Write the parameter as `changing {name}`, and in place of the loop let the function \
             call itself for the next part.",
            name
        ),
        false => msg!(
            "To change the caller's variable, write the parameter as `changing {name}`. Or end \
             with `return {name}`, and keep the result of the call.",
            name
        ),
    })
}

/// Marks the first change, and offers sharing if it may be a change to a record.
fn finish(problem: Problem, changes: &Changes, body: &Body) -> Problem {
    let Change { place, variable, is_whole, .. } = changes[0].1;
    let is_record = match place.as_name() {
        Some(_) => !is_whole && has_records(body),
        None => place.steps().iter().any(|it| matches!(it.kind, ExprKind::Dot { .. })),
    };
    problem.at(variable.span).maybe_hint(is_record.then_some(SHARE_IT))
}

fn has_records(body: &Body) -> bool {
    body.file.names.functions.values().any(|it| it.definition.is_record)
}
