//! The rules for when records at different paths are of one class.

use jsonfit_core::KeyId;

use super::unify::{ClassId, Unifier, all_have};
use crate::{Field, Step};

/// How many steps up a recursive type is looked for.
const REACH: usize = 16;
/// How many keys of a record stand for all of them, where all would be too slow.
const SAMPLE: usize = 12;

/// How a field's keys compare with a class's.
#[derive(Default)]
struct Overlap {
    shared: usize,
    /// Shared keys whose values have contents, and so take more tokens to repeat.
    deep: usize,
    /// Shared keys whose values are of different kinds.
    mismatches: usize,
    /// Shared keys whose values are records with nothing in common.
    clashes: usize,
    /// Keys that the class lacks.
    extra: usize,
    /// Required and optional keys that the field lacks.
    missing: usize,
    spare: usize,
}

impl Overlap {
    /// Nearly the same keys: enough to make an enclosing record's class recursive.
    fn is_close(&self) -> bool {
        self.shared >= 3
            && (self.extra + self.missing + self.spare / 2) * 4 <= self.shared + 1
            && self.agrees()
    }

    /// A looser test, for when the key that leads here occurs here again, as `replies` does in a
    /// reply. About half the keys in common is then enough.
    fn allows_recursion(&self) -> bool {
        self.shared >= self.extra && self.shared >= self.missing && self.clashes * 4 < self.shared
    }

    /// Whether the class has many optional keys and the field uses some of them, as a JSON Schema's
    /// `{"type":…,"items":…}` does beside `{"type":…,"enum":…}`. Few keys need be shared then.
    fn is_drawn_from_bag(&self) -> bool {
        self.spare >= 4 && self.shared >= 2 && self.shared * 2 >= self.extra && self.clashes == 0
    }

    /// Whether one type for both is much shorter than two, and little vaguer.
    fn is_worth_merging(&self) -> bool {
        let unshared = self.extra + self.missing + self.spare / 8;
        self.shared >= 2
            && self.shared + self.deep >= 4
            && self.shared * 2 >= unshared * 3
            && self.agrees()
    }

    fn agrees(&self) -> bool {
        (self.mismatches + self.clashes) * 8 <= self.shared
    }
}

impl<'p> Unifier<'p> {
    /// The tag that makes `field`'s records nodes of a syntax tree, if any does.
    pub(super) fn tree_stamp(&self, field: Field<'p>) -> Option<KeyId> {
        self.nesting.stamp(field).or_else(|| {
            let outer = self.enclosing(field).take_while(|_| !self.trees.is_empty());
            let stamp = outer.filter_map(|(class, _)| self.classes[class].stamp).next()?;
            all_have(field, stamp).then_some(stamp)
        })
    }

    /// The class of an enclosing record that `field` repeats, or else a similar one elsewhere.
    pub(super) fn like_class(&self, field: Field<'p>) -> Option<ClassId> {
        let mut votes: Vec<_> = (field.members().take(SAMPLE))
            .filter_map(|(key, _)| self.recent.get(&key))
            .flat_map(|classes| classes.iter().flatten().map(|&class| class as ClassId))
            .filter(|&class| self.classes[class].stamp.is_none())
            .collect();
        if votes.is_empty() {
            return None;
        }
        let mut outer =
            self.enclosing(field).filter(|&(class, _)| self.classes[class].stamp.is_none());
        if let Some((class, _)) = outer.find(|&(class, via)| self.recurses(field, class, via)) {
            return Some(class);
        }
        votes.sort_unstable();
        let runs = votes.chunk_by(|a, b| a == b).filter(|run| run.len() >= 2);
        let mut ranked: Vec<_> = runs.map(|run| (usize::MAX - run.len(), run[0])).collect();
        ranked.sort_unstable();
        ranked.into_iter().take(3).map(|(_, class)| class).find(|&class| {
            self.overlap(field, class).is_worth_merging()
                && self.enclosing(field).all(|(outer, _)| outer != class)
        })
    }

    /// The classes of the records around `field`, inner first, each with the key that leads in.
    fn enclosing(&self, field: Field<'p>) -> impl Iterator<Item = (ClassId, KeyId)> {
        let lineage = std::iter::successors(Some(field), |inner| inner.parent()).take(REACH);
        lineage.filter_map(|inner| match inner.step() {
            Step::Key(key) => Some((self.class_of(inner.parent()?)?, key)),
            _ => None,
        })
    }

    fn recurses(&self, field: Field<'p>, class: ClassId, via: KeyId) -> bool {
        let follow = |outer: &Field<'p>| outer.child(Step::Key(via)).map(innermost);
        let repeats = std::iter::successors(follow(&field), follow).take(3).count();
        let keys = field.members().count();
        if repeats == 0 && (keys + 1) * 5 < self.classes[class].core.len() * 4 {
            return false;
        }
        let overlap = self.overlap(field, class);
        // One shared key may be only a wrapper, as in `{"data":{"data":…}}`.
        let is_repeated = repeats >= if overlap.shared == 1 { 3 } else { 1 };
        overlap.is_close()
            || (self.classes[class].core.is_empty() && overlap.is_drawn_from_bag())
            || (is_repeated && overlap.allows_recursion())
    }

    fn overlap(&self, field: Field<'p>, id: ClassId) -> Overlap {
        let class = &self.classes[id];
        let mut overlap = Overlap { missing: class.core.len(), ..Overlap::default() };
        for (key, child) in field.members() {
            let Some(share) = self.share(id, key) else {
                overlap.extra += 1;
                continue;
            };
            let other = self.profile.field(share.first);
            let (ours, theirs) = (child.kinds().solid(), other.kinds().solid());
            overlap.shared += 1;
            overlap.missing -= usize::from(share.count == class.records);
            overlap.deep += usize::from(child.children().len() > 0 && other.children().len() > 0);
            overlap.mismatches += usize::from(!ours.meets(theirs) && !(ours | theirs).is_uniform());
            overlap.clashes += usize::from(clash(child, other, 3));
        }
        overlap.spare = class.members.len() - overlap.shared - overlap.missing;
        overlap
    }
}

/// The field inside any lists and maps.
fn innermost(field: Field<'_>) -> Field<'_> {
    let is_wrapped = |child: &Field<'_>| matches!(child.step(), Step::Items | Step::Entries);
    let chain =
        std::iter::successors(Some(field), |outer| outer.children().next().filter(is_wrapped));
    chain.take(4).last().unwrap_or(field)
}

/// Whether two fields are records that share no key, or that only wrap such records.
fn clash(a: Field<'_>, b: Field<'_>, depth: usize) -> bool {
    let (a, b) = (innermost(a), innermost(b));
    if depth == 0 || a.records() == 0 || b.records() == 0 {
        return false;
    }
    let pair = |(key, inner)| Some((inner, b.child(Step::Key(key))?));
    let pairs = a.members().take(SAMPLE).filter_map(pair);
    match pairs.clone().take(3).count() {
        0 => true,
        1 | 2 => pairs.into_iter().any(|(a, b)| clash(a, b, depth - 1)),
        _ => false,
    }
}
