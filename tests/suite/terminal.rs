//! Zelva as a person at a terminal meets it, through a real pseudo-terminal.

mod live;

use std::time::Duration;

use expectrl::process::unix::WaitStatus;
use expectrl::session::OsSession;
use expectrl::{Eof, Expect, Session};

use crate::program::Folder;

const CTRL_C: &str = "\x03";
const CTRL_R: &str = "\x12";
const UP: &str = "\x1b[A";
/// The editor switches bracketed paste on whenever it starts to read.
const READY: &str = "\x1b[?2004h";
const DONE_READING: &str = "\x1b[?2004l";

struct Terminal(OsSession);

impl Terminal {
    fn start(folder: &Folder, arguments: &[&str], no_color: &str) -> Self {
        let mut command = folder.command(arguments);
        command.env("TERM", "xterm").env("NO_COLOR", no_color).env("ZELVA_PREVIEW", "braille");
        let mut session = Session::spawn(command).unwrap();
        session.set_expect_timeout(Some(Duration::from_secs(60)));
        Self(session)
    }

    fn repl(folder: &Folder, arguments: &[&str]) -> Self {
        let mut terminal = Self::start(folder, arguments, "1");
        terminal.until(READY);
        terminal
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.0.send(keys).unwrap();
        self
    }

    /// Waits for `text`, and gives what came before it.
    #[track_caller]
    fn until(&mut self, text: &str) -> String {
        let found = self.0.expect(text).unwrap();
        String::from_utf8_lossy(found.before()).replace('\r', "")
    }

    /// Types an entry, and gives all that appears between it and the next prompt.
    #[track_caller]
    fn enter(&mut self, keys: &str) -> String {
        self.press(keys).press("\r").until(DONE_READING);
        self.until(READY).trim().to_owned()
    }

    fn status(&mut self) -> i32 {
        self.0.expect(Eof).unwrap();
        match self.0.get_process().wait().unwrap() {
            WaitStatus::Exited(_, status) => status,
            other => panic!("{other:?}"),
        }
    }
}

#[track_caller]
fn assert_has(text: String, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}

#[test]
fn backspace_in_the_margin_removes_a_whole_indent() {
    let folder = Folder::with(&[]);
    let mut repl = Terminal::repl(&folder, &[]);
    assert_eq!(repl.enter("if true {\rif true {\r\x7fprint 1 } }"), "1");
    assert_has(folder.read("../home/history.txt"), "if true {\\n      print 1");
}

#[test]
fn an_error_loses_no_variable() {
    let folder = Folder::with(&[]);
    let mut repl = Terminal::repl(&folder, &[]);
    assert_eq!(repl.enter("počet = 6"), "");
    assert_has(repl.enter("počet / 0"), "divided by zero");
    assert_has(repl.enter("počet +* 1"), "error");
    assert_eq!(repl.enter("počet * 7"), "42");
    assert_has(repl.enter("list(1..10^5)"), "…\n(100,000 items");
    assert_eq!(repl.press("exit\r").status(), 0);
}

#[test]
fn a_block_continues_and_is_indented() {
    let folder = Folder::with(&[]);
    let mut repl = Terminal::repl(&folder, &[]);
    assert_eq!(repl.enter("repeat 2 {\rif true {\r\rprint 1 +\r2\r}\r}"), "3\n3");
    let margins: Vec<usize> = (folder.read("../home/history.txt").split("\\n"))
        .map(|line| line.len() - line.trim_start_matches(' ').len())
        .collect();
    assert_eq!(margins, [0, 6, 10, 10, 10, 6, 2]);
    repl.press("f(1,\r").until("close with )");
    repl.press(CTRL_C).until(READY);
    assert_eq!(repl.enter("1"), "1");
}

#[test]
fn a_paste_runs_whole_and_shows_each_result() {
    let folder = Folder::with(&[]);
    let pasted = "function f(x) {\r\r\treturn x\t* 2\r}\r\rf(1)\r[3, 1]\r\t| sorted\r\"end\"\r";
    let shown = Terminal::repl(&folder, &[]).enter(&format!("\x1b[200~{pasted}\x1b[201~"));
    assert_eq!(shown, "2\n[1, 3]\n\"end\"");
}

