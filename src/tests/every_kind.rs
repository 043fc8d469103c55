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
use crate::runtime::builtin::{Kind, Role};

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

const SETUP: &str = r#"
    record Point(x, y)
    deep = []
    repeat 3000 { deep = [deep] }
    shared = []
    repeat 60 { shared = [shared, shared] }
    save "name,year,count\na,1990,1\na,1991,2", "a.csv"
    save image(30, 30), "a.png"
    forward 10
"#;

/// So little memory that its limit is met quickly.
struct SmallMachine;

impl Machine for SmallMachine {
    fn memory_left(&self) -> u64 {
        8 << 20
    }
}

/// The call that is running, and since when.
type Running = Mutex<Option<(String, Instant)>>;

struct Trial<'a> {
    builtin: &'static Builtin,
    bench: &'a mut Bench,
    running: &'a Running,
    faults: &'a mut Vec<String>,
}

fn source_of(kind: usize) -> &'static str {
    TAME.get(kind).unwrap_or_else(|| &WILD[kind - TAME.len()])
}

fn prepared(watch: &Arc<Watch>) -> Bench {
    watch.reset();
    let mut bench = Bench::new(watch.clone());
    let variables =
        TAME.iter().chain(WILD).enumerate().map(|(kind, source)| format!("v{kind} = {source}\n"));
    let outcome = bench.run(&(SETUP.to_owned() + &variables.collect::<String>()));
    assert_eq!(outcome.complaints, "");
    bench
}

impl Trial<'_> {
    /// The kinds of value that a parameter's type lets in.
    fn accepted(&self, parameter: usize, among: usize) -> Vec<usize> {
        let accepts = self.builtin.parameters[parameter].accepts;
        (0..among)
            .filter(|kind| self.bench.session.lookup(&format!("v{kind}")).is_some_and(accepts))
            .collect()
    }

    /// Calls it with a kind of value for some of its parameters, and tells whether that worked.
    fn call(&mut self, kinds: &[Option<usize>]) -> bool {
        let written = |value: &dyn Fn(usize) -> String| {
            let (mut before, mut unnamed, mut named) = (String::new(), Vec::new(), Vec::new());
            for (parameter, kind) in self.builtin.parameters.iter().zip(kinds) {
                let Some(value) = kind.map(value) else { continue };
                match parameter.role {
                    Role::Changing => {
                        before = format!("changed = {value}; ");
                        unnamed.push("changed".to_owned());
                    }
                    Role::Rest if kind.is_some_and(|kind| kind % 3 == 0) => {
                        unnamed.extend([value.clone(), value])
                    }
                    Role::Rest | Role::Leading => unnamed.push(value),
                    _ if parameter.is_required() => unnamed.push(value),
                    _ => named.push(format!("{}: {value}", parameter.name)),
                }
            }
            format!("{before}{}({})", self.builtin.name, [unnamed, named].concat().join(", "))
        };
        let (code, readable) =
            (written(&|kind| format!("v{kind}")), written(&|kind| source_of(kind).to_owned()));
        let watch = self.bench.session.vm.watch().clone();
        watch.reset();
        *self.running.lock().unwrap() = Some((readable.clone(), Instant::now()));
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
                *self.bench = prepared(&watch);
            }
        }
        false
    }

    /// Finds arguments that work, swaps each for every kind of value, and then tries mixtures.
    /// Tells whether any call worked.
    fn run(&mut self, mixtures: usize) -> bool {
        const SEARCH: usize = 30;
        let (parameters, kinds) = (self.builtin.parameters, TAME.len() + WILD.len());
        let mut random = Random::new(1);
        let mut mixture = |trial: &Self, among: usize, with_options: bool| -> Vec<Option<usize>> {
            let mut pick = |count: usize| random.below(count.max(1) as u64) as usize;
            let argument = |at: usize| {
                let is_needed = parameters[at].is_required() || parameters[at].role == Role::Rest;
                let is_given = is_needed || with_options && pick(2) == 0;
                let accepted = trial.accepted(at, among);
                is_given.then(|| accepted.get(pick(accepted.len())).copied().unwrap_or(0))
            };
            (0..parameters.len()).map(argument).collect()
        };
        let mut usual = mixture(self, TAME.len(), false);
        for _ in 0..SEARCH {
            if self.call(&usual) {
                break;
            }
            usual = mixture(self, TAME.len(), false);
        }
        let mut has_worked = self.call(&usual);
        for at in 0..parameters.len() {
            for kind in 0..kinds {
                let mut swapped = usual.clone();
                swapped[at] = Some(kind);
                has_worked |= self.call(&swapped);
            }
        }
        for _ in 0..mixtures * parameters.len().saturating_sub(1).min(3) {
            let mixed = mixture(self, kinds, true);
            has_worked |= self.call(&mixed);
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
            let (mut bench, mut faults, mut never_worked) =
                (prepared(&watch), Vec::new(), Vec::new());
            for topic in TOPICS {
                let functions = topic.builtins().filter(|builtin| builtin.kind != Kind::Constant);
                for builtin in
                    functions.filter(|it| is_chosen(&format!("{}/{}", topic.name, it.name)))
                {
                    let mut trial = Trial {
                        builtin,
                        bench: &mut bench,
                        running: &running,
                        faults: &mut faults,
                    };
                    if !trial.run(mixtures) {
                        never_worked.push(builtin.name);
                    }
                    // A command has lasting effects.
                    if !builtin.gives_value {
                        bench = prepared(&watch);
                    }
                }
            }
            (faults, never_worked)
        }
    });
    while !worker.is_finished() {
        thread::sleep(patience);
        if let Some((call, since)) = &*running.lock().unwrap() {
            assert!(since.elapsed() < HANG, "{call} cannot be stopped");
            if since.elapsed() > patience {
                watch.raise(Stop::Interrupted);
            }
        }
    }
    let (faults, never_worked) = worker.join().unwrap();
    assert_no_faults(&faults);
    // A few always fail or need a keyboard. Many more would mean that the calls reach nothing.
    println!("Never worked: {never_worked:?}");
    assert!(never_worked.len() < 40);
}
