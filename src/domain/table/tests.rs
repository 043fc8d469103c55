use proptest::collection::vec;
use proptest::prelude::*;

use super::testing::{Plain, from_columns, load, load_with, rows, seeded, sketch};
use super::write::write;
use super::*;

fn watch() -> Watch {
    Watch::default()
}

fn saved(table: &Table<Plain>, excel: bool) -> String {
    String::from_utf8(write(table, if excel { b';' } else { b',' }, excel, &watch()).unwrap().bytes)
        .unwrap()
}

#[test]
fn columns_are_found_loosely_when_only_one_fits() {
    let table = load("JMÉNO,Country Name,a b,A_B\nx,y,z,w");
    assert_eq!(table.find("jmeno").unwrap(), Some(0));
    assert_eq!(table.find("country_name").unwrap(), Some(1));
    assert_eq!(table.find("A_B").unwrap(), Some(3));
    assert_eq!(
        table.find("ab").unwrap_err().message.for_person(),
        "`ab` could mean the column `a b` or `A_B`."
    );
    assert_eq!(
        table
            .require("jmneo")
            .unwrap_err()
            .hints
            .iter()
            .map(|hint| hint.for_person())
            .collect::<Vec<_>>(),
        ["Did you mean `JMÉNO`?", "Its columns are `JMÉNO`, `Country Name`, `a b` and `A_B`."]
    );
}

#[test]
fn repeated_text_is_stored_once() {
    let table = load("sex,n\nF,1\nM,2\n F ,3\nM,4");
    let Column::Texts { codes, texts } = &*table.columns()[0] else { panic!("not text") };
    assert_eq!((codes.as_slice(), texts.len()), ([0, 1, 0, 1].as_slice(), 2));
}

#[test]
fn tables_have_a_largest_size() {
    assert!(reserve_cells(MOST_ROWS, 0, &watch()).is_ok());
    assert!(reserve_cells(MOST_ROWS + 1, 0, &watch()).is_err());
    assert!(reserve_cells(0, MOST_COLUMNS, &watch()).is_ok());
    assert!(reserve_cells(0, MOST_COLUMNS + 1, &watch()).is_err());
}

#[test]
fn dates_sort_by_the_calendar() {
    let table = load("day,n\n1.2.2024,1\n31.12.2023,2\n,3\n15.1.2024,4");
    let key = SortKey { column: &table.columns()[0], descending: false };
    assert_eq!(sorted_rows(&[key], 4, &watch()).unwrap(), [1, 3, 0, 2]);
}

#[test]
fn pivot_undoes_unpivot() {
    let wide = load("name,1990,1991\nEva,5,\nJan,1.5,2");
    let long = wide.unpivot(&[0], "year", "n", &watch()).unwrap();
    assert_eq!(
        sketch(&long),
        "name year n | 'Eva' 1990 5 | 'Eva' 1991 _ | 'Jan' 1990 1.5 | 'Jan' 1991 2"
    );
    assert_eq!(sketch(&long.pivot(&[0], 1, 2, &watch()).unwrap()), sketch(&wide));
    let clash = long.pivot(&[], 1, 2, &watch()).unwrap_err();
    assert_eq!(clash.message.for_person(), "Rows 0 and 2 both belong in one cell of `1990`.");
}

#[test]
fn describe_gives_kinds_gaps_and_ranges() {
    let table = load("who,n,day\nota,3,2.1.2024\nEva,,31.12.2023\nEva,-1,");
    assert_eq!(
        sketch(&table.describe(&watch()).unwrap()),
        "column kind empty distinct min max | 'who' 'text' 0 2 'Eva' 'ota' | 'n' 'number' 1 2 -1 3 \
         | 'day' 'date' 1 2 '31.12.2023' '2.1.2024'"
    );
}

#[test]
fn text_is_aligned_by_its_width_on_screen() {
    let table = load("jméno,n\nŽofie,5\n名前,1250\n\"a\nb\",");
    let lines = "jméno     n\n-----  ----\nŽofie     5\n名前   1250\na\\nb";
    assert_eq!(table.to_text(&watch()).unwrap(), lines);
    assert_eq!(table.preview(24).fitted(80), format!("{lines}\n3 rows, 2 columns"));
}

