//! Ways of writing a line that parse, but leave an unknown name behind.

use super::line::Line;
use crate::common::Message;
use crate::common::spelling::{closest, skeleton};
use crate::library;
use crate::runtime::builtin::Role;
use crate::syntax::vocabulary::{
    DECLARERS, VERBS, instead_of_statement, operator_for, python_range, raw_prefix,
};
use crate::syntax::{self, TokenKind};

/// Python's modules and JavaScript's objects, whose functions are plain built-ins here.
const MODULES: [&str; 7] = ["math", "np", "numpy", "time", "statistics", "screen", "window"];

pub fn hint(line: &Line) -> Option<Message> {
    let habits = [
        text_prefix,
        range,
        patterns_and_files,
        module,
        new_turtle,
        operator,
        verb,
        statement,
        split,
        glued,
    ];
    habits.iter().find_map(|habit| habit(line))
}

/// `f"…"`
fn text_prefix(line: &Line) -> Option<Message> {
    let touches = line.bytes(0..1)?.end == line.bytes(1..2)?.start;
    if line.name != "f" || !touches || !line.is(1, TokenKind::Text) {
        return None;
    }
    let fixed = match line.word(1).strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        Some(inside) => line.with(0..2, &format!("\"{inside}\""))?,
        None => line.with(0..1, "")?,
    };
    Some(msg!(
        "Text needs no `f`: braces in double quotes always insert values. Write `{fixed}`",
        fixed
    ))
}

/// `range(1, 10)`
fn range(line: &Line) -> Option<Message> {
    let call = line.call.filter(|_| line.name == "range" && line.word(1) == "(")?;
    let (source, opening) = (line.source, line.bytes(0..2)?);
    let closer = syntax::matching_bracket(&source.text, opening.end - 1)?;
    let arguments = call.arguments.iter().map(|it| &source.text[it.value.span.bytes()]);
    let range = python_range(&arguments.collect::<Vec<_>>())?;
    let fixed = syntax::repaired_line(source, opening.start..closer + 1, &range)?;
    Some(msg!(
        "A range is written `1..10`, or `0..<10` to leave out its end. Write `{fixed}`",
        fixed
    ))
}

/// `re.sub(…)`, `os.path.exists(…)` and `open(…, "a")`
fn patterns_and_files(line: &Line) -> Option<Message> {
    let has = |words: &[&str]| line.steps().any(|step| words.contains(&line.word(step)));
    let of_re = [-2, 0].into_iter().find(|&at| [line.word(at), line.word(at + 1)] == ["re", "."]);
    Some(match line.name {
        _ if of_re.is_some() || line.word(1) == "re" => match line.word(of_re.unwrap_or(0) + 2) {
            "sub" => {
                msg!("Swap what fits a pattern with `replace(text, regex('(\\d+)'), \"<$1>\")`.")
            }
            "findall" | "finditer" => {
                msg!("Get what fits a pattern with `find_all(text, regex('\\d+'))`.")
            }
            "split" => msg!("Cut at a pattern with `split(text, regex('[,;]'))`."),
            "search" | "match" | "fullmatch" => msg!(
                "`matches(text, regex('\\d+'))` tests the whole text, `contains` any part, and `find_all` gives the groups."
            ),
            _ => msg!("Patterns are built in: `regex('\\d+')` makes one. `help regex` tells more."),
        },
        "r" if line.is(1, TokenKind::Text) => return Some(raw_prefix()),
        "os" | "path" | "Path" | "exists" | "isfile" | "is_file"
            if has(&["exists", "isfile", "is_file"]) =>
        {
            msg!("`file_exists(\"notes.txt\")` tells whether a file is there.")
        }
        "open" | "with" if has(&["\"a\"", "'a'"]) => {
            msg!("Add to the end of a file with `save text, \"log.txt\", append: true`.")
        }
        "open" | "with" if has(&["\"w\"", "'w'"]) => {
            msg!("Write a whole file at once with `save text, \"notes.txt\"`.")
        }
        _ => return None,
    })
}

/// `math.sqrt(2)`, `console.log(x)`
fn module(line: &Line) -> Option<Message> {
    let (module, function) = (line.name, line.word(2).to_lowercase());
    if module == "console" && function == "log" {
        let fixed = line.with(0..3, "print")?;
        return Some(msg!("Zelva's word for this is `print`. Write `{fixed}`", fixed));
    }
    let is_module = MODULES.contains(&skeleton(module).as_str()) && line.word(1) == ".";
    library::find(&function).filter(|_| is_module)?;
    let fixed = line.with(0..3, &function)?;
    Some(msg!(
        "`{function}` is built in, and needs no `{module}.` before it. Write `{fixed}`",
        function,
        module,
        fixed
    ))
}

/// `turtle.Turtle()`, and `tom.forward 10` with no `tom`
fn new_turtle(line: &Line) -> Option<Message> {
    if line.name == "Turtle" && line.word(-2) == "turtle" {
        let fixed = line.with(-2..1, "turtle")?;
        return Some(msg!("A turtle is made by `turtle()`. Write `{fixed}`", fixed));
    }
    let first = library::find(line.word(2)).filter(|_| line.word(1) == ".")?.parameters.first()?;
    let is_new = first.role == Role::Leading && line.nearest_own().is_none();
    is_new.then(|| msg!("Make the turtle first: `{name} = turtle()`.", name = line.name))
}

