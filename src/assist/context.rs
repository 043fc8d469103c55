//! Where the cursor is in unfinished code: after which value, in which call, in which query.

use std::cell::OnceCell;

use super::callable::Callable;
use super::visible::Visible;
use crate::runtime::Value;
use crate::session::Session;
use crate::syntax::{self, TokenKind};

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    is_before_space: bool,
}

pub struct Context<'a> {
    session: &'a Session,
    before: &'a str,
    /// It takes a parse, so it is found on demand.
    visible: OnceCell<Visible>,
    /// The tokens before the one that is being typed.
    pub earlier: Vec<Piece<'a>>,
    /// The word, number, comment or open text that ends at the cursor.
    pub current: Option<Piece<'a>>,
}

pub struct Call {
    pub callable: Callable,
    /// Whether an argument could start at the cursor's word.
    pub is_at_argument: bool,
}

impl<'a> Context<'a> {
    pub fn new(session: &'a Session, before: &'a str) -> Self {
        use TokenKind::{Comment, Keyword, Name, Number, Unclosed};
        let pieces = syntax::tokens(before).into_iter().map(|token| Piece {
            kind: token.kind,
            is_before_space: before[token.bytes.end..].starts_with(char::is_whitespace),
            text: &before[token.bytes],
        });
        let mut earlier: Vec<Piece> = pieces.collect();
        let current = earlier.pop_if(|last| {
            !last.is_before_space
                && matches!(last.kind, Name | Keyword | Number | Unclosed | Comment)
        });
        Self { session, before, visible: OnceCell::new(), earlier, current }
    }

    pub fn visible(&self) -> &Visible {
        self.visible.get_or_init(|| Visible::after(self.session, self.before))
    }

    /// The value of a top-level variable, unless a function's own variable hides it.
    pub fn value_of(&self, name: &str) -> Option<&'a Value> {
        self.session.lookup(name).filter(|_| !self.visible().locals.contains(name))
    }

    /// The text of the token before the cursor's word.
    pub fn previous(&self) -> &'a str {
        self.text_before(self.earlier.len())
    }

    pub fn before_previous(&self) -> &'a str {
        self.text_before(self.earlier.len().saturating_sub(1))
    }

    /// The method that the name at `index` calls, if it follows a dot.
    fn method_at(&self, index: usize, name: &str) -> Option<Callable> {
        (self.text_before(index) == ".").then_some(())?;
        let receiver = self.value_of(self.text_before(index - 1));
        let fits = |record: &str| receiver.is_none_or(|it| it.kind() == record);
        let methods = self.session.context.names.methods(name);
        let (_, method) = methods.filter(|(record, _)| fits(&record.name.text)).last()?;
        Some(Callable::Own(method.signature(&self.session.vm.sources)))
    }

    fn text_before(&self, index: usize) -> &'a str {
        index.checked_sub(1).map_or("", |before| self.earlier[before].text)
    }

    /// The function that the cursor's word names, unless a variable or a column has that name too.
    pub fn callable_being_typed(&self) -> Option<Callable> {
        let word = self.current?.text;
        let is_data = self.value_of(word).is_some_and(|value| !value.is_function())
            || (self.previous() != "|" && self.columns().iter().any(|column| column == word));
        let function = || Callable::named(self, word, self.previous() == "|").filter(|_| !is_data);
        self.method_at(self.earlier.len(), word).or_else(function)
    }

    /// The innermost call, with brackets or without, among whose arguments the cursor is.
    pub fn enclosing_call(&self) -> Option<Call> {
        let (mut depth, mut is_nested) = (0_usize, false);
        for (index, piece) in self.earlier.iter().enumerate().rev() {
            let head = match (piece.kind, piece.text) {
                (TokenKind::Close, _) => {
                    depth += 1;
                    continue;
                }
                (TokenKind::Open, _) if depth > 0 => {
                    depth -= 1;
                    continue;
                }
                _ if depth > 0 => continue,
                (_, "(") => index.checked_sub(1),
                (_, "|" | ";") => return None,
                (TokenKind::LineBreak, _) if self.starts_statement(index) => return None,
                _ => self.is_command(index).then_some(index),
            };
            let named = |head: usize| {
                let name = self.earlier[head].text;
                self.method_at(head, name)
                    .or_else(|| Callable::named(self, name, self.text_before(head) == "|"))
            };
            if let Some(callable) = head.and_then(named) {
                let is_first = index + 1 == self.earlier.len();
                let is_at_argument = !is_nested && (is_first || self.previous() == ",");
                return Some(Call { callable, is_at_argument });
            }
            is_nested |= piece.kind == TokenKind::Open;
        }
        None
    }

    /// Whether the line break at `index` ends a statement.
    fn starts_statement(&self, index: usize) -> bool {
        let goes_on =
            self.earlier.get(index + 1).is_some_and(|next| matches!(next.text, "|" | "."));
        !goes_on && !matches!(self.text_before(index), "," | "(" | "[" | "|")
    }

    /// Whether the token at `index` stands as the head of a call without brackets would.
    fn is_command(&self, index: usize) -> bool {
        let has_argument = self.earlier.get(index + 1).is_none_or(|next| {
            next.kind != TokenKind::Sign || (next.text == "-" && !next.is_before_space)
        });
        let can_start = matches!(
            self.text_before(index),
            "" | "\n" | ";" | "{" | "|" | "." | "=" | "return" | "print"
        );
        self.earlier[index].is_before_space && has_argument && can_start
    }

    /// The value before the `.` or `[` that precedes the cursor's word, if it is a variable or a
    /// plainly written part of one: `game.players[0]`.
    pub fn receiver(&self) -> Option<Value> {
        let mut rest = self.earlier.split_last()?.1;
        let mut steps = Vec::new();
        loop {
            match rest {
                [start @ .., Piece { text: ".", .. }, name] => {
                    steps.push(*name);
                    rest = start;
                }
                [start @ .., Piece { text: "[", .. }, key, Piece { text: "]", .. }] => {
                    steps.push(*key);
                    rest = start;
                }
                _ => break,
            }
        }
        let root = self.value_of(rest.last()?.text)?;
        steps.iter().rev().try_fold(root.clone(), |value, step| match step.kind {
            TokenKind::Number => value.index(&step.text.parse::<i64>().ok()?.into()).ok(),
            TokenKind::Text => value.index(&step.text.trim_matches(['"', '\'']).into()).ok(),
            _ => value.field(&step.text.into())?.ok(),
        })
    }

    /// The tokens of the statement that the cursor is in.
    pub fn statement(&self) -> &[Piece<'a>] {
        let is_end = |&index: &usize| match self.earlier[index].text {
            "\n" => self.starts_statement(index),
            text => text == ";",
        };
        let start = (0..self.earlier.len()).rev().find(is_end).map_or(0, |end| end + 1);
        &self.earlier[start..]
    }

    pub fn is_in_query(&self) -> bool {
        self.statement().iter().any(|piece| piece.text == "|")
    }

    /// The columns of the tables that the statement has mentioned.
    pub fn columns(&self) -> Vec<String> {
        let names = self.statement().iter().filter(|piece| piece.kind == TokenKind::Name);
        let values = names.filter_map(|name| self.value_of(name.text));
        values
            .filter(|value| value.kind() == "table")
            .flat_map(|table| table.field_names())
            .collect()
    }
}
