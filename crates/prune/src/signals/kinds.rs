//! Sorts a field's messages into kinds, in bounded memory.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use jsonfit_text::internal::kind_of;

/// The most kinds that are told apart at each level of alarm. Later ones are not recorded: in a
/// field so varied, being of a new kind does not make a message stand out.
const MOST: usize = 1 << 14;

/// Messages that differ only in numbers, times and ids.
pub(super) struct MessageKind<T> {
    pub(super) first: T,
    pub(super) alarm: u8,
    pub(super) count: usize,
}

/// The kinds in order of first appearance. Once the calm ones are too many, only alarming messages
/// are still sorted.
pub(super) fn kinds<'t, T>(
    messages: impl Iterator<Item = (T, &'t str)>,
    alarm: impl Fn(&str) -> u8,
) -> Vec<MessageKind<T>> {
    let (mut places, mut kinds) = (HashMap::<u64, usize>::default(), Vec::<MessageKind<T>>::new());
    let mut by_level = [0; 4];
    for (first, text) in messages {
        if by_level[0] == MOST && alarm(text) == 0 {
            continue;
        }
        match places.entry(kind_of(text)) {
            Entry::Occupied(place) => kinds[*place.get()].count += 1,
            Entry::Vacant(place) => {
                let alarm = alarm(text);
                if by_level[usize::from(alarm)] < MOST {
                    by_level[usize::from(alarm)] += 1;
                    place.insert(kinds.len());
                    kinds.push(MessageKind { first, alarm, count: 1 });
                }
            }
        }
    }
    kinds
}

#[cfg(test)]
mod tests {
    use jsonfit_text::internal::alarm;

    use super::*;

    #[test]
    fn no_flood_of_milder_kinds_hides_a_worse_one() {
        let word =
            |at: usize| at.to_string().bytes().map(|d| char::from(d + 55)).collect::<String>();
        let flood = |start| (0..MOST + 9).map(move |at| format!("{start} {}", word(at)));
        let lines: Vec<_> =
            flood("saw").chain(flood("warning:")).chain(["fatal: no".into()]).collect();
        let kinds = kinds(lines.iter().map(String::as_str).enumerate(), alarm);
        assert_eq!(kinds.len(), 2 * MOST + 1);
        assert_eq!(kinds[2 * MOST].first, lines.len() - 1);
    }
}
