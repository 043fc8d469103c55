//! Positions as the language writes them, and back.

use dashu_int::UBig;

use crate::common::spelling::closest;
use crate::common::{Noun, Problem, Result, Watch};
use crate::domain::games::{Foreign, Game, Garden, Graph, Position, Rules};
use crate::library::collections::room_for;
use crate::runtime::{FromValue, Items, Value, Vm};

impl Foreign for Value {
    fn written(&self) -> String {
        /// More than any message or label shows, and enough to tell typed moves apart.
        const MOST_CHARACTERS: usize = 400;
        self.shortened(MOST_CHARACTERS)
    }
}

/// What a position of the game is.
pub fn form(game: &Game<Value>) -> Noun {
    match game.rules() {
        Rules::Heaps(_) => noun!("a heap such as 17, or a list of heaps such as [3, 4, 5]"),
        Rules::Piece(_) => noun!("[row, column], counted from [0, 0] at the top left"),
        Rules::Pruning => noun!("a list of trees, where [] is a twig and [[], []] is a Y"),
        Rules::Graph(_) => noun!("a node"),
        Rules::Own(_) => noun!("any value that the game's function takes"),
        Rules::Sum(_) => noun!("[p, q], with a position for each side of the last +"),
    }
}

pub fn read(game: &Game<Value>, value: &Value, watch: &Watch) -> Result<Position<Value>> {
    let misfit = || {
        wrong_kind!(
            "A position of {game} is {form}, but this is {found}.",
            found = value,
            game,
            form = form(game)
        )
    };
    let pair =
        (value.is_list() && value.length() == Some(2)).then(|| [0, 1].map(|n| value.item(n)));
    Ok(match game.rules() {
        Rules::Heaps(_) if value.is_number() => Position::Heap(count(noun!("a heap"), value)?),
        Rules::Heaps(_) => {
            let heaps = value.items().filter(|_| value.is_list()).ok_or_else(misfit)?;
            watch.reserve(noun!("this list of heaps"), heaps.remaining(), size_of::<UBig>())?;
            Position::Heaps(heaps.map(|heap| count(noun!("a heap"), &heap)).collect::<Result<_>>()?)
        }
        Rules::Piece(_) => {
            let [row, column] = pair.ok_or_else(misfit)?;
            Position::Square([count(noun!("a row"), &row)?, count(noun!("a column"), &column)?])
        }
        Rules::Pruning if value.is_list() => Position::Garden(read_garden(value)?),
        Rules::Pruning => return Err(misfit()),
        Rules::Graph(graph) if !graph.contains(own(value)?) => return Err(no_node(graph, value)),
        Rules::Graph(_) | Rules::Own(_) => Position::Foreign(own(value)?.clone()),
        Rules::Sum([g, h]) => {
            let [p, q] = pair.ok_or_else(misfit)?;
            Position::pair(read(g, &p, watch)?, read(h, &q, watch)?)
        }
    })
}

/// A whole number that is not negative.
fn count(what: Noun, value: &Value) -> Result<UBig> {
    UBig::from_value(value).ok_or_else(|| {
        no_number!("{what} is a whole number, 0 or more, but this is {found}.", found = value, what)
    })
}

/// A node, or a position of the user's own game.
pub fn own(value: &Value) -> Result<&Value> {
    value.check_state().map(|()| value).map_err(|problem| match problem.is_mistake() && value.check_key().is_err() {
        true => no_number!(
            "A position is made of numbers, text, booleans and collections of them, but this is \
             {found}.",
            found = value
        ),
        false => problem,
    })
}

/// The items of a list, a range or a set; text and maps are no collections of moves.
pub fn members(value: &Value) -> Option<Items<'_>> {
    value.items().filter(|_| value.is_list() || matches!(value, Value::Set(_)))
}

