//! Putting syntax errors into words.
//!
//! The parser says where it got stuck. Each *recogniser* looks at the tokens around that place
//! for one kind of mistake, and the first to find its kind words the message. The fixes that it
//! proposes are tried on the text, and only those that make the line parse are offered.

mod arithmetic;
mod brackets;
mod cuts;
mod expressions;
mod gaps;
mod general;
mod headings;
mod numbers;
mod pasted;
mod pipes;
mod quotes;
mod repair;
mod scene;
mod signs;
mod unpaired;
mod words;

pub use self::cuts::Cut;
pub use self::numbers::{comma_in_number, comma_mistake, unclear_product};
use self::repair::{Repair, Workshop};
pub use self::repair::{offering, repaired_line};
use self::scene::Scene;
use super::fault::{Fault, FaultKind};
use crate::common::{Problem, SourceId, Span};

type Recogniser = fn(&Scene) -> Option<Problem>;

/// A statement that begins wrongly is misread from there on, so these outrank everything, even a
/// fault that the parser understood.
const AT_THE_START: &[Recogniser] =
    &[pasted::prompt, pasted::foreign_comment, words::foreign_statement];

/// The same goes for a bracket that takes in more or less than it was meant to.
const IN_BRACKETS: &[Recogniser] = &[
    quotes::colour_as_comment,
    headings::wrong_block_brackets,
    headings::unfinished_heading,
    brackets::left_open,
    brackets::closed_too_early,
];

/// Mistakes in quotes come early, as they turn text into code and code into text.
const IN_QUOTES: &[Recogniser] = &[
    quotes::unquoted_words,
    quotes::unquoted_path,
    unpaired::odd_quote,
    quotes::bad_insertion,
    quotes::odd_quotes,
    unpaired::quote_in_text,
];

const OTHERS: &[Recogniser] = &[
    signs::invisible,
    words::reserved_as_name,
    pasted::sentence,
    headings::for_loop,
    headings::function_heading,
    brackets::unclosed_block,
    brackets::wrong_closer,
    arithmetic::per_cent,
    expressions::dangling_line,
    expressions::question_mark,
    expressions::other_function,
    signs::counting,
    signs::joining,
    arithmetic::bits,
    signs::foreign_sign,
    numbers::stuck_letters,
    numbers::misplaced_point,
    pipes::misspelt_verb,
    pipes::missing_pipe,
    pipes::verb_form,
    pipes::run_on,
    words::foreign_operator,
    headings::misplaced_else,
    headings::missing_block,
    expressions::colon,
    expressions::equals,
    expressions::half_comparison,
    expressions::misplaced_keyword,
    signs::punctuation,
    gaps::command_with_equals,
    gaps::between_values,
];

pub fn explain(
    source: SourceId,
    text: &str,
    fault: Fault,
    is_variable: &dyn Fn(&str) -> bool,
) -> Problem {
    worded(source, &Scene::new(text, &fault, is_variable), fault, is_variable)
}

/// [`explain`], and how to get past the mistake.
pub fn explain_and_cut(
    source: SourceId,
    text: &str,
    fault: Fault,
    is_variable: &dyn Fn(&str) -> bool,
) -> (Problem, Vec<Cut>) {
    let scene = Scene::new(text, &fault, is_variable);
    let problem = worded(source, &scene, fault, is_variable);
    let cuts = cuts::cuts(&scene, problem.span.unwrap_or_default().bytes());
    (problem, cuts)
}

fn worded(
    source: SourceId,
    scene: &Scene,
    fault: Fault,
    is_variable: &dyn Fn(&str) -> bool,
) -> Problem {
    let mut workshop = Workshop::new(scene.text, fault.context, is_variable);
    let (mut problem, repairs) = diagnose(scene, fault, &mut workshop);
    let leaves_block_open = repairs.first().is_some_and(|it| it.leaves_block_open(scene.text));
    let closing =
        leaves_block_open.then_some(msg!("Then put a `}}` after the last line of the block."));
    problem.hints.splice(..0, repairs.iter().map(Repair::hint).chain(closing));
    problem.fixes = repairs.iter().map(|repair| repair.edit(scene.text, source)).collect();
    problem.untried.clear();
    problem.moved(|span| Span { source, ..span })
}

fn diagnose(scene: &Scene, fault: Fault, workshop: &mut Workshop) -> (Problem, Vec<Repair>) {
    let text = scene.text;
    let (recognisers, last_resort) = match fault.kind {
        FaultKind::Known(problem) => ([AT_THE_START, IN_BRACKETS].concat(), problem),
        FaultKind::Stuck(_) => {
            ([AT_THE_START, IN_QUOTES, IN_BRACKETS, OTHERS].concat(), general::unexpected(scene))
        }
    };
    for problem in recognisers.iter().filter_map(|recognise| recognise(scene)) {
        let repairs = workshop.try_fixes(text, &problem);
        if !problem.is_guess || !repairs.is_empty() {
            return (problem, repairs);
        }
    }
    let repairs = workshop.try_fixes(text, &last_resort);
    (last_resort, repairs)
}
