//! Brackets and blocks that are left open or closed wrongly.

use super::scene::{BLOCK_KEYWORDS, Scene};
use crate::common::{Fix, Problem};
use crate::syntax::fault::Expected;
use crate::syntax::scanner::{TokenKind, closer_of};

/// A bracket that is never closed, noticed only where its statement should have been over.
pub fn left_open(scene: &Scene) -> Option<Problem> {
    let opener = scene.bracket().filter(|&opener| scene.partner(opener).is_none())?;
    let here = scene.here;
    let outer_closes = scene.kind(here) == TokenKind::Close && scene.partner(here).is_some();
    let line_is_over = here >= scene.line(opener).end && scene.kind(here) != TokenKind::Close;
    let heading_is_over = scene.is(here, ":") && scene.is_break(here + 1);
    let target_is_over = scene.is(opener, "[") && scene.is_assignment(here);
    if !(outer_closes
        || line_is_over
        || heading_is_over
        || target_is_over
        || scene.is_any(here, &["{", ";"]))
    {
        return None;
    }
    let (open, close) = (scene.word(opener), closer_of(scene.word(opener)));
    let mut problem = scene
        .mark(opener, msg!("This `{open}` is never closed. It needs a `{close}`.", open, close));
    // It most likely belongs before the first line that is indented no more than the bracket's.
    let dedent = (opener + 1..=here).find(|&at| {
        scene.is_break(at - 1) && !scene.is_break(at) && scene.indent(at) <= scene.indent(opener)
    });
    let last = scene.before(dedent.unwrap_or(here));
    let mut add = Fix::insert(scene.end(last), close);
    // In `(1 + 2 * 3`, only the writer knows where it belongs.
    let mut inside = scene.outermost(opener + 1..last);
    if open == "(" && opener != scene.head + 1 && inside.any(|at| scene.calculates(at)) {
        add = add.saying(|code| msg!("If it closes at the very end, write `{code}`", code));
    }
    if outer_closes && scene.has_spare(scene.word(here)) {
        problem = problem.fix(Fix::replace(scene.bytes(here), close));
    } else if scene.is(last, ",") {
        problem = problem.fix(Fix::replace(scene.bytes(last), close));
    } else {
        problem = problem.fix(add);
    }
    Some(problem)
}

/// A closer of the wrong kind, or with nothing to close.
pub fn wrong_closer(scene: &Scene) -> Option<Problem> {
    let here = scene.here;
    if scene.kind(here) != TokenKind::Close || scene.partner(here).is_some() {
        return None;
    }
    let word = scene.word(here);
    if let Some(opener) = scene.opener.filter(|&opener| scene.partner(opener).is_none()) {
        let (open, close) = (scene.word(opener), closer_of(scene.word(opener)));
        let message =
            msg!("`{word}` cannot close `{open}`, which needs `{close}`.", word, open, close);
        let problem = scene.replacing(here, close, message);
        return Some(problem.label(scene.span(opener), msg!("opened here")));
    }
    let open = ["(", "[", "{"].into_iter().find(|open| closer_of(open) == word)?;
    let problem = scene.mark(here, msg!("This `{word}` has no `{open}` to close.", word, open));
    Some(match scene.line(here).len() {
        1 => problem.hint(msg!("Remove it, or add the `{open}` that is missing above.", open)),
        _ => problem
            .fix(
                scene
                    .without(here..here + 1)
                    .saying(|code| msg!("If it is one too many, write `{code}`", code)),
            )
            .hint(msg!("Otherwise add the `{open}` that is missing before it.", open)),
    })
}

/// A `}` too many, which shows only in the next line, or as late as at a `}` or an `else`.
pub fn closed_too_early(scene: &Scene) -> Option<Problem> {
    let early = early_closer(scene)?;
    let message = msg!("There is one `}}` too many. Going by the indentation, it is this one.");
    let spare = scene.span(scene.spare("}")?);
    Some(scene.mark(early, message).label(spare, msg!("so this one has nothing left to close")))
}

