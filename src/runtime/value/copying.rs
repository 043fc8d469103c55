//! Copying a value that has another holder, before it is changed.

use std::cell::Cell;
use std::rc::Rc;

use super::{List, Map, Set, Value};

/// A copy of fewer items takes no longer than the few lines around it.
const FEWEST_COUNTED: usize = 256;

/// A big copy that has been made.
#[derive(Clone, Copy)]
pub struct Copied {
    /// The [address](Value::address) of the original.
    pub original: usize,
    pub items: usize,
}

thread_local! {
    static LATEST: Cell<Option<Copied>> = const { Cell::new(None) };
}

#[inline]
pub fn take_latest() -> Option<Copied> {
    LATEST.take()
}

/// To be called just before a value of so many items is changed.
#[inline]
pub fn count<T>(value: &Rc<T>, items: usize) {
    if is_costly(value, items) {
        LATEST.set(Some(Copied { original: Rc::as_ptr(value).addr(), items }));
    }
}

/// The fast paths leave such a change to the general ones, which know its line.
#[inline(always)]
pub fn is_costly<T>(value: &Rc<T>, items: usize) -> bool {
    Rc::strong_count(value) > 1 && items >= FEWEST_COUNTED
}

macro_rules! owned {
    ($($container:ty),*) => {$(
        impl $container {
            /// [`Rc::make_mut`], counted.
            #[inline]
            pub fn own(shared: &mut Rc<Self>) -> &mut Self {
                count(shared, shared.len());
                Rc::make_mut(shared)
            }
        }
    )*};
}

owned!(List, Set, Map);

impl Value {
    #[inline(always)]
    pub fn is_costly_to_change(&self) -> bool {
        match self {
            Self::List(list) => is_costly(list, list.len()),
            Self::Set(set) => is_costly(set, set.len()),
            Self::Map(map) => is_costly(map, map.len()),
            _ => false,
        }
    }

    /// Where its contents are, if they can be big and can be changed.
    pub fn address(&self) -> Option<usize> {
        Some(match self {
            Self::Text(text) => Rc::as_ptr(text).addr(),
            Self::List(list) => Rc::as_ptr(list).addr(),
            Self::Set(set) => Rc::as_ptr(set).addr(),
            Self::Map(map) => Rc::as_ptr(map).addr(),
            Self::Object(object) => Rc::as_ptr(object).addr(),
            _ => return None,
        })
    }

    /// Whether the value at that address is among its nearer parts.
    pub fn holds(&self, address: usize) -> bool {
        const MOST_PARTS: usize = 1 << 20;
        let (mut found, mut next) = (vec![self.clone()], 0);
        while let Some(whole) = found.get(next).cloned().filter(|_| found.len() < MOST_PARTS) {
            match &whole {
                Self::Shared(record) => found.extend_from_slice(&record.fields.borrow()),
                _ => found.extend(whole.parts().filter(|it| !it.owns_nothing()).cloned()),
            }
            next += 1;
        }
        found.iter().any(|part| part.address() == Some(address))
    }
}