#[test]
fn a_big_table_is_fitted_by_leaving_out_its_middle() {
    let numbers = || (0..1000).map(|n| Plain::Whole(n.into())).collect();
    let shown = from_columns((0..30).map(|n| (format!("c{n}"), numbers()))).preview(24).fitted(30);
    let lines: Vec<&str> = shown.lines().collect();
    assert_eq!(lines[0], " c0   c1   c2   c3  …  c29");
    assert_eq!(
        lines[11..14],
        ["  9    9    9    9  …    9", "  …    …    …    …  …    …", "995  995  995  995  …  995"]
    );
    assert_eq!(lines[18], "1,000 rows, 30 columns (25 not shown)");
}

#[test]
fn long_text_is_cut_before_any_column_is_left_out() {
    let table = load("story,n\nOnce upon a time there was a turtle,123456");
    assert_eq!(table.preview(24).fitted(28).lines().nth(2), Some("Once upon a time th…  123456"));
}

#[test]
fn saving_guards_formulas_and_text_that_looks_like_numbers() {
    let table = load("a,code,n,id\n'=1+1,007,-1.5,'12\n@me,'t Hooft,2,'13");
    assert_eq!(sketch(&table), "a code n id | '=1+1' '007' -1.5 '12' | '@me' ''t Hooft' 2 '13'");
    assert_eq!(saved(&table, false), "a,code,n,id\n'=1+1,007,-1.5,'12\n'@me,'t Hooft,2,'13\n");
    assert_eq!(
        saved(&table, true),
        "\u{feff}a;code;n;id\n'=1+1;007;-1,5;'12\n'@me;'t Hooft;2;'13\n"
    );
}

#[test]
fn saved_tables_with_an_empty_row_stay_readable() {
    let file =
        "# A header and then only rows follow. Cells are separated by commas.\na,b\n,\n1,2\n";
    assert_eq!(sketch(&load(file)), "a b | _ _ | 1 2");
    assert_eq!(saved(&load(file), false), file);
}

#[test]
fn saving_names_the_columns_that_will_not_read_back() {
    let table =
        from_columns([("a".to_owned(), vec![Plain::Boolean(true), Plain::Text("x".to_owned())])]);
    assert!(
        write(&table, b',', false, &watch())
            .unwrap()
            .note
            .unwrap()
            .for_person()
            .contains("`a` will load as text")
    );
}

fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = [
        "a",
        "Ž",
        "e\u{301}",
        "1",
        "007",
        "1990",
        ",",
        ";",
        "\t",
        "|",
        "\"",
        "'",
        " ",
        "\n",
        "\r",
        "=",
        "-",
        ".",
        "NA",
        "true",
        "#",
        "Source: x",
        "\u{2}",
        "\u{feff}",
        "<html>",
        "sep=",
        "\0",
    ];
    vec(proptest::sample::select(pieces.to_vec()), 0..4).prop_map(|pieces| pieces.concat())
}

fn any_column(length: usize) -> impl Strategy<Value = Vec<Plain>> {
    let column = move |cell: BoxedStrategy<Plain>| {
        vec(prop_oneof![1 => Just(Plain::Empty), 5 => cell], length)
    };
    let decimal = |decimal| Plain::from_cell(Cell::Decimal(decimal));
    prop_oneof![
        column((-3..2030).prop_map(|n: i32| Plain::Whole(n.into())).boxed()),
        column(any::<i128>().prop_map(|n| Plain::Whole(n.into())).boxed()),
        column((-9999..9999).prop_map(move |n: i32| decimal(f64::from(n) / 1000.0)).boxed()),
        column(proptest::num::f64::NORMAL.prop_map(decimal).boxed()),
        column(any::<bool>().prop_map(Plain::Boolean).boxed()),
        column(awkward_text().prop_map(Plain::Text).boxed()),
        column("[a-c]{1,2}".prop_map(Plain::Text).boxed()),
    ]
}

fn any_table() -> impl Strategy<Value = Table<Plain>> {
    let name = || prop_oneof![3 => "[a-z]{1,3}", 1 => awkward_text()];
    (0..6_usize).prop_flat_map(move |length| vec((name(), any_column(length)), 0..4)).prop_map(
        |columns| {
            let (names, cells): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
            from_columns(distinct_names(names).into_iter().zip(cells))
        },
    )
}