/// The positions that are asked about at once, and the length of their rows if they are a board.
pub fn several(
    game: &Game<Value>,
    given: Option<&Value>,
    vm: &Vm,
) -> Result<(Value, Option<usize>)> {
    match (game.rules(), given) {
        (Rules::Piece(_) | Rules::Sum(_), Some(Value::List(sides)))
            if let [Value::Range(rows), Value::Range(columns)] = &sides[..] =>
        {
            let (height, width) = (rows.clamped_count(), columns.clamped_count());
            let mut squares = room_for(vm, height.saturating_mul(width), 2)?;
            for at in 0..height * width {
                vm.watch().check()?;
                squares.push(vec![sides[0].item(at / width), sides[1].item(at % width)].into());
            }
            Ok((squares.into(), Some(width as usize)))
        }
        (_, Some(positions)) => Ok((positions.clone(), None)),
        (Rules::Graph(graph), None) => Ok((graph.nodes().cloned().collect(), None)),
        (rules, None) => {
            let hint = match rules {
                Rules::Heaps(_) => msg!("For example, `0..24` gives the heaps from 0 to 24."),
                Rules::Piece(_) => msg!("For example, `[0..7, 0..7]` gives a chessboard."),
                _ => msg!("Give them as a list."),
            };
            Err(problem!(
                "This needs the positions to look at: only a graph has a list of them all."
            )
            .hint(hint))
        }
    }
}

/// The positions in what the user's function gave for `from`.
pub fn listed_by_function(given: &Value, from: &Value, watch: &Watch) -> Result<Vec<Value>> {
    let Some(positions) = members(given) else {
        return Err(problem!(
            "The game's function must give a list of positions, but for {position} it gave {found}.",
            position = from.brief(),
            found = given.described()
        )
        .hint(msg!("Where there is no move, it must give the empty list, [].")));
    };
    let positions = positions.into_vec(watch)?;
    positions.iter().try_for_each(|position| own(position).map(drop))?;
    Ok(positions)
}

fn no_node(graph: &Graph<Value>, node: &Value) -> Problem {
    let names = graph.nodes().filter_map(Value::as_text);
    let hint = match node.as_text().and_then(|typed| closest(typed, names)) {
        Some(meant) => msg!("Did you mean {node}?", node = Value::from(meant).brief()),
        None => {
            msg!("Its nodes are {nodes}.", nodes = Noun::all_of(graph.nodes().map(Value::brief)))
        }
    };
    problem!("This graph has no node {node}.", node = node.brief()).hint(hint)
}

fn read_garden(trees: &Value) -> Result<Garden> {
    let mut garden = Garden::default();
    // From the ground up: a list of trees, and how many of them have been read.
    let mut path = vec![(trees.clone(), 0)];
    while let Some((trees, read)) = path.pop() {
        if Some(read) == trees.length() {
            continue;
        }
        let tree = trees.item(read);
        if !tree.is_list() {
            return Err(wrong_kind!(
                "A tree is the list of the trees that grow from its top, but this is {found}.",
                found = &tree
            )
            .hint(msg!("[] is a twig and [[], []] is a Y.")));
        }
        garden.grow(path.len())?;
        path.extend([(trees, read + 1), (tree, 0)]);
    }
    Ok(garden)
}

fn garden_value(garden: &Garden) -> Value {
    // Read from the end, the trees that a branch bears are the last ones finished.
    let mut trees: Vec<(u32, Value)> = Vec::new();
    for &depth in garden.depths().iter().rev() {
        let borne = trees.iter().rev().take_while(|(above, _)| *above > depth).count();
        let tree = trees.drain(trees.len() - borne..).rev().map(|(_, tree)| tree).collect();
        trees.push((depth, tree));
    }
    trees.into_iter().rev().map(|(_, tree)| tree).collect()
}

fn value_of(position: Position<Value>) -> Value {
    match position {
        Position::Heap(heap) => heap.into(),
        Position::Heaps(heaps) => heaps.into(),
        Position::Square(square) => square.into_iter().collect(),
        Position::Garden(garden) => garden_value(&garden),
        Position::Foreign(value) => value,
        Position::Pair(pair) => pair.map(value_of).into_iter().collect(),
    }
}

pub fn values_of(positions: Vec<Position<Value>>, watch: &Watch) -> Result<Vec<Value>> {
    positions.into_iter().map(|position| watch.check().map(|()| value_of(position))).collect()
}
