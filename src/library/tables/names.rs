//! First names by year of birth.

use super::loading::{Separator, options, read_file, tell};
use super::{Table, TableValue};
use crate::common::{Result, Watch};
use crate::domain::names::{Names, tidy};
use crate::domain::table::numbers::Mark;
use crate::domain::table::read::{Header, Options, SheetChoice};
use crate::runtime::{Value, builtins};

builtins!(
    /// Reads first names as a table of `name`, `year` and `count`. The file has a row for each
    /// name and a column for each year, or a row for each name and year. Rows of one name are
    /// added up; totals, placeholders and zero counts are left out.
    ///
    /// - file: the file's name
    /// - encoding: as for `load`
    /// - separator: as for `load`
    /// - header: as for `load`
    /// - decimal: as for `load`
    /// - sheet: as for `load`
    /// - quotes: as for `load`
    ///
    /// ```zelva
    /// save "JMÉNO,1990,1991\nEVA,5,7\nJAN,0,9", "jmena.csv"
    /// load_names "jmena.csv"
    /// ```
    /// ```output
    /// name  year  count
    /// ----  ----  -----
    /// EVA   1990      5
    /// EVA   1991      7
    /// JAN   1991      9
    /// 3 rows, 3 columns
    /// ```
    fn load_names(
        vm: &mut Vm,
        file: &str,
        encoding: Option<&str>,
        separator: Option<Separator>,
        header: Option<Header>,
        decimal: Option<Mark>,
        sheet: Option<SheetChoice>,
        #[default(true)] quotes: bool,
    ) -> Result<Table> {
        let options = Options {
            holds_counts: true,
            ..options(encoding, separator, header, decimal, sheet, quotes)?
        };
        let mut loaded = read_file(vm, file, &options)?;
        let tidied = tidy(&loaded, file, vm.watch());
        loaded.notes.extend(tidied.iter().flat_map(|(_, notes)| notes.clone()));
        tell(vm, file, loaded.notes);
        Ok(tidied.map_err(|problem| problem.about("file"))?.0)
    }

    /// The commonest names of each year, by year and then by falling count. Ties are kept.
    ///
    /// - names: a table from `load_names`
    /// - years: a year, or a range or list of them; all, if left out
    /// - top: how many names for each year
    ///
    /// ```zelva
    /// names = table({name: ["Eva", "Jan", "Eva"], year: [1990, 1990, 1991], count: [5, 8, 7]})
    /// most_popular(names, 1990..1991)
    /// ```
    /// ```output
    /// year  name  count
    /// ----  ----  -----
    /// 1990  Jan       8
    /// 1991  Eva       7
    /// 2 rows, 3 columns
    /// ```
    fn most_popular(
        vm: &mut Vm,
        names: &TableValue,
        years: Option<&Value>,
        #[default(1)] top: usize,
    ) -> Result<Table> {
        let names = by_year(names, vm.watch())?;
        let years = years
            .map_or_else(|| Ok(names.years()), |years| listed_years(years, &names, vm.watch()));
        years
            .and_then(|years| names.most_popular(years, top))
            .map_err(|problem| problem.about("years"))
    }

    /// The names that gained the most since the year before. A name missing in a year counts 0.
    ///
    /// - names: a table from `load_names`
    /// - year: the later of the two years
    ///
    /// ```zelva
    /// names = table({name: ["Eva", "Jan", "Eva"], year: [1990, 1990, 1991], count: [5, 8, 7]})
    /// biggest_rise(names, 1991)
    /// ```
    /// ```output
    /// name  before  after  change
    /// ----  ------  -----  ------
    /// Eva        5      7       2
    /// 1 row, 4 columns
    /// ```
    fn biggest_rise(vm: &mut Vm, names: &TableValue, year: i64) -> Result<Table> {
        by_year(names, vm.watch())?
            .biggest_change(year, true)
            .map_err(|problem| problem.about("year"))
    }

    /// The names that lost the most since the year before. A name missing in a year counts 0.
    ///
    /// - names: a table from `load_names`
    /// - year: the later of the two years
    ///
    /// ```zelva
    /// names = table({name: ["Eva", "Jan", "Eva"], year: [1990, 1990, 1991], count: [5, 8, 7]})
    /// biggest_fall(names, 1991)
    /// ```
    /// ```output
    /// name  before  after  change
    /// ----  ------  -----  ------
    /// Jan        8      0      -8
    /// 1 row, 4 columns
    /// ```
    fn biggest_fall(vm: &mut Vm, names: &TableValue, year: i64) -> Result<Table> {
        by_year(names, vm.watch())?
            .biggest_change(year, false)
            .map_err(|problem| problem.about("year"))
    }

    /// How many people born in a year have a name that starts with a letter.
    ///
    /// - names: a table from `load_names`
    /// - letter: the initial; its case is ignored, but its accent is not
    /// - year: the year of birth
    ///
    /// ```zelva
    /// names = table({name: ["Šárka", "Sára", "Šimon"], year: [1990, 1990, 1990], count: [5, 8, 7]})
    /// count_initial(names, "š", 1990)
    /// ```
    /// ```output
    /// 12
    /// ```
    fn count_initial(vm: &mut Vm, names: &TableValue, letter: &str, year: i64) -> Result<i128> {
        by_year(names, vm.watch())?
            .count_initial(letter, year)
            .map_err(|problem| problem.about("year"))
    }
);

fn by_year<'a>(table: &'a Table, watch: &Watch) -> Result<Names<'a>> {
    Names::new(table, watch).map_err(|problem| problem.about("names"))
}

/// It stops at the first year outside the data, as a range may be endless.
fn listed_years(years: &Value, names: &Names, watch: &Watch) -> Result<Vec<i64>> {
    let only = Value::from(vec![years.clone()]);
    let items = years.items().filter(|_| years.as_text().is_none()).or(only.items());
    let mut listed = Vec::new();
    for item in items.into_iter().flatten() {
        watch.check()?;
        let year = item.as_i64().ok_or_else(|| {
            no_number!("A year must be a whole number, but this is {found}.", found = &item)
        })?;
        listed.push(year);
        if !names.spans(year) {
            break;
        }
    }
    Ok(listed)
}