#[test]
fn lines_that_arrive_together_all_run() {
    let folder = Folder::with(&[]);
    let mut repl = Terminal::repl(&folder, &[]);
    repl.press("a = 600\r\rrepeat 2 {\r\ta += 11\r}\ra\rexit\r").until("622");
    assert_eq!(repl.status(), 0);
}

#[test]
fn tab_completes_and_a_hint_shows_the_usage() {
    let folder = Folder::with(&[("data/people.csv", "name,year\nEva,1990\nJan,2001\n")]);
    let mut repl = Terminal::repl(&folder, &[]);
    repl.enter("everyone = load \"da\tpe\t\"");
    assert_eq!(repl.enter("everyo\t | wher\t ye\t > 2000 | leng\t"), "1");
    assert_eq!(repl.enter("sorted(everyone.yea\t, desc\ttrue)"), "[2001, 1990]");
    repl.press("circle ").until("# circle(radius, extent: 360)");
}

#[test]
fn ctrl_c_stops_an_endless_loop_and_keeps_the_variables() {
    let folder = Folder::with(&[]);
    let mut repl = Terminal::repl(&folder, &[]);
    repl.enter("n = 0");
    repl.press("while true { n += 1 }\r").until("s; Ctrl-C stops it)");
    assert_has(repl.press(CTRL_C).until(READY), "You stopped the program here.");
    assert_eq!(repl.enter("n > 1000"), "true");
    repl.press("n = ask \"Name\" + \"? \"\r").until("Name? ");
    assert_has(repl.press(CTRL_C).until(READY), "You stopped the program here.");
    assert_eq!(repl.enter("n > 1000"), "true");
}

#[test]
fn the_limits_stop_an_entry_but_not_the_repl() {
    let folder = Folder::with(&[]);
    let mut repl = Terminal::repl(&folder, &["--memory-limit", "16"]);
    repl.enter("xs = []");
    assert_has(repl.enter("while true { xs = [xs, \"x\" * 1000] }"), "ran out of memory");
    assert_eq!(repl.enter("length(xs)"), "2");
    repl.enter("xs = []");
    assert_eq!(repl.enter("length(\"x\" * 10^7)"), "10000000");
    assert_has(repl.enter("length(\"x\" * 2 * 10^7)"), "too big");

    let mut repl = Terminal::repl(&folder, &["--time-limit", "0.3"]);
    assert_has(repl.enter("n = 5; while true {}"), "ran out of time");
    assert_eq!(repl.enter("n"), "5");
}

#[test]
fn two_repls_keep_each_others_history() {
    let folder = Folder::with(&[]);
    let [mut one, mut other] = [(); 2].map(|()| Terminal::repl(&folder, &[]));
    one.enter("100 + 1");
    other.enter("200 + 2");
    one.enter("[300,\r3]");
    let mut later = Terminal::repl(&folder, &[]);
    assert_eq!(later.enter(UP), "[300, 3]");
    assert_eq!(later.enter(&format!("{CTRL_R}200")), "202");
    assert_eq!(later.enter(&format!("{CTRL_R}100")), "101");
}

#[test]
fn what_worked_is_saved_and_can_be_loaded() {
    let folder = Folder::with(&[("mine.zel", "mine")]);
    let mut repl = Terminal::repl(&folder, &[]);
    for entry in
        ["a=1 # one", "a + nothing", "b = 2; c = 1 / 0; d = 4", "e = 5; oops", "f = x => x"]
    {
        repl.enter(entry);
    }
    assert_eq!(repl.enter(":vars"), "a = 1\nb = 2\nf = (x) => …");
    assert_has(repl.enter(":save mine.zel"), "nothing was saved");
    assert_eq!(folder.read("mine.zel"), "mine");
    repl.enter(":save work");
    let saved = folder.read("work.zel");
    assert!(
        saved.starts_with("a = 1 ") && saved.ends_with("# one\nb = 2\nf = x => x\n"),
        "{saved}"
    );
    repl.enter(":reset");
    assert_has(repl.enter("a"), "error");
    repl.enter(":load work.zel");
    assert_eq!(repl.enter("f(a + b)"), "3");
    assert_eq!(repl.press(":quit\r").status(), 0);
}

