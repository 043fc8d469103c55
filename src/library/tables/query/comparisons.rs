//! Comparisons that would run without an error, and quietly pick the wrong rows.

use super::formulas::{Meaning, Scope};
use super::plan::{Formula, Input, Side};
use crate::common::notation::Comparison;
use crate::common::{Problem, Result};
use crate::domain::table::quoted;
use crate::library::tables::Column;
use crate::library::tables::ranking::warn_once;
use crate::runtime::Vm;

impl Scope<'_> {
    pub fn check_comparisons(&self, vm: &mut Vm, formula: &Formula) -> Result<()> {
        for compared in &formula.comparisons {
            let column = |side| match side {
                Side::Input(input)
                    if let Input::Name(name) = &formula.inputs[input]
                        && let Ok(Meaning::Column(place)) = self.meaning(name) =>
                {
                    Some((name, place))
                }
                _ => None,
            };
            let warning = match (compared.sides.map(column), compared.sides) {
                ([Some((_, left)), Some((name, right))], _) if left == right => {
                    let (column, variable) = (quoted(&self.table.names()[left]), &name.text);
                    return Err(problem!(
                        "Both sides here are the column {column}, so it is compared with itself.",
                        column
                    )
                    .hint(msg!("For the variable of that name, write `${variable}`.", variable))
                    .at(compared.span));
                }
                ([Some((_, place)), _], [_, other]) | ([_, Some((_, place))], [other, _]) => {
                    self.doubt(place, compared.comparison, other)
                }
                _ => None,
            };
            warn_once(vm, compared.span, || warning);
        }
        Ok(())
    }

    fn doubt(&self, place: usize, comparison: Comparison, other: Side) -> Option<Problem> {
        use Comparison::*;
        let (column, cells) = (quoted(&self.table.names()[place]), &*self.table.columns()[place]);
        cells.filled_cells().next()?;
        Some(match (comparison, cells, other) {
            (Equal | NotEqual, Column::Wholes(_) | Column::Numbers(_), Side::Text) => {
                problem!("{column} holds numbers, which never equal text.", column)
                    .hint(msg!("Write a number without quotes."))
            }
            (Equal | NotEqual | In | NotIn, Column::Texts { .. }, Side::Numbers) => {
                let example = quoted(&cells.cell(cells.first_misfit_among_numbers()?).spelling());
                problem!(
                    "{column} holds text, such as {example}, which never equals a number.",
                    column,
                    example
                )
            }
            (Less | LessOrEqual | Greater | GreaterOrEqual, ..)
                if !cells.dates()?.sort_as_text() =>
            {
                problem!(
                    "{column} holds dates as text, and here they are compared letter by letter.",
                    column
                )
                .hint(msg!(
                    "`sort`, `top`, `bottom`, `min` and `max` follow the calendar; `<` and `>` \
                     do not."
                ))
            }
            _ => return None,
        })
    }
}
