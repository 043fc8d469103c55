//! Which variables a statement changes.

use super::body::Body;
use super::discarded::has_effects;
use crate::common::deeper;
use crate::compile::names::Known;
use crate::resolve::walk::{each_expression, expressions_of};
use crate::resolve::{Definition, Meaning};
use crate::syntax::ast::{Expr, ExprKind, Name, Statement, StatementKind};

/// How far a parameter is followed from function to function.
const MOST_CALLS_FOLLOWED: usize = 4;

#[derive(Clone, Copy)]
pub struct Change<'t> {
    pub place: &'t Expr,
    pub variable: &'t Name,
    /// The variable gets another value, as opposed to a part of its value being changed.
    pub is_whole: bool,
    /// The call may be there for its result, or for what else it does.
    pub has_other_use: bool,
}

/// What a function does to one of its parameters.
#[derive(Clone, Default)]
pub struct Treatment {
    /// The first place where it changes a part of it.
    pub changed: Option<Name>,
    pub is_set: bool,
    pub has_effects: bool,
    pub gives_value: bool,
}

/// The changes that the statement itself makes to values, which can have copies.
pub fn changes_in<'t>(statement: &'t Statement, body: &Body) -> Vec<Change<'t>> {
    changes_within(statement, body, MOST_CALLS_FOLLOWED)
}

fn changes_within<'t>(statement: &'t Statement, body: &Body, depth: usize) -> Vec<Change<'t>> {
    let mut changes = Vec::new();
    let mut add = |place: &'t Expr, is_whole, has_other_use| {
        let variable = place.root().filter(|_| !body.leads_into_a_thing(place));
        changes.extend(variable.map(|variable| Change {
            place,
            variable,
            is_whole,
            has_other_use,
        }));
    };
    for target in targets_of(statement) {
        add(target, target.as_name().is_some(), false);
    }
    if let StatementKind::For { changing: true, items, .. } = &statement.kind {
        add(items, false, true);
    }
    for outermost in expressions_of(statement) {
        let is_command = matches!(statement.kind, StatementKind::Expression(_));
        each_expression(outermost, &mut |expr| {
            let Some((name, arguments)) = expr.as_call() else { return };
            let is_alone = is_command && std::ptr::eq(expr, outermost);
            // After a dot and inside an expression, a bare name is more likely a field.
            let may_be_field = &*name.text != "pop" && !body.is_method(name);
            if !is_alone && may_be_field && matches!(expr.kind, ExprKind::Dot { .. }) {
                return;
            }
            if body
                .function(name)
                .is_some_and(|it| matches!(it, Known::Builtin(it) if it.is_changing()))
            {
                arguments.first().inspect(|place| add(place, false, !is_alone));
            }
            for (place, done) in treated(expr, true, body, depth) {
                if done.changed.is_some() || done.is_set {
                    add(place, false, !is_alone || done.has_effects);
                }
            }
        });
    }
    changes
}

pub fn targets_of(statement: &Statement) -> &[Expr] {
    match &statement.kind {
        StatementKind::Assign { targets, .. } => targets,
        StatementKind::Update { target, .. } => std::slice::from_ref(target),
        _ => &[],
    }
}

/// The places that a call gives to `changing` parameters, or to the others, and what is done to them.
fn treated<'t>(
    call: &'t Expr,
    changing: bool,
    body: &Body,
    depth: usize,
) -> Vec<(&'t Expr, Treatment)> {
    let Some((name, _)) = call.as_call() else { return Vec::new() };
    let callees: Vec<&Definition> = match body.meaning(name) {
        _ if body.is_method(name) => body.file.names.methods(&name.text).map(|it| it.1).collect(),
        Meaning::Function(it) if body.function(name).is_some() => vec![&it.definition],
        _ => return Vec::new(),
    };
    let positions = 0..callees[0].function.parameters.len();
    let treated = positions.filter_map(|position| {
        let place = argument_for(callees[0], position, call).filter(|it| it.root().is_some())?;
        // Of several methods of one name, the one that does least is all that is sure.
        let each = callees.iter().map(|it| match it.function.parameters.get(position) {
            Some(parameter) if parameter.changing == changing => {
                treatment(it, position, body, depth)
            }
            _ => Treatment::default(),
        });
        Some((place, each.min_by_key(|done| (done.changed.is_some(), done.is_set))?))
    });
    treated.collect()
}

fn argument_for<'t>(function: &Definition, position: usize, call: &'t Expr) -> Option<&'t Expr> {
    let ExprKind::Call(call) = &call.kind else { return call.as_call()?.1.get(position).copied() };
    let wanted = &function.function.parameters[position].name.text;
    let named =
        call.arguments.iter().find(|it| it.name.as_ref().is_some_and(|it| it.text == *wanted));
    named.or(call.arguments.get(position).filter(|it| it.name.is_none())).map(|it| &it.value)
}

/// An argument of which a function with no result changes only its own copy.
pub struct Copied<'t> {
    pub function: &'t Name,
    pub argument: &'t Expr,
    pub changed: Name,
}

pub fn copied_in<'t>(statement: &'t Statement, body: &Body) -> Vec<Copied<'t>> {
    copied_within(statement, body, MOST_CALLS_FOLLOWED)
}

fn copied_within<'t>(statement: &'t Statement, body: &Body, depth: usize) -> Vec<Copied<'t>> {
    let StatementKind::Expression(call) = &statement.kind else { return Vec::new() };
    let Some((name, _)) = call.as_call() else { return Vec::new() };
    let copied = treated(call, false, body, depth).into_iter().filter_map(|(argument, done)| {
        Some(Copied {
            function: name,
            argument,
            changed: done.changed.filter(|_| !done.gives_value)?,
        })
    });
    copied.collect()
}

fn treatment(function: &Definition, position: usize, body: &Body, depth: usize) -> Treatment {
    let (key, known) = ((function.name.span, position), body.file.treatments);
    if let Some(done) = known.borrow().get(&key) {
        return done.clone();
    }
    let Some(depth) = depth.checked_sub(1) else { return Treatment::default() };
    // A recursive call adds nothing.
    known.borrow_mut().insert(key, Treatment::default());
    let done = body.in_function(function, |body| {
        let parameter = &body.parameters[position].name.text;
        let mut done = Treatment { has_effects: has_effects(body), ..Treatment::default() };
        for statement in &body.statements {
            done.gives_value |= matches!(statement.kind, StatementKind::Return(Some(_)));
            let changes = deeper(|| changes_within(statement, body, depth));
            for change in changes.iter().filter(|it| it.variable.text == *parameter) {
                // `xs += [x]` grows it, but after `n = 0` it is a variable like any other.
                let grows = matches!(&statement.kind, StatementKind::Update { value, .. } if matches!(value.kind, ExprKind::List(_)));
                if (grows || !change.is_whole) && !done.is_set {
                    done.changed.get_or_insert_with(|| change.variable.clone());
                }
                done.is_set |= change.is_whole;
            }
            let passed_on = copied_within(statement, body, depth);
            let passed_on = passed_on.iter().filter_map(|it| it.argument.root());
            done.changed = done.changed.or(passed_on.into_iter().find(|it| it.text == *parameter).cloned());
        }
        done
    });
    known.borrow_mut().insert(key, done.clone());
    done
}
