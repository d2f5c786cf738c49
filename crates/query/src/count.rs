//! Counts items by a field.

use std::cmp::Reverse;

use foldhash::HashMap;
use jsonfit_core::Node;

use crate::Error;
use crate::select::Run;

/// A row for each value as spelled, commonest first, then one for the items without the field.
/// Only the first `most` rows are written.
pub(crate) fn count_by<'d>(
    items: &[Node<'d>],
    field: &mut Run<'_, 'd>,
    most: usize,
) -> Result<String, Error> {
    // By value: its count, and its place among the distinct values, which breaks ties.
    let mut counts = HashMap::<String, (usize, usize)>::default();
    let (mut spelled, mut missing, mut distinct_text) = (String::new(), 0, 0);
    for &item in items {
        let values = field.field(item)?;
        missing += usize::from(values.is_empty());
        for value in values {
            field.meter.spend_on_text(value.span().range().len())?;
            spelled.clear();
            value.push_minified(&mut spelled);
            if let Some((count, _)) = counts.get_mut(&spelled) {
                *count += 1;
            } else {
                distinct_text += spelled.len();
                field.meter.check_answer(distinct_text)?;
                counts.insert(spelled.clone(), (1, counts.len()));
            }
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(_, (count, place))| (Reverse(count), place));
    let rows = counts.iter().map(|(value, (n, _))| format!(r#"{{"value":{value},"count":{n}}}"#));
    let last = (missing > 0).then(|| format!(r#"{{"missing":true,"count":{missing}}}"#));
    Ok(format!("[{}]", rows.chain(last).take(most).collect::<Vec<_>>().join(",")))
}
