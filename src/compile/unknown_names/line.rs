//! What the rest of its line says about an unknown name.

use std::ops::Range;

use super::likeness::{misspelling, same_letters, translation};
use crate::common::Source;
use crate::common::spelling::{closest, skeleton};
use crate::library;
use crate::syntax::ast::{Call, CallStyle, Name};
use crate::syntax::vocabulary::{
    DECLARERS, VERBS, advice_on_statement, operator_for, python_range,
};
use crate::syntax::{self, Token, TokenKind};

/// Built-ins whose first argument is usually text.
const TAKES_TEXT: [&str; 17] = [
    "print",
    "ask",
    "ask_number",
    "write",
    "fail",
    "color",
    "background",
    "begin_fill",
    "load",
    "load_names",
    "load_image",
    "read_text",
    "read_lines",
    "run_pixels",
    "save",
    "help",
    "forbid",
];

/// Python's modules and JavaScript's objects, whose functions are plain built-ins here.
const MODULES: [&str; 9] =
    ["math", "np", "numpy", "time", "statistics", "string", "screen", "window", "pd"];

pub struct Line<'a> {
    name: &'a str,
    call: Option<&'a Call>,
    source: &'a Source,
    /// The names that the program has made, nearest first.
    own: &'a [&'a str],
    /// The tokens of the line up to the name, and from the name on, without a comment.
    before: Vec<Token>,
    rest: Vec<Token>,
}

