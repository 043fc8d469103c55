//! Expressions that are put together as in another language, or as in speech.

use super::scene::Scene;
use crate::common::{Fix, Problem};
use crate::syntax::fault::Expected;
use crate::syntax::parser::first_fault;
use crate::syntax::scanner::TokenKind;

/// A line that ends in an operator and so swallows the next, or one that begins with it.
pub fn dangling_line(scene: &Scene) -> Option<Problem> {
    let line = scene.line(scene.here);
    let last = scene.before(line.start);
    let is_operator = |at| {
        scene.kind(at) == TokenKind::Sign && !scene.is(at, ";")
            || scene.is_any(at, &["and", "or", "not"])
    };
    let word = scene.word(scene.here);
    if scene.here == line.start
        && scene.here == scene.head
        && scene.ends_value(last)
        && !scene.is(last, "}")
        && is_operator(scene.here)
        && !matches!(word, "++" | ":" | "!")
    {
        let message = msg!(
            "A line cannot begin with `{word}`, as the statement above has already ended.",
            word
        );
        return Some(scene.mark(scene.here, message).hint(msg!(
            "To go on with it, move the `{word}` to the end of the line above.",
            word
        )));
    }
    let own_line = scene.typed(line.clone());
    let stands_alone = scene.kind(line.start) == TokenKind::Keyword
        || scene.is(line.start, "}")
        || first_fault(own_line, 0..own_line.len()).is_none();
    if last < scene.head
        || !is_operator(last)
        || scene.bracket().is_some()
        || !stands_alone
        || line.is_empty()
    {
        return None;
    }
    let sign = scene.word(last);
    let problem = scene.mark(
        last,
        msg!(
            "This line ends in `{sign}`, so a value must follow, but the next line is a new \
             statement.",
            sign
        ),
    );
    Some(
        problem.fix(
            scene
                .without(last..last + 1)
                .saying(|code| msg!("If nothing is missing, write `{code}`", code)),
        ),
    )
}

/// `c ? a : b`
pub fn question_mark(scene: &Scene) -> Option<Problem> {
    let here = scene.here;
    let colon = scene.find(here, ":").filter(|_| scene.is(here, "?"))?;
    let starts_value =
        |&at: &usize| scene.is_assignment(at) || scene.is_any(at, &["return", "print", ",", "=>"]);
    let start = scene.leading_up().filter(starts_value).last().map_or(scene.inside(), |at| at + 1);
    let (condition, then) = (scene.typed(start..here), scene.typed(here + 1..colon));
    let fix = Fix::replace(
        scene.start(start)..scene.start(colon + 1),
        format!("{then} if {condition} else "),
    );
    Some(
        scene
            .mark(here, msg!("To choose between two values, write `a if condition else b`."))
            .fix(fix),
    )
}

/// `lambda x: x + 1` and `function (x) { … }`
pub fn other_function(scene: &Scene) -> Option<Problem> {
    let message = msg!("A function without a name is made with `=>`, as in `x => x + 1`.");
    let here = scene.here;
    if scene.is(here, "function") && scene.is(here + 1, "(") {
        let arrow = Fix::insert(scene.end(scene.partner(here + 1)?), " =>");
        return Some(
            scene
                .mark(here, message)
                .fix(Fix::remove(scene.start(here)..scene.start(here + 1)).and(arrow)),
        );
    }
    let lambda =
        (scene.head..=here).rfind(|&at| scene.is(at, "lambda") && !scene.is_defined(at))?;
    let colon = scene.find(lambda, ":")?;
    let parameters = if colon == lambda + 1 { "" } else { scene.typed(lambda + 1..colon) };
    let head =
        if colon == lambda + 2 { format!("{parameters} =>") } else { format!("({parameters}) =>") };
    Some(scene.mark(lambda, message).fix(Fix::replace(scene.extent(lambda..colon + 1), head)))
}

