//! A name that exists, but in another scope.

use crate::common::{Span, deeper};
use crate::compile::declarations::Definition;
use crate::compile::modules::Unit;
use crate::compile::walk::{each_expression_of, each_statement};
use crate::syntax::ast::{Clause, ExprKind, Function, Name, StatementKind};

/// Where the name is made, and what to do about it.
pub fn find(name: &Name, unit: &Unit) -> Option<(Span, String)> {
    let script = Function { parameters: Vec::new(), body: (*unit.tree).clone() };
    let earlier = unit.names.functions.values().map(|function| &function.definition);
    inside(&script, name).or_else(|| earlier.into_iter().find_map(|it| in_definition(it, name)))
}

fn in_definition(definition: &Definition, wanted: &Name) -> Option<(Span, String)> {
    let (name, owner) = (&wanted.text, &definition.name.text);
    let function = &definition.function;
    if let Some(parameter) = function.parameters.iter().find(|it| it.name.text == *name) {
        let hint = match definition.is_record {
            true => {
                format!("`{name}` is a field of `{owner}`, and is read with a dot: `it.{name}`.")
            }
            false => format!(
                "`{name}` is a parameter of `{owner}`, so it exists only inside that function."
            ),
        };
        return Some((parameter.name.span, hint));
    }
    let mut made = None;
    each_statement(&function.body, &mut |statement| {
        let names: Vec<&Name> = match &statement.kind {
            StatementKind::Assign { targets, .. } => {
                targets.iter().filter_map(|it| it.as_name()).collect()
            }
            StatementKind::For { variables, .. } => variables.iter().collect(),
            StatementKind::Function { name, .. } | StatementKind::Record { name, .. } => vec![name],
            _ => Vec::new(),
        };
        made = made.or(names.into_iter().find(|it| it.text == *name).map(|it| it.span));
    });
    let hint = format!(
        "`{name}` exists only inside the function `{owner}`. To use it elsewhere, end that \
         function with `return {name}` and keep its result, or begin it with `global {name}`."
    );
    made.map(|span| (span, hint)).or_else(|| inside(function, wanted))
}

/// Searches the functions and comprehensions that are written in a function.
fn inside(function: &Function, wanted: &Name) -> Option<(Span, String)> {
    let (name, mut found) = (&wanted.text, None);
    each_statement(&function.body, &mut |statement| {
        if let (None, Some(definition)) = (&found, Definition::of(statement)) {
            found = deeper(|| in_definition(&definition, wanted));
        }
    });
    each_expression_of(function, &mut |expr| {
        let (variables, place): (Vec<&Name>, _) = match &expr.kind {
            ExprKind::Lambda(lambda) => (
                lambda.parameters.iter().map(|parameter| &parameter.name).collect(),
                "`=>` function",
            ),
            ExprKind::Comprehension { clauses, .. } => {
                let variables = clauses.iter().flat_map(|clause| match clause {
                    Clause::For { variables, .. } => &variables[..],
                    Clause::If(_) => &[],
                });
                (variables.collect(), "square brackets")
            }
            _ => return,
        };
        if let Some(variable) = variables.into_iter().find(|it| it.text == *name && found.is_none())
        {
            found = Some((variable.span, format!("`{name}` exists only inside its {place}.")));
        }
    });
    found
}
