//! Which names in the checks are the submission's.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::partial::Broken;
use crate::common::spelling::closest;
use crate::common::{Problem, Result};
use crate::compile::Handover;
use crate::library::{self, TOPICS};
use crate::resolve::walk::{each_expression, each_expression_of};
use crate::resolve::{Meaning, Namespace, Scope};
use crate::syntax::ast::{Expr, ExprKind, Name};

/// The built-ins of the first release, outside the Testing topic. This list never grows.
const FIRST_RELEASE: &str = "\
    abs acos add all any arguments asin ask ask_number atan atan2 back background bar_chart \
    begin_fill biggest_fall biggest_rise bk ceil chance character choose circle clear \
    clear_screen clock code color column columns connect contains cos count count_initial \
    decimal denominator describe deviation dice die difference distance distribution dot draw \
    drawing end_fill ends_with exp explain explode face factorial fd filter first floor forward \
    fraction game game_length gcd get given goto graph_game grundy grundy_period \
    grundy_preperiod heading help highest histogram home hsl image inaccuracy index_of insert \
    intersection is_digit is_letter is_lower is_prime is_upper join jump keys king knight last \
    lcm left length line_chart lines list load load_image load_names log loser_can_end_at losing \
    lower lowest lt map max mean median min misere most_popular moves nim number numbered \
    numerator octal odds outcomes pattern pen_down pen_up period permutations pi piece pivot \
    pixel_program play pop position preperiod print product proof pruning push queen race \
    race_average race_expected race_sweep random read_lines read_text remove replace reroll \
    reversed rgb right roll rolls rook round rt run_pixels same_picture save scatter_chart seed \
    set set_for show shuffled simulate sin sorted split sqrt starts_with subsets subtraction sum \
    table take tally tan text to_image trim turn_to turtle type union unique unpivot upper \
    values variance wait width winning_moves wins without_accents words write xor zip";

/// Classic homework, which the first release left to the student unless the checks forbade it.
const EXERCISES: [&str; 4] = ["is_prime", "permutations", "product", "unique"];

/// Why the checks may not mean what their author thinks by a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Doubt {
    /// The submission defines it, but the checks get the built-in.
    Hidden,
    /// The checks use it, but their `submitted` line lacks it.
    Unlisted,
    /// It is a built-in that is left to the submission, which does not define it.
    Withheld,
}

impl Doubt {
    /// For the author of the checks.
    pub fn warning(self, name: &str) -> Problem {
        match self {
            Self::Hidden => problem!(
                "A submission defines its own `{name}`, but the checks use the built-in.",
                name
            )
            .hint(msg!("If the checks should use the student's, list it in a line such as `submitted \"{name}\"`, with all the other names that you ask for.", name)),
            Self::Unlisted => {
                problem!("The checks use `{name}`, but do not list it after `submitted`.", name)
                    .hint(msg!("Only the names in that line come from the submission."))
            }
            Self::Withheld => {
                problem!("The checks ask for the student's `{name}`, and no submission has one.", name)
                    .hint(msg!("If they should use the built-in, list the student's names in a line that starts with `submitted`."))
            }
        }
    }
}

/// The names of a submission whose top level has run.
#[derive(Default)]
pub(super) struct Submitted {
    pub names: Namespace,
    /// Its top-level variables that hold functions.
    pub holding_functions: Vec<String>,
    pub broken: Broken,
    /// What follows `submitted`, if the checks have that line.
    pub listed: RefCell<Option<Vec<Rc<str>>>>,
    pub doubts: RefCell<BTreeSet<(Doubt, String)>>,
}

impl Handover for Submitted {
    fn adopt(&self, own: &mut Namespace, checks: &Scope, files: &[&Scope]) -> Result<()> {
        let listed = listed(files, own)?;
        let forbidden = Vec::from_iter(calls_of("forbid", checks, own).flat_map(texts_in));
        let is_withheld = |name: &&str| match &listed {
            Some(listed) => listed.iter().any(|it| **it == **name),
            None if EXERCISES.contains(name) => !forbidden.contains(name),
            None => !is_always_builtin(name),
        };
        let spellings = library::all().flat_map(|it| it.aliases.iter().copied().chain([it.name]));
        own.withheld = spellings.filter(is_withheld).collect();
        self.note_hidden(own, checks);
        let before = own.clone();
        own.import(&self.names, |name, is_variable| match &listed {
            Some(listed) => listed.iter().any(|it| **it == *name),
            None => {
                matches!(before.meaning(name), Meaning::Unknown)
                    && !(is_variable && before.variables.contains_key(name))
            }
        });
        self.listed.replace(listed);
        Ok(())
    }

