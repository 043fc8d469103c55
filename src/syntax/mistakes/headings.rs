//! The first lines of conditions, loops and functions, and the blocks that must follow them.

use std::ops::Range;

use super::scene::{BLOCK_KEYWORDS, Scene};
use crate::common::spelling::skeleton;
use crate::common::{Fix, Problem};
use crate::syntax::fault::{Expected, mistake};
use crate::syntax::scanner::TokenKind;
use crate::syntax::vocabulary::{DECLARERS, python_range};

/// Words that other languages put between a heading and its block.
const FILLERS: [&str; 10] =
    ["then", "do", "begin", "times", "time", "krat", "x", "tak", "potom", "delej"];

/// Logo's `repeat 4 [fd 100]`, and the same with round brackets.
pub fn wrong_block_brackets(scene: &Scene) -> Option<Problem> {
    let (head, end) = (scene.head, scene.statement_end(scene.head));
    let opener =
        scene.partner(end - 1).filter(|&opener| opener > head && !scene.is(opener, "{"))?;
    let after_heading =
        scene.is(opener - 1, "else") || opener > head + 1 && scene.ends_value(opener - 1);
    let stands_apart = !scene.touches_previous(opener) || scene.is_number(opener - 1);
    let holds_statements = scene.is_word(opener + 1) || scene.is_break(opener + 1);
    let is_heading = scene.is_any(head, &BLOCK_KEYWORDS) && scene.find(head, "{").is_none();
    if !(is_heading && after_heading && stands_apart && holds_statements)
        || scene.expects(Expected::Parameters)
        || scene.is(opener - 2, "function")
    {
        return None;
    }
    let message = msg!(
        "A block goes in braces, `{{ … }}`, not in `{open} … {close}`.",
        open = scene.word(opener),
        close = scene.word(end - 1)
    );
    let open = Fix::replace(scene.end(opener - 1)..scene.start(opener + 1), " { ");
    Some(
        scene
            .mark(opener, message)
            .fix(open.and(Fix::replace(scene.end(end - 2)..scene.end(end - 1), " }"))),
    )
}

/// `repeat {` and `if x > {`, whose block the parser takes for a set.
pub fn unfinished_heading(scene: &Scene) -> Option<Problem> {
    let head = scene.head;
    let brace = scene.until(head, |at| scene.is_any(at, &["{", ":"]));
    let closer = scene.partner(brace).filter(|&closer| scene.find(closer + 1, "{").is_none());
    let is_taken = scene.is(brace, "{")
        && brace < scene.here
        && !scene.ends_value(brace - 1)
        && closer.is_some();
    if !scene.is_any(head, &["if", "while", "repeat", "for"])
        || !(is_taken || scene.is(head + 1, ":"))
    {
        return None;
    } else if brace > head + 1 {
        let holds_statements = scene.is_break(brace + 1)
            || scene.is_word(brace + 1) && !scene.is_any(brace + 2, &[",", ":"]);
        let message = msg!(
            "After `{after}` must come a value, but here the block begins.",
            after = scene.word(brace - 1)
        );
        return holds_statements.then(|| scene.mark(brace, message));
    }
    let forever = Fix::replace(scene.bytes(head), "while true")
        .saying(|code| msg!("For a loop without an end, write `{code}`", code));
    Some(match scene.word(head) {
        "repeat" => scene
            .mark(head, msg!("`repeat` needs the number of times, as in `repeat 4 {{ … }}`."))
            .fix(forever),
        "while" => scene
            .mark(head, msg!("`while` needs a condition, as in `while x < 10 {{ … }}`."))
            .fix(forever),
        "if" if scene.is(head - 1, "else") => {
            scene.mark(head, msg!("`else if` needs a condition.")).fix(
                scene
                    .without(head..head + 1)
                    .saying(|code| msg!("For all other cases, write `{code}`", code)),
            )
        }
        "if" => scene.mark(head, msg!("`if` needs a condition, as in `if x > 0 {{ … }}`.")),
        _ => return None,
    })
}