/// Three columns of few distinct cells, so that ties and partners are common.
fn table_with_ties() -> impl Strategy<Value = Table<Plain>> {
    let cell = |kind: usize, choice: u8| match (kind, choice) {
        (_, 0) => Plain::Empty,
        (0, _) => Plain::Text(["a", "B", "á"][usize::from(choice) - 1].to_owned()),
        (1, _) => Plain::from_cell(Cell::Decimal(f64::from(choice) / 2.0 - 1.0)),
        _ => Plain::Boolean(choice == 1),
    };
    vec([0..4_u8, 0..4, 0..4], 0..12).prop_map(move |rows| {
        from_columns((0..3).map(|kind| {
            (format!("c{kind}"), rows.iter().map(|row| cell(kind, row[kind])).collect())
        }))
    })
}

fn plain_order(a: &Plain, b: &Plain, descending: bool) -> std::cmp::Ordering {
    match (a.compare(b), descending) {
        (Ok(order), false) => order,
        (Ok(order), true) => order.reverse(),
        (Err(_), _) => (*a == Plain::Empty).cmp(&(*b == Plain::Empty)),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn tables_survive_saving_and_loading(table in any_table(), excel: bool) {
        let file = saved(&table, excel);
        let loaded = load_with(&file, &read::Options::default()).unwrap().table;
        prop_assert_eq!(loaded.names(), table.names(), "{}", file);
        prop_assert_eq!(rows(&loaded), rows(&table), "{}", file);
    }

    #[test]
    fn sorting_agrees_with_comparing_rows(table in table_with_ties(), keys in vec((0..3_usize, any::<bool>()), 1..3)) {
        let mut expected = rows(&table);
        expected.sort_by(|a, b| {
            keys.iter().fold(std::cmp::Ordering::Equal, |order, &(at, down)| order.then(plain_order(&a[at], &b[at], down)))
        });
        let keys: Vec<_> = keys.iter().map(|&(at, descending)| SortKey { column: &table.columns()[at], descending }).collect();
        let order = sorted_rows(&keys, table.len(), &watch()).unwrap();
        prop_assert_eq!(rows(&table.pick(&order, &watch()).unwrap()), expected);
    }

    #[test]
    fn the_best_rows_are_those_that_few_others_beat(table in table_with_ties(), by in 0..3_usize, per in 0..3_usize, count in 0..4_usize) {
        let all = rows(&table);
        let beats = |a: &[Plain], b: &[Plain]| a[per] == b[per] && plain_order(&a[by], &b[by], true).is_lt();
        let is_best = |row: &[Plain]| row[by] != Plain::Empty && all.iter().filter(|other| beats(other, row)).count() < count;
        let expected: Vec<Row> = (0..).zip(&all).filter(|(_, row)| is_best(row)).map(|(number, _)| number).collect();
        let groups = Groups::by(&[&table.columns()[per]], table.len(), &watch()).unwrap();
        let key = SortKey { column: &table.columns()[by], descending: true };
        let mut found = extreme_rows(&key, count, &groups, &watch()).unwrap();
        found.sort_unstable();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn combining_agrees_with_two_loops(left in table_with_ties(), right in table_with_ties(), keep: bool) {
        let mut expected = Vec::new();
        for row in rows(&left) {
            let agrees = |other: &Vec<Plain>| other[..2] == row[..2] && !row[..2].contains(&Plain::Empty);
            let mut partners: Vec<Plain> = rows(&right).into_iter().filter(agrees).map(|other| other[2].clone()).collect();
            partners.extend((keep && partners.is_empty()).then_some(Plain::Empty));
            expected.extend(partners.into_iter().map(|partner| [row.clone(), vec![partner]].concat()));
        }
        let combined = left.combine(&right, &[(0, 0), (1, 1)], keep, &watch()).unwrap();
        prop_assert_eq!(combined.names(), ["c0", "c1", "c2", "c2_2"]);
        prop_assert_eq!(rows(&combined), expected);
    }
}