/// `x mod 2`, `x <- 5` and `x // a comment`
fn operator(line: &Line) -> Option<Message> {
    if line.word(-1) == "//" && (line.call.is_some() || line.nearest_own().is_none()) {
        let fixed = line.with(-1..0, "#")?;
        return Some(msg!(
            "`//` divides, and a comment begins with `#`. For one, write `{fixed}`",
            fixed
        ));
    } else if line.begins_statement() && [line.word(1), line.word(2)] == ["<", "-"] {
        let fixed = line.with(1..3, "=")?;
        return Some(msg!("A variable is set with `=`. Write `{fixed}`", fixed));
    } else if [line.word(-1), line.word(1)] == ["set", "to"] {
        let fixed = line.with(-1..2, &format!("{} =", line.name))?;
        return Some(msg!("A variable is set with `=`. Write `{fixed}`", fixed));
    }
    line.call.filter(|_| line.own.contains(&line.word(-1)))?;
    let meant = operator_for(line.name)?;
    let fixed = line.with(0..1, meant)?;
    Some(msg!(
        "For `{typed}` between two values, Zelva has `{meant}`. Write `{fixed}`",
        typed = line.name,
        meant,
        fixed
    ))
}

/// Query verbs that are misspelt, borrowed or not after a pipe.
fn verb(line: &Line) -> Option<Message> {
    let name = line.name;
    if [line.word(-2), line.word(-1)] == ["|", "filter"]
        && line.call.is_none()
        && line.is(1, TokenKind::Sign)
    {
        let fixed = line.with(-1..0, "where")?;
        return Some(msg!(
            "`filter` takes a function, such as `x => x > 0`. For the rows of a table, write \
             `{fixed}`",
            fixed
        ));
    } else if line.word(-1) == "|" && line.nearest_own().is_none() {
        return closest(name, VERBS).map(|meant| msg!("Did you mean `{meant}`?", meant));
    } else if !VERBS.contains(&name)
        || !line.is_command()
        || name == "sort" && line.begins_statement()
    {
        return None;
    }
    let piped = line.with(0..1, &format!("| {name}")).filter(|_| line.own.contains(&line.word(-1)));
    Some(match piped {
        Some(fixed) => msg!("A `|` goes before the verb. Write `{fixed}`", fixed),
        None => {
            msg!("`{name}` is a query verb, and follows a table and a pipe: `t | {name} …`.", name)
        }
    })
}

/// The first words of other languages' statements.
fn statement(line: &Line) -> Option<Message> {
    let name = line.word(1);
    Some(match line.name {
        _ if !line.begins_statement() => return None,
        word if !line.is_command() => instead_of_statement(word).filter(|_| name.is_empty())?,
        "shared" => {
            msg!("`shared` goes before a record and its fields: `shared record Node(value)`.")
        }
        "record" => msg!("A record's fields go in round brackets: `record Point(x, y)`."),
        "task" => msg!("A task has a title and a block: `task \"Squares\" {{ check … }}`."),
        "to" => {
            msg!("`to` is from Logo. A command is made with `function {name}() {{ … }}`.", name)
        }
        "call" => msg!("A function is called by its name alone: `{name}`, or `{name}(…)`.", name),
        "zelva" => msg!("`zelva` is for the terminal. Here, run a file with `use \"name.zel\"`."),
        word if DECLARERS.contains(&word) => {
            msg!("A variable is not declared. Giving it a value makes it: `{name} = 0`.", name)
        }
        word => instead_of_statement(word)?,
    })
}

/// `pen down`
fn split(line: &Line) -> Option<Message> {
    [0, -1].into_iter().find_map(|first| {
        let name = format!("{}_{}", line.word(first), line.word(first + 1));
        let fixed = line.is_known(&name).then(|| line.with(first..first + 2, &name))??;
        Some(msg!("`{name}` is one word. Write `{fixed}`", name, fixed))
    })
}

/// `forward100`, `printx`, and `ab` for `a * b`
fn glued(line: &Line) -> Option<Message> {
    /// No command has a longer name.
    const LONGEST_COMMAND: usize = 30;
    let cuts = line.name.char_indices().skip(1).take(LONGEST_COMMAND);
    let may_be_command = line.begins_statement() && !line.is_updated() && line.word(1) != "(";
    cuts.map(|(at, _)| line.name.split_at(at)).find_map(|(first, second)| {
        let is_own = |word| line.own.contains(&word);
        let is_argument = second.parse::<u64>().is_ok() || is_own(second);
        let with = |between| line.with(0..1, &format!("{first}{between}{second}"));
        if may_be_command && is_argument && first.len() > 1 && line.is_known(first) {
            Some(msg!("A space goes after a command. Write `{fixed}`", fixed = with(" ")?))
        } else if line.name.chars().count() == 2 && is_own(first) && is_own(second) {
            Some(msg!("Multiplication needs its sign. Write `{fixed}`", fixed = with(" * ")?))
        } else {
            None
        }
    })
}
