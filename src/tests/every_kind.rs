//! Every built-in, called with every kind of value, gives a result or an error.
//!
//! Work that lasts is interrupted, as with Ctrl-C, and must then stop. `ZELVA_THOROUGH=1` lets it
//! run for longer first, and tries many more mixtures of arguments.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::platform::Bench;
use super::{assert_no_faults, is_chosen};
use crate::common::{Machine, Random, Stop, Watch};
use crate::library::TOPICS;
use crate::runtime::Builtin;
use crate::runtime::builtin::{Kind, Parameter, Role};

/// Ordinary values, among which every built-in finds some that it can use.
const TAME: &[&str] = &[
    "5",
    "1",
    "0.5",
    "true",
    "\"a\"",
    "\"red\"",
    "\"a.csv\"",
    "\"a.png\"",
    "[1, 2]",
    "4..5",
    "1991",
    "\"name\"",
    "\"0.77\"",
    "\"01\"",
    "[\"##\"]",
    "{a: [\"b\"]}",
    "{1, 3}",
    "{a: 1, b: 2}",
    "x => x",
    "x => true",
    "() => roll(d4)",
    "2d6",
    "subtraction({1, 2})",
    "king",
    "guess_formula([1, 2, 4, 8, 16])",
    "turtle()",
    "image(30, 30)",
    "table({name: [\"a\", \"b\"], year: [1990, 1991], count: [1, nothing]})",
];

const WILD: &[&str] = &[
    "nothing",
    "0",
    "-1",
    "2^32",
    "2^63 - 1",
    "-2^63",
    "10^400",
    "-10^30",
    "1.7e308",
    "-5e-324",
    "fraction(-7, 3)",
    "fraction(1, 10^400)",
    "\"\"",
    "\"ž\\n<&\\\"\" * 300",
    "[]",
    "set()",
    "{}",
    "1..0",
    "1..10^18",
    "10^30..-10^30 by -7",
    "0..1 by 0.25",
    "[nothing, \"a\", 1, [2]]",
    "[10^30, -1.7e308]",
    "[2^63 - 1, 2^63 - 1]",
    "[[0, -1], [-2^63, 0]]",
    "[{a: 1}, {b: []}]",
    "[d6, sqrt]",
    "deep",
    "shared",
    "Point(1, 2)",
    "sqrt",
    "(a, b) => [a, b]",
    "x => [x + 1]",
    "x => 1 / 0",
    "explode(d6)",
    "0d6",
    "die([\"a\", [1]])",
    "d6 == 6",
    "dice(10^9, 10^9)",
    "nim + pruning",
    "misere(nim)",
    "game(n => [n + 1])",
    "drawing()",
    "table([])",
];

/// The first arguments of the built-ins for which a search among the tame values finds none.
const FITTING: &[(&str, &[&str])] = &[
    ("all", &["[1, 2]", "x => true"]),
    ("any", &["[1, 2]", "x => true"]),
    ("bar_chart", &["[1, 2]"]),
    ("biggest_fall", &["births", "1991"]),
    ("biggest_rise", &["births", "1991"]),
    ("chance", &["d6 == 6"]),
    ("count_initial", &["births", "\"a\"", "1991"]),
    ("end_fill", &["filling"]),
    ("language", &["\"en\""]),
    ("find_all", &["\"a\"", "regex(\"a\")"]),
    ("forbid", &["\"sorted\""]),
    ("histogram", &["[1, 2]"]),
    ("line_chart", &["[1, 2]"]),
    ("losing", &["subtraction({1, 2})", "4..5"]),
    ("matches", &["\"a\"", "regex(\"a\")"]),
    ("outcomes", &["subtraction({1, 2})", "4..5"]),
    ("piece", &["[[0, -1]]"]),
    ("pivot", &["births", "nothing", "\"year\"", "\"count\""]),
    ("play", &["subtraction({1, 2})", "5"]),
    ("remove", &["[1, 2]", "1"]),
    ("scatter_chart", &["[1, 2]"]),
];

/// Two always fail, three need a keyboard, and one needs a submission.
const NEVER_SUCCEED: [&str; 6] = ["fail", "todo", "ask", "ask_number", "decide", "program_output"];

const SETUP: &str = r#"
    record Point(x, y)
    deep = []
    repeat 3000 { deep = [deep] }
    shared = []
    repeat 60 { shared = [shared, shared] }
    save "name,year,count\na,1990,1\na,1991,2", "a.csv"
    save image(30, 30), "a.png"
    forward 10
    births = table({name: ["a", "a"], year: [1990, 1991], count: [1, 2]})
    filling = turtle()
    filling.begin_fill "red"
"#;

/// So little memory that its limit is met quickly.
struct SmallMachine;

impl Machine for SmallMachine {
    fn memory_left(&self) -> u64 {
        8 << 20
    }
}

/// The call that is running, since when, and whether it may be interrupted.
type Running = Mutex<Option<(String, Instant, bool)>>;

/// The source of a value for each parameter that gets one.
type Arguments = Vec<Option<&'static str>>;

struct Trial<'a> {
    builtin: &'static Builtin,
    bench: Bench,
    running: &'a Running,
    may_interrupt: bool,
    faults: &'a mut Vec<String>,
}

fn kinds() -> impl Iterator<Item = &'static str> {
    TAME.iter().chain(WILD).copied()
}

/// The variable that holds a kind of value, which is made only once.
fn variable(source: &str) -> String {
    kinds().position(|it| it == source).map_or(source.to_owned(), |kind| format!("v{kind}"))
}

fn prepared(watch: &Arc<Watch>) -> Bench {
    watch.reset();
    let mut bench = Bench::new(watch.clone());
    let variables = kinds().map(|source| format!("{} = {source}\n", variable(source)));
    let outcome = bench.run(&(SETUP.to_owned() + &variables.collect::<String>()));
    assert_eq!(outcome.complaints, "");
    bench
}