pub fn missing_block(scene: &Scene) -> Option<Problem> {
    let here = scene.here;
    let is_filler = scene.is_name(here)
        && FILLERS.contains(&skeleton(scene.word(here)).as_str())
        && !scene.is_assignment(here + 1);
    let marker = is_filler || scene.is_any(here, &[":", ";", ",", "=>", "->"]);
    let body = here + usize::from(marker);
    let mut end = scene.until(body, |at| scene.is(at, "else"));
    while marker && scene.is(end, ";") && scene.is_word(end + 1) {
        end = scene.statement_end(end + 1);
    }
    let is_statement = scene.is_word(body) && !scene.is_any(body, &["and", "or", "in"]);
    let brace_follows = scene.is(body, "{") || scene.is_break(body) && scene.is(body + 1, "{");
    let has_brace = scene.find(body, "{").is_some() && !scene.is_any(body, &BLOCK_KEYWORDS);
    if !scene.expects(Expected::Block)
        || !(brace_follows || scene.is_break(body) || is_statement && !has_brace)
    {
        return None;
    }
    let keyword = scene.word(scene.head);
    let problem = match scene.word(here) {
        ":" if brace_follows => scene.mark(here, msg!("No colon goes before the `{{` of a block.")),
        ":" => scene
            .mark(here, msg!("A block goes in braces, `{{ … }}`, not after a colon as in Python.")),
        word if marker => scene.mark(
            here,
            msg!(
                "`{word}` does not belong here. After `{keyword} …` comes its block in braces, \
                 `{{ … }}`.",
                word,
                keyword
            ),
        ),
        _ => scene.mark(
            if scene.is_break(here) { here - 1 } else { here },
            msg!(
                "`{keyword}` needs a block in braces, `{{ … }}`, even for a single statement.",
                keyword
            ),
        ),
    };
    let between = scene.end(here - 1)..if scene.is_break(body) {
        scene.end(body - 1)
    } else {
        scene.start(body)
    };
    let closer_is_there = scene.is(end, "}") && scene.has_spare("}");
    let fix = match (brace_follows, scene.is_break(body)) {
        (true, _) => Fix::replace(between, " "),
        (_, true) => Fix::replace(between, " {"),
        _ if closer_is_there => Fix::replace(between, " { "),
        _ if scene.is(end - 1, "end") => {
            Fix::replace(between, " { ").and(Fix::replace(scene.bytes(end - 1), "}"))
        }
        _ => Fix::replace(between, " { ").and(Fix::insert(scene.end(end - 1), " }")),
    };
    Some(problem.fix(with_our_range(scene, fix)))
}

/// Adds to a fix the translation of Python's `range(…)`, if the heading has one.
fn with_our_range(scene: &Scene, fix: Fix) -> Fix {
    let translated =
        scene.find(scene.head, "range").filter(|&at| !scene.is_defined(at)).and_then(|at| {
            let closer = scene.partner(at + 1).filter(|&closer| closer < scene.here)?;
            let arguments: Vec<_> =
                split(scene, at + 2..closer, ",").into_iter().map(|it| scene.typed(it)).collect();
            Some(Fix::replace(scene.extent(at..closer + 1), python_range(&arguments)?))
        });
    translated.into_iter().fold(fix, Fix::and)
}

fn split(scene: &Scene, tokens: Range<usize>, separator: &str) -> Vec<Range<usize>> {
    let mut start = tokens.start;
    let cuts = scene.outermost(tokens.clone()).filter(|&at| scene.is(at, separator));
    cuts.chain([tokens.end]).map(|cut| std::mem::replace(&mut start, cut + 1)..cut).collect()
}

pub fn misplaced_else(scene: &Scene) -> Option<Problem> {
    let here = scene.here;
    if scene.is(here - 1, "else") && scene.expects(Expected::Block) {
        let end = scene.until(here, |at| scene.is_any(at, &["{", ":"]));
        let is_condition =
            end > here && scene.is_any(end, &["{", ":"]) && !scene.is_any(here, &BLOCK_KEYWORDS);
        let message = msg!("`else` takes no condition. To test another one, use `else if`.");
        let problem = mistake(scene.extent(here..end), message);
        let fix = match scene.word(here).eq_ignore_ascii_case("if") {
            true => Fix::replace(scene.bytes(here), "if"),
            false => Fix::replace(scene.gap(here), " if "),
        };
        return is_condition.then(|| problem.fix(fix));
    }
    if !scene.is(here, "else") || scene.bracket().is_some() || scene.expects(Expected::Value) {
        return None;
    }
    let previous = scene.before(here);
    let problem = scene.mark(
        here,
        msg!("This `else` has no `if`. It must come straight after the `}}` of an `if` block."),
    );
    let owner = scene
        .partner(previous)
        .filter(|_| scene.is(previous, "}"))
        .map(|opener| scene.before(opener));
    Some(match owner {
        _ if scene.is(previous, ";") && scene.is(previous - 1, "}") => scene
            .mark(previous, msg!("This `;` ends the `if`, which leaves the `else` alone."))
            .hint(msg!("Remove the `;`.")),
        Some(owner) if scene.is(owner, "else") => scene
            .mark(
                here,
                msg!("This `if` has had its `else` already, and nothing can come after that."),
            )
            .hint(msg!("Give the earlier one a condition, as in `else if x > 0`.")),
        Some(owner) => problem.label(
            scene.span(scene.line(owner).start),
            msg!("the block before it belongs to this"),
        ),
        None => problem,
    })
}

