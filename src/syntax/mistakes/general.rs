//! The message for a mistake that no recogniser knows: what was expected, and what was found.

use super::scene::Scene;
use crate::common::wording::shortened;
use crate::syntax::fault::{Expected, Finding};
use crate::syntax::scanner::{TokenKind, closer_of};

pub fn unexpected(scene: &Scene) -> Finding {
    let (here, previous) = (scene.here, scene.before(scene.here));
    let shown = |index| shortened(scene.word(index), 30);
    let (word, after) = (shown(here), shown(previous));
    let (at, found) = match scene.kind(here) {
        TokenKind::LineBreak => (previous, "the line ends".to_owned()),
        TokenKind::Keyword => (here, format!("here is the reserved word `{word}`")),
        _ => (here, format!("here is `{word}`")),
    };
    let needs =
        |what: &str| scene.mark(at, format!("After `{after}` must come {what}, but {found}."));
    match scene.expected.unwrap_or(Expected::Value) {
        Expected::Statement => scene.mark(here, format!("A statement cannot begin with `{word}`.")),
        Expected::Ending | Expected::Closer => match scene.bracket() {
            Some(opener) => needs(&format!("a comma or `{}`", closer_of(scene.word(opener)))),
            None => {
                scene.mark(at, format!("The statement is complete after `{after}`, but {found}."))
            }
        },
        Expected::Value if scene.is_any(previous, &["if", "while", "check"]) => {
            needs("a condition, such as `x > 0`")
        }
        Expected::Value if scene.is(previous, "repeat") => needs("the number of times"),
        Expected::Value => needs("a value"),
        Expected::Quote => needs("a closing quote"),
        Expected::Block => needs("a block in braces, `{ … }`"),
        Expected::Name => needs("a name"),
        Expected::Field => needs("the name of a field or a function"),
        Expected::Parameters => needs("the parameters in brackets"),
        Expected::Path => needs("a file's name in quotes, such as `\"shapes.zel\"`"),
        Expected::Stage => needs("a function or a query verb, as in `xs | sum`"),
        Expected::In => needs("`in` and the items, as in `for i in 1..10`"),
        Expected::Else => needs("`else` and the other value, as in `a if c else b`")
            .hint("To do something only sometimes, write `if condition { … }`."),
        Expected::By => needs("`by` and what to rank by, as in `top 3 by points`"),
        Expected::On => needs("`on` and the shared column, as in `combine towns on town`"),
    }
}
