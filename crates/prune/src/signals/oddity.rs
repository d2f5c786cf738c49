//! Finds what is unusual without having failed: rare values, shapes and messages, and outliers.

use jsonfit_core::{Kind, Node};
use jsonfit_schema::{Field, Step, numeric};

use super::kinds::{LineKind, kinds};
use super::line::alarm;
use super::outlier::outliers;
use super::turns::Turns;
use jsonfit_schema::internal::Role;
use jsonfit_schema::internal::Structure;
use jsonfit_schema::internal::is_blank;

/// A value that is unlike the others of its field.
#[derive(Clone, Copy)]
pub(crate) struct Oddity<'d> {
    pub(crate) value: Node<'d>,
    pub(crate) way: Way,
    /// What its field is worth to a reader, plus how surprising the value is.
    pub(crate) interest: f64,
}

impl Oddity<'_> {
    /// The interest that comes before listing ordinary items at all.
    pub(crate) const STRIKING: f64 = 3.2;
    /// The interest that is worth more than one more ordinary item.
    pub(crate) const NOTABLE: f64 = 0.5;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Way {
    Rare,
    Outlier,
    Shape,
    Message,
}

/// Nothing is unusual among fewer values.
pub(super) const LEAST_VALUES: usize = 5;
/// The most oddities that one field gives.
const PER_FIELD: usize = 12;
/// The most fields whose values are searched. The nearest come first, and few of the rest could win.
const FIELDS: usize = 160;
/// How much of a message is searched for an alarming word.
const ALARM_BYTES: usize = 400;
/// Nothing in a field that is more remote than this could be notable.
const REMOTEST: f64 = 5.5;

/// The most interesting first, in turns over fields, ways and items.
pub(super) fn oddities<'d>(structure: &Structure<'d>) -> Vec<Oddity<'d>> {
    let profile = structure.outline.profile;
    let fields =
        profile.fields().filter(|&field| structure.standing(field).population >= LEAST_VALUES);
    let mut fields: Vec<_> = fields
        .map(|field| (remoteness(structure, field), field))
        .filter(|(remoteness, _)| *remoteness < REMOTEST)
        .collect();
    fields.sort_by(|one, other| one.0.total_cmp(&other.0));

    let (mut all, mut searched) = (Vec::new(), 0);
    for (remoteness, field) in fields {
        let has_values = field.nodes().len() >= LEAST_VALUES
            && [Kind::String, Kind::Number, Kind::Boolean].iter().any(|&kind| field.has(kind));
        searched += usize::from(has_values);
        let by_value =
            if has_values && searched <= FIELDS { in_values(structure, field) } else { Vec::new() };
        let found = rare_shape(structure, field).into_iter().chain(by_value);
        all.extend(found.map(|oddity| Oddity { interest: oddity.interest - remoteness, ..oddity }));
    }
    all.sort_by(|one, other| other.interest.total_cmp(&one.interest));
    all.truncate(256);

    let (mut by_way, mut by_record, mut by_item) = (Turns::new(), Turns::new(), Turns::new());
    for Oddity { value, way, interest } in &mut all {
        let record = structure.outline.field(*value).parent().map(Field::id);
        let alike = [by_way.take(*way), by_record.take((*way, record))]
            .map(|turns| 0.4 * f64::from(turns).ln_1p());
        *interest -=
            alike[0] + alike[1] + 0.8 * f64::from(by_item.take(structure.item(*value).id()));
    }
    all.sort_by(|one, other| other.interest.total_cmp(&one.interest));
    all
}

/// How far a field is from what the document is mostly about.
fn remoteness(structure: &Structure<'_>, field: Field<'_>) -> f64 {
    let (profile, standing) = (structure.outline.profile, structure.standing(field));
    let share = structure.standing(profile.field(standing.item)).mass as f64
        / structure.standing(profile.root()).mass as f64;
    1.2 * f64::from(standing.asides) + 0.15 * f64::from(standing.depth) - 0.25 * share.ln()
}

fn in_values<'d>(structure: &Structure<'d>, field: Field<'d>) -> Vec<Oddity<'d>> {
    let role = structure.role(field);
    let is_numeric = || {
        let filled = structure
            .outline
            .sample(field, 16)
            .filter(|node| !matches!(node.spelling(), "null" | "\"\""));
        let has_only_numbers = !field.has(Kind::String) && !field.has(Kind::Boolean);
        has_only_numbers
            || filled.clone().filter(|&node| numeric(node).is_some()).count() * 5
                > filled.count() * 4
    };
    let is_lines = structure.standing(field).is_collection
        && field.step() == Step::Items
        && role != Role::Link;
    let is_long = || {
        structure
            .outline
            .sample(field, 8)
            .any(|node| node.escaped().is_some_and(|text| text.len() > 120))
    };
    match role {
        _ if role != Role::Message && role != Role::Prose && !is_lines && is_long() => Vec::new(),
        // A table's columns have no keys to tell a measure by.
        Role::Other if matches!(field.step(), Step::Place(_)) && is_numeric() => {
            outliers(structure, field, Role::Measure)
        }
        Role::Measure | Role::Other if is_numeric() => outliers(structure, field, role),
        Role::Message | Role::Prose
            if is_long() || field.tally().is_none_or(|values| values.len() > 8) =>
        {
            odd_messages(structure, field, role)
        }
        _ if is_lines && field.tally().is_none() => odd_messages(structure, field, Role::Message),
        _ => rare_values(structure, field, role),
    }
}

