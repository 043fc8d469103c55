//! What a stranger's program, or an endless one, cannot do to the computer.

use crate::program::{Folder, Outcome, zelva};

fn with_little_memory(code: &str) -> Outcome {
    zelva(&["--memory-limit", "16", "-e", code])
}

#[test]
fn what_could_never_fit_is_refused_at_once() {
    for code in ["10^10^10", "[0] * 10^12", "\"x\" * 10^12", "list(1..10^18)"] {
        zelva(&["-e", code]).says(1, "is too big").says(1, "<code>:1:");
    }
    zelva(&["-e", "image(10^6, 10^6)"]).says(1, "65,535 pixels");
    zelva(&["-e", "image(60000, 60000)"]).says(1, "the program has 2 GB left");
}

#[test]
fn the_memory_limit_has_two_sides() {
    // An item of a list takes 16 bytes.
    with_little_memory("print length([0] * 900_000)").prints("900000\n");
    with_little_memory("print length([0] * 1_100_000)").says(1, "needs more memory than");
    zelva(&["--memory-limit", "15", "-e", "1"]).says(2, "16 or more");
}

#[test]
fn memory_that_is_freed_can_be_used_again() {
    with_little_memory("repeat 50 { s = \"x\" * 4_000_000 }; print 1").prints("1\n");
}

#[test]
fn endless_growth_ends_with_its_line() {
    for (start, step) in [
        ("xs = []", "xs.push(1)"),
        ("xs = []", "xs += [1, 2, 3, 4, 5, 6, 7, 8]"),
        ("xs = []", "xs = [xs]"),
        ("s = \"\"", "s += \"x\" * 1000"),
        ("m = {}", "m[length(m)] = \"x\" * 100"),
        ("right 1", "forward 1; dot"),
    ] {
        let code = format!("{start}\nwhile true {{ {step} }}");
        let outcome = zelva(&["--sandbox", "--memory-limit", "16", "-e", &code]);
        outcome.says(1, "memory").says(1, "<code>:2:");
    }
}