    fn lacking(&self, name: &str) -> Problem {
        let note = |doubt| self.doubts.borrow_mut().insert((doubt, name.to_owned()));
        match &*self.listed.borrow() {
            Some(listed) if !listed.iter().any(|it| **it == *name) => {
                note(Doubt::Unlisted);
                return Doubt::Unlisted.warning(name);
            }
            None if library::find(name).is_some() && !EXERCISES.contains(&name) => {
                note(Doubt::Withheld);
            }
            _ => {}
        }
        self.broken.problem(name).unwrap_or_else(|| {
            let similar = closest(name, self.names.own_names());
            problem!("The program has no function or variable called `{name}`.", name).maybe_hint(
                similar.map(|it| {
                    msg!("It has `{similar}`, but the name must be exact.", similar = it)
                }),
            )
        })
    }
}

impl Submitted {
    /// A variable called `count` is no rival of the call `count(…)`, unless it holds a function.
    fn note_hidden(&self, own: &Namespace, checks: &Scope) {
        for scope in checks.all() {
            let mut latest_callee = None;
            each_expression_of(&scope.function, &mut |expr| {
                let (name, is_called) = match &expr.kind {
                    ExprKind::Call(call) => return latest_callee = Some(call.callee.span),
                    ExprKind::Name(name) => (name, latest_callee == Some(expr.span)),
                    ExprKind::Dot { name, .. } => (name, true),
                    _ => return,
                };
                let text = &*name.text;
                let is_rival = self.names.functions.contains_key(text)
                    || self.holding_functions.iter().any(|it| it == text)
                    || !is_called && self.names.variables.contains_key(text);
                if is_rival && matches!(scope.meaning(name, own), Meaning::Builtin(_)) {
                    self.doubts.borrow_mut().insert((Doubt::Hidden, text.to_owned()));
                }
            });
        }
    }
}

/// Whether checks with no `submitted` line can rely on this built-in.
fn is_always_builtin(name: &str) -> bool {
    let mut testing = TOPICS.iter().filter(|it| it.name == "testing").flat_map(|it| it.builtins());
    FIRST_RELEASE.split(' ').any(|it| it == name) || testing.any(|it| it.name == name)
}

/// The names after `submitted`, if the checks or a file that they use has such a line.
fn listed(files: &[&Scope], own: &Namespace) -> Result<Option<Vec<Rc<str>>>> {
    use unicode_normalization::UnicodeNormalization;
    let mut listed: Option<Vec<Rc<str>>> = None;
    for arguments in files.iter().flat_map(|file| calls_of("submitted", file, own)) {
        let listed = listed.get_or_insert_default();
        for argument in arguments {
            let ExprKind::Text(name) = &argument.kind else {
                let problem = problem!(
                    "The names after `submitted` must be written out in quotes, as in `submitted \"game\"`."
                );
                return Err(problem.at(argument.span));
            };
            let name = String::from_iter(name.nfc());
            if own.own_names().any(|it| it == name) {
                return Err(problem!(
                    "`{name}` is listed as the student's, but the checks define it too.",
                    name
                )
                .hint(msg!("Give the one in the checks another name."))
                .at(argument.span));
            }
            listed.push(name.into());
        }
    }
    Ok(listed)
}

/// The arguments of each call of a built-in in a file.
fn calls_of<'t>(
    builtin: &str,
    file: &'t Scope,
    names: &Namespace,
) -> impl Iterator<Item = Vec<&'t Expr>> + use<'t> {
    let mut found = Vec::new();
    for scope in file.all() {
        let is_it = |name: &Name| matches!(scope.meaning(name, names), Meaning::Builtin(it) if it.name == builtin);
        each_expression_of(&scope.function, &mut |expr| match &expr.kind {
            ExprKind::Call(call) if call.callee.as_name().is_some_and(is_it) => {
                found.push(call.arguments.iter().map(|it| &it.value).collect());
            }
            ExprKind::Dot { target, name } if is_it(name) => found.push(vec![&**target]),
            // Alone on a line, a name is a call.
            ExprKind::Name(name) if is_it(name) => found.push(Vec::new()),
            _ => {}
        });
    }
    found.into_iter()
}

fn texts_in(arguments: Vec<&Expr>) -> Vec<&str> {
    let mut texts = Vec::new();
    for argument in arguments {
        each_expression(argument, &mut |part| {
            if let ExprKind::Text(text) = &part.kind {
                texts.push(text.as_str());
            }
        });
    }
    texts
}
