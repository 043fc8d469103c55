//! Each shortcut against the plain search, and the plain search against bare recursion.

use dashu_int::UBig;
use foldhash::HashSet;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::search::{Memo, mex};
use super::solver::MOST_MOVES;
use super::*;
use crate::common::{Result, Stop, Watch};

impl Foreign for i64 {
    fn written(&self) -> String {
        self.to_string()
    }
}

type Toy = Game<i64>;
type At = Position<i64>;

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// The user's "function" `n` takes 1 or `n`, and lists the first of these twice.
pub fn solving<T>(work: impl FnOnce(&mut Solver<i64>) -> Result<T>) -> Result<T> {
    let mut ask = |n: &i64, at: &i64| {
        Ok([at - 1, at - n, at - 1].into_iter().filter(|&left| left >= 0).collect())
    };
    work(&mut Solver::new(&Watch::default(), &mut ask))
}

pub fn taking(amounts: impl IntoIterator<Item = u32>) -> Subtraction {
    Subtraction::new(amounts.into_iter().map(|amount| Ok(amount.into()))).unwrap()
}

fn subtraction(amounts: impl IntoIterator<Item = u32>) -> Toy {
    Game::new(Rules::Heaps(HeapRules::Subtraction(taking(amounts))))
}

fn octal(code: &str) -> Toy {
    Game::new(Rules::Heaps(HeapRules::Octal(Octal::new(code).unwrap())))
}

fn nim() -> Toy {
    Game::new(Rules::Heaps(HeapRules::Nim))
}

fn chessman(chessman: Chessman) -> Toy {
    Game::new(Rules::Piece(chessman.into()))
}

fn heaps(sizes: &[u64]) -> At {
    Position::Heaps(sizes.iter().map(|&size| size.into()).collect())
}

fn garden(wanted_depths: &[usize]) -> At {
    let mut garden = Garden::default();
    for &depth in wanted_depths {
        let deepest = garden.depths().last().map_or(0, |&last| last as usize + 1);
        garden.grow(depth.min(deepest)).unwrap();
    }
    Position::Garden(garden)
}

fn huge() -> UBig {
    UBig::from(10u8).pow(30)
}

/// Compares every answer about `start` with a search that uses the moves and nothing else.
fn agrees_with_plain_search(game: &Toy, start: &At) {
    let combine = |_: &At, after: &[(u32, u32)]| {
        let values: Vec<_> = after.iter().map(|&(value, _)| value).collect();
        let quickest = after.iter().filter(|(value, _)| *value == 0).map(|next| next.1).min();
        match quickest.or(after.iter().map(|next| next.1).max()) {
            Some(length) => (mex(&values), length + 1),
            None => (game.is_misere().into(), 0),
        }
    };
    let checked = solving(|solver| {
        let moves = solver.moves(game, start)?;
        let (mut memo, watch) = (Memo::default(), solver.watch);
        let mut plain = |at: &At| memo.solve(at.clone(), watch, |p| solver.moves(game, p), combine);
        let (value, length) = plain(start)?;
        let lost: HashSet<_> = moves.iter().filter(|at| plain(at).unwrap().0 == 0).collect();

        assert_eq!(moves.iter().collect::<HashSet<_>>().len(), moves.len(), "{game} {start}");
        assert_eq!(solver.wins(game, start)?, value != 0, "{game} {start}");
        assert_eq!(solver.grundy(game, start)?, value.into(), "{game} {start}");
        assert_eq!(solver.length(game, start)?, length.into(), "{game} {start}");
        let winning = solver.winning_moves(game, start)?.positions;
        assert_eq!(winning.len(), lost.len(), "{game} {start}");
        assert_eq!(winning.iter().collect::<HashSet<_>>(), lost, "{game} {start}");
        Ok(())
    });
    checked.unwrap();
}

/// A game of each kind with a position, whose numbers are below `size`.
fn any_game(size: u64) -> impl Strategy<Value = (Named, At)> {
    let rules = prop_oneof![
        btree_set(1..7u32, 1..4).prop_map(|amounts| Named(subtraction(amounts))),
        "[04]\\.[0-7]{0,2}[1-7]".prop_map(|code| Named(octal(&code))),
        Just(()).prop_map(|()| Named(nim())),
    ];
    let some_heaps = prop_oneof![
        (0..size + 3).prop_map(Position::heap),
        vec(0..size / 2 + 1, 0..4).prop_map(|sizes| heaps(&sizes)),
    ];
    let square = move || (0..size, 0..size).prop_map(|(row, column)| Position::square(row, column));
    let steps = || vec([-2..2, -2..2], 0..3);
    let piece = (steps(), steps()).prop_filter_map("endless", |(steps, slides)| {
        Some(Named(Game::new(Rules::Piece(Piece::new(steps, slides).ok()?))))
    });
    prop_oneof![
        3 => (rules, some_heaps),
        2 => ((0..4usize).prop_map(|n| Named(chessman(Chessman::ALL[n]))), square()),
        1 => (piece, square()),
        1 => vec(0..4usize, 0..size as usize).prop_map(|d| (Named(Game::new(Rules::Pruning)), garden(&d))),
        1 => (2..5i64, 0..size as i64).prop_map(|(n, at)| (Named(Game::new(Rules::Own(n))), Position::Foreign(at))),
    ]
}

