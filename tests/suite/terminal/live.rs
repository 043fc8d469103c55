//! Keys, and the preview that changes in place.

use std::process::Command;

use expectrl::process::unix::Signal;
use rustix::termios::{LocalModes, tcgetattr};

use super::*;

const NEW_FRAME: &str = "\x1b[?2026h";
/// Prints each key, up to "q".
const ECHO_KEYS: &str = r#"next_key(); print "ready"
while true { key = next_key(); if key == "q" { break }; if key != nothing { print "<{key}>" }; wait 0.01 }
"#;

impl Terminal {
    fn running(folder: &Folder, options: &[&str], script: &str) -> Self {
        folder.write("game.zel", script);
        Self::start(folder, &[options, &["game.zel"]].concat(), "1")
    }

    fn reads_lines(&self) -> bool {
        let settings = tcgetattr(self.0.get_process().get_raw_handle().unwrap()).unwrap();
        settings.local_modes.contains(LocalModes::ICANON)
    }

    /// The lines that a person would see at the end.
    fn screen(&mut self) -> Vec<String> {
        let mut screen = vt100::Parser::new(24, 80, 0);
        screen.process(self.0.expect(Eof).unwrap().as_bytes());
        screen.screen().contents().lines().map(|line| line.trim_end().to_owned()).collect()
    }
}

#[test]
fn keys_have_their_names_and_none_is_left_for_a_question() {
    let folder = Folder::with(&[]);
    let script = format!("{ECHO_KEYS}print upper(ask(\"Who?\"))");
    let mut game = Terminal::running(&folder, &[], &script);
    game.until("ready\r\n");
    assert!(!game.reads_lines());
    let names = game.press("aŽ \r\t\x7f\x1b[A\x1bOD\x1b[3~\x01\x1b[15~qzz").until(READY);
    assert_eq!(names.replace('\n', ""), "<a><Ž><space><enter><tab><backspace><up><left><delete>");
    game.press("eva\r").until("\nEVA");
    assert_eq!(game.status(), 0);
}

#[test]
fn half_an_escape_sequence_does_not_hold_a_game_up() {
    let folder = Folder::with(&[]);
    let script = "while next_key() != \"a\" { }\nrepeat 20 { next_key() }\nprint \"went on\"";
    Terminal::running(&folder, &[], script).press("a\x1b[").until("went on");
}

#[test]
fn the_terminal_is_restored_however_a_game_ends() {
    let folder = Folder::with(&[]);
    for (options, ending, key, words) in [
        (&[][..], "print \"over\"", "q", "over"),
        (&[], "1 / 0", "q", "divided by zero"),
        (&[], "", CTRL_C, "game.zel:"),
        (&["--time-limit", "2"], "", "", "time"),
    ] {
        let mut game = Terminal::running(&folder, options, &format!("{ECHO_KEYS}{ending}"));
        game.until("ready");
        game.press(key).until(words);
        game.status();
        assert!(game.reads_lines(), "{words}");
    }
    let mut game = Terminal::running(&folder, &[], ECHO_KEYS);
    game.until("ready");
    game.0.get_process_mut().kill(Signal::SIGTERM).unwrap();
    game.0.expect(Eof).unwrap();
    assert!(game.reads_lines());
}

#[test]
fn a_suspended_game_gives_the_terminal_back_and_takes_it_again() {
    let folder = Folder::with(&[]);
    let mut game = Terminal::running(&folder, &[], ECHO_KEYS);
    game.until("ready");
    game.press("\x1a");
    while !game.reads_lines() {
        std::thread::yield_now();
    }
    // It may not have stopped yet, so it is woken until it answers.
    while game.reads_lines() {
        game.0.get_process_mut().kill(Signal::SIGCONT).unwrap();
    }
    game.press("x").until("<x>");
}

#[test]
fn the_repl_goes_on_after_a_game() {
    let folder = Folder::with(&[]);
    let mut repl = Terminal::repl(&folder, &[]);
    repl.press("print 6 * 7; while next_key() != \"q\" { }\r").until("42");
    repl.press("q77").until(READY);
    assert_eq!(repl.enter("1 + 1"), "2");
}

#[test]
fn piped_input_is_left_for_ask_and_piped_output_has_no_frames() {
    let script = "forward 9; wait 0; print next_key(); print ask()";
    let folder = Folder::with(&[("in.txt", "abc\n")]);
    let mut command: Command = folder.command(&["-e", script]);
    let input = std::fs::File::open(command.get_current_dir().unwrap().join("in.txt")).unwrap();
    assert_eq!(command.stdin(input).output().unwrap().stdout, b"nothing\nabc\n");
}

#[test]
fn one_preview_follows_the_drawing_below_what_is_printed() {
    let folder = Folder::with(&[]);
    let frame = r#"view 80, 30; clear; jump -30, 0; write "frame {n}"; jump 99, 0"#;
    for (body, printed) in [
        (format!("{frame}; print n; wait 0.1"), &["1", "2", "3"][..]),
        (format!("wait 0.1; {frame}; print n, end: \";\""), &["1;2;3;"]),
        (format!("{frame}; show; wait 0.1"), &[]),
    ] {
        let script = format!("for n in 1..3 {{ {body} }}");
        let mut screen = Terminal::running(&folder, &["--sandbox"], &script).screen();
        screen.retain(|line| !line.is_empty());
        assert_eq!(screen, [printed, &[" frame 3"]].concat(), "{body}");
    }
}

#[test]
fn pictures_with_no_wait_between_them_all_stay() {
    let folder = Folder::with(&[]);
    let script = r#"view 80, 30; jump -30, 0; wait 0; for n in 1..2 { clear; write "frame {n}"; show drawing() }"#;
    let mut game = Terminal::running(&folder, &["--sandbox"], script);
    game.until(NEW_FRAME);
    assert_eq!(game.screen().concat(), " frame 1 frame 2");
}
