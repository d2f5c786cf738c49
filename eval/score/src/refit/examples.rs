//! Sets what could be shown of a document beside what its screen wants.

use anyhow::Result;
use jsonfit_core::{Dialect, NodeId, Reader};
use jsonfit_recipe::internal::{Lesson, lessons};
use jsonfit_schema::Profile;
use jsonfit_schema::internal::{Outline, Structure};
use serde::Serialize;

use crate::screen::{Screen, Wants};
use crate::set::Labelled;

/// A screen's later lists count as this much of a first one.
const LATER_LIST: f64 = 0.5;

/// One list, column or value.
#[derive(Default, Serialize)]
pub(super) struct Example {
    pub(super) producer: String,
    /// The same for the things among which one choice is made.
    pub(super) contest: String,
    pub(super) path: String,
    pub(super) features: Vec<f32>,
    /// From 0 to 1, for each of its model's parts that the screen says anything of.
    pub(super) wanted: Vec<Option<f64>>,
}

/// Adds to the examples of lists, of columns and of the summary.
pub(super) fn add(
    labelled: &Labelled,
    [lists, columns, summary]: &mut [Vec<Example>; 3],
) -> Result<()> {
    let Some(label) = &labelled.screen else { return Ok(()) };
    let reader = Reader::new().dialect(Dialect::Lenient).allow_duplicates(true);
    let document = reader.read_owned(std::fs::read(&labelled.file)?)?;
    let screen = Screen::new(label, document.root())?;
    let profile = Profile::of(document.root());
    let outline = Outline::new(&profile);
    let lessons = lessons(&Structure::new(&outline));

    // The first word is the company or the tool, whose other documents are much alike.
    let producer = label.producer.split(' ').take(1).collect::<String>().to_lowercase();
    let example = |contest: &str, lesson: &Lesson, wanted| Example {
        producer: producer.clone(),
        contest: format!("{} {contest}", labelled.name),
        path: lesson.path.clone(),
        features: lesson.features.clone(),
        wanted,
    };
    let wants = screen.wants();
    for (list, its_columns) in &lessons.lists {
        let same = Vec::from_iter(
            wants.iter().enumerate().filter(|(_, it)| is_same_list(list, its_columns, it)),
        );
        let worth =
            same.first().map_or(0.0, |(place, _)| if *place == 0 { 1.0 } else { LATER_LIST });
        let from_start = same.first().map(|(_, it)| f64::from(it.is_from_start));
        lists.push(example("", list, vec![Some(worth), from_start]));
        for column in its_columns.iter().filter(|_| !same.is_empty()) {
            let is =
                |part: fn(&Wants) -> &[NodeId]| same.iter().any(|(_, it)| meets(column, part(it)));
            let is_name = is(|it| &it.names);
            let parts = [
                is_name,
                is_name || is(|it| &it.fields),
                is(|it| &it.counted),
                is(|it| &it.largest),
            ];
            columns.push(example(&list.path, column, parts.map(|it| Some(f64::from(it))).to_vec()));
        }
    }
    let values = screen.summary_values();
    // A screen leaves out the long texts that a reader's questions are often about.
    let has_needle = |lesson: &Lesson| {
        let texts = lesson.nodes.iter().filter_map(|&id| document.node(id).escaped());
        let mut needles = labelled.needles.iter().filter(|needle| needle.question().is_none());
        needles.any(|needle| texts.clone().any(|text| text.contains(&needle.evidence)))
    };
    for lesson in &lessons.summary {
        let is_wanted = meets(lesson, &values) || has_needle(lesson);
        summary.push(example("", lesson, vec![Some(f64::from(is_wanted))]));
    }
    Ok(())
}

fn meets(lesson: &Lesson, nodes: &[NodeId]) -> bool {
    nodes.iter().any(|node| lesson.nodes.binary_search(node).is_ok())
}

/// `edges[*]` serves a label that says `edges[*].node`: it has the names, and as many rows.
fn is_same_list(list: &Lesson, columns: &[Lesson], wants: &Wants) -> bool {
    let own = |column: &&Lesson| !column.path.contains("[*]") && !column.path.starts_with("../");
    let has_names = columns.iter().filter(own).any(|column| meets(column, &wants.names));
    let (fewer, more) =
        (list.nodes.len().min(wants.items.len()), list.nodes.len().max(wants.items.len()));
    meets(list, &wants.items) && fewer * 2 > more || has_names && fewer == more
}