#[test]
fn an_image_that_claims_a_huge_size_is_refused() {
    let folder = Folder::with(&[]);
    let (screen, frame) =
        (b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\0\0\0", b",\0\0\0\0\xff\xff\xff\xff\0");
    folder.write("huge.gif", [&screen[..], frame, b"\x02\x02\x44\x01\0;"].concat());
    folder.run(&["-e", "load_image \"huge.gif\""]).says(1, "too big");
    folder.run(&["pixels", "huge.gif"]).says(1, "too big");
}

#[test]
fn a_file_with_no_line_ends_is_refused() {
    let (folder, line) = (Folder::with(&[]), "x".repeat(20 << 20));
    folder.write("a.csv", &line);
    for code in ["read_lines \"a.csv\"", "load \"a.csv\"", "ask \"\""] {
        let outcome = folder.run_with_input(&["--memory-limit", "16", "-e", code], line.as_bytes());
        outcome.says(1, "<code>:1:");
    }
    #[cfg(unix)]
    with_little_memory("read_text \"/dev/zero\"").says(1, "is too big");
}

#[test]
fn a_script_has_at_most_64_megabytes() {
    let folder = Folder::with(&[]);
    let file = std::fs::File::create(folder.path("a.zel")).unwrap();
    file.set_len(64 << 20).unwrap();
    folder.run(&["a.zel"]).says(2, "is not text");
    file.set_len((64 << 20) + 1).unwrap();
    folder.run(&["a.zel"]).says(2, "at most 64 MB");
}

#[test]
fn the_time_limit_stops_any_work_at_its_line() {
    let folder = Folder::with(&[]);
    let endless = [
        "while true {}",
        "wait 1000",
        "ask \"\"",
        "max(1..10^18, by: x => x)",
        "race_average(1000, 6, 10^15)",
        "roll(dice(10^15, 6))",
        "task \"caught\" { fails(() => { while true {} }) }",
    ];
    let start = |code| folder.start(&["--time-limit", "0.3", "-e", &format!("\n{code}")]);
    for child in endless.map(start) {
        Outcome::of(child).says(1, "ran out of time here").says(1, "<code>:2:");
    }
    zelva(&["--time-limit", "600", "-e", "wait 0.05; print 1"]).prints("1\n");
}

#[test]
fn the_time_limit_ends_even_a_run_that_is_stuck() {
    let folder = Folder::with(&[]);
    let mut child = folder.start(&["--time-limit", "0.2", "-e", "print \"x\" * 10^6"]);
    let _never_read = child.stdout.take();
    Outcome::of(child).says(1, "ran out of time");
}

#[test]
fn a_save_that_is_stopped_leaves_the_old_file() {
    let folder = Folder::with(&[("a.gif", "old")]);
    let code =
        "repeat 5000 { forward 900; right 179 }\nwhile true { save \"a.gif\", animate: true }";
    folder.run(&["--time-limit", "0.2", "-e", code]).says(1, "ran out of time");
    assert_eq!(folder.read("a.gif"), "old");
    assert!(folder.names().iter().all(|name| !name.starts_with('.')));
}

#[test]
fn only_a_modest_drawing_is_saved_after_an_error() {
    let folder = Folder::with(&[]);
    folder.run(&["-e", "repeat 1_000_000 { dot }; fail \"no\""]).says(1, "was not saved");
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn the_sandbox_reads_only_below_the_two_folders() {
    let folder = Folder::with(&[
        ("in/here.txt", "here"),
        ("../task/a.zel", "print read_text(arguments[0])"),
        ("../task/beside.txt", "beside"),
        ("../secret.txt", "secret"),
        ("../workshop/secret.txt", "secret"),
    ]);
    let read = |name: &str| folder.run(&["--sandbox", "../task/a.zel", name]);
    read("in/../in/here.txt").prints("here\n");
    read("beside.txt").prints("beside\n");
    read("in/hera.txt").says(1, "Did you mean");
    let absolute = folder.path("../secret.txt").display().to_string();
    for outside in ["../secret.txt", "../secreta.txt", "../workshop/secret.txt", &absolute] {
        read(outside).says(1, "In the sandbox");
    }
    folder.write("../secret.zel", "print 1");
    folder.run(&["--sandbox", "-e", "use \"../secret.zel\""]).says(1, "In the sandbox");
}

#[cfg(unix)]
#[test]
fn the_sandbox_sees_through_links_and_refuses_pipes() {
    let folder = Folder::with(&[("here.txt", "here"), ("../secret.txt", "secret")]);
    let links = [("here.txt", "near"), ("../secret.txt", "far"), ("..", "up"), ("../no", "broken")];
    for (target, link) in links {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    assert!(
        std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success()
    );
    let read = |name| folder.run(&["--sandbox", "-e", &format!("print read_text(\"{name}\")")]);
    read("near").prints("here\n");
    for refused in ["far", "up/secret.txt", "up/secreta.txt", "broken", "pipe"] {
        read(refused).says(1, "In the sandbox");
    }
    folder.run(&["--time-limit", "0.1", "-e", "read_text \"pipe\""]).says(1, "out of time here");
}

#[test]
fn adding_to_a_file_keeps_it_whole_and_stays_in_the_sandbox() {
    let folder = Folder::with(&[("log.txt", "a"), ("in/b.txt", ""), ("../secret.txt", "")]);
    let add = |name: &str| format!("save 'ž', '{name}', append: true; print read_text('{name}')");
    folder.run(&["--sandbox", "-e", &add("log.txt")]).says(1, "cannot write files");
    folder.run(&["-e", &add("log.txt")]).prints("až\n");
    for other in [&b"\x9e"[..], b"\xff\xfea\0"] {
        folder.write("old.txt", other);
        folder.run(&["-e", &add("old.txt")]).says(1, "would spoil it");
        assert_eq!(std::fs::read(folder.path("old.txt")).unwrap(), other);
    }
    let ask = |name| folder.run(&["--sandbox", "-e", &format!("file_exists '{name}'")]);
    ask("in/b.txt").prints("true\n");
    for missing in ["in", "in/c.txt", "log.txt/a"] {
        ask(missing).prints("false\n");
    }
    for outside in ["../secret.txt", "../no.txt"] {
        ask(outside).says(1, "In the sandbox");
    }
}

#[test]
fn the_sandbox_writes_nothing() {
    let folder = Folder::with(&[("a.zel", "x=1")]);
    folder.run(&["--sandbox", "-e", "save \"a\", \"a.txt\""]).says(1, "cannot write files");
    folder
        .run(&["--sandbox", "-e", "forward 1; show browser: true"])
        .says(1, "cannot open a browser");
    folder.run(&["--sandbox", "-e", "forward 1"]).prints("");
    folder.run(&["--sandbox", "-o", "a.svg", "-e", "forward 1"]).says(2, "writes no files");
    folder.run(&["--sandbox", "fmt", "a.zel"]).says(1, "cannot write files");
    folder.run(&["--sandbox", "examples", "subtraction"]).says(2, "writes no files");
    assert_eq!((folder.names(), folder.read("a.zel")), (vec!["a.zel".into()], "x=1".into()));
}

#[test]
fn the_stack_of_nested_calls_counts_as_memory() {
    let code = "function f() { return odds(f) }; f()";
    zelva(&["--memory-limit", "200", "-e", code]).says(1, "memory");
}

#[cfg(unix)]
fn in_shell(folder: &Folder, line: &str) -> Outcome {
    use std::process::{Command, Stdio};
    let mut shell = Command::new("sh");
    shell.args(["-c", line, env!("CARGO_BIN_EXE_zelva")]).current_dir(folder.path(""));
    Outcome::of(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

#[cfg(unix)]
#[test]
fn the_longest_chains_fit_the_small_stack_of_windows() {
    let (sum, calls) = (" + x".repeat(2_990), ".abs".repeat(2_990));
    let script = format!("x = 1\nfunction f() {{ return x{sum} }}\nprint f(), x{calls}\n");
    let folder = Folder::with(&[("a.zel", &script)]);
    in_shell(&folder, "ulimit -s 1024; $0 a.zel && $0 fmt a.zel >/dev/null 2>&1")
        .prints("2991 1\n");
}

#[cfg(unix)]
#[test]
fn saving_to_the_output_keeps_the_log_that_it_goes_to() {
    let folder = Folder::with(&[("log", "old\n")]);
    in_shell(&folder, r#"$0 -e 'print 1; save "x\n", "/dev/stdout"; print 2' >> log"#).prints("");
    assert_eq!(folder.read("log"), "old\n1\nx\n2\n");
}

#[cfg(unix)]
#[test]
fn a_save_that_is_terminated_leaves_no_hidden_file() {
    let folder = Folder::with(&[]);
    let line = r#"$0 -e 's = "x" * 10^8; while true { save s, "a.txt" }' &
        until ls -A | grep -q zelva; do :; done; kill $!; wait $!; echo $?"#;
    assert_eq!(in_shell(&folder, line).output, "143\n");
    assert!(folder.names().iter().all(|name| name == "a.txt"), "{:?}", folder.names());
}

#[test]
fn shared_records_are_freed_in_rings_and_in_long_chains() {
    for step in ["a.next = a", "a.next = {to: [Node(0, a)]}", "a.next = () => a", "a.next = [{a}]"]
    {
        let round = format!("a = Node([0] * 10_000); {step}");
        let code = format!("shared record Node(load, next = 0)\nrepeat 500 {{ {round} }}; print 1");
        with_little_memory(&code).prints("1\n");
    }
    let chain = "shared record Node(next)\nn = 0\nrepeat 300_000 { n = Node(n) }\nn = 0; print n";
    zelva(&["-e", chain]).prints("0\n");
}