#[test]
fn a_saved_script_runs_though_a_function_was_once_misspelt() {
    let folder = Folder::with(&[]);
    let mut repl = Terminal::repl(&folder, &[]);
    repl.enter("function f(x) {\rprnt x\r}; y = 7");
    assert_has(repl.enter("f y"), "error");
    repl.enter("function f(x) { print x }");
    repl.enter("f y");
    assert_has(repl.enter("| print"), "has run already");
    repl.enter(":save a");
    folder.run(&["a.zel"]).prints("7\n");
}

#[test]
fn the_drawing_is_previewed_when_it_changes() {
    let folder = Folder::with(&[]);
    let mut repl = Terminal::repl(&folder, &[]);
    let turtles = |shown: String| shown.matches('→').count();
    assert_eq!(turtles(repl.enter("forward 100")), 1);
    assert_eq!(turtles(repl.enter("x = 1")), 0);
    assert_eq!(turtles(repl.enter("forward 100; show")), 1);
    repl.enter(":preview off");
    assert_eq!(repl.enter("forward 100"), "");
}

#[test]
fn the_sandboxed_repl_writes_nothing() {
    let folder = Folder::with(&[("../outside.zel", "print 1")]);
    let mut repl = Terminal::repl(&folder, &["--sandbox"]);
    repl.enter("x = 1");
    assert_has(repl.enter(":save a.zel"), "In the sandbox");
    assert_has(repl.enter(":load ../outside.zel"), "In the sandbox");
    assert!(folder.names().is_empty() && !folder.path("../home").exists());
}

#[test]
fn colours_appear_unless_no_color_is_set() {
    let folder = Folder::with(&[]);
    let error = |no_color| Terminal::start(&folder, &["-e", "1 / 0"], no_color).until("zero");
    assert!(error("").contains('\x1b') && !error("1").contains('\x1b'));
    let mut repl = Terminal::start(&folder, &[], "");
    repl.until(READY);
    repl.press("if (x)").until("\x1b[35mif\x1b[0m \x1b[1;4m(");
}

#[test]
fn ctrl_c_ends_a_script_with_its_line_and_its_drawing() {
    let folder = Folder::with(&[("a.zel", "forward 10; print \"ready\"\nwait 1000")]);
    let mut terminal = Terminal::start(&folder, &["a.zel"], "1");
    terminal.until("ready");
    terminal.press(CTRL_C).until("--> a.zel:");
    assert_eq!(terminal.status(), 130);
    assert_eq!(folder.names(), ["a.svg", "a.zel"]);
}

#[test]
fn a_second_ctrl_c_ends_a_run_that_is_stuck() {
    let folder = Folder::with(&[]);
    assert!(
        std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success()
    );
    let mut terminal = Terminal::start(&folder, &["-e", "save \"a\", \"pipe\""], "1");
    terminal.until("Ctrl-C stops it");
    terminal.press(CTRL_C).until("another Ctrl-C");
    terminal.press(CTRL_C).until("Zelva had to end");
    assert_eq!(terminal.status(), 130);
}

#[test]
fn watch_reruns_a_script_when_it_or_a_used_file_is_saved() {
    let folder = Folder::with(&[("a.zel", "print \"first\"; while true {}"), ("b.zel", "x = 6")]);
    let mut terminal = Terminal::start(&folder, &["--watch", "a.zel"], "1");
    terminal.until("first");
    folder.write("a.zel", "use \"b.zel\"\nprint x * 7");
    terminal.until("42\r\n--- Waiting");
    folder.write("b.zel", "x = 100");
    terminal.until("700\r\n--- Waiting");
    assert_eq!(terminal.press(CTRL_C).status(), 130);
}
