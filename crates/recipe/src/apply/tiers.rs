//! Says which of a list's `first` filters an item passes first.

use foldhash::HashMap;
use jsonfit_core::Node;
use jsonfit_query::internal::Selection;

use super::Items;
use super::reader::{Reader, reader};
use super::walk::Walk;
use crate::language::Urgent;

/// Filters that read more values than this, or longer ones, seldom see the same ones twice.
const MOST_INPUTS: usize = 4;
const LONGEST_INPUT: usize = 40;
const MOST_KNOWN: usize = 1024;

type Inputs<'d> = [Option<&'d str>; MOST_INPUTS];

pub(super) struct Sorter<'d> {
    /// Each with the column that it tests, if it does not test the item.
    filters: Vec<(Selection<'d>, Option<Option<Reader<'d>>>)>,
    /// All that the filters read, if that is a few plain values, and whether each is compared or
    /// only looked for. The result is then cached by those values: for `@.state=='red'`, a million
    /// items with three states run the filter three times.
    inputs: Option<Vec<(Walk<'d>, bool)>>,
    known: HashMap<Inputs<'d>, usize>,
}

impl<'d> Sorter<'d> {
    pub(super) fn new(items: &Items<'d>, first: &[Urgent]) -> Self {
        let filter = |urgent: &Urgent| {
            let subject = urgent.subject.as_ref().map(|column| reader(items, column));
            (Selection::of(&urgent.filter.test, items.root), subject)
        };
        Sorter {
            filters: first.iter().map(filter).collect(),
            inputs: inputs(items, first),
            known: HashMap::default(),
        }
    }

    /// The number of filters, for an item that passes none.
    pub(super) fn tier(&mut self, item: Node<'d>) -> usize {
        if self.filters.is_empty() {
            return 0;
        }
        let inputs = self.inputs_of(item);
        if let Some(&tier) = inputs.and_then(|inputs| self.known.get(&inputs)) {
            return tier;
        }
        let passed = self.filters.iter_mut().position(|(filter, subject)| match subject {
            Some(read) => read.iter().flat_map(|read| read(item).nodes).any(|it| filter.holds(it)),
            None => filter.holds(item),
        });
        let tier = passed.unwrap_or(self.filters.len());
        self.known.extend(inputs.filter(|_| self.known.len() < MOST_KNOWN).map(|it| (it, tier)));
        tier
    }

    fn inputs_of(&self, item: Node<'d>) -> Option<Inputs<'d>> {
        let mut inputs = Inputs::default();
        for (input, (walk, is_compared)) in inputs.iter_mut().zip(self.inputs.as_ref()?) {
            *input = walk.only(item).map(|value| if *is_compared { value.spelling() } else { "" });
        }
        inputs.iter().flatten().all(|input| input.len() <= LONGEST_INPUT).then_some(inputs)
    }
}

fn inputs<'d>(items: &Items<'d>, first: &[Urgent]) -> Option<Vec<(Walk<'d>, bool)>> {
    let mut all = Vec::new();
    for urgent in first {
        for input in urgent.filter.inputs().filter(|_| urgent.subject.is_none())? {
            if !all.contains(&input) {
                all.push(input);
            }
        }
    }
    let document = items.outline.document;
    let walks = all.iter().filter_map(|(path, it)| Some((Walk::plain(path, document)?, *it)));
    Some(Vec::from_iter(walks)).filter(|walks| walks.len() <= MOST_INPUTS)
}
