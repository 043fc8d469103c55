//! The verbs that ask questions of tables.

use super::Compiler;
use crate::common::{Result, Span, problem};
use crate::runtime::instruction::Register;
use crate::syntax::ast::Query;

impl Compiler<'_> {
    pub(super) fn query(&mut self, query: &Query, _to: Register, span: Span) -> Result<()> {
        Err(problem!("`{}` cannot be compiled yet.", query.word.text).at(span))
    }
}
