//! A name that exists, but in another scope.

use crate::common::{Message, Span};
use crate::resolve::{Definition, Role, Scope};

/// Where a scope, or one inside it, makes the name, and what to do about it.
pub fn find(name: &str, outer: &Scope) -> Option<(Span, Message)> {
    let in_named = |scope: &Scope| {
        let Definition { name: owner, is_record, .. } = scope.definition.as_ref()?;
        let (variable, function) = (scope.variables.get(name)?, &owner.text);
        let hint = match variable.role {
            Role::Parameter if *is_record => msg!(
                "`{name}` is a field of `{record}`, and is read with a dot: `it.{name}`.",
                name,
                record = owner.text
            ),
            Role::Parameter => msg!(
                "`{name}` is a parameter of `{function}`, so it exists only inside that function.",
                name,
                function
            ),
            Role::Local => msg!(
                "`{name}` exists only inside the function `{function}`. To use it elsewhere, end \
                 that function with `return {name}` and keep its result, or begin it with `global \
                 {name}`.",
                name,
                function
            ),
            _ => return None,
        };
        Some((variable.defined, hint))
    };
    let in_expression = |scope: &Scope| {
        if let Some(it) = scope.variables.get(name).filter(|it| it.role == Role::Parameter) {
            return Some((
                it.defined,
                msg!("`{name}` exists only inside its `=>` function.", name),
            ));
        }
        let item = scope.items.iter().find(|item| *item.text == *name)?;
        Some((item.span, msg!("`{name}` exists only inside its square brackets.", name)))
    };
    outer.all().find_map(in_named).or_else(|| outer.all().find_map(in_expression))
}
