//! The language's own words, and what people type for them.

use crate::common::Message;
pub use crate::common::notation::{RESERVED, VERBS};
use crate::common::spelling::{closest, skeleton};

/// Pairs of our word and the words for it elsewhere, which are in lower case, without accents or
/// underscores, and separated by spaces.
pub type Glossary = [(&'static str, &'static str)];

const CZECH_AND_SLOVAK: &Glossary = &[
    ("repeat", "opakuj opakovat opakovani opakovanie zopakuj"),
    ("if", "kdyz pokud jestli jestlize kdyby ak ked keby"),
    ("else", "jinak jinac inak inac"),
    ("while", "dokud zatimco kym dokym pokial dokial"),
    ("for", "pro pre prokazdy prokazde prekazdy prekazde"),
    ("function", "funkce funkcia definuj procedura"),
    ("return", "vrat vratit navrat"),
    ("break", "prerus prerusit"),
    ("continue", "pokracuj pokracovat"),
    ("true", "pravda"),
    ("false", "nepravda lez"),
    ("nothing", "nic"),
    ("and", "zaroven azaroven"),
    ("or", "nebo anebo alebo"),
    ("not", "ne neni nie"),
    ("check", "over zkontroluj skontroluj"),
    ("use", "pouzij pouzi"),
    ("global", "globalni globalna"),
    ("record", "zaznam"),
];

const OTHER_LANGUAGES: &Glossary = &[
    ("function", "def define func fun fn proc procedure sub void"),
    ("else if", "elif elsif elseif"),
    ("else", "otherwise"),
    ("for", "foreach"),
    ("record", "struct"),
    ("global", "nonlocal"),
    ("nothing", "none null nil undefined"),
];

/// Words for operators, as they stand between two values.
const OPERATORS: &Glossary = &[
    ("%", "mod modulo"),
    ("//", "div"),
    ("*", "x times krat"),
    ("+", "plus"),
    ("-", "minus"),
    ("/", "deleno"),
    ("==", "is equals eq je"),
    ("..", "to az"),
    ("by", "step krok"),
    ("and", "a"),
    ("in", "v ve"),
];

/// What other languages put before the name of a new variable or function.
pub const DECLARERS: [&str; 22] = [
    "let", "var", "const", "val", "mut", "local", "dim", "auto", "set", "int", "long", "float",
    "double", "string", "str", "char", "bool", "boolean", "public", "static", "nech", "promenna",
];

/// Why a word is not the one that was meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slip {
    Case,
    Czech,
    OtherLanguage,
    Spelling,
}

impl Slip {
    pub fn message(self, typed: &str, meant: &str) -> Message {
        match self {
            Self::Case => {
                msg!("Capital letters matter: the word is `{meant}`, not `{typed}`.", meant, typed)
            }
            Self::Czech => {
                msg!("Zelva's words are English, and `{typed}` is `{meant}`.", typed, meant)
            }
            Self::OtherLanguage => {
                msg!(
                    "`{typed}` belongs to another language. Zelva's word is `{meant}`.",
                    typed,
                    meant
                )
            }
            Self::Spelling => {
                msg!("`{typed}` looks like a misspelling of `{meant}`.", typed, meant)
            }
        }
    }
}

pub fn look_up(glossary: &Glossary, typed: &str) -> Option<&'static str> {
    let typed = skeleton(typed);
    let has = |words: &str| words.split(' ').any(|word| word == typed);
    glossary.iter().find(|(_, words)| has(words)).map(|&(ours, _)| ours)
}

/// The keyword that `typed` stands for.
pub fn keyword_for(typed: &str) -> Option<(&'static str, Slip)> {
    let keywords = || RESERVED.into_iter().chain(["record", "task"]);
    let found = |meant: Option<&'static str>, slip| meant.map(|meant| (meant, slip));
    if keywords().any(|keyword| keyword == typed) {
        return None;
    }
    found(keywords().find(|keyword| keyword.eq_ignore_ascii_case(typed)), Slip::Case)
        .or_else(|| found(look_up(CZECH_AND_SLOVAK, typed), Slip::Czech))
        .or_else(|| found(look_up(OTHER_LANGUAGES, typed), Slip::OtherLanguage))
        .or_else(|| found(closest(typed, keywords()), Slip::Spelling))
}

/// The operator that a word between two values stands for.
pub fn operator_for(typed: &str) -> Option<&'static str> {
    look_up(OPERATORS, typed)
}

/// What to do instead of a statement that other languages have and this one has not.
pub fn instead_of_statement(word: &str) -> Option<Message> {
    Some(match word {
        "import" | "from" | "include" | "require" | "using" => {
            msg!(
                "Turtles, dice and mathematics are built in and need no import. To bring in \
                 a file of your own, write `use \"shapes.zel\"`."
            )
        }
        "class" | "interface" | "enum" => {
            msg!(
                "Zelva has records instead of classes, with their methods in a block: `record \
                 Point(x, y) {{ function show(self) {{ … }} }}`. A `shared record` is shared by \
                 assignment, as an object is in Python. See `help methods`."
            )
        }
        "try" | "catch" | "except" | "finally" => {
            msg!(
                "Test the value with `if` before you use it. `fails(() => …)` says whether \
                 something ends in an error."
            )
        }
        "switch" | "match" | "case" | "when" => {
            msg!("Choose with `if … {{ … }} else if … {{ … }}`.")
        }
        "do" | "until" | "loop" | "forever" => {
            msg!("Loop with `while true {{ … }}`, and leave it with `if … {{ break }}`.")
        }
        "end" | "endif" | "endfor" | "endwhile" | "begin" | "konec" | "koniec" => {
            msg!("A block begins with `{{` and ends with `}}`.")
        }
        "pass" => msg!("A block may be empty, so leave it out."),
        "del" | "delete" => msg!("To take an item out of a list, a set or a map, use `remove`."),
        "with" => msg!("`read_text` and `read_lines` read a whole file, and `save` writes one."),
        "yield" => msg!("Collect the values in a list, and `return` the list."),
        "make" => msg!("Set a variable with `=`, as in `size = 50`."),
        _ => return None,
    })
}

pub fn raw_prefix() -> Message {
    msg!("Text needs no `r` before it: single quotes keep every backslash, as in `regex('\\d+')`.")
}

/// Our range for the arguments of Python's `range`.
pub fn python_range(arguments: &[&str]) -> Option<String> {
    Some(match arguments {
        [end] => format!("0..<{end}"),
        [start, end] => format!("{start}..<{end}"),
        [start, end, step] if step.starts_with('-') => match end.parse::<i32>() {
            Ok(end) => format!("{start}..{} by {step}", i64::from(end) + 1),
            Err(_) => format!("{start}..({end} + 1) by {step}"),
        },
        [start, end, step] => format!("{start}..<{end} by {step}"),
        _ => return None,
    })
}