/// A game that a failing property can print.
struct Named(Toy);

impl std::fmt::Debug for Named {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.0)
    }
}

/// Whether the player to move wins, straight from the definition.
fn wins_by_recursion(solver: &mut Solver<i64>, game: &Toy, at: &At) -> bool {
    let moves = solver.moves(game, at).unwrap();
    moves.is_empty() && game.is_misere()
        || moves.iter().any(|next| !wins_by_recursion(solver, game, next))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn shortcuts_agree_with_the_search((Named(game), start) in any_game(9)) {
        agrees_with_plain_search(&game, &start);
        agrees_with_plain_search(&game.misere(), &start);
    }

    #[test]
    fn sums_agree_with_the_search((Named(g), p) in any_game(4), (Named(h), q) in any_game(4)) {
        agrees_with_plain_search(&g.plus(&h).unwrap(), &Position::pair(p, q));
    }

    #[test]
    fn the_search_agrees_with_recursion((Named(game), start) in any_game(4), misere: bool) {
        let game = if misere { game.misere() } else { game };
        let expected = solving(|solver| Ok(wins_by_recursion(solver, &game, &start))).unwrap();
        prop_assert_eq!(solving(|solver| solver.wins(&game, &start)).unwrap(), expected);
    }

    #[test]
    fn a_piece_is_refused_just_if_it_can_move_for_ever(steps in vec([-3..3, -3..3], 1..4)) {
        let mixes = (1..7i32.pow(steps.len() as u32)).map(|code| {
            let times = |index: usize| code / 7i32.pow(index as u32) % 7;
            [0, 1].map(|axis| (0..steps.len()).map(|n| times(n) * steps[n][axis]).sum::<i32>())
        });
        let endless = mixes.into_iter().any(|[rows, columns]| rows >= 0 && columns >= 0);
        prop_assert_eq!(Piece::new(steps, Vec::new()).is_err(), endless);
    }

    #[test]
    fn no_cut_is_left_out(depths in vec(0..3usize, 0..9)) {
        let Position::Garden(garden) = garden(&depths) else { unreachable!() };
        let every: HashSet<_> = (0..depths.len()).map(|branch| garden.cut(branch)).collect();
        prop_assert_eq!(garden.different_cuts().len(), every.len());
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn hints_win_and_every_position_is_explained_and_drawn((Named(game), start) in any_game(6)) {
        let wins = solving(|solver| solver.wins(&game, &start)).unwrap();
        let said = transcript(&game, &start, &["hint"]);
        prop_assert_eq!(said.contains("You can win"), wins);
        let explanation = solving(|solver| solver.explain(&game, &start)).unwrap().for_output();
        let step = format!("{start} is {}", if wins { "won (1)" } else { "lost (0)" });
        prop_assert!(explanation.contains(&step), "{explanation}");
        let title = solving(|solver| solver.draw(&game, &start)).unwrap().title.unwrap();
        prop_assert_eq!(title.contains("wins by"), wins);
    }
}

#[test]
fn chessmen_agree_with_the_search_far_from_the_corner() {
    for known in Chessman::ALL {
        agrees_with_plain_search(&chessman(known), &Position::square(23, 70));
    }
}

#[test]
fn the_queen_is_exact_where_decimals_fail() {
    // Neighbouring Fibonacci numbers, from 1 and 2 in steps of two, are losing squares.
    let (mut row, mut column) = (UBig::ONE, UBig::from(2u8));
    for _ in 0..100 {
        assert_eq!((queen::partner(&row), queen::partner(&column)), (column.clone(), row.clone()));
        let diagonally_beyond = [&row + 3u8, &column + 3u8];
        assert!(queen::winning_moves(&diagonally_beyond).contains(&[row.clone(), column.clone()]));
        row += &column;
        column += &row;
    }
}

#[test]
fn a_huge_heap_lists_the_first_of_each_family_of_splits() {
    let kayles = octal("0.77");
    let winning =
        |heap: UBig| solving(|s| s.winning_moves(&kayles, &Position::Heap(heap))).unwrap();
    let smaller_parts = |positions: &[At]| -> HashSet<UBig> {
        let parts = positions.iter().map(|position| position.numbers()[0].clone());
        parts.filter(|part| *part < UBig::from(71u8 + 12)).collect()
    };
    // Both heaps leave 4 when divided by the period, 12.
    let (far, near) = (winning(huge()), winning(1_000u32.into()));
    assert!(near.complete && !far.complete);
    assert_eq!(smaller_parts(&far.positions), smaller_parts(&near.positions));
    for position in &far.positions {
        assert!(!solving(|solver| solver.wins(&kayles, position)).unwrap());
    }
}

#[test]
fn hopeless_questions_fail_at_once() {
    let far = Position::Square([huge(), huge()]);
    let failures = [
        solving(|s| s.grundy(&chessman(Chessman::Knight), &far)),
        solving(|s| s.grundy(&chessman(Chessman::Queen), &far)),
        solving(|s| s.grundy(&chessman(Chessman::Queen), &Position::square(4_999, 5_000))),
        solving(|s| s.length(&subtraction([1, 2]), &Position::Heap(huge()))),
        solving(|s| s.length(&octal("0.77"), &Position::Heap(huge()))),
        solving(|s| s.length(&nim(), &Position::Heaps(vec![huge(), huge()]))),
    ];
    for failure in failures {
        assert!(failure.unwrap_err().message.for_person().contains("too many"));
    }
}

#[test]
fn a_list_of_moves_has_a_limit() {
    let room = |count| solving(|solver| solver.make_room(count, &Position::heap(count)));
    assert!(room(MOST_MOVES).is_ok());
    assert!(
        room(MOST_MOVES + 1)
            .unwrap_err()
            .message
            .for_person()
            .contains("more than 2,000,000 moves")
    );
}

#[test]
fn a_sum_has_a_limit() {
    let hundred = (1..100).fold(nim(), |sum, _| sum.plus(&nim()).unwrap());
    assert!(
        hundred
            .plus(&nim())
            .is_err_and(|problem| problem.message.for_person().contains("at most 100"))
    );
}

#[test]
fn a_drawn_garden_has_a_limit() {
    let draw = |twigs| solving(|s| s.draw(&Game::new(Rules::Pruning), &garden(&vec![0; twigs])));
    assert!(draw(300).is_ok());
    assert!(draw(301).is_err_and(|problem| problem.message.for_person().contains("at most 300")));
}

#[test]
fn a_stopped_search_can_be_asked_again() {
    let (watch, game) = (Watch::default(), chessman(Chessman::Knight));
    let mut ask = |_: &i64, _: &i64| unreachable!();
    let mut solver = Solver::new(&watch, &mut ask);
    watch.raise(Stop::Interrupted);
    assert!(!solver.grundy(&game, &Position::square(8, 5)).unwrap_err().is_mistake());
    watch.reset();
    assert_eq!(solver.grundy(&game, &Position::square(8, 5)).unwrap(), UBig::ZERO);
}

struct Typist<'a> {
    lines: std::slice::Iter<'a, &'a str>,
    said: String,
}

