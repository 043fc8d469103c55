//! What to cut from a text so that the parser gets past a mistake. Brackets cannot be trusted
//! there, so the indentation has the last word.

use std::cmp::Ordering;
use std::ops::Range;

use super::brackets::{block_left_open, early_closer};
use super::scene::{BLOCK_KEYWORDS, Scene};
use crate::syntax::scanner::TokenKind;
use crate::syntax::vocabulary::{Slip, keyword_for};

pub struct Cut {
    pub bytes: Range<usize>,
    pub stand_in: String,
}

fn cut(bytes: Range<usize>, stand_in: &str) -> Cut {
    Cut { bytes, stand_in: stand_in.to_owned() }
}

/// The cuts in order, for a mistake whose message marks these bytes.
pub fn cuts(scene: &Scene, marked: Range<usize>) -> Vec<Cut> {
    let (head, here) = (scene.head, scene.here);
    let is_stray = scene.is_any(here, &[")", "]"]) && scene.has_spare(scene.word(here));
    let blamed = early_closer(scene).filter(|&at| scene.bytes(at) == marked);
    if let Some((opener, after)) = block_left_open(scene).filter(|_| !is_stray) {
        // The last line may be the one that is being typed.
        let is_last = scene.line(after).end == scene.last() && here == scene.last();
        return vec![closer(scene, opener, if is_last { here } else { after })];
    } else if let Some(surplus) = blamed.or(scene.is(head, "}").then_some(head)) {
        return vec![cut(scene.bytes(surplus), " ")];
    } else if scene.is(head - 1, "{") && scene.is(head, "{") && scene.is_break(head + 1) {
        return vec![cut(scene.bytes(head), " ")];
    }
    let end = statement_end(scene);
    heading(scene, end).unwrap_or_else(|| {
        let stand_in = if scene.is(head - 1, "{") { ";" } else { " " };
        vec![cut(scene.extent(head..end), stand_in)]
    })
}

/// Puts a `}` before a token, for the block that opens in the line of `opener`.
fn closer(scene: &Scene, opener: usize, before: usize) -> Cut {
    let begins_line = scene.is_break(before - 1) && before < scene.last();
    let at = if begins_line { scene.end(before - 1) } else { scene.start(before) };
    cut(at..at, &format!("\n{}}}\n", " ".repeat(scene.indent(opener))))
}

/// The token after the faulty statement.
fn statement_end(scene: &Scene) -> usize {
    let (head, indent) = (scene.head, scene.indent(scene.head));
    let has_spare = scene.has_spare("}");
    let (mut at, mut braces, mut paired_until) = (head, 0, head);
    while at < scene.last() {
        if scene.is_break(at) {
            let next = scene.next_line(at);
            let is_closer = scene.kind(next) == TokenKind::Close;
            let goes_on = match scene.indent(next).cmp(&indent) {
                _ if next == scene.last() => false,
                Ordering::Less => scene.is_any(next, &[")", "]"]),
                // After a `{` in the same line, the indented lines are the block's.
                Ordering::Greater => !scene.is(head - 1, "{") || next <= paired_until,
                _ if is_closer => next <= paired_until || scene.indent(at) > indent,
                _ => {
                    scene.is_any(next, &["|", "."])
                        || scene.is(at - 1, ",") && scene.is(scene.line(next).end - 1, ",")
                        || next < paired_until && scene.is_any(at - 1, &[",", "(", "[", "{"])
                }
            };
            if !goes_on {
                break;
            }
            at = next;
        } else if scene.is(at, "}") && braces <= 0 {
            let opens_in_line = scene.partner(at).is_some_and(|it| it >= scene.line(at).start);
            if opens_in_line || !has_spare && scene.partner(at).is_some() {
                break;
            }
        }
        braces += i32::from(scene.is(at, "{")) - i32::from(scene.is(at, "}"));
        paired_until = paired_until.max(scene.partner(at).unwrap_or(at));
        at += 1;
    }
    at
}

