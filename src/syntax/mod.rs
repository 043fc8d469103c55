//! Text to tree, the messages for text that is no program, and the formatter.

pub mod ast;
mod editing;
mod fault;
mod layout;
mod mistakes;
mod outline;
mod parser;
mod recovery;
mod scanner;
#[cfg(test)]
mod tests;
pub mod vocabulary;

pub use editing::{indentation, is_incomplete, matching_bracket, tokens};
pub use mistakes::{comma_in_number, offering, repaired_line};
pub use scanner::{Token, TokenKind};

use crate::common::{Problem, Result, Source, Span};

/// Reads a whole source, or says what its first mistake is.
pub fn parse(source: &Source) -> Result<ast::Block> {
    parse_after(source, &|_| false)
}

/// [`parse`] for a source that follows others, whose variables help to explain a mistake.
pub fn parse_after(source: &Source, is_variable: &dyn Fn(&str) -> bool) -> Result<ast::Block> {
    match parser::parse_until_fault(source) {
        (tree, None) => Ok(tree),
        (_, Some(fault)) => Err(mistakes::explain(source.id, &source.text, fault, is_variable)),
    }
}

/// All that could be read of a source, and what is wrong with the rest.
pub struct Parsed {
    /// The block of a broken heading stands under `if true`, `repeat 1` or `() =>`, whose spans
    /// begin where that heading does.
    pub tree: ast::Block,
    /// The one that [`parse_after`] gives, and then the others from the top, one to a line.
    pub problems: Vec<Problem>,
    /// What was skipped. Any name in it may be defined there.
    pub unread: Vec<Span>,
}

/// Reads any text, going on at the next statement after each mistake.
pub fn parse_all(source: &Source, is_variable: &dyn Fn(&str) -> bool) -> Parsed {
    match parser::parse_until_fault(source) {
        (tree, None) => Parsed { tree, problems: Vec::new(), unread: Vec::new() },
        (tree, Some(_)) => recovery::recover(source, tree.statements, is_variable),
    }
}

/// The source laid out in the standard way, with `\n` for line ends. A syntax error is an error.
pub fn format(source: &Source) -> Result<String> {
    let (tree, roles) = parser::parse_with_roles(source.id, &source.text)
        .map_err(|fault| mistakes::explain(source.id, &source.text, fault, &|_| false))?;
    let formatted = layout::lay_out(&source.text, &roles);
    if formatted == source.text {
        return Ok(formatted);
    }
    match parser::parse(source.id, &formatted) {
        Ok(after) if outline::outline(&after) == outline::outline(&tree) => Ok(formatted),
        _ => bail!(
            "{name} is left as it is, as formatting would change its meaning.",
            name = source.name
        ),
    }
}
