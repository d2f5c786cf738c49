//! Finds what is unusual without having failed: rare values, shapes and messages, and outliers.

use jsonfit_core::{Kind, Node};
use jsonfit_schema::internal::{Judge, Role, Structure, is_blank};
use jsonfit_schema::{Count, Field, Step, numeric};
use jsonfit_text::internal::alarm;

use super::kinds::{MessageKind, kinds};
use super::outlier::outliers;
use super::turns::Turns;
use crate::tuning::{failure::COMMON, oddity as tuning};

/// A value that is unlike the others of its field.
#[derive(Clone, Copy)]
pub(crate) struct Oddity<'d> {
    pub(crate) value: Node<'d>,
    pub(crate) way: Way,
    /// What its field is worth to a reader, plus how surprising the value is.
    pub(crate) interest: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Way {
    Rare,
    Outlier,
    Shape,
    Message,
}

/// The most interesting first. Each loses a little for those before it that are like it.
pub(super) fn oddities<'d>(structure: &Structure<'d>) -> Vec<Oddity<'d>> {
    let fields = structure.outline.profile.fields();
    let mut fields: Vec<_> = fields
        .filter(|&field| structure.standing(field).population >= tuning::LEAST_VALUES)
        .map(|field| (remoteness(structure, field), field))
        .filter(|(remoteness, _)| *remoteness < tuning::REMOTEST)
        .collect();
    fields.sort_by(|one, other| one.0.total_cmp(&other.0));

    let (mut all, mut searched) = (Vec::new(), 0);
    for (remoteness, field) in fields {
        let has_values = field.nodes().len() >= tuning::LEAST_VALUES
            && [Kind::String, Kind::Number, Kind::Boolean].iter().any(|&kind| field.has(kind));
        searched += usize::from(has_values);
        let by_value =
            (has_values && searched <= tuning::FIELDS).then(|| in_values(structure, field));
        let found = rare_shape(structure, field).into_iter().chain(by_value.unwrap_or_default());
        all.extend(found.map(|oddity| Oddity { interest: oddity.interest - remoteness, ..oddity }));
    }
    all.sort_by(|one, other| other.interest.total_cmp(&one.interest));
    all.truncate(tuning::MOST);

    let (mut by_way, mut by_record, mut by_item) = (Turns::new(), Turns::new(), Turns::new());
    for Oddity { value, way, interest } in &mut all {
        let record = structure.outline.field(*value).parent().map(Field::id);
        let alike =
            [by_way.take(*way), by_record.take((*way, record))].map(|it| f64::from(it).ln_1p());
        *interest -= tuning::SAME_SORT * (alike[0] + alike[1])
            + tuning::SAME_ITEM * f64::from(by_item.take(structure.item(*value).id()));
    }
    all.sort_by(|one, other| other.interest.total_cmp(&one.interest));
    all
}

/// How far a field is from what the document is mostly about.
fn remoteness(structure: &Structure<'_>, field: Field<'_>) -> f64 {
    let (profile, standing) = (structure.outline.profile, structure.standing(field));
    let share = structure.standing(profile.field(standing.item)).mass as f64
        / structure.standing(profile.root()).mass as f64;
    tuning::ASIDE * f64::from(standing.asides) + tuning::DEPTH * f64::from(standing.depth)
        - tuning::SMALLNESS * share.ln()
}

fn in_values<'d>(structure: &Structure<'d>, field: Field<'d>) -> Vec<Oddity<'d>> {
    let role = structure.role(field);
    let sample = structure.outline.sample(field, 16);
    let is_lines = structure.standing(field).is_collection
        && field.step() == Step::Items
        && role != Role::Link;
    let is_long =
        || sample.clone().any(|it| it.escaped().is_some_and(|it| it.len() > tuning::TEXT_BYTES));
    match role {
        _ if role != Role::Message && role != Role::Prose && !is_lines && is_long() => Vec::new(),
        // A table's columns have no keys to tell a measure by.
        Role::Other if matches!(field.step(), Step::Place(_)) && is_numeric(structure, field) => {
            outliers(structure, field, Role::Measure)
        }
        Role::Measure | Role::Other if is_numeric(structure, field) => {
            outliers(structure, field, role)
        }
        Role::Message | Role::Prose
            if is_long() || field.tally().is_none_or(|values| values.len() > tuning::PER_FIELD) =>
        {
            odd_messages(structure, field, role)
        }
        _ if is_lines && field.tally().is_none() => odd_messages(structure, field, Role::Message),
        _ => rare_values(structure, field, role),
    }
}

