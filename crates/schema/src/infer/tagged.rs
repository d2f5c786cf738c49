//! Splits a record into variants, where a tag decides its other members.

use foldhash::HashSet;
use jsonfit_core::{Kind, Node, NodeId};

use super::narrow::Narrower;
use crate::Field;
use crate::meaning::Role;
use crate::types::{LabelId, Literals, Member, Presence, Scalar, Type, TypeId};

/// How many levels below a record's own members a tag may decide.
const DEPTH: usize = 1;
const MOST_TAGS: usize = 24;
/// A split is tried on this many records before all are read.
const TRIAL: usize = 128;

/// The variants of the record with `members`, if they say more than it at little more cost.
pub(super) fn variants<'d>(
    narrower: &mut Narrower<'_, 'd>,
    members: &[Member],
    fields: &[Field<'d>],
) -> Option<Vec<TypeId>> {
    let tags = members.iter().filter(|member| may_be_tag(narrower, member));
    let tags: Vec<_> = tags.map(|member| member.label).take(2).collect();
    if tags.is_empty() {
        return None;
    }
    let merged = Measure::of(narrower, members, &mut HashSet::default());
    if merged.doubts < 2 {
        return None;
    }
    let is_record = |value: &Node<'_>| value.kind() == Kind::Object && value.size() > 1;
    let records = fields.iter().flat_map(|field| field.values()).filter(is_record);
    let count: usize = fields.iter().map(|field| field.records()).sum();
    tags.into_iter().find_map(|tag| {
        // Each variant repeats the common members, so a split costs tokens. A key with a tag's
        // name, such as `type`, may add a good many; any other, next to none.
        let is_named_tag = narrower.labels[tag].role == Role::Category;
        let allowance = merged.weight / 4 + 12 + (merged.doubts * 6).min(48);
        let most = merged.weight + if is_named_tag { allowance } else { 8 };
        (merged.weight + merged.common <= most + merged.doubts).then_some(())?;
        let mut split = Split { narrower, members, tag };
        if count > 2 * TRIAL {
            let trial = split.of(records.clone().step_by(count / TRIAL))?;
            (split.measure(&trial).weight <= most).then_some(())?;
        }
        let variants = split.of(records.clone()).filter(|variants| variants.len() > 1)?;
        let measure = split.measure(&variants);
        (measure.weight <= most && measure.doubts * 2 <= merged.doubts).then(|| {
            variants.into_iter().map(|v| split.narrower.types.add(Type::Record(v))).collect()
        })
    })
}

/// Whether the member could tell variants apart: it is a required string that has a tag's name,
/// such as `type`, or only a few values.
fn may_be_tag(narrower: &Narrower<'_, '_>, member: &Member) -> bool {
    let role = narrower.labels[member.label].role;
    member.presence == Presence::Required
        && match &narrower.types[member.value] {
            Type::Literals(Literals { base: Scalar::String, values, .. }) => {
                (2..=MOST_TAGS).contains(&values.len()) && !role.is_identity()
            }
            Type::Scalar(Scalar::String) => role == Role::Category,
            _ => false,
        }
}

struct Split<'a, 'b, 'd> {
    narrower: &'a mut Narrower<'b, 'd>,
    members: &'a [Member],
    tag: LabelId,
}

/// The records that have any of some tags.
struct Group<'d> {
    tags: Vec<&'d str>,
    records: Vec<NodeId>,
}

