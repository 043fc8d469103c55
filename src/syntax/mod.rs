//! Text to tree, the messages for text that is no program, and the formatter.

pub mod ast;
mod editing;
mod fault;
mod layout;
mod mistakes;
mod outline;
mod parser;
mod scanner;
#[cfg(test)]
mod tests;
pub mod vocabulary;

pub use editing::{indentation, is_incomplete, matching_bracket, tokens};
pub use mistakes::repaired_line;
pub use scanner::{Token, TokenKind};

use crate::common::{Result, Source};

/// Reads a whole source, or says what its first mistake is.
pub fn parse(source: &Source) -> Result<ast::Block> {
    parse_after(source, &|_| false)
}

/// [`parse`] for a source that follows others, whose variables help to explain a mistake.
pub fn parse_after(source: &Source, is_variable: &dyn Fn(&str) -> bool) -> Result<ast::Block> {
    parser::parse(source.id, &source.text)
        .map_err(|fault| mistakes::explain(source, fault, is_variable))
}

/// The source laid out in the standard way, with `\n` for line ends. A syntax error is an error.
pub fn format(source: &Source) -> Result<String> {
    let (tree, roles) = parser::parse_with_roles(source.id, &source.text)
        .map_err(|fault| mistakes::explain(source, fault, &|_| false))?;
    let formatted = layout::lay_out(&source.text, &roles);
    match parser::parse(source.id, &formatted) {
        Ok(after) if outline::outline(&after) == outline::outline(&tree) => Ok(formatted),
        _ => bail!(
            "{name} is left as it is, as formatting would change its meaning.",
            name = source.name
        ),
    }
}