impl<'a> Line<'a> {
    pub fn around(
        name: &'a Name,
        call: Option<&'a Call>,
        source: &'a Source,
        own: &'a [&'a str],
    ) -> Self {
        let line = source.line_bytes(source.line_of(name.span.start));
        let mut before = syntax::tokens(&source.text[line.clone()]);
        before.retain(|token| token.kind != TokenKind::Comment);
        for Token { bytes, .. } in &mut before {
            *bytes = line.start + bytes.start..line.start + bytes.end;
        }
        let rest =
            before.split_off(before.partition_point(|it| it.bytes.end <= name.span.start as usize));
        Self { name: &name.text, call, source, own, before, rest }
    }

    /// The token so many steps after the name, or before it.
    fn token(&self, steps: isize) -> Option<&Token> {
        match usize::try_from(steps) {
            Ok(ahead) => self.rest.get(ahead),
            Err(_) => self.before.get(self.before.len().checked_add_signed(steps)?),
        }
    }

    fn word(&self, steps: isize) -> &'a str {
        self.token(steps).map_or("", |token| &self.source.text[token.bytes.clone()])
    }

    fn is(&self, steps: isize, kind: TokenKind) -> bool {
        self.token(steps).is_some_and(|token| token.kind == kind)
    }

    fn bytes(&self, steps: Range<isize>) -> Option<Range<usize>> {
        Some(self.token(steps.start)?.bytes.start..self.token(steps.end - 1)?.bytes.end)
    }

    /// The line with some tokens replaced, in backquotes, if it parses so.
    fn with(&self, steps: Range<isize>, text: &str) -> Option<String> {
        syntax::repaired_line(self.source, self.bytes(steps)?, text).map(|line| format!("`{line}`"))
    }

    fn begins_statement(&self) -> bool {
        matches!(self.word(-1), "" | ";") || self.word(-1) == "{" && !self.is(-2, TokenKind::Text)
    }

    fn is_known(&self, name: &str) -> bool {
        self.own.contains(&name) || library::find(name).is_some()
    }

    pub fn own_but_for_case(&self) -> Option<String> {
        same_letters(self.name, self.own.iter().copied())
    }

    pub fn hints(&self) -> Vec<String> {
        let habits =
            [Self::prefix, Self::range, Self::module, Self::operator, Self::statement, Self::glued];
        if let Some(hint) = habits.iter().find_map(|habit| habit(self)) {
            return vec![hint];
        }
        let of_own =
            closest(self.name, self.own.iter().copied()).map(|it| format!("Did you mean `{it}`?"));
        let as_text = self.unquoted_text();
        let hints = match (translation(self.name), of_own) {
            // Several words in a row are a sentence, whatever the first of them looks like.
            _ if as_text.is_some()
                && self.is(1, TokenKind::Name)
                && !self.is_known(self.word(1)) =>
            {
                [as_text, None]
            }
            (Some(translation), _) if self.call.is_some() || as_text.is_none() => {
                [Some(translation), None]
            }
            (translation @ Some(_), None) => [translation, as_text],
            (_, own @ Some(_)) if self.call.is_none() => [own, as_text],
            _ if as_text.is_some() && (self.word(1) == "." || self.is_colour()) => [as_text, None],
            _ if as_text.is_some() => [as_text, Some(self.first_value())],
            _ if self.is_updated() => [Some(self.first_value()), None],
            _ => [misspelling(self.name, self.own).or_else(|| self.sentence()), None],
        };
        let hints: Vec<String> = hints.into_iter().flatten().collect();
        match (
            hints.is_empty(),
            self.call.is_some() || self.begins_statement() && self.rest.len() == 1,
        ) {
            (false, _) => hints,
            (true, false) => vec![self.first_value()],
            (true, true) => vec![format!(
                "`help` lists the built-in commands. To make your own, write `function {}(…) {{ … }}`.",
                self.name
            )],
        }
    }

    fn is_colour(&self) -> bool {
        csscolorparser::NAMED_COLORS.keys().any(|colour| *colour == self.name)
    }

    fn is_updated(&self) -> bool {
        self.word(1).len() > 1 && self.word(1).ends_with('=') && self.begins_statement()
    }

    fn first_value(&self) -> String {
        match self.word(1) {
            "==" if self.begins_statement() => {
                format!("`==` compares. One `=` makes a variable: `{} = …`.", self.name)
            }
            _ if self.is_updated() => {
                format!("Give it a first value before this line, as in `{} = 0`.", self.name)
            }
            _ => {
                format!("A variable must get a value before it is used, as in `{} = …`.", self.name)
            }
        }
    }

    /// `f"…"`
    fn prefix(&self) -> Option<String> {
        let touches = self.token(1)?.bytes.start == self.token(0)?.bytes.end;
        let inside = self.word(1).strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
        (self.name == "f" && touches && self.is(1, TokenKind::Text)).then(|| {
            let line = inside
                .map_or_else(|| self.with(0..1, ""), |it| self.with(0..2, &format!("\"{it}\"")));
            let fix = line.map(|line| format!(" Write {line}")).unwrap_or_default();
            format!(
                "Text needs no `f` before it: braces in double quotes always insert values.{fix}"
            )
        })
    }

    /// Python's `range(1, 10)`
    fn range(&self) -> Option<String> {
        let call = self.call.filter(|_| self.name == "range" && self.word(1) == "(")?;
        let closer = syntax::matching_bracket(&self.source.text, self.token(1)?.bytes.start)?;
        let arguments = call.arguments.iter().map(|it| &self.source.text[it.value.span.bytes()]);
        let range = python_range(&arguments.collect::<Vec<_>>())?;
        let line =
            syntax::repaired_line(self.source, self.token(0)?.bytes.start..closer + 1, &range)?;
        Some(format!(
            "A range is written `1..10`, or `0..<10` to leave out its end. Write `{line}`"
        ))
    }

    /// `math.sqrt(2)`, `turtle.Turtle()`, `console.log(x)`
    fn module(&self) -> Option<String> {
        if self.name == "Turtle" && self.word(-2) == "turtle" {
            return Some(format!(
                "A turtle is made by `turtle()`. Write {}",
                self.with(-2..1, "turtle")?
            ));
        } else if self.name == "console" && self.word(2) == "log" {
            return Some(format!(
                "Zelva's word for this is `print`. Write {}",
                self.with(0..3, "print")?
            ));
        }
        let member = self.word(2).to_lowercase();
        let is_module = MODULES.contains(&skeleton(self.name).as_str()) && self.word(1) == ".";
        library::find(&member).filter(|_| is_module)?;
        Some(format!(
            "`{member}` is built in, and needs no `{}.` before it. Write {}",
            self.name,
            self.with(0..3, &member)?
        ))
    }

    /// `x mod 2`, `a AND b` and `x // a comment`, which read as commands or as a division.
    fn operator(&self) -> Option<String> {
        if self.word(-1) == "//"
            && (self.call.is_some() || closest(self.name, self.own.iter().copied()).is_none())
        {
            return Some(format!(
                "`//` divides, and a comment begins with `#`. If this is one, write {}",
                self.with(-1..0, "#")?
            ));
        }
        self.call.filter(|_| self.own.contains(&self.word(-1)))?;
        if VERBS.contains(&self.name) {
            return Some(format!(
                "A `|` goes before the verb. Write {}",
                self.with(0..1, &format!("| {}", self.name))?
            ));
        }
        let meant = operator_for(self.name)?;
        Some(format!(
            "For `{}` between two values, Zelva has `{meant}`. Write {}",
            self.name,
            self.with(0..1, meant)?
        ))
    }

    /// The beginnings of statements that happen to parse as commands.
    fn statement(&self) -> Option<String> {
        let is_command = self.call.is_some_and(|call| call.style == CallStyle::Command);
        let next = self.word(1);
        Some(match self.name {
            "record" => "A record is declared with its fields in round brackets: `record Point(x, y)`.".to_owned(),
            "task" => "A task has a title and a block: `task \"Squares\" { check … }`.".to_owned(),
            "sort" if self.word(-1) == "." || !is_command => return None,
            verb if VERBS.contains(&verb) => format!("`{verb}` is a query verb, and follows a table and a pipe: `t | {verb} …`."),
            "to" if is_command => format!("`to` is from Logo. A new command is made with `function {next}() {{ … }}`."),
            "zelva" if is_command => "`zelva` starts the program from the terminal. From inside it, run a file with `use \"name.zel\"`.".to_owned(),
            word if is_command && DECLARERS.contains(&word) && self.begins_statement() => {
                format!("A variable is not declared. Giving it a value makes it: `{next} = 0`.")
            }
            word if self.begins_statement() => advice_on_statement(word)?.to_owned(),
            _ => return None,
        })
    }

    /// `forward100`, `printx`, and `ab` for `a * b`
    fn glued(&self) -> Option<String> {
        let mut cuts =
            self.name.char_indices().skip(1).take(30).map(|(at, _)| self.name.split_at(at));
        cuts.find_map(|(first, second)| {
            let is_argument = second.parse::<u64>().is_ok() || self.own.contains(&second);
            let is_command =
                library::find(first).is_some() || self.own.contains(&first) && first.len() > 1;
            if self.begins_statement()
                && is_argument
                && is_command
                && !self.is_updated()
                && self.word(1) != "("
            {
                Some(format!(
                    "A space goes after a command. Write {}",
                    self.with(0..1, &format!("{first} {second}"))?
                ))
            } else if self.name.chars().count() == 2
                && self.own.contains(&first)
                && self.own.contains(&second)
            {
                Some(format!(
                    "Multiplication needs its sign. Write {}",
                    self.with(0..1, &format!("{first} * {second}"))?
                ))
            } else {
                None
            }
        })
    }

    /// `print hello world`, `color red`, `load data.csv`, `name == Eva`
    fn unquoted_text(&self) -> Option<String> {
        let taker = self.word(if self.word(-1) == "(" { -2 } else { -1 });
        let capital = self.name.starts_with(char::is_uppercase) && self.name.len() > 1;
        let is_file =
            self.word(1) == "." && self.word(2).len() == 3 && !self.is_known(self.word(2));

        let is_compared =
            matches!(taker, "==" | "!=") || capital && matches!(taker, "=" | "[" | ",");
        let is_bracketed = self.call.is_some_and(|call| call.style != CallStyle::Command);
        if !(TAKES_TEXT.contains(&taker) || is_compared || is_file || self.is_colour())
            || is_bracketed
        {
            return None;
        }
        let is_word = |steps| {
            self.is(steps, TokenKind::Name)
                || self.is(steps, TokenKind::Number) && !self.own.contains(&self.word(steps))
        };
        let goes_on = |&steps: &isize| match self.word(steps) {
            "." => is_file,
            "," => taker == "print" && is_word(steps + 1) && !self.is_known(self.word(steps + 1)),
            _ => is_word(steps) || self.is(steps, TokenKind::Keyword) && self.call.is_some(),
        };
        let end = (1..).take_while(goes_on).count() as isize + 1;
        let in_calculation = self.is(end, TokenKind::Sign) && !matches!(self.word(end), "," | ";")
            || matches!(self.word(end), "(" | "[");
        let is_call = self.call.is_some()
            && (self.own.contains(&self.word(1)) || self.is(1, TokenKind::Number))
            || self.word(1).strip_prefix('d').is_some_and(|it| it.parse::<u32>().is_ok());
        let words =
            &self.source.text[self.bytes(0..end).filter(|_| !in_calculation && !is_call)?];
        Some(format!(
            "If it is text, put it in quotes: {}",
            self.with(0..end, &format!("\"{words}\""))?
        ))
    }

    /// A line of plain words.
    fn sentence(&self) -> Option<String> {
        let is_prose = self.before.is_empty()
            && self.rest.len() > 2
            && self
                .rest
                .iter()
                .all(|token| matches!(token.kind, TokenKind::Name | TokenKind::Keyword));
        let line = self.with(0..1, &format!("# {}", self.name)).filter(|_| is_prose)?;
        Some(format!("If this line is a note for people, make it a comment: {line}"))
    }
}