/// If the statement has a block, gives it a heading of the same kind, so that it can be read.
fn heading(scene: &Scene, end: usize) -> Option<Vec<Cut>> {
    let (head, line) = (scene.head, scene.line(scene.head));
    let (indent, below) = (scene.indent(head), scene.next_line(head));
    let has_body = below < scene.last() && scene.indent(below) > indent;
    let has_colon = scene.is(line.end - 1, ":");
    let looks_so = has_colon || scene.is(line.end - 1, "{");
    let meant = keyword_for(scene.word(head)).filter(|it| it.1 != Slip::Spelling || looks_so);
    let word = meant.map_or(scene.word(head), |(meant, _)| meant);
    let is_heading = BLOCK_KEYWORDS.contains(&word) || word == "else if";
    let is_balanced = (0..=head).all(|at| !scene.is(at, "{") || scene.partner(at).is_some());
    let opens_block = |&at: &usize| {
        let ends_line = scene.is_break(at + 1);
        let is_map = || scene.is_any(scene.next_line(at) + 1, &[":", ","]);
        scene.is(at, "{")
            && if is_heading {
                ends_line || scene.ends_value(at - 1) || scene.is(at - 1, "else")
            } else {
                let has_end = has_body || is_balanced && scene.partner(at).is_some();
                ends_line
                    && has_end
                    && !is_map()
                    && !scene.is_any(at - 1, &["=", ":", ",", "(", "["])
            }
    };
    let on_next_line = Some(below).filter(|&at| is_heading && scene.is(at, "{"));
    let brace = (head..line.end.min(end)).find(opens_block).or(on_next_line);
    // A heading or a call may take several lines before its block.
    let brace = brace.or_else(|| {
        let continues = |at| scene.kind(at) == TokenKind::Sign && !scene.is_any(at, &[":", ";"]);
        let continues = |at| continues(at) || scene.is_any(at, &["and", "or", "(", "["]);
        (head..end).take_while(|&at| !scene.is_break(at) || continues(at - 1)).find(opens_block)
    });
    let is_lambda = !is_heading && brace.is_some_and(|brace| scene.is(brace - 1, "=>"));
    let stand_in = match word {
        "if" | "else" | "else if" | "task" => "if true ",
        _ if scene.is(head - 1, "}") => "if true ",
        "while" | "repeat" | "for" => "repeat 1 ",
        _ if word == "function" || is_lambda || line.clone().any(|at| scene.is(at, "(")) => {
            "() => "
        }
        _ => "repeat 1 ",
    };
    let start = head - usize::from(scene.is(head - 1, "else"));
    let stand_in = format!("{}{stand_in}", if scene.is_break(start - 1) { "" } else { ";" });
    if let Some(brace) = brace {
        let mut cuts = vec![cut(scene.start(start)..scene.start(brace), &stand_in)];
        let closer = scene.partner(brace).filter(|&closer| is_lambda && closer + 1 < end);
        cuts.extend(closer.map(|closer| cut(scene.extent(closer + 1..end), " ")));
        return Some(cuts);
    } else if !(is_heading || has_colon && has_body) {
        return None;
    }
    let mut after = below;
    while after < scene.last() && scene.indent(after) > indent {
        after = scene.next_line(after);
    }
    let bytes = scene.extent(start..line.end.min(end));
    let closes_in_line = scene.is(line.end.min(end) - 1, "}");
    let is_closed = match has_body {
        true => scene.is(after, "}") && scene.indent(after) == indent,
        false => scene.has_spare("}") && !closes_in_line,
    };
    let opening = cut(bytes.clone(), &format!("{stand_in}{{"));
    Some(match has_body {
        _ if is_closed => vec![opening],
        true => vec![opening, closer(scene, head, after)],
        false => vec![cut(bytes, &format!("{stand_in}{{}}"))],
    })
}
