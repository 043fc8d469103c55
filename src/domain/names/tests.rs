use super::*;
use crate::common::{Message, Result, Watch};
use crate::domain::table::Table;
use crate::domain::table::read::Options;
use crate::domain::table::testing::{Plain, load, load_with, sketch};

fn tidied(file: &str) -> Result<(Table<Plain>, Vec<Message>)> {
    let loaded = load_with(file, &Options { holds_counts: true, ..Options::default() })?;
    tidy(&loaded, "a.csv", &Watch::default())
}

#[test]
fn every_layout_gives_the_same_table() {
    let files = [
        "JMÉNO,0,1990,1991,3000\nEVA,9,1000,0,1009\nJAN,0,2,3,5\nEVA,0,200,0,200\nNEZJIŠTĚNO,0,1,1,2\nSOUČET,9,1203,4,1216",
        "Jména\n\n;1990;1991;Celkem\nEVA;1.200;-;1.200\nJAN;2;3;5",
        "year,name,sex,n\n1990,EVA,F,1199\n1990,JAN,M,2\n1990,EVA,M,1\n1991,JAN,M,3\n1991,EVA,F,0",
        "Počet;Rok;Jméno\n1 200;1990;EVA\n2;1990;JAN\n3;1991;JAN\n1 205;vše;Celkem",
        "name;1 990;1 991;3 000\nEVA;1 200;0;1 200\nJAN;2;3;5",
        "name,1990.0,1991.0\nEVA,1200.0,0.0\nJAN,2.0,3.0",
        "F,EVA,1990,1200\nF,JAN,1990,2\nF,JAN,1991,3",
    ];
    for file in files {
        let expected = "name year count | 'EVA' 1990 1200 | 'JAN' 1990 2 | 'JAN' 1991 3";
        assert_eq!(sketch(&tidied(file).unwrap().0), expected, "{file}");
    }
    assert_eq!(
        Message::joined(tidied(files[0]).unwrap().1, " ").for_person(),
        "Left out `NEZJIŠTĚNO`, the total `SOUČET` and the columns `0` and `3000`, which are not years."
    );
}

#[test]
fn a_cell_that_is_no_count_is_an_error_with_its_line() {
    let message = |file| tidied(file).unwrap_err().message.for_person();
    assert_eq!(
        message("name,1990,1991\nEva,1,2\n\nJan,<5,3"),
        "Line 4 of `a.csv` has `<5` in the column `1990`, where a number of people should be."
    );
    assert!(message("name,year,count\nEva,1990,-1").contains("`-1`"));
    assert!(message("name,year,count\nEva,,1").contains("where a year should be"));
    assert!(message("town,people\nBrno,5").contains("does not look like a file of first names"));
}

const SAMPLE: &str = "name,year,count\nEva,1990,5\nŠimon,1990,7\nSára,1990,5\nIda,1990,1\nEva,1991,9\nšárka,1991,4\nSára,1991,5\nEva,1995,1";

#[test]
fn the_three_questions_keep_ties_and_count_missing_names_as_zero() {
    let table = load(SAMPLE);
    let names = Names::new(&table, &Watch::default()).unwrap();
    assert_eq!(
        sketch(&names.most_popular(vec![1992, 1991, 1990], 2).unwrap()),
        "year name count | 1990 'Šimon' 7 | 1990 'Eva' 5 | 1990 'Sára' 5 | 1991 'Eva' 9 | 1991 'Sára' 5"
    );
    let change = |rising| sketch(&names.biggest_change(1991, rising).unwrap());
    assert_eq!(change(true), "name before after change | 'Eva' 5 9 4 | 'šárka' 0 4 4");
    assert_eq!(change(false), "name before after change | 'Šimon' 7 0 -7");
    assert_eq!(
        ["Š", "s", "s\u{30c}"].map(|initial| names.count_initial(initial, 1991).unwrap()),
        [4, 5, 4]
    );
}

#[test]
fn a_year_outside_the_data_is_an_error_that_gives_the_years() {
    let table = load(SAMPLE);
    let names = Names::new(&table, &Watch::default()).unwrap();
    assert_eq!(
        names.most_popular::<Plain>(vec![1995, 1996], 1).unwrap_err().message.for_person(),
        "The table has no names for the year 1996. Its years are 1990 to 1991 and 1995."
    );
    assert!(
        names
            .biggest_change::<Plain>(1990, true)
            .unwrap_err()
            .message
            .for_person()
            .starts_with("There is no year before 1990")
    );
    assert!(names.count_initial("E", 1993).is_err());
}
