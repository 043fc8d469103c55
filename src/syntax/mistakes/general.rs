//! The message for a mistake that no recogniser knows: what was expected, and what was found.

use super::scene::Scene;
use crate::common::wording::shortened;
use crate::common::{Noun, Problem};
use crate::syntax::fault::Expected;
use crate::syntax::scanner::{TokenKind, closer_of};

pub fn unexpected(scene: &Scene) -> Problem {
    let (here, previous) = (scene.here, scene.before(scene.here));
    let shown = |index| shortened(scene.word(index), 30);
    let (word, after) = (shown(here), shown(previous));
    let needs = |what: Noun| match scene.kind(here) {
        TokenKind::LineBreak => scene.mark(
            previous,
            msg!("After `{after}` must come {what}, but the line ends.", after, what),
        ),
        TokenKind::Keyword => scene.mark(
            here,
            msg!(
                "After `{after}` must come {what}, but here is the reserved word `{word}`.",
                after,
                what,
                word
            ),
        ),
        _ => scene.mark(
            here,
            msg!("After `{after}` must come {what}, but here is `{word}`.", after, what, word),
        ),
    };
    match scene.expected.unwrap_or(Expected::Value) {
        Expected::Statement => {
            scene.mark(here, msg!("A statement cannot begin with `{word}`.", word))
        }
        Expected::Ending | Expected::Closer => match (scene.bracket(), scene.kind(here)) {
            (Some(opener), _) => {
                needs(noun!("a comma or `{closer}`", closer = closer_of(scene.word(opener))))
            }
            (_, TokenKind::LineBreak) => {
                scene.mark(previous, msg!("This statement cannot be read beyond `{after}`.", after))
            }
            (_, TokenKind::Keyword) => scene.mark(
                here,
                msg!(
                    "The statement is complete after `{after}`, but here is the reserved word \
                 `{word}`.",
                    after,
                    word
                ),
            ),
            _ => scene.mark(
                here,
                msg!(
                    "The statement is complete after `{after}`, but here is `{word}`.",
                    after,
                    word
                ),
            ),
        },
        Expected::Value if scene.is_any(previous, &["if", "while", "check"]) => {
            needs(noun!("a condition, such as `x > 0`"))
        }
        Expected::Value if scene.is(previous, "repeat") => needs(noun!("the number of times")),
        Expected::Value => needs(noun!("a value")),
        Expected::Quote => needs(noun!("a closing quote")),
        Expected::Block => needs(noun!("a block in braces, `{{ … }}`")),
        Expected::Name => needs(noun!("a name")),
        Expected::Field => needs(noun!("the name of a field or a function")),
        Expected::Parameters => needs(noun!("the parameters in brackets")),
        Expected::Path => needs(noun!("a file's name in quotes, such as `\"shapes.zel\"`")),
        // A noun cannot hold this example, as a `|` divides its forms.
        Expected::Stage => match scene.kind(here) {
            TokenKind::LineBreak => scene.mark(
                previous,
                msg!(
                    "After `{after}` must come a function or a query verb, as in `xs | sum`, \
                     but the line ends.",
                    after
                ),
            ),
            TokenKind::Keyword => scene.mark(
                here,
                msg!(
                    "After `{after}` must come a function or a query verb, as in `xs | sum`, \
                     but here is the reserved word `{word}`.",
                    after,
                    word
                ),
            ),
            _ => scene.mark(
                here,
                msg!(
                    "After `{after}` must come a function or a query verb, as in `xs | sum`, \
                     but here is `{word}`.",
                    after,
                    word
                ),
            ),
        },
        Expected::In => needs(noun!("`in` and the items, as in `for i in 1..10`")),
        Expected::Else => needs(noun!("`else` and the other value, as in `a if c else b`"))
            .hint(msg!("To do something only sometimes, write `if condition {{ … }}`.")),
        Expected::By => needs(noun!("`by` and what to rank by, as in `top 3 by points`")),
        Expected::On => needs(noun!("`on` and the shared column, as in `combine towns on town`")),
    }
}
