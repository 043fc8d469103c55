use super::outcome;
use crate::domain::table::read::{Options, SheetChoice};

macro_rules! workbook {
    ($name:literal) => {
        &include_bytes!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/scripts/tables/workbooks/",
            $name
        ))[..]
    };
}

#[test]
fn every_kind_of_workbook_gives_the_same_table() {
    let pupils = "name code mark born start passed | 'Eva' '120' 1.5 '2010-03-09' '08:30:00' true \
        | 'Jiří\n\"Jr\"' '130' 2 '2009-12-31T14:05:09' '14:00:00' false | 'Ota' '140' _ '1999-01-02' _ true";
    for file in [
        workbook!("pupils.xlsx"),
        workbook!("pupils1904.xlsx"),
        workbook!("pupils.xls"),
        workbook!("pupils1904.xls"),
        workbook!("pupils.ods"),
    ] {
        let (table, note) = outcome(file, &Options::default());
        assert_eq!(table, pupils);
        assert!(note.contains("with \"Names\"") && note.contains("`#DIV/0!` on line 6"), "{note}");
        let sheet = |choice| outcome(file, &Options { sheet: Some(choice), ..Options::default() });
        let names = ("JMÉNO 1981 1982 | 'EVA' 50 40 | 'ŠÁRKA' 20 45".to_owned(), String::new());
        assert_eq!(sheet(SheetChoice::Numbered(3)), names);
        assert_eq!(sheet(SheetChoice::Named("names".into())), names);
        assert!(sheet(SheetChoice::Numbered(4)).1.contains("has no sheet 4"));
    }
}

#[test]
fn odd_workbooks_are_read_or_refused() {
    let read = |file| outcome(file, &Options::default());
    assert_eq!(read(workbook!("far.xlsx")).0, "JMÉNO 1981 1982 | 'EVA' 50 40 | 'ŠÁRKA' 20 45");
    assert!(read(workbook!("bomb.ods")).1.contains("too big"));
    let (table, note) = read(workbook!("formula.xlsx"));
    assert!(table.contains("'950' '36:00:00'") && table.contains("'1850-01-01'"), "{table}");
    assert!(note.contains("no saved result") && note.contains("stored as text"), "{note}");
}

#[test]
fn a_damaged_workbook_is_an_error() {
    let file = workbook!("pupils.xls");
    let merged_cells = memchr::memmem::find(file, b"\xe5\0\x0a\0\x01\0").unwrap();
    let mut overcounted = file.to_vec();
    overcounted[merged_cells + 4] = 9;
    for file in [&overcounted, &file[..2000], &workbook!("pupils.xlsx")[..5000]] {
        assert!(outcome(file, &Options::default()).1.contains("damaged"));
    }
}
