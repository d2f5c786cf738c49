//! What readers usually think of a key, by the grades in `lexicon.txt`.

use std::sync::LazyLock;

use foldhash::HashMap;
use smallvec::SmallVec;

/// The part for which a key is graded. `lexicon.txt` explains each.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Name,
    Column,
    Count,
    Order,
    Summary,
    List,
    Parent,
    Frame,
    Qualifier,
    Form,
}

const PARTS: [&str; 10] =
    ["name", "column", "count", "order", "summary", "list", "parent", "frame", "qualifier", "form"];
/// The most words of an entry.
const LONGEST: usize = 3;
/// The most words of a key that are read.
const MOST_WORDS: usize = 8;

/// The fewest letters of a word that is found inside another.
const SHORTEST_WORD: usize = 4;

type Grades = [Option<i8>; PARTS.len()];

static LEXICON: LazyLock<HashMap<&str, Grades>> = LazyLock::new(|| {
    // Each process pays for the memory of this table, so it has little room to spare.
    let mut lexicon = HashMap::with_capacity_and_hasher(1750, Default::default());
    for (part, grade, key) in entries() {
        lexicon.entry(key).or_insert(Grades::default())[part] = Some(grade);
    }
    lexicon
});

/// Each key under a heading such as `[column +2]`.
fn entries() -> impl Iterator<Item = (usize, i8, &'static str)> {
    let sections = include_str!("lexicon.txt").split("\n[").skip(1).filter_map(|section| {
        let (heading, keys) = section.split_once(']')?;
        let (part, grade) = heading.split_once(' ')?;
        Some((PARTS.iter().position(|known| *known == part)?, grade.parse().ok()?, keys))
    });
    sections.flat_map(|(part, grade, keys)| {
        keys.split_ascii_whitespace().map(move |key| (part, grade, key))
    })
}

/// A key's grades, each from -1 to 1.
#[derive(Clone, Default)]
pub(super) struct Sense {
    /// Of the whole key.
    whole: Grades,
    /// Of the longest ending that has one, if the whole key has none.
    ending: Grades,
    /// The sums over the words before the last.
    before: [i8; PARTS.len()],
    pub(super) words: usize,
}

impl Sense {
    pub(super) fn of(key: &str) -> Sense {
        let (mut text, mut starts) =
            (String::with_capacity(key.len() + MOST_WORDS), SmallVec::<[_; MOST_WORDS]>::new());
        for word in jsonfit_core::words(key).take(MOST_WORDS) {
            text.extend((!text.is_empty()).then_some('_'));
            starts.push(text.len());
            text.extend(word.chars().map(|letter| letter.to_ascii_lowercase()));
        }
        // A number at the end is a variant, as in `score_v3`.
        while let [_, .., last] = starts[..]
            && !LEXICON.contains_key(&text[..])
            && (&text[last..] == "v" || text[last..].starts_with(|c: char| c.is_ascii_digit()))
            && !LEXICON.contains_key(&text[starts[starts.len() - 2]..])
        {
            text.truncate(last - 1);
            starts.pop();
        }
        let grades = |phrase: &str| LEXICON.get(phrase).copied().unwrap_or_default();
        // Words that are run together, as in `drugname`, end in the longest word that is known.
        if let [start] = starts[starts.len().saturating_sub(1)..]
            && text.is_ascii()
            && !LEXICON.contains_key(&text[start..])
        {
            let mut cuts = start + SHORTEST_WORD..=text.len().saturating_sub(SHORTEST_WORD);
            if let Some(cut) = cuts.find(|&cut| LEXICON.contains_key(&text[cut..])) {
                text.insert(cut, '_');
                starts.push(cut + 1);
            }
        }
        let mut sense = Sense { whole: grades(&text), words: starts.len(), ..Sense::default() };
        for &start in starts.iter().skip(1).rev().take(LONGEST) {
            let longer = grades(&text[start..]);
            sense.ending = std::array::from_fn(|part| longer[part].or(sense.ending[part]));
        }
        for word in text.split('_').rev().skip(1).map(grades) {
            sense.before = std::array::from_fn(|part| sense.before[part] + word[part].unwrap_or(0));
        }
        sense
    }

    /// The grade of the whole key, or 0.
    pub(super) fn whole(&self, part: Part) -> f32 {
        scaled(self.whole[part as usize].unwrap_or(0))
    }

    /// The grade of its last words, or 0 if the whole key has one.
    pub(super) fn ending(&self, part: Part) -> f32 {
        let is_wanted = self.whole[part as usize].is_none();
        scaled(self.ending[part as usize].filter(|_| is_wanted).unwrap_or(0))
    }

    /// Whichever of the two it has.
    pub(super) fn grade(&self, part: Part) -> f32 {
        self.whole(part) + self.ending(part)
    }

    /// What the words before its last say, or 0 if the whole key has a grade for `instead`.
    pub(super) fn before(&self, part: Part, instead: Part) -> f32 {
        if self.whole[instead as usize].is_some() {
            0.0
        } else {
            scaled(self.before[part as usize])
        }
    }
}

fn scaled(grade: i8) -> f32 {
    f32::from(grade.clamp(-3, 3)) / 3.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_is_found_by_its_own_key() {
        let headings = include_str!("lexicon.txt").matches("\n[").count();
        let mut sections = Vec::from_iter(entries().map(|(part, grade, _)| (part, grade)));
        sections.dedup();
        assert_eq!(sections.len(), headings);
        let lost =
            entries().filter(|&(part, grade, key)| Sense::of(key).whole[part] != Some(grade));
        assert_eq!(Vec::from_iter(lost.map(|(part, grade, key)| (PARTS[part], grade, key))), []);
    }

    #[test]
    fn a_key_goes_by_its_ending_unless_it_is_known_whole() {
        let (known, unknown) = (Sense::of("displayName"), Sense::of("GizmoName"));
        assert!(known.whole(Part::Name) > 0.0 && known.ending(Part::Name) == 0.0);
        assert!(unknown.whole(Part::Name) == 0.0 && unknown.ending(Part::Name) > 0.0);
    }
}