/// Every other way of writing `for i in 1..10`.
pub fn for_loop(scene: &Scene) -> Option<Problem> {
    let head = scene.head;
    if !scene.is(head, "for") || !scene.expects(Expected::Name) && !scene.expects(Expected::In) {
        return None;
    }
    let stop = (head..scene.line(head).end)
        .find(|&at| scene.is_any(at, &["{", "do"]) || scene.is(at, ":") && scene.is_break(at + 1));
    let end = stop.unwrap_or(scene.line(head).end);
    let bracketed = scene.is(head + 1, "(") && scene.partner(head + 1) == Some(end - 1);
    let inside = if bracketed { head + 2..end - 1 } else { head + 1..end };
    let is_extra = |at: usize| {
        (DECLARERS.contains(&scene.word(at))
            || ["each", "every", "kazde", "kazdy"].contains(&skeleton(scene.word(at)).as_str()))
            && scene.is_name(at + 1)
    };
    let inside = inside.start + usize::from(is_extra(inside.start))..inside.end;
    let problem = mistake(
        scene.extent(head..end),
        msg!("A `for` loop is written `for i in 1..10 {{ … }}`, or `for item in items {{ … }}`."),
    );
    let heading = counting_loop(scene, inside.clone()).or_else(|| each_loop(scene, inside));
    Some(heading.into_iter().fold(problem, |problem, heading| {
        problem.fix(Fix::replace(scene.extent(head..end), heading))
    }))
}

/// `i = 0; i < 10; i++`, `i = 1 to 10`, `i = 1, 10` and `i from 1 to 10`
fn counting_loop(scene: &Scene, tokens: Range<usize>) -> Option<String> {
    let (variable, from) = (scene.word(tokens.start), tokens.start + 2);
    if !scene.is_any(tokens.start + 1, &["=", ":=", "from", "od"]) || from >= tokens.end {
        return None;
    }
    if let [start, test, step] = &split(scene, from..tokens.end, ";")[..] {
        let (start, limit) = (scene.typed(start.clone()), scene.typed(test.start + 2..test.end));
        let words = step.clone().filter(|&at| !scene.is(at, variable)).map(|at| scene.word(at));
        let step = match words.collect::<Vec<_>>()[..] {
            ["++"] | ["+=", "1"] | ["=", "+", "1"] => String::new(),
            ["-", "-"] => " by -1".to_owned(),
            ["+=", size] | ["=", "+", size] => format!(" by {size}"),
            ["-=", size] | ["=", "-", size] => format!(" by -{size}"),
            _ => return None,
        };
        let range = match scene.word(test.start + 1) {
            _ if !scene.is(test.start, variable) => return None,
            "<" => format!("{start}..<{limit}{step}"),
            "<=" | ">=" => format!("{start}..{limit}{step}"),
            ">" => python_range(&[start, limit, step.strip_prefix(" by ")?])?,
            _ => return None,
        };
        return Some(format!("for {variable} in {range}"));
    }
    let is_separator =
        |&at: &usize| scene.is_any(at, &["to", "To", "downto", ",", "step", "Step", "..", ":"]);
    let cuts: Vec<_> = scene.outermost(from..tokens.end).filter(is_separator).collect();
    let start = scene.typed(from..*cuts.first()?);
    Some(match cuts[..] {
        [to] => {
            let end = scene.typed(to + 1..tokens.end);
            let ends = start.parse::<i64>().ok().zip(end.parse::<i64>().ok());
            let falls = scene.is(to, "downto") || ends.is_some_and(|(start, end)| start > end);
            format!("for {variable} in {start}..{end}{}", if falls { " by -1" } else { "" })
        }
        [to, by] => format!(
            "for {variable} in {start}..{} by {}",
            scene.typed(to + 1..by),
            scene.typed(by + 1..tokens.end)
        ),
        _ => return None,
    })
}

/// `x of xs`, `(a, b) in pairs`, `x xs`, and `1..10` with no variable
fn each_loop(scene: &Scene, tokens: Range<usize>) -> Option<String> {
    let links = |&at: &usize| {
        at > tokens.start
            && ["in", "of", "on", "v", "ve", "z", "from", "im", "ni"]
                .contains(&scene.word(at).to_lowercase().as_str())
            || scene.is_any(at, &[":", "=", "∈"])
    };
    let first = tokens.start;
    Some(match scene.outermost(tokens.clone()).find(links) {
        Some(link) => {
            let names: Vec<_> =
                (first..link).filter(|&at| scene.is_name(at)).map(|at| scene.word(at)).collect();
            format!("for {} in {}", names.join(", "), scene.typed(link + 1..tokens.end))
        }
        None if scene.is(first, "in") => format!("for i {}", scene.typed(tokens)),
        None if scene.is_name(first)
            && scene.begins_value(first + 1)
            && first + 1 < tokens.end
            && !scene.touches_previous(first + 1) =>
        {
            format!("for {} in {}", scene.word(first), scene.typed(first + 1..tokens.end))
        }
        None if scene.is_number(first) && !scene.is_any(first + 1, &["..", "..<"]) => {
            format!("repeat {}", scene.word(first))
        }
        None if tokens.clone().any(|at| scene.is_any(at, &["<", ">", "<=", ">=", "!="])) => {
            format!("while {}", scene.typed(tokens))
        }
        None if tokens.len() > 1 => format!("for i in {}", scene.typed(tokens)),
        None => return None,
    })
}

