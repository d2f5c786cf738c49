//! Finds the numbers that are far from the others of their field.

use foldhash::HashMap;
use jsonfit_core::{Node, NodeId};
use jsonfit_schema::internal::{Role, Structure};
use jsonfit_schema::{Field, Step, numeric};

use super::oddity::{Oddity, Way};
use crate::tuning::oddity::{
    FAR, FAR_FOR_LARGEST, LEAST_VALUES, LESSER_OUTLIER, MOST_SURPRISE, OUTLIER, SAMPLE, SURPRISE,
};

/// Keys that say what a `value` beside them measures.
const LABELS: &[&str] = &["metric", "metric name", "name", "key", "id", "label"];

pub(super) fn outliers<'d>(
    structure: &Structure<'d>,
    field: Field<'d>,
    role: Role,
) -> Vec<Oddity<'d>> {
    let document = structure.outline.document;
    let among = |nodes: &[NodeId]| among(nodes.iter().map(|&id| document.node(id)), role);
    match series(structure, field) {
        Some(series) => series.iter().flat_map(|nodes| among(nodes).into_iter().take(1)).collect(),
        None => among(field.nodes()),
    }
}

/// The nodes of a field `value` by what each measures, if its items have a few labels for that.
fn series<'d>(structure: &Structure<'d>, field: Field<'d>) -> Option<Vec<Vec<NodeId>>> {
    let outline = structure.outline;
    let items = outline.profile.field(structure.standing(field).item);
    let is_label = |&label: &Field<'d>| {
        structure.meaning(label).words.is_any(LABELS)
            && label
                .tally()
                .is_some_and(|all| all.len() > 1 && all.len() * LEAST_VALUES <= label.nodes().len())
    };
    let is_value =
        matches!(field.step(), Step::Key(_)) && structure.meaning(field).words.is_any(&["value"]);
    let labels = items.children().filter(|_| is_value).find(is_label)?;

    let (mut places, mut series) = (HashMap::<&str, usize>::default(), Vec::<Vec<NodeId>>::new());
    for value in outline.values(field) {
        let label = outline.descend(structure.item(value), labels).map_or("", Node::spelling);
        let place = *places.entry(label).or_insert(series.len());
        series.resize_with(places.len(), Vec::new);
        series[place].push(value.id());
    }
    Some(series)
}

/// The three highest and the lowest, where they are far enough off.
fn among<'d>(
    values: impl ExactSizeIterator<Item = Node<'d>> + Clone,
    role: Role,
) -> Vec<Oddity<'d>> {
    let every = |step| values.clone().step_by(step).filter_map(numeric).collect::<Vec<f64>>();
    // A column that is mostly null has too few numbers in a sample.
    let mut sample = Some(every(values.len() / SAMPLE + 1))
        .filter(|sample| sample.len() >= 16)
        .unwrap_or_else(|| every(1));
    // A column that only rises is a counter or a clock.
    let is_counter = sample.len() >= 16
        && sample.is_sorted_by(|one, other| one < other)
        && role != Role::Measure;
    if sample.len() < LEAST_VALUES || is_counter {
        return Vec::new();
    }
    let (centre, spread) = centre_and_spread(&mut sample);

    let mut highest: Vec<(f64, Node<'d>)> = Vec::new();
    let mut lowest = None;
    for (number, node) in values.filter_map(|node| Some((numeric(node)?, node))) {
        if highest.len() < 3 || number > highest[2].0 {
            highest.insert(highest.partition_point(|high| high.0 >= number), (number, node));
            highest.truncate(3);
        }
        lowest = lowest.filter(|&(low, _)| low <= number).or(Some((number, node)));
    }
    let (worth, far) =
        if role == Role::Measure { (OUTLIER[0], FAR_FOR_LARGEST) } else { (OUTLIER[1], FAR) };
    let [second, third, least] = LESSER_OUTLIER;
    let high = highest.into_iter().zip([(0.0, far), (second, FAR), (third, FAR)]);
    let far_off = high.chain(lowest.zip(Some((least, 2.0 * FAR)))).filter_map(
        |((number, value), (loss, far))| {
            let distance = (number - centre).abs() / spread;
            (distance >= far).then(|| Oddity {
                value,
                way: Way::Outlier,
                interest: worth + SURPRISE * distance.ln().min(MOST_SURPRISE) - loss,
            })
        },
    );
    far_off.collect()
}

/// The median, and a deviation from it that is above zero. The factors make either deviation equal
/// the standard one where values are normally distributed.
fn centre_and_spread(numbers: &mut [f64]) -> (f64, f64) {
    let centre = median(numbers);
    numbers.iter_mut().for_each(|number| *number = (*number - centre).abs());
    let mean_deviation = numbers.iter().sum::<f64>() / numbers.len() as f64;
    // Where most values are equal the median deviation is zero, and the mean one stands in.
    let spread =
        [1.48 * median(numbers), 1.25 * mean_deviation].into_iter().find(|&spread| spread > 0.0);
    (centre, spread.unwrap_or(centre.abs().max(1.0) / 100.0))
}

fn median(numbers: &mut [f64]) -> f64 {
    *numbers.select_nth_unstable_by((numbers.len() - 1) / 2, f64::total_cmp).1
}
