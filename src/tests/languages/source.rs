//! The string literals of the program, outside its tests.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use proc_macro2::TokenTree::{Group, Ident, Literal, Punct};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

const MESSAGE_MACROS: [&str; 6] = ["msg", "noun", "problem", "bail", "wrong_kind", "no_number"];
/// What these say is for programmers.
const PANICS: [&str; 6] = ["expect", "panic", "unreachable", "assert", "debug_assert", "cfg"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Template {
    pub text: String,
    pub context: Option<&'static str>,
    pub plural: Option<String>,
}

/// Each thing comes after the name of its file.
#[derive(Default)]
pub struct Source {
    pub templates: Vec<(String, Template)>,
    pub other_literals: Vec<(String, String)>,
}

pub static SOURCE: LazyLock<Source> = LazyLock::new(|| {
    let mut source = Source::default();
    ["src/lib.rs", "src/main.rs"].into_iter().for_each(|root| source.read(root));
    source
});

impl Source {
    fn read(&mut self, file: &str) {
        let tokens: TokenStream = fs::read_to_string(file).expect(file).parse().expect(file);
        self.scan(file, &Vec::from_iter(tokens));
    }

    fn read_module(&mut self, parent: &str, name: &str) {
        let folder =
            parent.trim_end_matches(".rs").trim_end_matches("/mod").trim_end_matches("/lib");
        let file = format!("{folder}/{name}.rs");
        self.read(&if Path::new(&file).exists() {
            file
        } else {
            format!("{folder}/{name}/mod.rs")
        });
    }

    fn scan(&mut self, file: &str, mut tokens: &[TokenTree]) {
        while let [first, rest @ ..] = tokens {
            tokens = match (first, rest) {
                (
                    Punct(hash),
                    [Group(attribute), rest @ ..] | [Punct(_), Group(attribute), rest @ ..],
                ) if hash.as_char() == '#' => {
                    let attribute = attribute.stream().to_string().replace(' ', "");
                    if matches!(&*attribute, "test" | "cfg(test)") {
                        after_item(rest)
                    } else {
                        rest
                    }
                }
                (Ident(word), [Ident(name), Punct(_), rest @ ..]) if word == "mod" => {
                    self.read_module(file, &name.to_string());
                    rest
                }
                (Ident(name), [Group(_), rest @ ..] | [Punct(_), Group(_), rest @ ..])
                    if PANICS.iter().any(|it| name == it) =>
                {
                    rest
                }
                (Ident(name), [Punct(bang), Group(inside), rest @ ..])
                    if bang.as_char() == '!' && MESSAGE_MACROS.iter().any(|it| name == it) =>
                {
                    self.scan_message(file, name == "noun", &Vec::from_iter(inside.stream()));
                    rest
                }
                (Group(inside), _) => {
                    self.scan(file, &Vec::from_iter(inside.stream()));
                    rest
                }
                _ => {
                    self.other_literals.extend(string(first).map(|text| (file.to_owned(), text)));
                    rest
                }
            };
        }
    }

    fn scan_message(&mut self, file: &str, is_noun: bool, tokens: &[TokenTree]) {
        let Some(text) = tokens.first().and_then(string) else { return self.scan(file, tokens) };
        let (plural, arguments) = match &tokens[1..] {
            [Punct(bar), plural, rest @ ..] if bar.as_char() == '|' => (string(plural), rest),
            rest => (None, rest),
        };
        self.templates
            .push((file.to_owned(), Template { text, context: is_noun.then_some("noun"), plural }));
        self.scan(file, arguments);
    }
}

fn after_item(tokens: &[TokenTree]) -> &[TokenTree] {
    let is_last = |token: &TokenTree| match token {
        Punct(sign) => matches!(sign.as_char(), ';' | ','),
        Group(group) => group.delimiter() == Delimiter::Brace,
        _ => false,
    };
    tokens.iter().position(is_last).map_or(&[], |last| &tokens[last + 1..])
}

/// The value of a string literal.
fn string(token: &TokenTree) -> Option<String> {
    let Literal(literal) = token else { return None };
    string_of(&literal.to_string().replace("\r\n", "\n"))
}

pub fn string_of(written: &str) -> Option<String> {
    let (prefix, quoted) = written.split_once('"')?;
    let (mut rest, _) = quoted.rsplit_once('"')?;
    if !prefix.is_empty() {
        return prefix.starts_with('r').then(|| rest.to_owned());
    }
    let mut text = String::new();
    while let Some((before, escape)) = rest.split_once('\\') {
        let of_code = |(hex, rest)| (char::from_u32(u32::from_str_radix(hex, 16).unwrap()), rest);
        let letter;
        (letter, rest) = match escape.split_at(1) {
            ("\n", rest) => (None, rest.trim_start()),
            ("n", rest) => (Some('\n'), rest),
            ("r", rest) => (Some('\r'), rest),
            ("t", rest) => (Some('\t'), rest),
            ("0", rest) => (Some('\0'), rest),
            ("x", rest) => of_code(rest.split_at(2)),
            ("u", rest) => of_code(rest[1..].split_once('}')?),
            (sign, rest) => (sign.chars().next(), rest),
        };
        text.extend(before.chars().chain(letter));
    }
    Some(text + rest)
}
