//! The kinds of game.

use dashu_int::UBig;

use super::object::GameValue;
use super::positions::{members, own};
use crate::common::{Message, Result, Watch};
use crate::domain::games::{Chessman, Graph, HeapRules, Octal, Piece, Rules, Step, Subtraction};
use crate::runtime::{Callback, FromValue, MapEntries, Value, Vm, builtins};

builtins!(
    /// The game in which a move takes one of a few amounts from a heap.
    /// A position is a heap, or a list of heaps. Shown, the game reports its outcomes and period.
    ///
    /// - amounts: what a move may take, as a set, a list or a range
    ///
    /// ```zelva
    /// g = subtraction {1, 3, 4}
    /// print g.winning_moves(10), g.period
    /// ```
    /// ```output
    /// [9, 7] 7
    /// ```
    fn subtraction(_: &mut Vm, amounts: &Value) -> Result<GameValue> {
        let rules = read_amounts(amounts).map_err(|problem| problem.about("amounts"))?;
        Ok(Rules::Heaps(HeapRules::Subtraction(rules)).into())
    }

    /// The game in which a move takes any amount from one heap.
    /// A position is a heap, or a list of heaps.
    ///
    /// ```zelva
    /// nim.winning_moves([3, 4, 5])
    /// ```
    /// ```output
    /// [[1, 4, 5]]
    /// ```
    #[with(constant)]
    fn nim(vm: &mut Vm) -> Result<GameValue> {
        Ok(shared(vm, Rules::Heaps(HeapRules::Nim)))
    }

    /// A game of heaps given by its octal code. The digit in place k says what taking k from a heap
    /// may leave: add 1 for nothing, 2 for one heap and 4 for two heaps.
    ///
    /// - code: the code as text, such as "0.77"
    ///
    /// ```zelva
    /// kayles = octal "0.77"
    /// kayles.moves(4)
    /// ```
    /// ```output
    /// [3, [1, 2], 2, [1, 1]]
    /// ```
    fn octal(_: &mut Vm, code: &str) -> Result<GameValue> {
        let rules = Octal::new(code).map_err(|problem| problem.about("code"))?;
        Ok(Rules::Heaps(HeapRules::Octal(rules)).into())
    }

    /// The game in which a king steps up, left or both.
    /// A position is [row, column], counted from [0, 0] at the top left.
    ///
    /// ```zelva
    /// king.winning_moves([7, 10])
    /// ```
    /// ```output
    /// [[6, 10]]
    /// ```
    #[with(constant)]
    fn king(vm: &mut Vm) -> Result<GameValue> {
        Ok(shared(vm, Rules::Piece(Chessman::King.into())))
    }

    /// The game in which a knight leaps by [-2, 1], [-2, -1], [-1, -2] or [1, -2].
    /// A position is [row, column], counted from [0, 0] at the top left.
    ///
    /// ```zelva
    /// knight.winning_moves([7, 7])
    /// ```
    /// ```output
    /// [[5, 8], [8, 5]]
    /// ```
    #[with(constant)]
    fn knight(vm: &mut Vm) -> Result<GameValue> {
        Ok(shared(vm, Rules::Piece(Chessman::Knight.into())))
    }

    /// The game in which a rook goes any distance up or left.
    /// A position is [row, column], counted from [0, 0] at the top left.
    ///
    /// ```zelva
    /// rook.winning_moves([9, 4])
    /// ```
    /// ```output
    /// [[4, 4]]
    /// ```
    #[with(constant)]
    fn rook(vm: &mut Vm) -> Result<GameValue> {
        Ok(shared(vm, Rules::Piece(Chessman::Rook.into())))
    }

    /// The game in which a queen goes any distance up, left or diagonally up-left.
    /// A position is [row, column], counted from [0, 0] at the top left.
    ///
    /// ```zelva
    /// queen.winning_moves([20, 40])
    /// ```
    /// ```output
    /// [[20, 12]]
    /// ```
    #[with(constant)]
    fn queen(vm: &mut Vm) -> Result<GameValue> {
        Ok(shared(vm, Rules::Piece(Chessman::Queen.into())))
    }

    /// The game of a piece of your own. One that could move for ever is refused.
    ///
    /// - steps: a list of changes of [row, column], each made once in a move
    /// - slides: a list of changes that a move may repeat any number of times
    ///
    /// ```zelva
    /// piece(steps: [[0, -1]], slides: [[-1, -1]]).moves([2, 5])
    /// ```
    /// ```output
    /// [[2, 4], [1, 4], [0, 3]]
    /// ```
    fn piece(vm: &mut Vm, steps: Option<&Value>, slides: Option<&Value>) -> Result<GameValue> {
        let read = |steps: Option<&Value>, parameter| {
            let steps = steps.map_or(Ok(Vec::new()), |steps| read_steps(steps, vm.watch()));
            steps.map_err(|problem| problem.about(parameter))
        };
        Ok(Rules::Piece(Piece::new(read(steps, "steps")?, read(slides, "slides")?)?).into())
    }

    /// The game in which a move follows one arrow. A position is a node. A cycle is refused.
    ///
    /// - arrows: a map from each node to the list of nodes that it points at
    ///
    /// ```zelva
    /// g = graph_game({start: ["a", "b"], a: ["b"]})
    /// g.winning_moves("start")
    /// ```
    /// ```output
    /// ["b"]
    /// ```
    fn graph_game(vm: &mut Vm, arrows: &MapEntries) -> Result<GameValue> {
        let graph = read_graph(arrows, vm.watch()).map_err(|problem| problem.about("arrows"))?;
        Ok(Rules::Graph(graph).into())
    }

    /// The game in which a move cuts one branch, with all above it. A position is a list of trees.
    /// A tree is the list of trees that grow from its top, so [] is a twig and [[], []] is a Y.
    ///
    /// ```zelva
    /// y = [[], []]
    /// pruning.moves([y])
    /// ```
    /// ```output
    /// [[], [[[]]]]
    /// ```
    #[with(constant)]
    fn pruning(vm: &mut Vm) -> Result<GameValue> {
        Ok(shared(vm, Rules::Pruning))
    }

    /// A game of your own. It is an error if a position can come back.
    ///
    /// - moves: a function from a position to the list of positions that one move reaches
    ///
    /// ```zelva
    /// squares = game(n => [n - k^2 for k in 1..floor(sqrt(n))])
    /// squares.losing(0..20)
    /// ```
    /// ```output
    /// [0, 2, 5, 7, 10, 12, 15, 17, 20]
    /// ```
    fn game(_: &mut Vm, moves: Callback) -> Result<GameValue> {
        Ok(Rules::Own(moves.0.clone()).into())
    }

    /// The same game, except that whoever cannot move wins.
    ///
    /// - game: any game
    ///
    /// ```zelva
    /// print nim.wins([1, 1]), misere(nim).wins([1, 1])
    /// ```
    /// ```output
    /// false true
    /// ```
    fn misere(_: &mut Vm, game: &GameValue) -> Result<GameValue> {
        Ok(game.game().misere().into())
    }
);

