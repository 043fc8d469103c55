//! Single keys from the terminal.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::{console, quiet};

/// With no time at all, the library would not even look.
const GLANCE: Duration = Duration::from_micros(200);

static WAS_READ: AtomicBool = AtomicBool::new(false);

/// Keeps typed keys off the screen until [`release`]. False if there is no keyboard.
pub fn hold() -> bool {
    io::stdin().is_terminal() && {
        #[cfg(unix)]
        super::files::tidy_up_when_ended();
        quiet::begin(console::leave_frame)
    }
}

pub fn next_key() -> Option<String> {
    hold().then(|| events().find_map(name_of))?
}

/// Puts the terminal back as it was. A game's unread keys are not for whoever reads next.
pub fn release() {
    if WAS_READ.load(Relaxed) && hold() {
        events().for_each(drop);
    }
    WAS_READ.store(false, Relaxed);
    quiet::end();
}

/// Those that are there already. A terminal that cannot be read, as in Git Bash, has none.
fn events() -> impl Iterator<Item = Event> {
    WAS_READ.store(true, Relaxed);
    std::iter::from_fn(|| event::poll(GLANCE).ok()?.then(event::read)?.ok())
}

fn name_of(event: Event) -> Option<String> {
    let Event::Key(KeyEvent { code, modifiers, kind, .. }) = event else { return None };
    // Windows gives AltGr as Ctrl with Alt.
    let is_control = modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
    let name = match code {
        _ if kind == KeyEventKind::Release => return None,
        KeyCode::Char('h') if is_control => "backspace",
        KeyCode::Char(_) if is_control => return None,
        KeyCode::Char(' ') => "space",
        KeyCode::Char(sign) => return Some(sign.into()),
        KeyCode::Left => "left",
        KeyCode::Right => "right",
        KeyCode::Up => "up",
        KeyCode::Down => "down",
        KeyCode::Enter => "enter",
        KeyCode::Esc => "escape",
        KeyCode::Backspace => "backspace",
        KeyCode::Delete => "delete",
        KeyCode::Tab => "tab",
        _ => return None,
    };
    Some(name.into())
}
