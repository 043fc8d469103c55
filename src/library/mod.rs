//! The built-ins, a module for each topic: thin bindings that carry their own docs.

mod angles;
mod changing;
mod characters;
mod collections;
mod converting;
mod decisions;
pub mod dice;
mod files;
mod games;
pub mod help;
mod numbers;
mod parts;
mod permutations;
pub mod pictures;
mod sets;
pub mod showing;
mod sorting;
mod statistics;
pub mod tables;
mod talk;
mod teaching;
mod testing;
mod text;
mod whole_numbers;

pub use dice::dice_literal;
pub use talk::ScriptArguments;

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::common::{Message, Result};
use crate::runtime::builtin::Kind;
use crate::runtime::{Builtin, Question, Trait, Value, Vm};

/// A chapter of the help and of the reference.
pub struct Topic {
    /// What follows `help`.
    pub name: &'static str,
    pub summary: Message,
    pub modules: &'static [&'static [Builtin]],
}

pub static TOPICS: &[Topic] = &[
    Topic {
        name: "language",
        summary: msg!("Variables, conditions, loops, functions and kinds of values."),
        modules: &[],
    },
    Topic {
        name: "talk",
        summary: msg!("Printing, asking, waiting and reading keys."),
        modules: &[talk::BUILTINS, help::BUILTINS],
    },
    Topic {
        name: "numbers",
        summary: msg!("Rounding, roots, divisors, angles and statistics."),
        modules: &[
            numbers::BUILTINS,
            whole_numbers::BUILTINS,
            angles::BUILTINS,
            statistics::BUILTINS,
        ],
    },
    Topic {
        name: "collections",
        summary: msg!("Lists, sets and maps."),
        modules: &[
            parts::BUILTINS,
            collections::BUILTINS,
            sorting::BUILTINS,
            changing::BUILTINS,
            sets::BUILTINS,
            permutations::BUILTINS,
        ],
    },
    Topic {
        name: "text",
        summary: msg!("Working with text."),
        modules: &[text::BUILTINS, characters::BUILTINS],
    },
    Topic {
        name: "converting",
        summary: msg!("Turning one kind of value into another."),
        modules: &[converting::BUILTINS],
    },
    Topic {
        name: "files",
        summary: msg!("Reading and saving files."),
        modules: &[files::BUILTINS],
    },
    Topic {
        name: "testing",
        summary: msg!("Checking a program."),
        modules: &[testing::BUILTINS, teaching::BUILTINS],
    },
    //
    Topic {
        name: "chance",
        summary: msg!("Seeds, random picks and shuffling."),
        modules: &[dice::chance::BUILTINS],
    },
    Topic {
        name: "dice",
        summary: msg!("Rolling dice, and their exact chances."),
        modules: &[
            dice::making::BUILTINS,
            dice::throwing::BUILTINS,
            dice::asking::BUILTINS,
            dice::odds::BUILTINS,
        ],
    },
    Topic {
        name: "decisions",
        summary: msg!("Games of chance and choice: the best way to play them."),
        modules: &[decisions::BUILTINS],
    },
    Topic {
        name: "races",
        summary: msg!("The dice race: played, simulated and solved."),
        modules: &[dice::race::BUILTINS],
    },
    //
    Topic {
        name: "games",
        summary: msg!("Games of two players: who wins, how and why."),
        modules: &[
            games::kinds::BUILTINS,
            games::questions::BUILTINS,
            games::periods::BUILTINS,
            games::formulas::BUILTINS,
        ],
    },
    //
    Topic { name: "turtles", summary: msg!("Drawing with turtles."), modules: pictures::TURTLES },
    Topic {
        name: "pictures",
        summary: msg!("Showing and comparing pictures, charts, images and pixel programs."),
        modules: pictures::PICTURES,
    },
    //
    Topic {
        name: "tables",
        summary: msg!("Loading tables and asking questions about them."),
        modules: &[tables::loading::BUILTINS, tables::BUILTINS, tables::query::BUILTINS],
    },
    Topic {
        name: "names",
        summary: msg!("First names by year of birth."),
        modules: &[tables::names::BUILTINS],
    },
];

impl Topic {
    /// Those that a program can name.
    pub fn builtins(&self) -> impl Iterator<Item = &'static Builtin> + use<> {
        self.modules.iter().copied().flatten().filter(|builtin| builtin.kind != Kind::Hidden)
    }
}

/// Every built-in that a program can name.
pub fn all() -> impl Iterator<Item = &'static Builtin> {
    TOPICS.iter().flat_map(Topic::builtins)
}

pub fn find(name: &str) -> Option<&'static Builtin> {
    static BY_NAME: LazyLock<HashMap<&str, &Builtin>> = LazyLock::new(|| {
        let names =
            |it: &'static Builtin| it.aliases.iter().chain([&it.name]).map(move |name| (*name, it));
        all().flat_map(names).collect()
    });
    BY_NAME.get(name).copied()
}

/// Whether there is a built-in of this name with this trait.
pub fn has(name: &str, wanted: Trait) -> bool {
    find(name).is_some_and(|builtin| builtin.has(wanted))
}

/// A built-in that only the compiler can name.
pub fn hidden(name: &str) -> Option<&'static Builtin> {
    TOPICS
        .iter()
        .flat_map(|topic| topic.modules.iter().copied().flatten())
        .find(|builtin| builtin.kind == Kind::Hidden && builtin.name == name)
}

/// An object's own answer to a question, if the value is an object and it has one.
fn answer(vm: &mut Vm, value: &Value, question: Question) -> Option<Result<Value>> {
    if let Value::Object(object) = value { object.answer(vm, question) } else { None }
}