/// Whether nearly all of a field's values are amounts. Texts such as `"1.9"`, `"1.10"` and
/// `"1.499"` are versions, unless their key says otherwise: a program that writes amounts as text
/// writes them all with the same number of decimals.
fn is_numeric<'d>(structure: &Structure<'d>, field: Field<'d>) -> bool {
    let sample = structure.outline.sample(field, 64);
    let filled = sample.filter(|node| !matches!(node.spelling(), "null" | "\"\""));
    let decimals = filled.clone().filter_map(|node| Some(node.escaped()?.split_once('.')?.1.len()));
    let are_versions =
        decimals.clone().min() != decimals.max() && structure.role(field) != Role::Measure;
    let has_only_numbers = !field.has(Kind::String) && !field.has(Kind::Boolean);
    let numbers = filled.clone().filter(|&node| numeric(node).is_some());
    has_only_numbers || !are_versions && numbers.count() * 5 > filled.count() * 4
}

/// How much rarer a value is than is usual in its field: its information less the entropy of
/// `counts`, in nats. Among 599 `ok` and one `failed`, `failed` has 6.4 and `ok` about 0. Among 50
/// cities that occur equally often, each has 0, though each is rare.
fn surprise(counts: impl Iterator<Item = usize> + Clone) -> impl Fn(usize) -> f64 {
    let total = counts.clone().sum::<usize>() as f64;
    let entropy: f64 = counts.map(|count| count as f64 / total * (total / count as f64).ln()).sum();
    move |count| (total / count as f64).ln() - entropy
}

fn rare_values<'d>(structure: &Structure<'d>, field: Field<'d>, role: Role) -> Vec<Oddity<'d>> {
    let (document, nodes) = (structure.outline.document, field.nodes());
    let Some(tally) = field.tally().filter(|it| it.len() >= 2 && it.len() * 2 <= nodes.len())
    else {
        return Vec::new();
    };
    let is_mostly_blank = is_blank(document.node(tally[0].first));
    let is_dull = matches!(role, Role::Time | Role::Position | Role::Hash);
    let worth = match role {
        Role::State => tuning::RARE_STATE,
        Role::Category => tuning::RARE_CATEGORY,
        Role::Message => tuning::RARE_MESSAGE,
        _ if field.has(Kind::Boolean) => tuning::RARE_CATEGORY,
        _ if tally.len() <= tuning::FEW_VALUES && !is_mostly_blank && !is_dull => {
            tuning::RARE_AMONG_FEW
        }
        Role::Other | Role::Measure | Role::Prose => tuning::RARE_OTHER,
        _ if is_mostly_blank || role == Role::Position && !field.has(Kind::Number) => {
            tuning::RARE_OTHER
        }
        Role::Title | Role::Name => tuning::RARE_NAME,
        _ => return Vec::new(),
    };
    // One `low` finding among `critical` ones is rare, but a reader wants the critical ones. So a
    // value that is milder than the gravest is skipped if it is a rating, and lowered otherwise. An
    // outcome that nearly all items have is not counted as the gravest: if nearly all failed, the
    // one that passed is worth a look.
    let judge = Judge::of_field(structure, field);
    let severity = |value: &Count| judge.as_ref()?.severity(document.node(value.first));
    let is_telling = |value: &&Count| (value.count as f32) < COMMON * nodes.len() as f32;
    let is_rating = judge.as_ref().is_some_and(Judge::is_rating);
    let gravest =
        tally.iter().filter(|it| is_rating || is_telling(it)).map(severity).max().flatten();

    let surprise = surprise(tally.iter().map(|value| value.count));
    let rare = tally.iter().rev().take_while(|it| surprise(it.count) >= tuning::LEAST_SURPRISE);
    let crowd = tuning::CROWD * (rare.clone().count() as f64).ln()
        / if role == Role::State { 2.0 } else { 1.0 };
    let mut found = Vec::new();
    for (rare, turn) in
        rare.filter(|it| !is_rating || severity(it) >= gravest).take(tuning::PER_FIELD).zip(0..)
    {
        let first = document.node(rare.first);
        let is_empty = matches!(first.spelling(), "null" | "\"\"");
        let interest = worth + tuning::SURPRISE * surprise(rare.count).min(tuning::MOST_SURPRISE)
            - crowd
            - tuning::CROWD * f64::from(turn).ln_1p()
            - if is_empty || severity(rare) < gravest { tuning::RARE_BLANK } else { 0.0 };
        let later = nodes[nodes.partition_point(|&id| id < rare.first)..]
            .iter()
            .map(|&id| document.node(id));
        let has_examples = worth > tuning::RARE_AMONG_FEW && rare.count <= 2 * tuning::EXAMPLES;
        let wanted = if has_examples { rare.count.min(tuning::EXAMPLES) } else { 1 };
        let equal = later.filter(|other| other.spelling() == first.spelling()).take(wanted);
        found.extend(equal.zip(0..).map(|(value, nth)| Oddity {
            value,
            way: Way::Rare,
            interest: interest - tuning::NEXT_EXAMPLE * f64::from(nth),
        }));
    }
    found
}

