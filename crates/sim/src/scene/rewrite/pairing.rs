//! Which entries of a list are the same things as before, so that each keeps its comments.

use std::{collections::BTreeMap, ops::Range};

use crate::scene::syntax;

/// How many entries are tried as the partner of one that changed. It keeps the work in step with the list's length.
const MOST_TRIED: usize = 16;

/// Places in `old` and `new`, both rising. Entries that didn't change pair up first, and then the most alike.
pub(super) fn pairs(old: &[&str], new: &[&str]) -> Vec<(usize, usize)> {
    if old.len() == new.len() && old.iter().zip(new).filter(|(old, new)| old != new).count() <= 1 {
        return (0..old.len()).map(|place| (place, place)).collect();
    }
    let mut places: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (place, entry) in old.iter().enumerate() {
        places.entry(entry).or_default().push(place);
    }
    let (mut pairs, mut next_old, mut next_new) = (Vec::new(), 0, 0);
    for (in_new, entry) in new.iter().enumerate() {
        let same = places.get(entry).and_then(|all| all.get(all.partition_point(|&place| place < next_old)));
        let Some(&in_old) = same else { continue };
        pairs.extend(alike(old, next_old..in_old, new, next_new..in_new));
        pairs.push((in_old, in_new));
        (next_old, next_new) = (in_old + 1, in_new + 1);
    }
    pairs.extend(alike(old, next_old..old.len(), new, next_new..new.len()));
    pairs
}

/// Gives each entry of the shorter stretch a partner in the longer one.
fn alike(old: &[&str], in_old: Range<usize>, new: &[&str], in_new: Range<usize>) -> Vec<(usize, usize)> {
    if in_old.len() > in_new.len() {
        return alike(new, in_new, old, in_old).into_iter().map(|(in_new, in_old)| (in_old, in_new)).collect();
    }
    let (mut pairs, mut next) = (Vec::new(), in_new.start);
    for place in in_old.clone() {
        let latest = in_new.end - (in_old.end - place);
        let fields = syntax::children(old[place]);
        let shared = |other: &usize| syntax::children(new[*other]).iter().filter(|it| fields.contains(it)).count();
        // Backward, since the last of equals wins.
        let partner = (next..=latest.min(next + MOST_TRIED)).rev().max_by_key(shared).unwrap_or(next);
        pairs.push((place, partner));
        next = partner + 1;
    }
    pairs
}
