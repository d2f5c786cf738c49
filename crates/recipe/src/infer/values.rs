//! What a field's values are like, by a sample of them.

use jsonfit_core::{Kind, Node};
use jsonfit_schema::internal::{Role, Structure, is_blank};
use jsonfit_schema::numeric;

use super::group::Group;
use super::lexicon::{Part, Sense};
use super::log_share;
use crate::apply::is_value;
use crate::screen::Segment;
use crate::tuning::INFERRING;

pub(super) struct Values<'d> {
    /// Without nulls, empty strings and containers. It is in the source's order.
    pub(super) sample: Vec<Node<'d>>,
    /// The share of the nodes that are such values.
    pub(super) filled: f32,
    pub(super) distinct: usize,
    pub(super) kind: Kind,
    pub(super) role: Role,
}

impl<'d> Values<'d> {
    pub(super) fn of(structure: &Structure<'d>, group: &Group<'d>) -> Self {
        let mut sample = group.sample(structure.outline);
        let drawn = sample.len();
        sample.retain(|&value| !value.is_container() && is_value(value));
        let mut spellings = Vec::from_iter(sample.iter().map(|value| value.spelling()));
        spellings.sort_unstable();
        spellings.dedup();
        // One odd value among equal ones is what a reader looks for, and a sample misses it.
        let is_worth_a_pass = group.is_whole()
            && spellings.len() <= 1
            && drawn < group.count()
            && group.count() <= INFERRING.tallied;
        let distinct = match is_worth_a_pass.then(|| group.lead().tally()) {
            Some(Some(tally)) => tally
                .iter()
                .filter(|it| is_value(structure.outline.document.node(it.first)))
                .count(),
            Some(None) => 2,
            None if drawn < group.count() => spellings.len().max(1),
            None => spellings.len(),
        };
        let kinds = [Kind::String, Kind::Number, Kind::Boolean];
        let usual = sample.get(sample.len() / 2).map(|value| value.kind());
        Values {
            filled: sample.len() as f32 / drawn as f32,
            distinct,
            kind: usual.or(kinds.into_iter().find(|&kind| group.has(kind))).unwrap_or(Kind::Null),
            role: structure.role(group.lead()),
            sample,
        }
    }

    /// The share of the sample that `holds` of.
    pub(super) fn share(&self, holds: impl Fn(Node<'d>) -> bool) -> f32 {
        self.sample.iter().filter(|&&value| holds(value)).count() as f32
            / self.sample.len().max(1) as f32
    }

    /// The same, of the end of each string.
    pub(super) fn text_share(&self, holds: impl Fn(&[u8]) -> bool) -> f32 {
        self.share(|value| {
            value
                .escaped()
                .is_some_and(|text| holds(&text.as_bytes()[text.len().saturating_sub(80)..]))
        })
    }

    /// One of them, if it is a text of a few characters or more.
    pub(super) fn text(&self) -> Option<&'d str> {
        self.sample.first()?.escaped().filter(|text| text.len() > 2)
    }

    /// Equal for two fields that have the same values.
    pub(super) fn fingerprint(&self) -> Vec<&'d str> {
        self.sample.iter().map(|value| value.spelling().trim_matches('"')).collect()
    }

    /// How far the largest number stands above the middle one: 1 for 64 times.
    pub(super) fn skew(&self) -> f32 {
        let mut numbers = Vec::from_iter(self.sample.iter().filter_map(|&value| numeric(value)));
        numbers.retain(|&number| number > 0.0);
        numbers.sort_by(f64::total_cmp);
        numbers
            .last()
            .map_or(0.0, |most| log_share((most / numbers[(numbers.len() - 1) / 2]) as usize, 64))
    }

    pub(super) fn is_numeric(&self) -> bool {
        self.share(|value| numeric(value).is_some()) > 0.5
    }

    /// Whether they never fall from one item to the next, as an index or a log's time does.
    pub(super) fn rise(&self) -> bool {
        self.distinct > 3 && self.sample.is_sorted_by_key(|it| (it.spelling().len(), it.spelling()))
    }

    pub(super) fn fall(&self) -> bool {
        let backwards = self.sample.iter().rev().map(|it| (it.spelling().len(), it.spelling()));
        self.distinct > 3 && backwards.is_sorted()
    }

    pub(super) fn blank(&self) -> f32 {
        self.share(is_blank)
    }

    pub(super) fn variety(&self) -> f32 {
        (self.distinct.saturating_sub(1) as f32 / self.sample.len().saturating_sub(1).max(1) as f32)
            .min(1.0)
    }

    /// Their mean length, from 0 for one byte to 1 for 256.
    pub(super) fn length(&self) -> f32 {
        let bytes: usize = self.sample.iter().map(|value| value.spelling().len()).sum();
        log_share(bytes / self.sample.len().max(1), 256)
    }

    /// Words, as against random letters and digits.
    pub(super) fn wordy(&self) -> f32 {
        self.text_share(is_wordy)
    }

    pub(super) fn phrases(&self) -> f32 {
        self.text_share(|text| text.contains(&b' '))
    }
}

pub(super) fn is_wordy(text: &[u8]) -> bool {
    text.iter().filter(|byte| byte.is_ascii_digit()).count() * 8 < text.len()
}

/// The keys along a path.
pub(super) struct Keys {
    pub(super) own: Sense,
    /// The last two as one, as `status.code` is a status code.
    pub(super) pair: Sense,
    /// The nearest first.
    pub(super) outer: Vec<Sense>,
}

impl Keys {
    pub(super) fn of(path: &[Segment]) -> Self {
        let mut senses = names(path).rev().map(Sense::of);
        let pair = match Vec::from_iter(names(path).rev().take(2))[..] {
            [own, parent] => Sense::of(&format!("{parent} {own}")),
            _ => Sense::default(),
        };
        Keys { own: senses.next().unwrap_or_default(), pair, outer: senses.collect() }
    }

    /// The grade of the key just above.
    pub(super) fn parent(&self, part: Part) -> f32 {
        self.outer.first().map_or(0.0, |parent| parent.grade(part))
    }

    /// The worst grade of any key above, or 0.
    pub(super) fn worst(&self, part: Part) -> f32 {
        self.outer.iter().map(|outer| outer.grade(part)).fold(0.0, f32::min)
    }
}

pub(super) fn names(path: &[Segment]) -> impl DoubleEndedIterator<Item = &str> {
    path.iter().filter_map(|segment| match segment {
        Segment::Name(name) | Segment::Descendant(name) => Some(name.as_str()),
        _ => None,
    })
}