impl Trial<'_> {
    /// Values that the parameters' types let in: only tame and needed ones, or any.
    fn mixture(&self, random: &mut Random, is_wild: bool) -> Arguments {
        let mut pick = |count: usize| random.below(count.max(1) as u64) as usize;
        let argument = |parameter: &Parameter| {
            let is_needed = parameter.is_required() || parameter.role == Role::Rest;
            let among = kinds().take(if is_wild { usize::MAX } else { TAME.len() });
            let accepted = Vec::from_iter(among.filter(|source| {
                self.bench.session.lookup(&variable(source)).is_some_and(parameter.accepts)
            }));
            (is_needed || is_wild && pick(2) == 0)
                .then(|| accepted.get(pick(accepted.len())).copied().unwrap_or(TAME[0]))
        };
        self.builtin.parameters.iter().map(argument).collect()
    }

    /// Calls it with a kind of value for some of its parameters, and tells whether that worked.
    fn call(&mut self, arguments: &Arguments) -> bool {
        let written = |value: &dyn Fn(&str) -> String| {
            let (mut before, mut unnamed, mut named) = (String::new(), Vec::new(), Vec::new());
            for (parameter, source) in self.builtin.parameters.iter().zip(arguments) {
                let Some(value) = source.map(value) else { continue };
                match parameter.role {
                    Role::Changing => {
                        before = format!("changed = {value}; ");
                        unnamed.push("changed".to_owned());
                    }
                    Role::Rest if source.is_some_and(|it| it.len() % 3 == 0) => {
                        unnamed.extend([value.clone(), value])
                    }
                    Role::Rest | Role::Leading => unnamed.push(value),
                    _ if parameter.is_required() => unnamed.push(value),
                    _ => named.push(format!("{}: {value}", parameter.name)),
                }
            }
            format!("{before}{}({})", self.builtin.name, [unnamed, named].concat().join(", "))
        };
        let (code, readable) = (written(&variable), written(&str::to_owned));
        let watch = self.bench.session.vm.watch().clone();
        watch.reset();
        *self.running.lock().unwrap() =
            Some((readable.clone(), Instant::now(), self.may_interrupt));
        let outcome = catch_unwind(AssertUnwindSafe(|| self.bench.attempt(&code).0));
        *self.running.lock().unwrap() = None;
        match outcome {
            Ok(Ok(())) => return true,
            Ok(Err(problem))
                if problem.message.for_person().is_empty() && self.builtin.name != "fail" =>
            {
                self.faults.push(format!("{readable} gives an empty message"));
            }
            Ok(Err(_)) => {}
            Err(_) => {
                self.faults.push(format!("{readable} panics"));
                self.bench = prepared(&watch);
            }
        }
        false
    }

    /// Finds arguments that work, swaps each for every kind of value, and then tries mixtures.
    /// Tells whether it found any. That search is never interrupted, so no timer decides it.
    fn run(&mut self, mixtures: usize) -> bool {
        const SEARCH: usize = 200;
        let (count, random) = (self.builtin.parameters.len(), &mut Random::new(1));
        let mut usual = match FITTING.iter().find(|(name, _)| *name == self.builtin.name) {
            Some((_, sources)) => (0..count).map(|at| sources.get(at).copied()).collect(),
            None => self.mixture(random, false),
        };
        let has_worked = (0..SEARCH).any(|attempt| {
            if attempt > 0 {
                usual = self.mixture(random, false);
            }
            self.call(&usual)
        });
        self.may_interrupt = true;
        for at in 0..count {
            for source in kinds() {
                let mut swapped = usual.clone();
                swapped[at] = Some(source);
                self.call(&swapped);
            }
        }
        for _ in 0..mixtures * count.saturating_sub(1).min(3) {
            self.call(&self.mixture(random, true));
        }
        has_worked
    }
}

#[test]
fn every_built_in_survives_every_kind_of_value() {
    /// Far more than any machine needs: this only turns a hang into a failure.
    const HANG: Duration = Duration::from_secs(30);
    let is_thorough = std::env::var_os("ZELVA_THOROUGH").is_some();
    let (patience, mixtures) =
        if is_thorough { (Duration::from_millis(40), 200) } else { (Duration::from_millis(2), 5) };
    let (watch, running) = (Arc::new(Watch::new(SmallMachine)), Arc::new(Running::default()));
    let worker = thread::spawn({
        let (watch, running) = (watch.clone(), running.clone());
        move || {
            let mut faults = Vec::new();
            for topic in TOPICS {
                let functions = topic.builtins().filter(|builtin| builtin.kind != Kind::Constant);
                for builtin in
                    functions.filter(|it| is_chosen(&format!("{}/{}", topic.name, it.name)))
                {
                    let (bench, running, faults) = (prepared(&watch), &*running, &mut faults);
                    let mut trial = Trial { builtin, bench, running, may_interrupt: false, faults };
                    let name = builtin.name;
                    match (trial.run(mixtures), NEVER_SUCCEED.contains(&name)) {
                        (true, true) => faults.push(format!("{name} does succeed")),
                        (false, false) => faults.push(format!("{name} needs fitting arguments")),
                        _ => {}
                    }
                }
            }
            faults
        }
    });
    while !worker.is_finished() {
        thread::sleep(patience);
        if let Some((call, since, may_interrupt)) = &*running.lock().unwrap() {
            assert!(since.elapsed() < HANG, "{call} cannot be stopped");
            if *may_interrupt && since.elapsed() > patience {
                watch.raise(Stop::Interrupted);
            }
        }
    }
    assert_no_faults(worker.join().unwrap());
}
