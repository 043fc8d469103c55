//! Asking one thing of `keys(m)` or `list(s)`, or going through `permutations(xs)`, without making
//! the whole list.

use super::Compiler;
use super::names::Known;
use super::operands::small_whole;
use crate::syntax::ast::{Argument, Call, CallStyle, Comparison, Expr, ExprKind, Name};

const LISTS: &[&str] = &["keys", "values", "list"];

impl Compiler<'_> {
    /// A quicker expression with the same value.
    pub(super) fn glance(&self, expr: &Expr) -> Option<Expr> {
        let kind = match &expr.kind {
            ExprKind::Compare { first, rest } => {
                let [(comparison, keys)] = &rest[..] else { return None };
                let map = self.argument_of(keys, &["keys"])?;
                let found = hidden("#in_keys", &[first, map], expr);
                match comparison {
                    Comparison::In => found.kind,
                    Comparison::NotIn => ExprKind::Not(Box::new(found)),
                    _ => return None,
                }
            }
            ExprKind::Index { target, index } if matches!(small_whole(index), Some(0 | -1)) => {
                ExprKind::Index { target: Box::new(self.only_ends(target)?), index: index.clone() }
            }
            _ if let Some([keys, key]) = self.arguments_of(expr, &["contains"]) => {
                hidden("#keys_contain", &[self.argument_of(keys, &["keys"])?, key], expr).kind
            }
            _ if let Some(list) = self.argument_of(expr, &["first", "last"]) => {
                return Some(with_argument(expr, self.only_ends(list)?));
            }
            _ => {
                let list = self.argument_of(expr, &["length"])?;
                let count = |name, hidden_name| {
                    Some(hidden(hidden_name, &[self.argument_of(list, &[name])?], expr))
                };
                count("keys", "#count_keys").or_else(|| count("values", "#count_values"))?.kind
            }
        };
        Some(Expr { kind, span: expr.span })
    }

    /// A quicker expression with the same items, for a loop.
    pub(super) fn in_turn(&self, items: &Expr) -> Option<Expr> {
        Some(hidden("#permutations", &[self.argument_of(items, &["permutations"])?], items))
    }

    /// `keys(m)` as `keys(#ends(m))`.
    fn only_ends(&self, list: &Expr) -> Option<Expr> {
        let whole = self.argument_of(list, LISTS)?;
        let inner = match self.argument_of(whole, LISTS) {
            Some(map) => with_argument(whole, self.ends(map)?),
            None => self.ends(whole)?,
        };
        Some(with_argument(list, inner))
    }

    fn ends(&self, whole: &Expr) -> Option<Expr> {
        let is_done = whole.as_call().is_some_and(|(name, _)| &*name.text == "#ends");
        (!is_done).then(|| hidden("#ends", &[whole], whole))
    }

    fn argument_of<'e>(&self, expr: &'e Expr, builtins: &[&str]) -> Option<&'e Expr> {
        self.arguments_of(expr, builtins).map(|[only]| only)
    }

    /// The unnamed arguments of a call that is sure to be of one of these built-ins, and need not be made.
    fn arguments_of<'e, const N: usize>(
        &self,
        expr: &'e Expr,
        builtins: &[&str],
    ) -> Option<[&'e Expr; N]> {
        if self.context.no_shortcuts || self.in_query || !self.code.witnesses.is_empty() {
            return None;
        }
        let ExprKind::Call(call) = &expr.kind else { return None };
        let (name, arguments) = (call.callee.as_name()?, call.arguments.as_array()?);
        (builtins.contains(&&*name.text)
            && arguments.iter().all(|it| it.name.is_none())
            && call.style != CallStyle::CommandFromBracket
            && matches!(self.function(&name.text), Some(Known::Builtin(_)))
            && self.variable(name).is_none()
            && self.selectors(&name.text).is_empty())
        .then(|| arguments.each_ref().map(|it| &it.value))
    }
}

fn hidden(name: &str, arguments: &[&Expr], &Expr { span, .. }: &Expr) -> Expr {
    let callee = Expr { kind: ExprKind::Name(Name { text: name.into(), span }), span };
    let arguments =
        arguments.iter().map(|&it| Argument { name: None, value: it.clone() }).collect();
    Expr {
        kind: ExprKind::Call(Box::new(Call { callee, arguments, style: CallStyle::Brackets })),
        span,
    }
}

fn with_argument(call: &Expr, argument: Expr) -> Expr {
    let mut changed = call.clone();
    if let ExprKind::Call(call) = &mut changed.kind {
        call.arguments[0].value = argument;
    }
    changed
}
