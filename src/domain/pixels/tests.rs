use super::writer::find_moves;
use super::*;
use crate::common::{Random, Watch};
use crate::domain::picture::Bitmap;

fn grid(columns: usize, colors: &[[u8; 3]], cell_size: usize) -> Grid {
    let color_at = |x, y| Color::opaque(colors[y * columns + x]);
    let cells =
        Bitmap::painted(columns, colors.len() / columns, &Watch::default(), color_at).unwrap();
    Grid { cells, cell_size }
}

fn run(program: Grid) -> Run {
    Run::of(program, &Watch::default()).unwrap()
}

fn written(rows: &[&str]) -> Result<Run, String> {
    let program =
        Pattern::parse(rows).and_then(|pattern| write_program(&pattern, 1, &Watch::default()));
    program.map(run).map_err(|problem| problem.to_string())
}

#[test]
fn jumps_wrap_and_take_their_distance_from_the_cell_numbered_one_lower() {
    // Cell 0 goes down to 3. Cell 2 makes that jump 2 long, so "left" wraps to 1, which goes up.
    let run = run(grid(3, &[[0, 1, 1], [0, 1, 0], [1, 5, 0], [0, 0, 1], [0; 3], [0; 3]], 1));
    let jumps: Vec<_> =
        run.jumps.iter().map(|jump| (jump.direction.name(), jump.distance, jump.next)).collect();
    assert_eq!(jumps, [("down", 1, 3), ("left", 2, 1), ("up", 1, -2)]);
    assert_eq!(run.ending, Ending::BeforeStart);
    assert_eq!(run.output_rows().collect::<Vec<_>>(), ["##.", "#.."]);
}

#[test]
fn a_cell_reached_twice_stops_the_run() {
    let run = run(grid(2, &[[0, 0, 0], [0, 0, 1]], 1));
    assert!(run.loop_note().unwrap().for_person().contains("cell 0 (row 0, column 0)"));
}

#[test]
fn a_faulty_image_is_explained_with_a_cell_size_that_fits() {
    let watch = Watch::default();
    let colors: Vec<_> = (0..9).map(|cell| [cell; 3]).collect();
    let image = grid(3, &colors, 8).to_bitmap(&watch).unwrap();
    let told = |cell| Grid::from_bitmap(&image, cell, &watch).unwrap_err().to_string();
    let refusal = |size| told(CellSize::Argument(size));
    assert!(told(CellSize::Flag(30)).ends_with("try `--cell 8`."));
    assert!(refusal(30).contains("width is not a multiple") && refusal(30).contains("`cell: 8`"));
    assert!(
        refusal(6).contains("cell 1 (row 0, column 1) has mixed")
            && refusal(6).contains("`cell: 8`")
    );
    assert!(
        Grid::from_file(b"\xff\xd8\xff\xe0", CellSize::Argument(30), &watch)
            .unwrap_err()
            .message
            .for_person()
            .contains("JPEG")
    );
}

#[test]
fn whatever_a_random_program_draws_can_be_written_again() {
    let mut random = Random::new(4);
    for _ in 0..300 {
        let columns = 1 + random.below(7) as usize;
        let colors: Vec<_> =
            (0..columns * 6).map(|_| [(); 3].map(|()| random.below(4) as u8)).collect();
        let rows: Vec<_> = run(grid(columns, &colors, 1)).output_rows().collect();
        let again = written(&rows.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
        assert_eq!(again.output_rows().collect::<Vec<_>>(), rows);
    }
}

#[test]
fn a_large_solid_pattern_gets_a_program_that_ends() {
    let run = written(&["####################"; 20]).unwrap();
    assert_eq!(run.jumps.len(), 400);
    assert_ne!(run.ending, Ending::Loop);
}

#[test]
fn impossible_patterns_are_explained() {
    assert!(written(&[".#"]).unwrap_err().contains("starts on cell 0"));
    assert!(
        written(&["##.....#....", "............"])
            .unwrap_err()
            .contains("cell 7 (row 0, column 7) cannot be reached")
    );
    // Going right from cell 0 leaves cell 1 only jumps of one cell.
    assert!(written(&["##.#......"]).unwrap_err().contains("could not reach cell 3"));
    assert!(written(&["##", "#"]).unwrap_err().contains("equally long"));
    assert!(written(&["#x"]).unwrap_err().contains("`x`"));
}

#[test]
fn the_search_and_the_pattern_are_limited() {
    let pattern = Pattern::parse(&["########"; 8]).unwrap();
    let search = |tries| find_moves(&pattern, tries, &mut Random::new(0), &Watch::default());
    assert!(
        search(20).unwrap_err().message.for_person().starts_with("The search found no program")
    );
    assert!(search(100_000).is_ok());
    let row = ".".repeat(200);
    assert!(Pattern::parse(&[row.as_str(); 200]).is_ok());
    assert!(Pattern::parse(&[row.as_str(); 201]).is_err());
}
