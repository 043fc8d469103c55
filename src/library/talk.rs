//! Talking to the user.

use crate::common::Result;
use crate::runtime::{Rest, builtins};

builtins!(
    /// Writes values on one line. Text is written without its quotes.
    ///
    /// - values: what to write
    /// - separator: what goes between the values
    /// - end: what goes after the last one
    ///
    /// ```zelva
    /// print "Two and two make", 2 + 2
    /// ```
    /// ```output
    /// Two and two make 4
    /// ```
    fn print(
        vm: &mut Vm,
        values: Rest,
        #[default(" ")] separator: &str,
        #[default("\n")] end: &str,
    ) -> Result<()> {
        let pieces = values.0.iter().map(|value| vm.printed(value)).collect::<Result<Vec<_>>>()?;
        vm.print(&(pieces.join(separator) + end))
    }
);
