//! Records that are things: every holder sees the same one.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Fields, RecordKind, Value, cycles};
use crate::common::{Problem, Result};

pub struct Shared {
    pub kind: Rc<RecordKind>,
    /// A copy of the kind's number, which saves a load on every field access.
    pub kind_id: u32,
    /// Never borrowed while other code can run. A field is [`Value::Lent`] while it is away.
    pub fields: RefCell<Fields>,
    pub(super) is_suspect: Cell<bool>,
    /// Its place in the search for cycles, while there is one.
    pub(super) place: Cell<Option<u32>>,
}

impl Value {
    #[inline]
    pub fn new_record(kind: Rc<RecordKind>, kind_id: u32, fields: Fields) -> Self {
        if !kind.is_shared {
            return Self::Record(Rc::new(super::Record { kind, kind_id, fields }));
        }
        cycles::free_if_due();
        let (fields, (is_suspect, place)) = (RefCell::new(fields), Default::default());
        Self::Shared(Rc::new(Shared { kind, kind_id, fields, is_suspect, place }))
    }

    #[inline(always)]
    pub fn record_kind(&self) -> Option<&RecordKind> {
        match self {
            Self::Record(record) => Some(&record.kind),
            Self::Shared(record) => Some(&record.kind),
            _ => None,
        }
    }

    /// The values of the fields, if this is a record of either sort.
    pub fn field_values(&self) -> Result<Option<Vec<Value>>> {
        match self {
            Self::Record(record) => Ok(Some(record.fields.to_vec())),
            Self::Shared(record) => {
                (0..record.kind.fields.len()).map(|at| record.get(at).map(Some)).collect()
            }
            _ => Ok(None),
        }
    }
}

impl Shared {
    pub fn get(&self, position: usize) -> Result<Value> {
        let value = self.fields.borrow()[position].clone();
        if value.is_set() { Ok(value) } else { Err(self.is_away(position)) }
    }

    /// Takes a field's value, which cannot be reached until it is [put back](Self::put).
    pub fn lend(&self, position: usize) -> Result<Value> {
        let value = std::mem::replace(&mut self.fields.borrow_mut()[position], Value::Lent);
        if value.is_set() { Ok(value) } else { Err(self.is_away(position)) }
    }

    pub fn put(self: &Rc<Self>, position: usize, value: Value) {
        if !value.owns_nothing() {
            cycles::suspect(self);
        }
        self.fields.borrow_mut()[position] = value;
    }

    #[cold]
    fn is_away(&self, position: usize) -> Problem {
        problem!(
            "The field `{field}` cannot be used here, because it was given to a `changing` \
             parameter or a `for changing` loop, and that has not ended.",
            field = self.kind.fields[position]
        )
        .hint(msg!("Use the parameter or the loop's variable instead."))
    }
}
