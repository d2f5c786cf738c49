//! Reads a field's values as failures, but only where the field as a whole bears that out.

use std::rc::Rc;

use jsonfit_core::{Kind, Node};

use super::{Meaning, Role, Rule, Scale, Severity};
use crate::structure::Structure;
use crate::{Field, Step, numeric};

/// Keys that hold a state only if their values come from a short list.
const LOOSE_KEYS: &[&str] = &["result", "action", "actions", "condition", "decision"];
/// Keys below which a failure has been set aside, is only described, or did not happen.
#[rustfmt::skip]
const SET_ASIDE: &[&str] = &[
    "suppressed", "suppressions", "ignored", "muted", "waived", "baseline", "defaults", "default configuration", "passes",
    "passed", "inapplicable",
];
/// The HTTP statuses in use, proxies' and 0 for no response included.
const HTTP: [(u16, u16); 11] = [
    (0, 0),
    (100, 103),
    (200, 208),
    (226, 226),
    (300, 308),
    (400, 431),
    (440, 451),
    (494, 499),
    (500, 511),
    (520, 530),
    (598, 599),
];

/// How one field's values tell of a failure.
#[derive(Clone)]
pub struct Judge {
    pub meaning: Rc<Meaning>,
    pub rule: Rule,
    scale: Scale,
    /// Whether its numbers mean what the rule takes them for.
    reads_numbers: bool,
    /// Whether the document itself says that these failures do not count.
    is_set_aside: bool,
}

impl Judge {
    /// For a value whose key is itself a value, as in `{"key":"http.status_code","value":503}`.
    pub fn of_label(meaning: Rc<Meaning>, rule: Rule) -> Self {
        Judge { meaning, rule, scale: Scale::Unknown, reads_numbers: true, is_set_aside: false }
    }

    /// `None` if no value of the field can be a failure.
    pub fn of_field<'d>(structure: &Structure<'d>, field: Field<'d>) -> Option<Self> {
        let meaning = structure.meaning(field);
        let rule = rule(field, &meaning)?;
        let is_loose = rule == Rule::Category || meaning.words.ends_with_any(LOOSE_KEYS);
        if is_loose && !matches!(field.step(), Step::Items) && field.tally().is_none() {
            return None;
        }
        let numbers = || -> Vec<f64> {
            let distinct = field.tally().unwrap_or_default().iter();
            distinct.filter_map(|it| numeric(structure.outline.document.node(it.first))).collect()
        };
        // A `level` is a depth or a rank unless there is a message beside it.
        let is_message = |sibling| structure.meaning(sibling).role == Role::Message;
        let has_scale = rule == Rule::Score
            || matches!(rule, Rule::Level | Rule::Rating)
                && (meaning.words.has_any(&["severity", "log"])
                    || field.parent().is_some_and(|parent| parent.children().any(is_message)));
        let scale = if has_scale { Scale::of(&meaning.words, &numbers()) } else { Scale::Unknown };
        // 404 is a failure among statuses, and not among the numbers from 1 to 1,000.
        let reads_numbers = !matches!(rule, Rule::Status | Rule::Category)
            || meaning.words.has_any(&["http", "status code"])
            || field.tally().is_some() && numbers().into_iter().all(is_http_status);
        let mut outer = std::iter::successors(field.parent(), |outer| outer.parent()).take(8);
        let is_set_aside = outer.any(|outer| structure.meaning(outer).words.has_any(SET_ASIDE));
        Some(Judge { meaning, rule, scale, reads_numbers, is_set_aside })
    }

    /// Whether its values are steps on one scale, such as `low`, `high` and `critical`.
    pub fn is_rating(&self) -> bool {
        matches!(self.rule, Rule::Rating | Rule::Level)
    }

    pub fn severity(&self, value: Node<'_>) -> Option<Severity> {
        if self.is_set_aside || !self.reads_numbers && numeric(value).is_some() {
            return None;
        }
        self.rule.judge(&self.meaning.words, value, self.scale)
    }
}

fn rule(field: Field<'_>, meaning: &Meaning) -> Option<Rule> {
    let is_cell = field.parent().is_some_and(|row| row.step() == Step::Items);
    match (field.step(), meaning.rule) {
        (Step::Key(_), rule) => rule,
        // A list of errors signals as a whole.
        (_, Some(rule)) => (!matches!(rule, Rule::Trouble(_))).then_some(rule),
        // A column of a table has no key, and a map's values have only the map's.
        (Step::Place(_) | Step::Entries, None) => field.has(Kind::String).then_some(Rule::Category),
        (Step::Items, None) => (is_cell && field.has(Kind::String)).then_some(Rule::Category),
        _ => None,
    }
}

fn is_http_status(number: f64) -> bool {
    let is_within = |&(least, most): &(u16, u16)| (least.into()..=most.into()).contains(&number);
    number == -1.0 || number.fract() == 0.0 && HTTP.iter().any(is_within)
}
