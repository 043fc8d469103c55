//! Warning that what looks like numbers or dates is about to be ranked as text.

use foldhash::HashMap;

use super::Column;
use crate::common::{Problem, Severity, Span};
use crate::domain::table::misfits;
use crate::runtime::{Value, Vm};

/// Looking can take longer than a small sort, so a place that has passed so often is trusted.
const MOST_LOOKS: u32 = 1000;

#[derive(Default)]
struct Looks(HashMap<Span, u32>);

/// Code in a loop warns only once.
pub fn warn_once(vm: &mut Vm, span: Span, warning: impl FnOnce() -> Option<Problem>) {
    let looks = vm.state::<Looks>().0.entry(span).or_default();
    if *looks == MOST_LOOKS {
        return;
    }
    *looks += 1;
    if let Some(warning) = warning() {
        *looks = MOST_LOOKS;
        vm.report(Severity::Warning, &warning.at(span));
    }
}

pub fn warn_of_column(vm: &mut Vm, span: Span, column: &Column) {
    warn_once(vm, span, || misfits::in_column(column));
}

/// `keys` are what the items of `collection` are ranked by.
pub fn warn_of_text(vm: &mut Vm, collection: &Value, keys: &[Value]) {
    let is_text = keys.iter().find(|key| !key.is_nothing()).and_then(Value::as_text).is_some();
    if is_text && collection.as_text().is_none() {
        warn_once(vm, vm.span(), || misfits::in_list(keys.iter().filter_map(Value::as_text)));
    }
}
