//! Everything that Zelva says can be translated. `docs/translating.md` tells how.

mod pieces;
mod prose;
mod source;
mod template;
mod translations;

use super::assert_no_faults;
use pieces::pieces;
