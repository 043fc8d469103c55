//! Runs the scripts in `tests/scripts`, whose comments say what must happen.
//!
//! - `#> line`: the output is exactly these lines.
//! - `#! text`: some message holds this text. Without any, the script must not fail.
//! - `#< line`: an answer that is typed.
//!
//! A line `# ---` starts another script in the same interpreter, so one file can hold many errors.
//!
//! Each also runs with the fast paths off, and pausing as often as it can, and must do just the same.

use std::fs;

use crate::memory::Memory;

fn marked<'a>(script: &'a str, mark: &'a str) -> impl Iterator<Item = &'a str> {
    script
        .lines()
        .filter_map(move |line| line.split_once(mark))
        .map(|(_, text)| text.strip_prefix(' ').unwrap_or(text))
}

fn fault_in(
    ways: &mut [Memory; 3],
    name: &str,
    lines_before: usize,
    script: &str,
) -> Option<String> {
    // Messages quote the source, so the expectations are taken out of it.
    let code: String = script
        .lines()
        .map(|line| format!("{}\n", line.split("#!").next().unwrap_or_default()))
        .collect();
    let [ran, plain, paused] = ways.each_mut().map(|memory| {
        memory.world().answers = marked(script, "#<").map(str::to_owned).collect();
        memory.run(name, &("\n".repeat(lines_before) + &code))
    });
    let (expected, place) = (
        Vec::from_iter(marked(script, "#>").map(str::trim_end)),
        format!("{name}:{}", lines_before + 1),
    );
    for (way, other) in [("without the fast paths", plain), ("with pauses", paused)] {
        if other != ran {
            return Some(format!("{place} differs {way}\n{ran:?}\n{other:?}"));
        }
    }
    if let Some(missing) = marked(script, "#!").find(|text| !ran.messages.contains(text)) {
        return Some(format!("{place}: no message says {missing:?}\n{}", ran.messages));
    }
    if ran.failed && marked(script, "#!").next().is_none() {
        return Some(format!("{place} failed\n{}", ran.messages));
    }
    ran.output
        .lines()
        .map(str::trim_end)
        .ne(expected)
        .then(|| format!("{place} printed\n{}", ran.output))
}

fn run_topic(topic: &str) {
    let files =
        fs::read_dir(format!("tests/scripts/{topic}")).unwrap().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "zel")).collect();
    assert!(!scripts.is_empty());
    let mut faults = Vec::new();
    for path in scripts {
        let mut ways = [Memory::new(), Memory::varied(false, false), Memory::varied(true, true)];
        let mut lines_before = 0;
        for script in fs::read_to_string(&path).unwrap().split_inclusive("\n# ---\n") {
            faults.extend(fault_in(
                &mut ways,
                &path.to_string_lossy().replace('\\', "/"),
                lines_before,
                script,
            ));
            lines_before += script.lines().count();
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

macro_rules! topics {
    ($($topic:ident,)*) => {$(
        #[test]
        fn $topic() {
            run_topic(stringify!($topic));
        }
    )*};
}

topics! {
    core,
    decisions,
    dice,
    games,
    language,
    teaching,
    tables,
    pictures,
    pixels,
    turtles,
}