/// How much rarer than usual a value is: its information less the entropy of `counts`, in nats.
fn surprise(counts: impl Iterator<Item = usize> + Clone) -> impl Fn(usize) -> f64 {
    let total = counts.clone().sum::<usize>() as f64;
    let entropy: f64 = counts.map(|count| count as f64 / total * (total / count as f64).ln()).sum();
    move |count| (total / count as f64).ln() - entropy
}

fn rare_values<'d>(structure: &Structure<'d>, field: Field<'d>, role: Role) -> Vec<Oddity<'d>> {
    let outline = structure.outline;
    let Some(tally) =
        field.tally().filter(|tally| tally.len() >= 2 && tally.len() * 2 <= field.nodes().len())
    else {
        return Vec::new();
    };
    let worth = match role {
        Role::State => 5.0,
        Role::Category => 3.8,
        Role::Message => 3.5,
        _ if field.has(Kind::Boolean) => 3.8,
        _ if tally.len() <= 4
            && !is_blank(outline.document.node(tally[0].first))
            && !matches!(role, Role::Time | Role::Position | Role::Hash) =>
        {
            3.0
        }
        Role::Other | Role::Measure | Role::Prose => 2.2,
        _ if is_blank(outline.document.node(tally[0].first)) => 2.0,
        Role::Position if !field.has(Kind::Number) => 2.6,
        Role::Title | Role::Name => 1.8,
        _ => return Vec::new(),
    };
    let surprise = surprise(tally.iter().map(|value| value.count));
    // Where many values are rare, none is news.
    let crowd = (tally.iter().filter(|value| surprise(value.count) >= 0.9).count() as f64).ln()
        * if role == Role::State { 0.3 } else { 0.6 };
    let mut found = Vec::new();
    for (turn, rare) in tally
        .iter()
        .rev()
        .take_while(|value| surprise(value.count) >= 0.9)
        .take(PER_FIELD)
        .enumerate()
    {
        let first = outline.document.node(rare.first);
        let is_empty = matches!(first.spelling(), "null" | "\"\"");
        let interest = worth + 0.5 * surprise(rare.count).min(5.0)
            - crowd
            - 0.6 * (turn as f64).ln_1p()
            - if is_empty { 1.5 } else { 0.0 };
        let others = field.nodes()[field.nodes().partition_point(|&id| id < rare.first)..]
            .iter()
            .map(|&id| outline.document.node(id));
        let wanted = if worth > 3.0 && rare.count <= 8 { rare.count.min(4) } else { 1 };
        let equal = others.filter(|other| other.spelling() == first.spelling()).take(wanted);
        found.extend(equal.zip(0..).map(|(value, nth)| Oddity {
            value,
            way: Way::Rare,
            interest: interest - 1.2 * f64::from(nth),
        }));
    }
    found
}

/// A member that few objects have, or items in a list that is nearly always empty.
fn rare_shape<'d>(structure: &Structure<'d>, field: Field<'d>) -> Option<Oddity<'d>> {
    let (count, possible) = (field.nodes().len(), field.parent()?.nodes().len());
    if count * 6 > possible || matches!(field.step(), Step::Held) {
        return None;
    }
    let value = structure.outline.values(field).take(4).find(|&node| !is_blank(node))?;
    let optional = field
        .parent()?
        .children()
        .take(64)
        .filter(|sibling| sibling.nodes().len() * 6 <= possible)
        .count();
    let worth = match structure.role(field) {
        Role::State | Role::Message => 3.5,
        role if role.is_dull() => 1.0,
        _ => 2.6,
    };
    let interest =
        worth + 0.4 * (possible as f64 / count as f64).ln().min(6.0) - 0.4 * (optional as f64).ln();
    Some(Oddity { value, way: Way::Shape, interest })
}

/// The first message of each kind that is alarming or, where most are alike, rare.
fn odd_messages<'d>(structure: &Structure<'d>, field: Field<'d>, role: Role) -> Vec<Oddity<'d>> {
    let texts = structure.outline.values(field).filter_map(|node| Some((node, node.escaped()?)));
    let alarm = |text: &str| {
        (role == Role::Message).then(|| alarm(&text[..text.floor_char_boundary(ALARM_BYTES)]))?
    };
    let (_, kinds) = kinds(texts, alarm);
    let surprise = surprise(kinds.iter().map(|kind| kind.count));
    let alarming: usize =
        kinds.iter().filter(|kind| kind.alarm.is_some()).map(|kind| kind.count).sum();
    let alarm_worth = if alarming * 3 <= field.nodes().len() { 1.0 } else { 0.2 };
    let mut found: Vec<_> = kinds
        .iter()
        .filter_map(|&LineKind { first: value, alarm, count, .. }| {
            let level = alarm.map_or(0.0, |(level, _)| f64::from(level)) * alarm_worth;
            let interest = if role == Role::Message { 2.8 } else { 1.8 }
                + 0.5 * surprise(count).clamp(0.0, 5.0)
                + level;
            (level >= 1.0 || surprise(count) >= 1.0).then_some(Oddity {
                value,
                way: Way::Message,
                interest,
            })
        })
        .collect();
    found.sort_by(|one, other| other.interest.total_cmp(&one.interest));
    found.truncate(2 * PER_FIELD);
    found.iter_mut().zip(0..).for_each(|(oddity, turn)| oddity.interest -= 0.15 * f64::from(turn));
    found
}
