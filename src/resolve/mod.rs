//! What each name means. The compiler, the warnings and completion all ask here.
//!
//! A file's top-level names are [declared](Namespace::declare) first, as they count from its start.
//! One [pass](file) then makes a [`Scope`] for the file and for each function in it.

mod declarations;
mod namespace;
mod pass;
mod scope;
pub mod walk;

pub use declarations::{Declarations, Definition, Names, signature_of};
pub use namespace::{Namespace, TopFunction, called_alike, die_faces, unread_names};
pub use pass::{file, made_up, parameter_for, top_function};
pub use scope::{Kind, Meaning, Role, Scope, Variable};

/// With a quick hash, as a long script has many names.
pub type IndexMap<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;
