mod workbooks;

use encoding_rs::{ISO_8859_2, WINDOWS_1250};
use proptest::collection::vec;
use proptest::prelude::*;

use super::input::{BLOCK, LONGEST_ROW};
use super::*;
use crate::domain::table::Cell;
use crate::domain::table::testing::{load_with, seeded, sketch};

/// Each case is a file, its table, and words of its note. No words means no note.
fn assert_read(cases: &[(&str, &str, &str)]) {
    let mut faults = Vec::new();
    for &(file, table, words) in cases {
        let (found, note) = outcome(file, &Options::default());
        if found != table || !note.contains(words) || note.is_empty() != words.is_empty() {
            faults.push(format!("{file:?}\n  gave {found}\n  with {note}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn outcome(file: impl AsRef<[u8]>, options: &Options) -> (String, String) {
    match load_with(file, options) {
        Ok(loaded) => (
            sketch(&loaded.table),
            Message::joined([loaded.notes, loaded.cautions].concat(), " ").for_person(),
        ),
        Err(problem) => ("error".to_owned(), problem.to_string()),
    }
}

const PUPILS: &str = "name n | 'Eva' 1 | 'Jan' 2";
const TOWNS: &str = "name town | 'Eva' 'Brno' | 'Jan' 'Most'";

#[test]
fn separators_are_found() {
    assert_read(&[
        ("name\tn\rEva\t1\rJan\t2", PUPILS, ""),
        ("name|n\r\nEva|1\nJan|2\r\n\r\n", PUPILS, ""),
        ("sep=:\nname:n\nEva:1\nJan:2", PUPILS, ""),
        ("name , n\n \"Eva\" , 1\nJan\u{a0}, \"2\"\n\u{1a}", PUPILS, ""),
        (";name;n;\n;Eva;1;\n;Jan;2\n;;;", PUPILS, ""),
        ("Weight, kg;Height, m\n1,5;2,5", "Weight, kg Height, m | 1.5 2.5", ""),
        ("name,tags\nEva,a;b;c\nJan,d;e;f", "name tags | 'Eva' 'a;b;c' | 'Jan' 'd;e;f'", ""),
        ("Eva;1,5\nJan;2,5", "column1 column2 | 'Eva' 1.5 | 'Jan' 2.5", "no header"),
    ]);
}

#[test]
fn a_single_column_is_not_split() {
    assert_read(&[
        ("name\nEva\nJan", "name | 'Eva' | 'Jan'", ""),
        ("name;\nEva;\nJan;", "name | 'Eva' | 'Jan'", ""),
        ("name\nEva\nNovák, Jan\nOta", "name | 'Eva' | 'Novák, Jan' | 'Ota'", "one column"),
        ("height\n1,5\n2,25", "height | 1.5 | 2.25", "one column"),
        (
            "Heights of pupils\nheight\n150\n\n160",
            "height | 150 | 160",
            "line 1 above the table. Skipped 1 empty row",
        ),
        ("remark\nIt was a very good lesson.", "remark | 'It was a very good lesson.'", ""),
        ("5\n6", "column1 | 5 | 6", "no header"),
    ]);
}

#[test]
fn what_lies_above_the_header_is_skipped() {
    assert_read(&[
        ("Pupils\nname,n\nEva,1\nJan,2", PUPILS, "Skipped line 1 above"),
        ("Pupils,\n,\nname,n\nEva,1\nJan,2", PUPILS, "lines 1 to 2"),
        ("Pupils of our school, 2024\nname,n\nEva,1\nJan,2", PUPILS, "line 1"),
        ("\"Pupils\n# a,b,c,d\n# \"e\nname,n\nEva,1\nJan,2", PUPILS, "lines 1 to 3"),
        ("Made:,today\nBy:,me\n\nname,n\nEva,1\nJan,2", PUPILS, "lines 1 to 3"),
        ("Made:,today\nBy:,me\nname,n\nEva,1\nJan,2", PUPILS, "lines 1 to 2"),
        ("Made,2024-01-31\nBy,me\n\nname,n\nEva,1\nJan,2", PUPILS, "lines 1 to 3"),
        (
            "id;x;y\nS1;1;2\n\nDATA\nname;n\nEva;1\nJan;2\nOta;3",
            "name n | 'Eva' 1 | 'Jan' 2 | 'Ota' 3",
            "lines 1 to 4",
        ),
        ("Made,today\nBy,me\na,b,c\n1,2,3", "a b c | 1 2 3", "lines 1 to 2"),
        ("Pupils, class 3, all\nname,town\nEva,Brno\nJan,Most", TOWNS, "line 1"),
        ("Made:;today\n\nname;town\nEva;Brno\nJan;Most", TOWNS, "lines 1 to 2"),
        ("Report, 2024\nname,n\nEva,1\nJan,2", PUPILS, "line 1"),
        ("Pupils, class 3\nname,town\nEva,Brno\nJan,Most", TOWNS, "line 1"),
        ("name, town\nEva,Brno\nJan,Most", TOWNS, ""),
        ("name, n\nEva,1\nJan,2", PUPILS, ""),
        ("# name,n\nEva,1\nJan,2", PUPILS, ""),
        ("#,colour\n1,#f00", "# colour | 1 '#f00'", ""),
        ("colour,n\n#f00,1\n#0f0,2", "colour n | '#f00' 1 | '#0f0' 2", ""),
    ]);
}

#[test]
fn a_header_is_told_from_data() {
    assert_read(&[
        ("name,n", "name n", ""),
        ("Pupils\n\nname,n", "name n", "lines 1 to 2"),
        ("name,1990,1991\nEva,5,7", "name 1990 1991 | 'Eva' 5 7", ""),
        ("JMÉNO,0,1990,1991,3000\nEVA,0,5,7,12", "JMÉNO 0 1990 1991 3000 | 'EVA' 0 5 7 12", ""),
        ("name,2020\nEva,5", "name 2020 | 'Eva' 5", "`header: false`"),
        ("town,0-14,15-64\nBrno,5,7", "town 0-14 15-64 | 'Brno' 5 7", ""),
        (
            "Eva,1990,5\nJan,1991,7",
            "column1 column2 column3 | 'Eva' 1990 5 | 'Jan' 1991 7",
            "`header: 1`",
        ),
        (
            "1.2.2024,a\n2.2.2024,b",
            "column1 column2 | '1.2.2024' 'a' | '2.2.2024' 'b'",
            "no header",
        ),
        ("a,F\nb,F\nc,F", "column1 column2 | 'a' 'F' | 'b' 'F' | 'c' 'F'", "no header"),
        (",n\n0,5\n1,7", "column1 n | 0 5 | 1 7", "`column1`"),
        ("a,,a,a_2\n1,2,3,4", "a column2 a_3 a_2 | 1 2 3 4", "`column2` and `a_3`"),
        ("Who,,What,\na,b,c,d\nx,y,1,2", "a b c d | 'x' 'y' 1 2", "line 1"),
        (
            "town;all;of them;\n;;men;women\nBrno;5;2;3",
            "town all men women | 'Brno' 5 2 3",
            "line 2",
        ),
        (
            "town;people;;\n;all;men;women\nBrno;5;2;3",
            "town all men women | 'Brno' 5 2 3",
            "line 2",
        ),
        ("name,n\n,kg\nEva,1\nJan,2", PUPILS, "line 2 under the header"),
    ]);
}

#[test]
fn notes_below_the_data_are_skipped() {
    assert_read(&[
        ("name,n\nEva,1\nJan,2\nSource: the school", PUPILS, "line 4 below"),
        ("name,n\nEva,1\nJan,2\nSource: school, 2024", PUPILS, "line 4 below"),
        ("name,n\nEva,1\nJan,2\n\nCounted by Ida, Ota, and others\nthanks", PUPILS, "lines 5 to 6"),
        ("name;n\nEva;1\nJan;2\n;\nZdroj:;ČSÚ\n1) odhad;", PUPILS, "lines 5 to 6"),
        ("name,n\nEva,1\nJan,2\n,\nSpecial value,\n:,not known", PUPILS, "lines 5 to 6"),
        ("```csv\nname,town\nEva,Brno\nJan,Most\n```", TOWNS, "line 5 below"),
        ("name,n\nEva,1\nJan,2\n\nLegend\nsign,from\nx,5", PUPILS, "`header: 6` reads it"),
    ]);
}

#[test]
fn no_row_is_dropped() {
    assert_read(&[
        ("name,n\nEva,1\n\n  \nJan,2", PUPILS, "2 empty rows"),
        ("name,town\nEva,Brno\n\nJan,Most", TOWNS, "1 empty row"),
        ("name,n\r\r\nEva,1\r\r\nJan,2\r\r\n", PUPILS, "empty rows"),
        (
            "name,n\nEva,1\n# so far\nname,n\nJan,2",
            PUPILS,
            "comment on line 3. Skipped a repeated header on line 4",
        ),
        ("from,to\n1990,1991", "from to | 1990 1991", ""),
        (
            "book,n\nEmma,1\nThe Lord of the Rings,",
            "book n | 'Emma' 1 | 'The Lord of the Rings' _",
            "",
        ),
        ("name,n\nEva,1\n\nOta,", "name n | 'Eva' 1 | 'Ota' _", "1 empty row"),
        ("name,n\nEva,1\nOta,", "name n | 'Eva' 1 | 'Ota' _", ""),
        ("name,n\nEva,1\nOta", "name n | 'Eva' 1 | 'Ota' _", "end of line 3"),
        ("name,n\nEva,1\nTotal,1", "name n | 'Eva' 1 | 'Total' 1", "sum up"),
        (
            "name,n\nEva,ill\nJan,2\nOta,3",
            "name n | 'Eva' 'ill' | 'Jan' '2' | 'Ota' '3'",
            "`ill` on line 2",
        ),
        (
            "name,n\nEva,1\n\nJan,ill\nOta,3",
            "name n | 'Eva' '1' | 'Jan' 'ill' | 'Ota' '3'",
            "`ill` on line 4",
        ),
        (
            "name,n\nEva,1\nJan,2\n\nOta,ill",
            "name n | 'Eva' '1' | 'Jan' '2' | 'Ota' 'ill'",
            "`ill` on line 5",
        ),
        ("name,n\n\"Big\" Joe,1\n5\" nail,2", "name n | '\"Big\" Joe' 1 | '5\" nail' 2", ""),
    ]);
}

#[test]
fn broken_rows_are_errors_that_give_the_line() {
    assert_read(&[
        ("a,b\n1,2\n1,2,3\n4,5", "error", "Line 3 of `a.csv` has too many cells: 3"),
        ("a,b\n1,2,3\n4,5,6", "error", "Line 2"),
        ("name,town\nEva,Brno\n\nJan,Most,CZ\nOta,Cheb,CZ", "error", "Line 4"),
        ("name,town\nEva,Brno,CZ\nJan,Most", "error", "Line 2"),
        ("name,town\nEva,Brno\nJan,Most, CZ", "error", "Line 3"),
        ("name,n\nEva,1\nNovák, Jan,2\nOta,3", "error", "Line 3"),
        ("name,n\nEva,1\nNovák, Jan, 2", "error", "Line 3"),
        ("a;b\r1,5;2\r\r\"x\ry\";3\r1;2;3", "error", "Line 6"),
        ("a,b\n1,2\n\"x,3\n4,5", "error", "on line 3 of `a.csv` is never closed"),
        ("a,b\r\n\"x,1\r\n\"y\",2", "error", "on line 2"),
        ("a,b\n1,2\n3,\"x", "error", "on line 3"),
        ("a,\"b\n1,2", "error", "on line 1"),
    ]);
}

#[test]
fn marks_are_settled_for_the_whole_file() {
    assert_read(&[
        ("a;b\n1.234;0,5\n.;1 000,5", "a b | 1234 0.5 | _ 1000.5", "`.` on line 3 were left empty"),
        ("a;b\n1.234;.5", "a b | 1.234 0.5", ""),
        ("a,b\n\"1,234\",-.5\nNA,***", "a b | 1234 -0.5 | _ _", "left empty"),
        ("a,b\n\"1,234\",5", "a b | 1234 5", "if it means 1.234, give `decimal: \",\"`"),
        ("a;b\n1,234;5", "a b | 1.234 5", "if it means 1234, give `decimal: \".\"`"),
        ("a;b\n1.234;5\n783;6", "a b | 1234 5 | 783 6", "if it means 1.234"),
        (
            "a;b\n1,5;2\n2,5;2.5\n3,5;3,5",
            "a b | 1.5 '2' | 2.5 '2.5' | 3.5 '3,5'",
            "`2.5` on line 3 has another decimal mark",
        ),
    ]);
}

#[test]
fn each_column_gets_its_type() {
    assert_read(&[
        (
            "code,land\n007,NA\n12,CZ",
            "code land | '007' 'NA' | '12' 'CZ'",
            "`007` on line 2 is a code",
        ),
        (
            "a,b\n12345678901234567890123,TRUE\n1,false",
            "a b | 12345678901234567890123 true | 1 false",
            "",
        ),
        (
            "a,b\n=\"007\",12 %",
            "a b | '007' '12 %'",
            "`b` is text, because its numbers have a unit",
        ),
        ("day,n\n1/2/2024,1", "day n | '1/2/2024' 1", "sort as day, month, year"),
    ]);
}

#[test]
fn what_a_reading_loses_is_told() {
    assert_read(&[
        (
            "c\n1E2\n7",
            "c | 100 | 7",
            "`1E2` on line 2 as the number 100; if it is a code, give `text: [\"c\"]`",
        ),
        ("c\n2.1\n2.10", "c | 2.1 | 2.1", "`2.10` on line 3"),
        ("c\n+420 555 010 203", "c | 420555010203", "`text:"),
        ("a,b\nx,2\ny,\"1,3\"", "a b | 'x' 2 | 'y' 1.3", "`1,3` on line 3"),
        ("a,b\nx,NA\ny,-\nz,1", "a b | 'x' _ | 'y' _ | 'z' 1", "`-` on line 3 were left empty"),
        ("a,b\nx,\"\ny,2\nz,\"", "a b | 'x' 'y,2\nz,'", "lines 2 to 4"),
        ("c\n1e-5\n2e3", "c | 0.00001 | 2000", ""),
        ("c\n2.50\n3.10\n3\n+1 234 567", "c | 2.5 | 3.1 | 3 | 1234567", ""),
        ("a,b\nx,\"Main 1,\nBrno, CZ\"", "a b | 'x' 'Main 1,\nBrno, CZ'", ""),
    ]);
}

#[test]
fn a_total_is_found_by_arithmetic() {
    let is_told = |cells: &str, label: &str| {
        let (parts, last) = cells.rsplit_once(' ').unwrap();
        let rows: String = parts.split(' ').map(|part| format!("r{part},{part}\n")).collect();
        outcome(format!("a,b\n{rows}{label},{last}"), &Options::default()).1.contains("sum up")
    };
    for cells in ["24 27 22 73", "123 131 254", "33.3 33.3 33.3 100", "10 20 30 60", "-4 9 20 25"] {
        assert!(is_told(cells, "x"), "{cells}");
    }
    for cells in ["1 2 3", "12 24 36", "7 7", "20 30 50", "4 4 8 16 32", "24 27 22 74"] {
        assert!(!is_told(cells, "x"), "{cells}");
    }
    assert!(is_told("2 3 5 4 4 9", "Total") && !is_told("10 25 19", "Total"));
}

#[test]
fn rows_that_may_belong_to_the_header_are_kept_and_told() {
    assert_read(&[
        (
            "a,n,n\na,2020,2021\nx,5,6\ny,7,9",
            "a n n_2 | 'a' 2020 2021 | 'x' 5 6 | 'y' 7 9",
            "`header: 2`",
        ),
        (
            "a,b,c\nUnit: kg,,\nx,5,6\ny,7,9",
            "a b c | 'Unit: kg' _ _ | 'x' 5 6 | 'y' 7 9",
            "`header: 2`",
        ),
        (
            "y,n\nPlaces,2\nBase,3\n2020,6\n2021,9",
            "y n | 'Places' 2 | 'Base' 3 | '2020' 6 | '2021' 9",
            "`header: 3`",
        ),
        ("t,y\nMoon: A,\nUp,2009\nCars,2006", "t y | 'Moon: A' _ | 'Up' 2009 | 'Cars' 2006", ""),
    ]);
}

#[test]
fn a_last_row_of_full_width_is_data() {
    assert_read(&[
        ("t,y\nUp,2009\nMoon Walk: The Return,", "t y | 'Up' 2009 | 'Moon Walk: The Return' _", ""),
        ("t,y\nUp,2009\nLegend,", "t y | 'Up' 2009 | 'Legend' _", ""),
        ("t,y\nUp,2009\n(500) Days,", "t y | 'Up' 2009 | '(500) Days' _", ""),
        ("t,y\nUp,2009\nSource: me,", "t y | 'Up' 2009", "line 3 below"),
        ("t,y\nUp,2009\n* a guess,", "t y | 'Up' 2009", "line 3 below"),
    ]);
}

#[test]
fn a_header_may_be_one_name_short() {
    let birds = "column1 wing mass | 'a' 71 18 | 'b' 68 17";
    assert_read(&[
        ("\"wing\",\"mass\"\n\"a\",71,18\n\"b\",68,17", birds, "one name short"),
        ("\"wing\" \"mass\"\n\"a\" 71 18\n\"b\" 68 17", birds, "one name short"),
        ("wing\tmass\na\t71\t18\nb\t68\t17", birds, "one name short"),
        ("name,height\nEva,1,65\nJan,1,80", "error", "too many cells"),
    ]);
}

#[test]
fn options_override_the_guesses() {
    let file = "x;y\n1;2,500\n3;NA";
    let read = |options| outcome(file, &options).0;
    let point = || Options { decimal: Some(Mark::Point), ..Options::default() };
    assert_eq!(read(point()), "x y | 1 2500 | 3 _");
    assert_eq!(read(Options { text: KeepText::All, ..point() }), "x y | '1' '2,500' | '3' 'NA'");
    assert_eq!(
        read(Options { text: KeepText::Columns(vec!["X".into()]), ..point() }),
        "x y | '1' 2500 | '3' _"
    );
    assert_eq!(read(Options { header: Header::OnLine(2), ..point() }), "1 2,500 | 3 _");
    assert_eq!(read(Options { header: Header::OnLine(4), ..point() }), "error");
    assert_eq!(
        read(Options { header: Header::Absent, ..point() }),
        "column1 column2 | 'x' 'y' | '1' '2,500' | '3' 'NA'"
    );
    assert_eq!(read(Options { separator: Some(b'\t'), ..point() }), "x;y | '1;2,500' | '3;NA'");

    let with =
        |name| Options { encoding: Some(Charset::named(name).unwrap()), ..Options::default() };
    assert_eq!(outcome(b"a\n\xe8", &with("Windows 1252")).0, "a | 'è'");
    assert!(outcome(b"a\n\xe8", &with("utf8")).1.starts_with("Line 2 of `a.csv` is not valid"));
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let cases: [(&[u8], &str); 10] = [
        (b"Dear pupils,\nthis is a letter, not a table. Please read it.", "sentences"),
        (b"year  mean\n1959  315.98", "spaces between them"),
        (b"PK\x03\x04..xl/workbook.xml", "damaged"),
        (b"\n<!DOCTYPE html>\n<title>a,b</title>", "a web page"),
        (b"[ {\"a\": 1, \"b\": 2} ]", "JSON"),
        (b"\x1f\x8b\x08", "compressed"),
        (b"%PDF-1.7", "a PDF"),
        (b"\x7fELF\x02\x01\x01\0\0\0\x03", "binary"),
        (b"\r\n \r\n", "is empty"),
        (b"# nothing here", "only comments"),
    ];
    for (file, words) in cases {
        let (table, message) = outcome(file, &Options::default());
        assert!(table == "error" && message.contains(words), "{message}");
    }
}

/// More than three blocks, with cells that run over lines and an accent only at the very end.
fn long_file(last_line: &[u8]) -> (Vec<u8>, usize) {
    let filler = "x".repeat(200);
    let rows = 3 * BLOCK / filler.len();
    let row = |n: usize| format!("{n};\"{filler}\r\n{}\";-{n},5\r\n", n % 7);
    (
        ["n;text;half\r\n".to_owned(), (0..rows).map(row).collect()]
            .concat()
            .bytes()
            .chain(last_line.iter().copied())
            .collect(),
        rows,
    )
}

#[test]
fn blocks_join_up_into_one_table() {
    let (file, rows) = long_file(b"1;Eli\x9aka;\r\n\r\nSource: me; and; many; others");
    let loaded = load_with(file, &Options::default()).unwrap();
    let [n, text, half] = loaded.table.columns() else { panic!("not three columns") };
    assert_eq!((loaded.table.len(), text.cell(rows)), (rows + 1, Cell::Text("Eliška")));
    for row in 0..rows {
        assert_eq!(
            (n.cell(row), half.cell(row)),
            (Cell::Whole(row as i64), Cell::Decimal(-0.5 - row as f64))
        );
        assert!(text.cell(row).spelling().ends_with(&format!("x\r\n{}", row % 7)));
        assert_eq!(loaded.lines.of_row(row), 2 + 2 * row as u64);
    }
    let (file, rows) = long_file(b"1;2;3;4");
    assert!(outcome(file, &Options::default()).1.starts_with(&format!("Line {} ", 2 + 2 * rows)));
}

#[test]
fn a_row_has_a_longest_length() {
    let whole_lines = |length| {
        let (watch, mut source) = (Watch::default(), std::io::repeat(b'x').take(length as u64));
        Input::open(&mut source, "a.csv", &watch)?.whole_lines(BLOCK)
    };
    assert_eq!(whole_lines(LONGEST_ROW).unwrap(), LONGEST_ROW);
    assert!(
        whole_lines(LONGEST_ROW + 1)
            .unwrap_err()
            .message
            .for_person()
            .contains("is over 16 MB long")
    );
}

/// One table, saved with the habits that `choices` picks.
fn saved_as(choices: [usize; 10]) -> Vec<u8> {
    let [encoding, separator, mark, thousands, line_end, title, gap, padding, quoting, footer] =
        choices;
    let separator = [",", ";", "\t"][separator % 3];
    let (mark, group) = [(".", ","), (",", ".")][mark % 2];
    let group = ["", "\u{a0}", group][thousands % 3];
    let rows = [
        "jméno|rok|částka",
        "Eliška|1990|12~345^5",
        "Šárka, ml.|1991|-0^25",
        "Růžena|1992|NA",
        "Jiří|1993|1~000",
    ];
    let cell = |cell: &str| {
        let cell = cell.replace('~', group).replace('^', mark);
        let cell =
            if quoting % 2 == 1 || cell.contains(separator) { format!("\"{cell}\"") } else { cell };
        [cell.clone(), format!(" {cell}"), format!("{cell}  ")][padding % 3].clone()
    };
    let mut lines: Vec<String> = rows
        .iter()
        .map(|row| row.split('|').map(cell).collect::<Vec<_>>().join(separator))
        .collect();
    let bare = separator.repeat(2);
    lines.splice(3..3, [vec![], vec![String::new()], vec![bare.clone()]][gap % 3].clone());
    let titles = [
        vec![],
        vec!["Platby, rok 2024".to_owned()],
        vec![format!("Platby{bare}"), bare],
        vec![format!("Autor:{separator}Eva"), String::new()],
    ];
    lines.splice(0..0, titles[title % 4].clone());
    lines.extend(
        [&[][..], &["Zdroj: škola"], &["", "Údaje jsou smyšlené, nikoli pravé."]][footer % 3]
            .iter()
            .map(|&line| line.to_owned()),
    );
    let text = lines.join(["\n", "\r\n", "\r"][line_end % 3]);
    match encoding % 6 {
        0 => text.into_bytes(),
        1 => format!("\u{feff}{text}").into_bytes(),
        2 => unicode_normalization::UnicodeNormalization::nfd(&*text)
            .collect::<String>()
            .into_bytes(),
        3 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        4 => WINDOWS_1250.encode(&text).0.into_owned(),
        _ => ISO_8859_2.encode(&text).0.into_owned(),
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_way_of_saving_gives_the_same_table(choices in proptest::array::uniform10(0..12_usize)) {
        let expected = "jméno rok částka | 'Eliška' 1990 12345.5 | 'Šárka, ml.' 1991 -0.25 | 'Růžena' 1992 _ | 'Jiří' 1993 1000";
        let file = saved_as(choices);
        let (table, note) = outcome(&file, &Options::default());
        prop_assert_eq!(table, expected, "{:?} {}", String::from_utf8_lossy(&file), note);
    }

    #[test]
    fn any_bytes_give_a_table_or_an_error(
        pieces in vec(proptest::sample::select(vec![&b"a"[..], b"1", b"1990", b",", b",", b";", b"\n", b"\n", b"\r", b"\"", b" ", b"#", b":", b"\xe8", b"\xef\xbb\xbf", b"\0"]), 0..30),
        header in proptest::sample::select(vec![Header::Unknown, Header::Unknown, Header::Absent, Header::OnLine(2)]),
    ) {
        let file = pieces.concat();
        match load_with(&file, &Options { header, ..Options::default() }) {
            Ok(loaded) => prop_assert!(loaded.table.len() as u64 <= records::line_ends(&file) + 1),
            Err(problem) => prop_assert!(problem.message.for_person().contains("`a.csv`"), "{}", problem),
        }
    }
}
