//! What the word at the cursor could become.

use super::context::{Context, Piece};
use crate::common::notation::{RESERVED, is_plain_name};
use crate::common::spelling::without_accents;
use crate::library;
use crate::runtime::Value;
use crate::runtime::builtin::Kind;
use crate::session::Session;
use crate::syntax::TokenKind;
use crate::syntax::vocabulary::VERBS;

/// Gives the names in a folder, with a `/` after that of each inner folder.
pub type ListFolder<'a> = &'a dyn Fn(&str) -> Vec<String>;

/// Each choice replaces the text from the byte `start` to the cursor.
#[derive(Debug)]
pub struct Completions {
    pub start: usize,
    pub choices: Vec<String>,
}

impl Completions {
    /// The candidates that start with `typed`, which is the end of `before`. Case, accents and
    /// backquotes are overlooked only if no candidate fits exactly.
    pub fn among(before: &str, typed: &str, candidates: impl IntoIterator<Item = String>) -> Self {
        let loosely = |text: &str| without_accents(text.trim_start_matches('`')).to_lowercase();
        let (mut choices, others): (Vec<_>, Vec<_>) =
            candidates.into_iter().partition(|candidate| candidate.starts_with(typed));
        if choices.is_empty() {
            let typed = loosely(typed);
            choices.extend(others.into_iter().filter(|other| loosely(other).starts_with(&typed)));
        }
        // Data can hold anything, and a control character would be obeyed by a terminal.
        choices.retain(|choice| !choice.contains(char::is_control));
        choices.sort();
        choices.dedup();
        Self { start: before.len() - typed.len(), choices }
    }
}

/// Completes the code that ends at the cursor.
pub fn complete(session: &Session, before: &str, list: ListFolder) -> Completions {
    let context = Context::new(session, before);
    let typed = match context.current {
        Some(Piece { kind: TokenKind::Unclosed, text, .. }) => {
            return complete_quoted(session, &context, before, text, list);
        }
        Some(Piece { kind: TokenKind::Name | TokenKind::Keyword, text, .. }) => text,
        Some(_) => return Completions::among(before, "", []),
        None => "",
    };
    if let Some(variable) = typed.strip_prefix('$') {
        return Completions::among(before, variable, own_names(&context));
    }
    // What belongs just here is offered alone, so that it does not drown among all the names.
    let fitting = Completions::among(before, typed, fitting_words(&context, typed));
    let is_key = context.previous() == "." && matches!(context.receiver(), Some(Value::Map(_)));
    if !fitting.choices.is_empty() || typed.is_empty() || is_key {
        return fitting;
    }
    let builtins = library::all().map(|builtin| builtin.name);
    let words = builtins.chain(RESERVED).chain(["record", "shared", "task", "changing"]);
    // Fields and columns have no definition, but may have been written before.
    let may_be_field = context.previous() == "." || context.is_in_query();
    let written = context.earlier.iter().filter(|it| may_be_field && it.kind == TokenKind::Name);
    let words = words.chain(written.map(|piece| piece.text)).map(str::to_owned);
    let records = context.visible().names.objects.values().filter(|_| context.previous() == ".");
    let methods = records.flat_map(|it| it.methods.iter()).map(|it| it.name.text.to_string());
    Completions::among(before, typed, words.chain(methods).chain(own_names(&context)))
}

/// Completes the path `typed`, which is the end of `before`.
pub fn complete_path(before: &str, typed: &str, list: ListFolder) -> Completions {
    let (folder, name) = typed.split_at(typed.rfind(['/', '\\']).map_or(0, |at| at + 1));
    let mut names = list(if folder.is_empty() { "." } else { folder });
    names.retain(|other| name.starts_with('.') || !other.starts_with('.'));
    Completions::among(before, name, names)
}