/// Slices, division, maps in square brackets, declared kinds and Logo's variables.
pub fn colon(scene: &Scene) -> Option<Problem> {
    let here = scene.here;
    if !scene.is_any(here, &[":", "::"]) {
        return None;
    }
    let is_logo = scene.is_name(here + 1)
        && scene.touches_previous(here + 1)
        && !scene.touches_previous(here);
    if is_logo {
        return Some(
            scene
                .mark(here, msg!("A variable is written without Logo's colon."))
                .fix(Fix::remove(scene.bytes(here))),
        );
    } else if here == scene.head + 1 && scene.is(here + 2, "=") {
        return Some(
            scene
                .mark(here + 1, msg!("A variable is just a name, with no kind declared."))
                .fix(scene.without(here..here + 2)),
        );
    } else if here == scene.head + 1
        && scene.is_name(scene.head)
        && !scene.is_variable(scene.head)
        && !scene.is_break(here + 1)
    {
        let problem = scene.mark(here, msg!("No colon goes after the first word of a statement."));
        let command = Fix::replace(scene.end(here - 1)..scene.start(here + 1), " ")
            .saying(|code| msg!("For a command, write `{code}`", code));
        return Some(problem.fix(command).fix(
            scene.respell(here, "=").saying(|code| msg!("To set a variable, write `{code}`", code)),
        ));
    }
    let square = scene.bracket().filter(|&opener| scene.is(opener, "["));
    Some(match square {
        Some(opener) if scene.ends_value(opener - 1) && scene.touches_previous(opener) => {
            let problem = scene.mark(
                here,
                msg!(
                    "A slice is written with dots: `xs[1..3]` includes item 3, and \
                     `xs[1..<3]` stops before it."
                ),
            );
            match scene.typed(here..scene.statement_end(here)) {
                "::-1" => problem.hint(msg!("`reversed(xs)` gives the items backwards.")),
                ":" => problem.fix(Fix::replace(scene.bytes(here), "..")),
                rest if rest.matches(':').count() > 1
                    || rest.starts_with(":-") && here > opener + 1 =>
                {
                    problem
                }
                _ => problem.fix(Fix::replace(scene.bytes(here), "..<")),
            }
        }
        Some(opener) if !scene.is_number(here - 1) => {
            let braces = Fix::replace(scene.bytes(opener), "{")
                .and(Fix::replace(scene.bytes(scene.partner(opener)?), "}"));
            scene
                .mark(
                    opener,
                    msg!("Keys and their values make a map, which goes in braces, `{{ … }}`."),
                )
                .fix(braces)
        }
        _ if scene.is(here - 2, "in") => {
            scene.replacing(here, "..", msg!("A range is written with two dots: `1..10`."))
        }
        _ if scene.is_break(here + 1) => {
            scene.dropping(here, msg!("A statement does not end with a colon.")).guess()
        }
        _ if scene.kind(here - 1) == TokenKind::Text => return None,
        _ if scene.is_number(here - 1)
            && scene.word(here + 1).len() == 2
            && scene.is_number(here + 1)
            && scene.touches_previous(here + 1) =>
        {
            let (divide, time) =
                (Fix::replace(scene.bytes(here), " / "), scene.extent(here - 1..here + 2));
            scene
                .mark(here, msg!("A colon cannot stand between two numbers."))
                .fix(divide.saying(|code| msg!("To divide, write `{code}`", code)))
                .fix(
                    Fix::wrap(time, "\"", "\"")
                        .saying(|code| msg!("A time is text: `{code}`", code)),
                )
        }
        _ => scene.replacing(here, "/", msg!("To divide, Zelva has `/`, not `:`.")).guess(),
    })
}

/// One `=` where it cannot set anything.
pub fn equals(scene: &Scene) -> Option<Problem> {
    let (head, here) = (scene.head, scene.here);
    if !scene.is(here, "=") || !scene.ends_value(here - 1) {
        return None;
    }
    if scene.bracket().is_some_and(|opener| scene.is(opener, "{"))
        && scene.is_any(scene.before(here - 1), &["{", ","])
    {
        let problem = scene.mark(here, msg!("In a map, a colon goes between a key and its value."));
        return Some(problem.fix(Fix::replace(scene.end(here - 1)..scene.start(here + 1), ": ")));
    }
    if scene.is(head, "global") {
        let fix = Fix::insert(scene.end(here - 1), format!("; {}", scene.word(here - 1)));
        return Some(
            scene
                .mark(
                    here,
                    msg!("`global` only names a variable. Setting it is another statement."),
                )
                .fix(fix),
        );
    }
    let compare = Fix::replace(scene.bytes(here), "==");
    if let Some(first) =
        scene.find(head, "=").filter(|&first| first + 2 == here && scene.is_name(head))
    {
        let second = scene.typed(first + 1..here);
        let apart = format!(
            "{}; {} = {second}",
            scene.typed(first + 1..scene.statement_end(here)),
            scene.typed(head..first)
        );
        let problem = scene.mark(here, msg!("One statement can hold only one `=`."));
        let both = Fix::replace(scene.extent(head..scene.statement_end(here)), apart);
        return Some(
            problem
                .fix(both.saying(|code| msg!("To set both, write `{code}`", code)))
                .fix(compare.saying(|code| msg!("To compare, write `{code}`", code))),
        );
    }
    Some(
        scene
            .mark(here, msg!("One `=` sets a variable. To compare two values, use `==`."))
            .fix(compare),
    )
}