impl<'d> Split<'_, '_, 'd> {
    /// One variant for each tag, except that tags with the same keys share one.
    fn of(&mut self, records: impl Iterator<Item = Node<'d>>) -> Option<Vec<Vec<Member>>> {
        let mut by_keys: Vec<(Vec<LabelId>, Group<'d>, Vec<Member>)> = Vec::new();
        for group in self.by_tag(records)? {
            let members = self.variant(&group);
            let keys = self.keys(&members);
            if let Some((_, same, _)) = by_keys.iter_mut().find(|(other, ..)| *other == keys) {
                same.tags.extend(group.tags);
                same.records.extend(group.records);
            } else {
                by_keys.push((keys, group, members));
            }
        }
        let settle = |(_, group, members): (_, Group<'d>, _)| match group.tags.len() {
            1 => members,
            _ => self.variant(&group),
        };
        Some(by_keys.into_iter().map(settle).collect())
    }

    fn by_tag(&self, records: impl Iterator<Item = Node<'d>>) -> Option<Vec<Group<'d>>> {
        let key = self.narrower.document.find_key(self.narrower.labels.text(self.tag))?;
        let mut groups: Vec<Group<'d>> = Vec::new();
        for record in records {
            let tag = record.member(key)?.escaped()?;
            if let Some(group) = groups.iter_mut().find(|group| group.tags[0] == tag) {
                group.records.push(record.id());
            } else if groups.len() < MOST_TAGS && tag.len() <= 48 && !tag.contains(['\\', '\'']) {
                groups.push(Group { tags: vec![tag], records: vec![record.id()] });
            } else {
                return None;
            }
        }
        Some(groups)
    }

    /// The tag comes first, where a reader looks for it.
    fn variant(&mut self, group: &Group<'d>) -> Vec<Member> {
        let values = group.tags.iter().map(|&tag| tag.into()).collect();
        let literals = Literals { base: Scalar::String, role: Role::Category, values };
        let value = self.narrower.types.add(Type::Literals(literals));
        let others: Vec<_> = self.members.iter().copied().filter(|m| m.label != self.tag).collect();
        let mut members = self.narrower.members(&others, &group.records, DEPTH);
        members.insert(0, Member { label: self.tag, presence: Presence::Tag, value });
        members
    }

    /// The keys of a variant, each followed by those of its value.
    fn keys(&self, members: &[Member]) -> Vec<LabelId> {
        let with_inner = |member| [member].into_iter().chain(inner_members(self.narrower, member));
        members.iter().flat_map(with_inner).map(|member| member.label).collect()
    }

    fn measure(&self, variants: &[Vec<Member>]) -> Measure {
        let mut seen = HashSet::default();
        let each = variants.iter().map(|members| Measure::of(self.narrower, members, &mut seen));
        each.fold(Measure::default(), |sum, one| Measure {
            weight: sum.weight + one.weight,
            doubts: sum.doubts.max(one.doubts),
            common: 0,
        })
    }
}

/// The members of a member's value, if that is a record of its own.
fn inner_members<'t>(narrower: &'t Narrower<'_, '_>, member: &Member) -> &'t [Member] {
    match &narrower.types[member.value] {
        Type::Record(members) if !narrower.types.is_shared(member.value) => members,
        _ => &[],
    }
}

/// A record and the records directly in it. What lies deeper is the same however it is split.
#[derive(Default)]
struct Measure {
    weight: u32,
    /// The weight that every variant would repeat.
    common: u32,
    /// Optional members.
    doubts: u32,
}

impl Measure {
    /// A type that was `seen` before will be written as a name.
    fn of(narrower: &Narrower<'_, '_>, members: &[Member], seen: &mut HashSet<TypeId>) -> Measure {
        let mut measure = Measure::default();
        for outer in members {
            let inner = inner_members(narrower, outer);
            let is_new = !inner.is_empty() && seen.insert(outer.value);
            for member in [outer].into_iter().chain(inner.iter().filter(|_| is_new)) {
                let is_shared = narrower.types.is_shared(member.value);
                let value =
                    if is_shared { 1 } else { narrower.types[member.value].weight().max(1) };
                measure.weight += narrower.labels.weight(member) + value;
                measure.doubts += u32::from(member.presence == Presence::Optional);
            }
            if outer.presence != Presence::Optional {
                measure.common += narrower.labels.weight(outer) + 1;
            }
        }
        measure
    }
}