/// The first `}` of the statement after which the indentation goes on as if its block were open.
pub fn early_closer(scene: &Scene) -> Option<usize> {
    let spare = scene.spare("}").filter(|_| !scene.expects(Expected::Block))?;
    let too_early = |&at: &usize| {
        let Some(opener) = scene.partner(at).filter(|_| scene.is(at, "}")) else { return false };
        let (heading, next) = (scene.line(opener), scene.next_line(at));
        let is_inside = |token| scene.indent(token) > scene.indent(opener);
        if !scene.is_break(at + 1) {
            return scene.is(at + 1, "else") && scene.is_break(at - 1) && is_inside(at);
        }
        let is_whole_value = at < heading.end
            && opener + 1 < at
            && !scene.is_any(heading.start, &BLOCK_KEYWORDS)
            && !scene.is(heading.start, "}");
        let closes_again = scene.is(next, "}") && scene.indent(next) == scene.indent(opener);
        !is_whole_value && (is_inside(next) || closes_again && is_inside(at))
    };
    let previous = scene.before(scene.line(scene.here).start);
    if spare != scene.here && !scene.is(scene.here, "else") && !too_early(&previous) {
        return None;
    }
    let outside = |at: usize| {
        scene.is_break(at - 1) && !scene.is_break(at) && scene.indent(at) == 0 && !scene.is(at, "}")
    };
    let statement = (1..scene.here).rfind(|&at| outside(at))?;
    (statement..scene.here).find(too_early)
}

/// A block without its `}`, which shows only at the end of the text, at an `else` or at the closer
/// of a bracket around it: its `{`, and the token before which it seems to end.
pub fn block_left_open(scene: &Scene) -> Option<(usize, usize)> {
    let here = scene.here;
    let innermost = scene.opener.filter(|&opener| opener < scene.head)?;
    let at_else = scene.is(here, "else")
        && scene.is_any(scene.line(innermost).start, &["if", "else", "}"])
        && !scene.is(scene.before(here), "}");
    let runs_out = scene.expects(Expected::Closer) && here == scene.last();
    let outer_closes = scene.is_any(here, &[")", "]"]) && scene.partner(here).is_some();
    match runs_out || outer_closes {
        true => by_indentation(scene).or(Some((innermost, here))),
        false => at_else.then_some((innermost, here)),
    }
}

pub fn unclosed_block(scene: &Scene) -> Option<Problem> {
    let (opener, after) = block_left_open(scene)?;
    if scene.is(scene.here, "else") {
        let message = msg!("The block of this `if` must be closed with `}}` before its `else`.");
        let problem = scene.mark(opener, message).fix(Fix::insert(scene.start(after), "} "));
        return Some(problem.label(scene.span(after), msg!("the `}}` goes before this")));
    }
    let problem = scene.mark(opener, msg!("This `{{` is never closed. Its block needs a `}}`."));
    let last = scene.before(after);
    let end_word = [after, last].into_iter().find(|&at| {
        scene.is_any(at, &["end", "END", "endif", "konec"]) && scene.line(at).len() == 1
    });
    Some(if let Some(word) = end_word {
        problem.label(scene.span(word), msg!("write `}}` in place of this"))
    } else if last < scene.line(opener).end && last > opener {
        problem.fix(Fix::insert(scene.end(last), " }"))
    } else if last == opener {
        problem
    } else {
        problem.label(
            scene.span(last),
            msg!("the block seems to end here, so put `}}` after this line"),
        )
    })
}

/// The first block whose indentation ends without a `}`, and the token at which it ends.
fn by_indentation(scene: &Scene) -> Option<(usize, usize)> {
    struct Open {
        token: usize,
        indent: usize,
        /// Whether it has shown by its layout where its inside is.
        is_telling: bool,
    }
    let mut open: Vec<Open> = Vec::new();
    let (mut indent, mut statement_indent) = (0, 0);
    for at in 1..scene.here {
        if scene.is_break(at - 1) && !scene.is_break(at) {
            indent = scene.indent(at);
            if scene.kind(scene.before(at)) != TokenKind::Sign
                && !scene.is_any(scene.before(at), &["and", "or"])
            {
                statement_indent = indent;
            }
            if let Some(block) = open.last_mut() {
                let closes_it = scene.is(at, "}") && indent == block.indent;
                if indent <= block.indent && block.is_telling && !closes_it {
                    return Some((block.token, at));
                }
                block.is_telling = indent > block.indent;
            }
        }
        if scene.is(at, "{") {
            let is_telling = !scene.is_break(at + 1);
            open.push(Open { token: at, indent: statement_indent.min(indent), is_telling });
        } else if scene.is(at, "}") {
            open.pop();
        }
    }
    None
}
