//! The line editor, and what it asks of the session while an entry is typed.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;

use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::MemHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Context, Event, EventHandler, Helper};
use unicode_width::UnicodeWidthStr;

use super::keys::{INDENT, Keys, needs_more, waiting_hint};
use super::{PROMPT, colors};
use crate::assist::{self, commands};
use crate::cli::host::files::names_in;
use crate::cli::host::{console, input};
use crate::cli::run::Runner;
use crate::common::wording::shortened;

pub type Editor = rustyline::Editor<Assistant, MemHistory>;

pub fn editor(runner: Rc<RefCell<Runner>>) -> rustyline::Result<Editor> {
    let settings = input::editor_settings()
        .max_history_size(usize::MAX)?
        .indent_size(INDENT.len() as u8)
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .build();
    let history = MemHistory::with_config(&settings);
    let mut editor = Editor::with_history(settings, history)?;
    let keys = Keys::default();
    editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(keys.clone())));
    editor.set_helper(Some(Assistant { runner, keys, is_entered: Cell::new(false) }));
    Ok(editor)
}

pub struct Assistant {
    runner: Rc<RefCell<Runner>>,
    keys: Keys,
    /// An entry is drawn once more as it is entered, without the marks that follow the cursor.
    is_entered: Cell<bool>,
}

impl Helper for Assistant {}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before = &line[..cursor];
        let list = |folder: &str| names_in(Path::new(folder));
        let assist::Completions { start, choices } = match self.keys.closing_brace(before) {
            Some((start, brace)) => assist::Completions { start, choices: vec![brace] },
            None if before.starts_with(':') => commands::complete(before, &list),
            None => assist::complete(&self.runner.borrow().session, before, &list),
        };
        let pair = |choice: String| Pair { display: choice.clone(), replacement: choice };
        Ok((start, choices.into_iter().map(pair).collect()))
    }
}

/// A hint that is only to be read: the right arrow must not type it.
pub struct Remark(String);

impl Hint for Remark {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = Remark;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<Remark> {
        const LEAST_ROOM: usize = 16;
        let remark = commands::hint(line)
            .or_else(|| Some(waiting_hint(line)?.for_person()))
            .or_else(|| assist::usage_hint(&self.runner.borrow().session, &line[..cursor]))?;
        let (last_line, columns) = (line.rsplit('\n').next()?, console::screen().columns.max(1));
        // Some consoles wrap a line as soon as it reaches their last column but one.
        let room = (columns - (PROMPT.len() + last_line.width()) % columns).saturating_sub(2);
        let gap = if last_line.trim().is_empty() { "" } else { "   " };
        // As a comment it cannot be taken for typed text, even without colours.
        (room >= LEAST_ROOM).then(|| Remark(shortened(&format!("{gap}# {remark}"), room)))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        colors::highlighted(line, (!self.is_entered.get()).then_some(cursor)).into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        colors::styled(colors::STRONG, prompt).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        colors::styled(colors::FAINT, hint).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.is_entered.set(kind == CmdKind::ForcedRefresh);
        !self.is_entered.get()
    }
}

/// [`Keys`] gets there first, except on a terminal that is too simple for editing.
impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let is_whole = !needs_more(context.input());
        Ok(if is_whole { ValidationResult::Valid(None) } else { ValidationResult::Incomplete })
    }
}