/// `x > 1 and < 5`, and the range `1..` with no end.
pub fn half_comparison(scene: &Scene) -> Option<Problem> {
    let here = scene.here;
    if scene.is(here, "..") && scene.is(here + 1, "]")
        || scene.is_any(here - 1, &["..", "..<"]) && !scene.compares(here)
    {
        let dots = if scene.is(here, "..") { here } else { here - 1 };
        return Some(scene.mark(dots, msg!("A range needs both its ends, as in `1..10`.")));
    } else if !scene.is_any(here - 1, &["and", "or"]) || !scene.compares(here) {
        return None;
    }
    let from = scene.inside();
    let sign = scene.leading_up().filter(|&at| scene.compares(at)).last()?;
    let bounds = |&at: &usize| {
        scene.kind(at) == TokenKind::Keyword || scene.is_any(at, &["=", "print", "where"])
    };
    let subject = scene.outermost(from..sign).filter(bounds).last().map_or(from, |at| at + 1);
    let message = msg!(
        "Each side of `{keyword}` must be a whole comparison.",
        keyword = scene.word(here - 1)
    );
    Some(
        scene
            .mark(here, message)
            .fix(Fix::insert(scene.start(here), format!("{} ", scene.typed(subject..sign)))),
    )
}

/// `sum(x for x in xs)`, `x = if …`, `print x if x > 1`
pub fn misplaced_keyword(scene: &Scene) -> Option<Problem> {
    let (head, here) = (scene.head, scene.here);
    if scene.expects(Expected::Else)
        && scene.bracket().is_none()
        && scene.statement_end(here) == here
    {
        let word = scene.outermost(head + 1..here).filter(|&at| scene.is(at, "if")).last()?;
        let swapped = format!("{} {{ {} }}", scene.typed(word..here), scene.typed(head..word));
        let problem = scene.mark(
            word,
            msg!(
                "An `if` after a value chooses between two, so it needs an `else`: `a if c else b`."
            ),
        );
        return Some(
            problem.fix(
                Fix::replace(scene.extent(head..here), swapped)
                    .saying(|code| msg!("To do it only sometimes, write `{code}`", code)),
            ),
        );
    }
    let word = scene.word(here);
    match (word, scene.bracket()) {
        ("for", _) if scene.is(scene.head - 1, "{") && scene.is(scene.head - 2, "=>") => {
            let braces = scene.extent(scene.head - 1..scene.partner(scene.head - 1)? + 1);
            let message = msg!(
                "A brace after `=>` begins a block. A set or a map needs round brackets around it there."
            );
            Some(scene.mark(scene.head - 1, message).fix(Fix::wrap(braces, "(", ")")).guess())
        }
        ("for", Some(opener)) if scene.is(opener, "{") && scene.ends_value(here - 1) => {
            Some(scene.mark(
                here,
                msg!("Only one item, or one `key: value`, can stand before the `for` in braces."),
            ))
        }
        ("for", Some(opener)) if scene.is(opener, "(") && scene.ends_value(here - 1) => {
            let closer = scene.partner(opener)?;
            let (open, close) =
                if scene.ends_value(opener - 1) { ("([", "])") } else { ("[", "]") };
            let fix = Fix::replace(scene.bytes(opener), open)
                .and(Fix::replace(scene.bytes(closer), close));
            Some(
                scene
                    .mark(
                        here,
                        msg!("`… for x in xs` makes a list, so it goes in square brackets."),
                    )
                    .fix(fix),
            )
        }
        ("if", _) if scene.expects(Expected::Value) => Some(scene.mark(
            here,
            msg!(
                "An `if` block is a statement, and has no value. To choose between two \
                 values, write `a if condition else b`."
            ),
        )),
        _ => None,
    }
}
