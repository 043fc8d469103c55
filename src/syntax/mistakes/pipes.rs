//! Pipes that lack a `|` or brackets, and query verbs written as in SQL.

use super::scene::Scene;
use crate::common::spelling::{closest, skeleton};
use crate::common::{Fix, Problem};
use crate::syntax::fault::Expected;
use crate::syntax::scanner::TokenKind;
use crate::syntax::vocabulary::VERBS;

/// The `|` of the stage that holds the fault.
fn last_pipe(scene: &Scene) -> Option<usize> {
    scene.leading_up().filter(|&at| scene.is(at, "|")).last()
}

/// `t where …`, `t | where a > 1 take 5`
pub fn missing_pipe(scene: &Scene) -> Option<Problem> {
    let is_verb = |at| at > scene.head && (scene.is_any(at, &VERBS) || scene.is(at, "take"));
    let after_table =
        |at: usize| scene.is_variable(at - 1) || at == scene.here && last_pipe(scene).is_some();
    let verb =
        [scene.here, scene.here - 1].into_iter().find(|&at| is_verb(at) && after_table(at))?;
    let message = msg!("A `|` must come before the verb `{verb}`.", verb = scene.word(verb));
    Some(scene.mark(verb, message).fix(Fix::insert(scene.start(verb), "| ")).guess())
}

pub fn misspelt_verb(scene: &Scene) -> Option<Problem> {
    let at = last_pipe(scene)? + 1;
    let typed = scene.word(at);
    if VERBS.contains(&typed) || scene.is_defined(at) || typed == "sorted" {
        return None;
    }
    let meant = closest(typed, VERBS).or((skeleton(typed) == "order").then_some("sort"))?;
    let message = msg!("There is no query verb `{typed}`, but there is `{meant}`.", typed, meant);
    Some(scene.replacing(at, meant, message).guess())
}

pub fn verb_form(scene: &Scene) -> Option<Problem> {
    let (verb, here) = (last_pipe(scene)? + 1, scene.here);
    let (name, word) = (scene.word(verb), skeleton(scene.word(here)));
    let instead = |meant: &str| {
        scene.replacing(
            here,
            meant,
            msg!("In `{verb}`, the word for this is `{meant}`.", verb = name, meant),
        )
    };
    let needless = |word: &str| {
        let message = msg!("`{verb}` goes straight on, without `{word}`.", verb = name, word);
        scene.is(verb + 1, word).then(|| scene.dropping(verb + 1, message))
    };
    match (name, word.as_str()) {
        ("sort", _) if here == verb + 1 => {
            let problem = scene
                .mark(verb, msg!("`sort` is for tables, and needs a column: `t | sort name`."));
            Some(
                problem.fix(
                    Fix::replace(scene.bytes(verb), "sorted")
                        .saying(|code| msg!("For a list, write `{code}`", code)),
                ),
            )
        }
        ("sort", "desc" | "reverse" | "reversed" | "sestupne" | "zostupne") => {
            Some(instead("descending"))
        }
        ("sort", "asc" | "ascending" | "vzestupne") => {
            Some(scene.dropping(here, msg!("`sort` goes upwards unless you say `descending`.")))
        }
        ("sort", _) => needless("by"),
        ("combine", "by" | "using") => Some(instead("on")),
        ("combine", _) => needless("with"),
        ("top" | "bottom", _) if scene.expects(Expected::By) => {
            let problem =
                scene.mark(here, msg!("`{verb}` needs `by` before what it ranks by.", verb = name));
            Some(problem.fix(Fix::insert(scene.start(here), "by ")).guess())
        }
        ("summarize" | "top" | "bottom", "by" | "for" | "group" | "groupby" | "podle") => {
            let words = here..here + 1 + usize::from(scene.is_any(here + 1, &["by", "each"]));
            let problem =
                scene.mark(here, msg!("In `{verb}`, the groups come after `per`.", verb = name));
            Some(problem.fix(Fix::replace(scene.extent(words), "per")))
        }
        ("select" | "derive" | "summarize", _) => column_name(scene, verb),
        ("where", _)
            if scene.is_function(here - 1)
                && scene.is_name(here)
                && !scene.begins_value(here + 1) =>
        {
            let message = msg!(
                "A column's name is one word here. Join its parts with `_`, or put it \
                           in backquotes."
            );
            Some(scene.mark(here, message).fix(Fix::replace(scene.gap(here), "_")))
        }
        _ => None,
    }
}

/// `select a as b`, `select b: a`, `select *`
fn column_name(scene: &Scene, verb: usize) -> Option<Problem> {
    let here = scene.here;
    let naming = scene.mark(here, msg!("A column is named with `name = value`."));
    match scene.word(here) {
        "as" | "AS" => {
            let comma = scene.outermost(verb..here).filter(|&at| scene.is(at, ",")).last();
            let start = comma.unwrap_or(verb) + 1;
            let named = format!("{} = {}", scene.word(here + 1), scene.typed(start..here));
            Some(naming.fix(Fix::replace(scene.extent(start..here + 2), named)))
        }
        ":" => Some(naming.fix(scene.respell(here, "="))),
        "*" => {
            Some(scene.mark(here, msg!("A table keeps all its columns, so leave this step out.")))
        }
        _ => None,
    }
}

/// `xs | x => …`, `xs | sum == 6`, `if a | b > 1`
pub fn run_on(scene: &Scene) -> Option<Problem> {
    let (pipe, here) = (last_pipe(scene)?, scene.here);
    if scene.is(here, "=>") && here == pipe + 2 {
        let fix = Fix::insert(scene.start(pipe + 1), "map ")
            .saying(|code| msg!("To change every item, write `{code}`", code));
        return Some(scene.mark(here, msg!("After `|` comes the name of a function.")).fix(fix));
    } else if scene.is_any(scene.head, &["if", "while"]) && !scene.is_function(pipe + 1) {
        let problem =
            scene.mark(pipe, msg!("For \"one or the other\", Zelva has `or`. A `|` is a pipe."));
        return Some(problem.fix(scene.respell(pipe, "or")).guess());
    }
    let is_operator = scene.kind(here) == TokenKind::Sign
        && !scene.is_any(here, &[",", "=", ":", ";"])
        || scene.is_any(here, &["and", "or", "in"]);
    let comes_first = |&at: &usize| {
        scene.is_assignment(at) || scene.is_any(at, &["if", "while", "check", "return", "print"])
    };
    let start =
        scene.leading_up().find(comes_first).map(|at| at + 1).or(scene.leading_up().next())?;
    let message =
        msg!("A pipe goes in brackets when its result is used in a calculation or a comparison.");
    let problem = scene.mark(here, message).fix(Fix::wrap(scene.extent(start..here), "(", ")"));
    (is_operator && scene.ends_value(here - 1)).then(|| problem.guess())
}