pub fn function_heading(scene: &Scene) -> Option<Problem> {
    let (head, here) = (scene.head, scene.here);
    if !scene.is_any(head, &["function", "record"]) {
        return None;
    }
    let end =
        scene.until(here, |at| scene.is(at, "{") || scene.is(at, ":") && scene.is_break(at + 1));
    if scene.expects(Expected::Name) && scene.is_any(here, &["(", "{"]) {
        return Some(
            scene.mark(
                head,
                msg!("A function needs a name, as in `function square(size) {{ … }}`."),
            ),
        );
    } else if scene.expects(Expected::Parameters) {
        return Some(missing_parameters(scene, end));
    } else if scene.expects(Expected::Block)
        && scene.is_any(here, &["->", ":"])
        && scene.is_name(here + 1)
        && end == here + 2
    {
        return Some(
            mistake(
                scene.extent(here..end),
                msg!("A function does not declare the kind of its result."),
            )
            .fix(scene.without(here..end)),
        );
    } else if scene.expects(Expected::Block)
        && scene.is_any(here, &["=", "=>"])
        && !scene.is(here + 1, "{")
    {
        let fix =
            Fix::replace(scene.bytes(here), "{ return").and(Fix::insert(scene.end(end - 1), " }"));
        return Some(
            scene
                .mark(here, msg!("A function gives its result with `return`, inside its block."))
                .fix(fix),
        );
    }
    scene.bracket().filter(|&opener| {
        opener == head + 2 && scene.kind(here) != TokenKind::Close && !scene.is_break(here)
    })?;
    let no_kinds = msg!("A parameter is just a name, with no kind declared.");
    Some(match scene.word(here) {
        ":" if scene.is_name(here - 1) && scene.is_name(here + 1) => {
            scene.mark(here + 1, no_kinds).fix(scene.without(here..scene.operand_end(here + 1)))
        }
        ":" if scene.is_name(here - 1) => scene
            .mark(here, msg!("A parameter gets its default value with `=`."))
            .fix(scene.respell(here, "=")),
        _ if scene.is_name(here)
            && DECLARERS.contains(&scene.word(here - 1).to_lowercase().as_str()) =>
        {
            scene
                .mark(here - 1, no_kinds)
                .fix(Fix::remove(scene.start(here - 1)..scene.start(here)))
        }
        _ if scene.is_any(here - 1, &["(", ","]) && scene.begins_value(here) => scene.mark(
            here,
            msg!(
                "A parameter is a name, such as `size`. Its value is given when the function is \
             called."
            ),
        ),
        _ if scene.is_name(here) && scene.ends_value(here - 1) => scene
            .mark(here, msg!("A comma is missing between two parameters."))
            .fix(Fix::insert(scene.end(here - 1), ",")),
        _ => return None,
    })
}

/// `function square {`, `function square size {` and `function big square() {`
fn missing_parameters(scene: &Scene, end: usize) -> Problem {
    let (name, here) = (scene.head + 1, scene.here);
    if let Some(round) =
        (here + 1..end).find(|&at| scene.is(at, "(")).filter(|_| !scene.is(here, "="))
    {
        let words: Vec<_> = (name..round)
            .filter(|&at| scene.is_word(at) || scene.is_number(at))
            .map(|at| scene.word(at))
            .collect();
        let bytes = scene.extent(name..round);
        return mistake(bytes.clone(), msg!("A name is one word. Join its parts with `_`."))
            .fix(Fix::replace(bytes, words.join("_")));
    }
    let names: Vec<_> =
        (here..end).filter(|&at| scene.is_name(at)).map(|at| scene.word(at)).collect();
    let fix = Fix::replace(scene.end(name)..scene.end(end - 1), format!("({})", names.join(", ")));
    let message = match names.is_empty() {
        true => msg!(
            "After a function's name come its parameters in round brackets, even when there \
             are none."
        ),
        false => msg!("After a function's name come its parameters in round brackets."),
    };
    scene.mark(name, message).fix(fix)
}
