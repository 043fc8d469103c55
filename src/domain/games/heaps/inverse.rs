//! From a repeating block of outcomes back to a subtraction set.
//!
//! An amount is usable if it never leads from one lost heap to another, which depends only on its
//! remainder by the block's length. So the amounts below that length are all there is to try, and
//! a set exists just if the usable ones give each won heap of the first block a winning move.

use super::subtraction::LARGEST_AMOUNT;
use crate::common::wording::with_thousands;
use crate::common::{Message, Noun, Result, Watch};

pub enum Inverse {
    /// Amounts in rising order, none of which could be left out.
    Set(Vec<u32>),
    /// Why no set has these outcomes.
    Impossible(Message),
}

pub fn set_for(block: &str, watch: &Watch) -> Result<Inverse> {
    let won = outcomes_of(block)?;
    let impossible = |reason| Ok(Inverse::Impossible(reason));
    if won[0] {
        return impossible(msg!("Heap 0 has no move, so its outcome is always 0."));
    }
    if !won.contains(&true) {
        return impossible(msg!(
            "A heap as large as the smallest amount is won, so there must be a 1."
        ));
    }
    let lost: Vec<usize> = (0..won.len()).filter(|&heap| !won[heap]).collect();
    // A lost heap that lies `amount` below another.
    let clash = |amount: usize| lost.iter().copied().find(|heap| !won[(heap + amount) % won.len()]);
    // The heaps of the first block that `amount` wins.
    let served = |amount: usize| {
        lost.iter().map(move |heap| heap + amount).take_while(|&heap| heap < won.len())
    };

    let mut amounts = Vec::new();
    let mut winning_moves = vec![0u32; won.len()];
    for amount in 1..won.len() {
        watch.check()?;
        if clash(amount).is_none() {
            amounts.push(amount);
            served(amount).for_each(|heap| winning_moves[heap] += 1);
        }
    }
    if let Some(heap) = (0..won.len()).find(|&heap| won[heap] && winning_moves[heap] == 0) {
        let needed = lost.iter().rev().filter_map(|&below| heap.checked_sub(below));
        return impossible(no_winning_move(heap, &needed.collect::<Vec<_>>(), clash));
    }

    let mut kept = Vec::new();
    for &amount in amounts.iter().rev() {
        watch.check()?;
        if served(amount).any(|heap| winning_moves[heap] == 1) {
            kept.push(amount as u32);
        } else {
            served(amount).for_each(|heap| winning_moves[heap] -= 1);
        }
    }
    kept.reverse();
    Ok(Inverse::Set(kept))
}

fn outcomes_of(block: &str) -> Result<Vec<bool>> {
    if block.is_empty() || !block.bytes().all(|digit| matches!(digit, b'0' | b'1')) {
        return Err(problem!(
            "A block of outcomes is made of the digits 0 and 1, and nothing else."
        )
        .hint(msg!("For example: set_for(\"011\").")));
    }
    if block.len() > LARGEST_AMOUNT as usize {
        bail!(
            "A block can have at most {most} outcome."
                | "A block can have at most {most} outcomes.",
            most = with_thousands(LARGEST_AMOUNT)
        );
    }
    Ok(block.bytes().map(|digit| digit == b'1').collect())
}

fn no_winning_move(
    heap: usize,
    needed: &[usize],
    clash: impl Fn(usize) -> Option<usize>,
) -> Message {
    const MOST_EXPLAINED: usize = 4;
    let clashes = needed.iter().take(MOST_EXPLAINED).filter_map(|&amount| {
        let low = clash(amount)?;
        Some(noun!(
            "taking {amount} leads from heap {high} to {low}",
            amount,
            high = low + amount,
            low
        ))
    });
    let others = (needed.len() > MOST_EXPLAINED).then_some(noun!("so on"));
    msg!(
        "Heap {heap} is a 1, so it needs a move to a 0, which must take {amounts}. \
         But {clashes}: from a 0 to a 0, which no move may do.",
        heap,
        amounts = Noun::any_of(needed),
        clashes = Noun::all_of(clashes.chain(others))
    )
}