/// `open` is text, or the name of a column, from its opening quote.
fn complete_quoted(
    session: &Session,
    context: &Context,
    before: &str,
    open: &str,
    list: ListFolder,
) -> Completions {
    if open.starts_with('`') {
        return Completions::among(
            before,
            open,
            context.columns().iter().map(|it| format!("`{it}`")),
        );
    }
    let typed = open.get(open.ceil_char_boundary(1)..).unwrap_or_default();
    if let Some((_, inserted)) =
        typed.rsplit_once('{').filter(|(_, it)| open.starts_with('"') && !it.contains('\n'))
    {
        let inner = complete(session, inserted, list);
        return Completions { start: before.len() - inserted.len() + inner.start, ..inner };
    }
    if open.starts_with("\"\"\"") {
        return Completions::among(before, "", []);
    }
    let keys = match context.receiver().filter(|_| context.previous() == "[") {
        Some(receiver) => receiver.field_names(),
        None if context.statement().iter().any(|piece| piece.text == "save") => Vec::new(),
        None => context.columns(),
    };
    let keys = Completions::among(before, typed, keys);
    if keys.choices.is_empty() { complete_path(before, typed, list) } else { keys }
}

fn fitting_words(context: &Context, typed: &str) -> Vec<String> {
    match context.previous() {
        "." => match context.receiver() {
            Some(value) => members(&value, typed),
            None => context.visible().members_of(context.before_previous()),
        },
        "|" if context.columns().is_empty() => Vec::new(),
        "|" => {
            let plain_verbs = library::all().filter(|builtin| builtin.kind == Kind::Verb);
            plain_verbs.map(|verb| verb.name).chain(VERBS).map(str::to_owned).collect()
        }
        "help" => {
            let entries =
                library::help::Entry::all().filter(|_| !typed.is_empty()).map(|entry| entry.name);
            library::TOPICS
                .iter()
                .map(|topic| topic.name)
                .chain(entries)
                .map(str::to_owned)
                .collect()
        }
        _ => {
            let mut words = named_arguments(context, typed);
            if !words.is_empty() && !typed.is_empty() {
                words.extend(own_names(context));
            }
            words.extend(query_words(context, typed));
            words
        }
    }
}

/// The fields and methods of a value, and the built-ins that are made for its kind.
fn members(value: &Value, typed: &str) -> Vec<String> {
    let mut names = value.field_names();
    let methods = value.record_kind().into_iter().flat_map(|kind| &kind.methods);
    names.extend(methods.map(|method| method.name.to_string()));
    names.retain(|name| is_plain_name(name));
    if !matches!(value, Value::Map(_)) && (names.is_empty() || !typed.is_empty()) {
        let suited = library::all().filter(|builtin| {
            builtin.parameters.first().is_some_and(|first| (first.accepts)(value))
        });
        names.extend(suited.map(|builtin| builtin.name.to_owned()));
    }
    names
}

/// A first argument is seldom named, and a required one only by someone who has begun its name.
fn named_arguments(context: &Context, typed: &str) -> Vec<String> {
    let Some(call) = context.enclosing_call().filter(|call| call.is_at_argument) else {
        return Vec::new();
    };
    let is_later = context.previous() == ",";
    let is_given = |name: &str| {
        context.statement().windows(2).any(|pair| pair[0].text == name && pair[1].text == ":")
    };
    let parameters = call.callable.parameters();
    let are_all_options = parameters.iter().all(|&(_, is_option)| is_option);
    let is_offered =
        |is_option| if is_later { is_option || !typed.is_empty() } else { are_all_options };
    parameters
        .into_iter()
        .filter(|&(name, is_option)| is_offered(is_option) && !is_given(name))
        .map(|(name, _)| format!("{name}: "))
        .collect()
}

/// Inside a query: the columns, as they must be written, and the query's own words.
fn query_words(context: &Context, typed: &str) -> Vec<String> {
    if !context.is_in_query() {
        return Vec::new();
    }
    let written = |name: String| if is_plain_name(&name) { name } else { format!("`{name}`") };
    let mut words: Vec<String> = context.columns().into_iter().map(written).collect();
    let is_after_name = context.earlier.last().is_some_and(|last| {
        matches!(last.kind, TokenKind::Name | TokenKind::Column | TokenKind::Close)
    });
    if is_after_name && !typed.is_empty() {
        words.extend(["descending", "per"].map(str::to_owned));
    }
    words
}

fn own_names(context: &Context) -> Vec<String> {
    context.visible().all().map(str::to_owned).collect()
}