/// The constants that a program has mentioned, so that each mention finds what the others solved.
#[derive(Default)]
struct Constants(Vec<GameValue>);

fn shared(vm: &mut Vm, rules: Rules<Value>) -> GameValue {
    let Constants(known) = vm.state();
    known.iter().find(|value| *value.game().rules() == rules).cloned().unwrap_or_else(|| {
        let value = GameValue::from(rules);
        known.push(value.clone());
        value
    })
}

fn read_amounts(amounts: &Value) -> Result<Subtraction> {
    let Some(amounts) = members(amounts) else {
        return Err(wrong_kind!(
            "`subtraction` needs a set of amounts, but this is {found}.",
            found = amounts
        )
        .hint(msg!("For example: subtraction {{1, 3, 4}}, or subtraction(1..10).")));
    };
    Subtraction::new(amounts.map(|amount| {
        UBig::from_value(&amount).ok_or_else(|| {
            no_number!(
                "An amount is a whole number, 1 or more, but this is {found}.",
                found = &amount
            )
        })
    }))
}

fn read_steps(steps: &Value, watch: &Watch) -> Result<Vec<Step>> {
    const EXAMPLE: Message =
        msg!("For example, [[-1, 0], [0, -1]] is one step up and one step left.");
    let read = |step: Value| {
        watch.check()?;
        let change = |axis| step.item(axis).as_whole();
        let is_pair = step.is_list() && step.length() == Some(2);
        let Some((rows, columns)) = is_pair.then(|| change(0).zip(change(1))).flatten() else {
            return Err(no_number!(
                "A step is a list of two whole numbers, [rows, columns], but this is {found}.",
                found = &step
            )
            .hint(EXAMPLE));
        };
        match (rows.try_into(), columns.try_into()) {
            (Ok(rows), Ok(columns)) => Ok([rows, columns]),
            _ => Err(problem!("The step {step} is too long.", step = step.brief())),
        }
    };
    members(steps)
        .ok_or_else(|| {
            wrong_kind!("A piece needs a list of steps, but this is {found}.", found = steps)
                .hint(EXAMPLE)
        })?
        .map(read)
        .collect()
}

fn read_graph(arrows: &MapEntries, watch: &Watch) -> Result<Graph<Value>> {
    let read = |(node, targets): (&Value, &Value)| {
        let Some(members) = members(targets) else {
            return Err(wrong_kind!(
                "The arrows from {node} must be a list of nodes, but this is {found}.",
                found = targets,
                node = node.brief()
            )
            .hint(msg!("For example: graph_game({{start: [\"a\", \"b\"], a: [\"b\"]}}).")));
        };
        let targets = members.into_vec(watch)?;
        targets.iter().try_for_each(|target| own(target).map(drop))?;
        Ok((node.clone(), targets))
    };
    Graph::new(arrows.iter().map(read).collect::<Result<_>>()?, watch)
}
