//! Sorts lines into kinds, in bounded memory.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::line::kind_of;

/// The most kinds at each level of alarm. Among so many, no further one is rare.
const MOST: usize = 1 << 14;

/// Lines that differ only in numbers, ids and quoted names.
pub(super) struct LineKind<T> {
    pub(super) first: T,
    /// The first line's level of alarm, and where its alarming word starts.
    pub(super) alarm: Option<(u8, usize)>,
    pub(super) count: usize,
    /// The number of the last line of this kind.
    pub(super) last: usize,
}

/// How many lines there are, and their kinds in order of first appearance. Once the calm kinds
/// are too many, only alarming lines are still sorted.
pub(super) fn kinds<'t, T>(
    lines: impl Iterator<Item = (T, &'t str)>,
    alarm: impl Fn(&str) -> Option<(u8, usize)>,
) -> (usize, Vec<LineKind<T>>) {
    let (mut places, mut kinds) = (HashMap::<u64, usize>::default(), Vec::<LineKind<T>>::new());
    let (mut by_level, mut count) = ([0; 4], 0);
    for (last, (first, text)) in lines.enumerate() {
        count = last + 1;
        if by_level[0] == MOST && alarm(text).is_none() {
            continue;
        }
        match places.entry(kind_of(text)) {
            Entry::Occupied(place) => {
                let kind = &mut kinds[*place.get()];
                (kind.count, kind.last) = (kind.count + 1, last);
            }
            Entry::Vacant(place) => {
                let alarm = alarm(text);
                let peers = &mut by_level[alarm.map_or(0, |(level, _)| usize::from(level))];
                if *peers < MOST {
                    *peers += 1;
                    place.insert(kinds.len());
                    kinds.push(LineKind { first, alarm, count: 1, last });
                }
            }
        }
    }
    (count, kinds)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::signals::line::alarm;

    fn sorted(lines: &[String]) -> (usize, Vec<LineKind<usize>>) {
        kinds(lines.iter().map(String::as_str).enumerate(), alarm)
    }

    #[test]
    fn a_kind_has_its_first_line_its_count_and_its_last() {
        let lines = ["read 1", "error 7", "read 2", "read 3", "done"].map(String::from);
        let (count, kinds) = sorted(&lines);
        let kinds: Vec<_> =
            kinds.iter().map(|it| (it.first, it.count, it.last, it.alarm)).collect();
        assert_eq!(count, 5);
        assert_eq!(kinds, [(0, 3, 3, None), (1, 1, 1, Some((2, 0))), (4, 1, 4, None)]);
    }

    #[test]
    fn no_flood_of_milder_kinds_hides_a_worse_one() {
        let word =
            |at: usize| at.to_string().bytes().map(|d| char::from(d + 49)).collect::<String>();
        let flood = |start| (0..MOST + 9).map(move |at| format!("{start} {}", word(at)));
        let lines: Vec<_> = flood("saw").chain(flood("warn")).chain(["fatal".into()]).collect();
        let (count, kinds) = sorted(&lines);
        assert_eq!((count, kinds.len()), (lines.len(), 2 * MOST + 1));
        assert_eq!(kinds[2 * MOST].first, lines.len() - 1);
    }
}
