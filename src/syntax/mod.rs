//! Text to tree.

pub mod ast;
mod fault;
mod mistakes;
mod outline;
mod parser;

use crate::common::{Result, Source};

/// Reads a whole source, or says what its first mistake is.
pub fn parse(source: &Source) -> Result<ast::Block> {
    parser::parse(source.id, &source.text).map_err(|fault| mistakes::explain(source, fault))
}
