//! The keys that do more than usual: they continue an entry and keep it indented.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustyline::{
    Cmd, ConditionalEventHandler, Event, EventContext, KeyCode, KeyEvent, Modifiers, Movement,
    RepeatCount,
};

use super::PROMPT;
use crate::common::Message;
use crate::syntax::{self, TokenKind};

pub const INDENT: &str = "    ";

/// Handles every key, and leaves most to the editor.
#[derive(Clone, Default)]
pub struct Keys {
    /// No editing command both deletes and types, but a completion can. So a `}` that must move
    /// left asks for one, and sets this to tell the completer.
    is_closing_block: Arc<AtomicBool>,
}

impl Keys {
    /// If the last key was such a `}`: where the text that it replaces begins, and the replacement.
    pub fn closing_brace(&self, before: &str) -> Option<(usize, String)> {
        self.is_closing_block.swap(false, Ordering::Relaxed).then(|| {
            let start = before.rfind('\n').map_or(0, |at| at + 1);
            (start, margin(&format!("{before}}}")) + "}")
        })
    }

    fn command(&self, key: KeyEvent, line: &str, cursor: usize) -> Option<Cmd> {
        let before = &line[..cursor];
        let this_line = before.rsplit('\n').next().unwrap_or_default();
        let is_in_margin = this_line.chars().all(|letter| letter == ' ');
        let new_line = || Cmd::Insert(1, format!("\n{}", margin(before)));
        match key {
            KeyEvent(KeyCode::Enter, Modifiers::NONE)
            | KeyEvent(KeyCode::Char('J' | 'M'), Modifiers::CTRL) => {
                needs_more(line).then(new_line)
            }
            KeyEvent(KeyCode::Enter, Modifiers::ALT | Modifiers::SHIFT) => Some(new_line()),
            KeyEvent(KeyCode::Tab, Modifiers::NONE) if is_in_margin => {
                Some(Cmd::Insert(1, INDENT.to_owned()))
            }
            KeyEvent(KeyCode::Backspace, Modifiers::NONE)
                if is_in_margin && this_line.len() >= INDENT.len() =>
            {
                Some(Cmd::Dedent(Movement::WholeLine))
            }
            // A Czech keyboard makes a brace with AltGr, so the modifiers may be any.
            KeyEvent(KeyCode::Char('}'), _) if is_in_margin && before.contains('\n') => {
                self.is_closing_block.store(true, Ordering::Relaxed);
                Some(Cmd::Complete)
            }
            _ => None,
        }
    }
}

impl ConditionalEventHandler for Keys {
    fn handle(
        &self,
        event: &Event,
        _: RepeatCount,
        _: bool,
        context: &EventContext,
    ) -> Option<Cmd> {
        self.command(*event.get(0)?, context.line(), context.pos())
    }
}

/// Whether Enter must start another line of the entry rather than run it.
pub fn needs_more(entry: &str) -> bool {
    !entry.trim_start().starts_with(':') && syntax::is_incomplete(entry)
}

/// The spaces that start the line after `before`. They include the width of the prompt, so that
/// every line of an entry lines up with its first.
fn margin(before: &str) -> String {
    " ".repeat(PROMPT.len()) + &INDENT.repeat(syntax::indentation(before))
}

/// What an unfinished entry is waiting for, shown while its newest line is empty.
pub fn waiting_hint(entry: &str) -> Option<Message> {
    let (_, last_line) = entry.rsplit_once('\n')?;
    if !last_line.trim().is_empty() {
        return None;
    }
    let mut open = Vec::new();
    for token in syntax::tokens(entry) {
        match token.kind {
            TokenKind::Open => open.push(&entry[token.bytes]),
            TokenKind::Close => drop(open.pop()),
            _ => {}
        }
    }
    let bracket = match open.pop() {
        Some("(") => ')',
        Some("[") => ']',
        Some(_) => '}',
        None if needs_more(entry) => return Some(msg!("go on; Ctrl-C cancels")),
        None => return Some(msg!("Enter runs this")),
    };
    Some(msg!("go on, and close with {bracket}; Ctrl-C cancels", bracket))
}

/// A script may go on in a line that starts with `|` or `else`, but here the line before has run.
pub fn advice_on_continuing(entry: &str) -> Option<Message> {
    match &entry[syntax::tokens(entry).into_iter().next()?.bytes] {
        "|" => Some(msg!(
            "The line before has run already. Bring it back with Up, and end it with | to go on."
        )),
        "else" => Some(msg!(
            "The line before has run already. Bring it back with Up, and add `else` after its `}}`."
        )),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pressed(keys: &Keys, key: KeyEvent, line: &str) -> Option<Cmd> {
        keys.command(key, line, line.len())
    }

    #[test]
    fn enter_continues_only_an_unfinished_entry() {
        let enter =
            |line| pressed(&Keys::default(), KeyEvent(KeyCode::Enter, Modifiers::NONE), line);
        assert_eq!(enter("repeat 4 {"), Some(Cmd::Insert(1, "\n      ".into())));
        assert_eq!([enter("x = 1"), enter("x = )"), enter(":load (")], [None, None, None]);
    }

    #[test]
    fn a_closing_brace_goes_under_the_start_of_its_block() {
        let (keys, entry) = (Keys::default(), "if a {\n      if b {\n          ");
        assert_eq!(pressed(&keys, '}'.into(), entry), Some(Cmd::Complete));
        assert_eq!(keys.closing_brace(entry), Some((20, "      }".into())));
        assert_eq!(keys.closing_brace(entry), None);
        assert_eq!(pressed(&keys, '}'.into(), "x = {"), None);
    }

    #[test]
    fn the_hint_names_the_innermost_open_bracket() {
        assert_eq!(
            waiting_hint("f([1], (\n ").unwrap().for_person(),
            "go on, and close with ); Ctrl-C cancels"
        );
        assert!(waiting_hint("f(\n 1").is_none());
    }
}