/// A member that few objects have, or items in a list that is nearly always empty.
fn rare_shape<'d>(structure: &Structure<'d>, field: Field<'d>) -> Option<Oddity<'d>> {
    let (parent, count) = (field.parent()?, field.nodes().len());
    let is_rare =
        |field: &Field<'d>| field.nodes().len() * tuning::RARE_MEMBER <= parent.nodes().len();
    if !is_rare(&field) || field.step() == Step::Held {
        return None;
    }
    let value = structure.outline.values(field).take(tuning::EXAMPLES).find(|&it| !is_blank(it))?;
    let worth = match structure.role(field) {
        Role::State | Role::Message => tuning::SHAPE[0],
        role if role.is_dull() => tuning::SHAPE[2],
        _ => tuning::SHAPE[1],
    };
    let surprise = (parent.nodes().len() as f64 / count as f64).ln().min(tuning::MOST_SURPRISE);
    let others = parent.children().take(tuning::FIELDS).filter(is_rare).count().max(1) as f64;
    let interest = worth + tuning::SURPRISE * surprise - tuning::CROWD * others.ln();
    Some(Oddity { value, way: Way::Shape, interest })
}

/// The first message of each kind that is alarming or, where most are alike, rare.
fn odd_messages<'d>(structure: &Structure<'d>, field: Field<'d>, role: Role) -> Vec<Oddity<'d>> {
    let texts = structure.outline.values(field).filter_map(|node| Some((node, node.escaped()?)));
    let is_message = role == Role::Message;
    let alarm = |text: &str| {
        if is_message { alarm(&text[..text.floor_char_boundary(tuning::ALARM_BYTES)]) } else { 0 }
    };
    let kinds = kinds(texts, alarm);
    let surprise = surprise(kinds.iter().map(|kind| kind.count));
    let alarming: usize = kinds.iter().filter(|kind| kind.alarm > 0).map(|kind| kind.count).sum();
    let alarm_worth = if alarming * 3 <= field.nodes().len() { 1.0 } else { tuning::USUAL_ALARM };
    let oddity = |&MessageKind { first: value, alarm, count }: &MessageKind<Node<'d>>| {
        let (level, surprise) = (f64::from(alarm) * alarm_worth, surprise(count));
        let interest = tuning::MESSAGE[usize::from(!is_message)]
            + tuning::SURPRISE * surprise.clamp(0.0, tuning::MOST_SURPRISE)
            + level;
        (level >= 1.0 || surprise >= 1.0).then_some(Oddity { value, way: Way::Message, interest })
    };
    let mut found: Vec<_> = kinds.iter().filter_map(oddity).collect();
    found.sort_by(|one, other| other.interest.total_cmp(&one.interest));
    found.truncate(2 * tuning::PER_FIELD);
    found
        .iter_mut()
        .zip(0..)
        .for_each(|(it, turn)| it.interest -= tuning::NEXT_MESSAGE * f64::from(turn));
    found
}