impl Console for Typist<'_> {
    fn say(&mut self, line: &str) -> Result<()> {
        self.said += &format!("{line}\n");
        Ok(())
    }

    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        let line = self.lines.next();
        self.say(&format!("{prompt}{}", line.unwrap_or(&"")))?;
        Ok(line.map(ToString::to_string))
    }
}

fn transcript(game: &Toy, start: &At, lines: &[&str]) -> String {
    let mut typist = Typist { lines: lines.iter(), said: String::new() };
    solving(|solver| play(solver, &mut typist, game, start.clone(), true)).unwrap();
    typist.said
}

#[test]
fn play_refuses_undoes_and_hints() {
    let typed = ["undo", "4", "2", "undo", "hint", "take 1", "2"];
    let said = transcript(&subtraction(1..=3), &Position::heap(9), &typed);
    let expected = [
        "nothing to undo",
        "Sorry, \"4\" is not a move from here. You can take 1, 2 or 3.",
        "I take 3, leaving 4.",
        "Position: 9",
        "You can win: take 1, leaving 8.",
        "I take 1, leaving 7.",
        "I take 1, leaving 4.",
        "left unfinished",
    ];
    expected.into_iter().fold(said.as_str(), |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part} in its place in\n{said}")).1
    });
}

#[test]
fn play_reads_each_way_of_naming_a_move() {
    let you_win = |game: &Toy, start: At, typed: &[&str]| {
        let said = transcript(game, &start, typed);
        assert!(said.ends_with("you win. Well played!\n"), "{said}");
    };
    you_win(&chessman(Chessman::Queen), Position::square(4, 4), &["0 0"]);
    you_win(&nim(), heaps(&[0, 2]), &["2"]);
    you_win(&nim(), heaps(&[0, 2]), &["[0,0]"]);
    you_win(&nim().misere(), heaps(&[0, 2]), &["1"]);
    you_win(&Game::new(Rules::Pruning), garden(&[0, 1, 1]), &["4", "0", "1"]);
    you_win(&Game::new(Rules::Own(3)), Position::Foreign(3), &["0"]);
    you_win(&octal("0.77"), Position::heap(3), &["1 1", "1"]);
}
