//! Text to tree.

pub mod ast;

use crate::common::{Result, Source, bail};

/// Reads a whole source, or says what its first mistake is.
pub fn parse(source: &Source) -> Result<ast::Block> {
    bail!("There is no parser for {} yet.", source.name)
}
