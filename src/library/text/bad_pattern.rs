//! What is wrong with a pattern, and where.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::Pattern;
use crate::common::{Message, Problem, Span};
use crate::runtime::Vm;

/// The characters that are shown on each side of the fault.
const AROUND: usize = 30;

pub fn too_big() -> Problem {
    problem!("This pattern is too big.")
        .hint(msg!("Use `+` or `*` in place of a large count, or search in several steps."))
}

/// The crate has only a report to offer: the pattern, a line of `^`, and the reason.
pub fn explain(vm: &Vm, typed: &str, error: &regex::Error) -> Problem {
    let regex::Error::Syntax(report) = error else { return too_big() };
    let reason = report.rsplit("error: ").next().unwrap_or_default();
    // Only the report on a pattern of one line has that form.
    let typed = &typed.replace('\n', " ");
    let flat = Pattern::new(typed).err().map(|error| error.to_string());
    let place = flat.filter(|it| it.ends_with(reason)).and_then(|report| place_in(typed, &report));
    let problem = worded(reason, &typed[place.clone().unwrap_or_default()]);
    let Some(place) = place else { return problem };

    let call = vm.span();
    let code = vm.sources.text(call);
    if let Some(quote) = ['\'', '"'].iter().find_map(|it| code.find(&format!("{it}{typed}{it}"))) {
        let start = call.bytes().start + quote + 1;
        return problem.at(Span::new(call.source, start + place.start..start + place.end));
    }
    let from = typed.floor_char_boundary(place.start.saturating_sub(AROUND));
    let to = typed.floor_char_boundary(place.start + AROUND);
    let marked = format!("{}\n{}^", &typed[from..to], " ".repeat(typed[from..place.start].width()));
    let mut problem = problem.about("text");
    problem.message = Message::joined([problem.message.clone(), Message::verbatim(marked)], "\n");
    problem
}

fn place_in(typed: &str, report: &str) -> Option<Range<usize>> {
    let marks = report.lines().nth(2)?.strip_prefix("    ")?;
    let byte = |column| typed.char_indices().nth(column).map_or(typed.len(), |(at, _)| at);
    Some(byte(marks.trim_end_matches('^').len())..byte(marks.rfind('^')? + 1))
}

fn worded(reason: &str, part: &str) -> Problem {
    let says = |words: &str| reason.contains(words);
    let itself = |sign: &str| msg!("To look for `{sign}` itself, write `\\{sign}`.", sign);
    let first = part.get(..1).unwrap_or("*");
    match () {
        () if says("unclosed group") => problem!("In this pattern, `(` has no `)`.").hint(itself("(")),
        () if says("unopened group") => problem!("In this pattern, `)` has no `(` before it.").hint(itself(")")),
        () if says("unclosed character class") => problem!("In this pattern, `[` has no `]`.").hint(itself("[")),
        () if says("missing expression") => {
            problem!("In a pattern, `{sign}` repeats what is before it, but nothing is there.", sign = first)
                .hint(itself(first))
                .hint(msg!("For any characters at all, write `.*`."))
        }
        () if says("repetition count range") || says("character class range") => {
            problem!("In a pattern, a range goes from low to high, as in `[a-z]` or `{{2,4}}`. `{part}` does not.", part)
        }
        () if says("range boundary") => {
            problem!("In a pattern, `{part}` cannot be the end of a range.", part).hint(itself("-"))
        }
        () if says("repetition") || says("decimal") => {
            problem!("In a pattern, braces hold a count, as in `\\d{{3}}` or `\\d{{0,4}}`.").hint(itself("{"))
        }
        () if says("look-around") => problem!("A pattern cannot look ahead or behind with `{part}`.", part)
            .hint(msg!("Match the surroundings too, and put round brackets around the part that you want.")),
        () if says("backreferences") => problem!("A pattern cannot ask for an earlier group again with `{part}`.", part)
            .hint(msg!("Get both groups with `find_all`, and compare them with `==`.")),
        () if says("incomplete escape") => problem!("This pattern ends in the middle of a `\\` code.").hint(itself("\\")),
        () if says("escape") || says("hexadecimal") || says("Unicode") => {
            problem!("`{part}` means nothing in a pattern.", part)
                .hint(msg!("`\\d` is a digit, `\\w` a letter or digit, `\\s` a space, and `\\\\` a backslash."))
        }
        () if says("flag") || says("capture group") => {
            problem!("In a pattern, `(?` begins a setting or a name, but this one is not right.")
                .hint(msg!("`(?i)` ignores capitals, `(?:…)` makes no group, and `(?<year>…)` gives a group a name of its own."))
        }
        () if says("exceed") => too_big(),
        () => problem!("This part of the pattern cannot be understood."),
    }
}
