//! Ranks items by a question.
//!
//! As in BM25, a term weighs by how few items have it, and less in a long text. An item also gets
//! credit, though less, for terms in the items around it and inside it, and much more for a value
//! that the question names in full.

use foldhash::HashMap;
use jsonfit_core::{Key, Kind, Node, NodeId};
use jsonfit_schema::internal::Structure;
use jsonfit_schema::{Field, Step};
use jsonfit_text::About;
use jsonfit_text::internal::{Sort, Terms, each_term};

use crate::tuning::relevance::{
    self as tuning, MATCHES, RARE_KEY, REACH, SEARCHED_NODES, SHORT_BYTES,
};

/// Where the question's terms stand, from one item's point of view.
#[derive(Clone, Copy, Default)]
struct Evidence {
    /// In a value that the question has in full.
    exact: Terms,
    short: Terms,
    long: Terms,
    /// In the items just inside it, and in any inside it.
    children: Terms,
    descendants: Terms,
    /// The largest share of one value that terms cover.
    coverage: f32,
}

impl Evidence {
    fn own(&self) -> Terms {
        self.short | self.long
    }
}

struct Match<'d> {
    item: Node<'d>,
    score: f64,
    /// The terms in the item's own values.
    terms: Terms,
}

pub(crate) struct Relevance<'d> {
    pub(crate) about: About,
    /// The best first.
    matches: Vec<Match<'d>>,
    weights: Vec<f64>,
    /// By field: the terms in its own key.
    keys: Vec<Terms>,
}

impl<'d> Relevance<'d> {
    pub(super) fn new(structure: &Structure<'d>, about: About) -> Self {
        let document = structure.outline.document;
        let mut known = HashMap::default();
        let key_terms = |field: Field<'_>| match field.step() {
            Step::Key(key) => {
                *known.entry(key).or_insert_with(|| about.terms_in(&document.key(key).name()))
            }
            _ => 0,
        };
        let keys = structure.outline.profile.fields().map(key_terms).collect();
        let mut relevance = Relevance { about, matches: Vec::new(), weights: Vec::new(), keys };
        let mut evidence = relevance.search(structure);
        relevance.weights = relevance.rarities(structure, evidence.values().map(Evidence::own));
        let exact_weights =
            relevance.rarities(structure, evidence.values().map(|found| found.exact));
        spread_upwards(structure, &mut evidence);

        let kinds = relevance.kinds(structure);
        let scored = evidence.iter().map(|(&id, found)| {
            let item = document.node(id);
            let kind = kinds[structure.outline.field(item).id().index()];
            Match {
                item,
                terms: found.own(),
                score: relevance.score(structure, item, found, kind, &evidence, &exact_weights),
            }
        });
        let mut matches: Vec<_> = scored.filter(|found| found.score > 0.0).collect();
        matches.sort_unstable_by(|one, other| {
            other.score.total_cmp(&one.score).then(one.item.id().cmp(&other.item.id()))
        });
        Relevance { matches: relevance.varied(matches), ..relevance }
    }

    /// Reorders matches, given the best first, so that many alike do not hide one that differs.
    fn varied(&self, mut matches: Vec<Match<'d>>) -> Vec<Match<'d>> {
        let Some(&Match { score: best, terms: mut covered, .. }) = matches.first() else {
            return matches;
        };
        let mut alike = HashMap::<Terms, f64>::default();
        for found in &mut matches {
            found.score *= *alike
                .entry(found.terms)
                .and_modify(|share| *share *= tuning::ALIKE)
                .or_insert(1.0);
        }
        // If the best match lacks a rare term, the best item that has the term moves up. For
        // "checkout timeout" with no item that has both words, an item with each comes early.
        let mut lacking: Vec<_> =
            each_term(!covered).take_while(|&term| term < self.weights.len()).collect();
        lacking.sort_by(|&one, &other| self.weights[other].total_cmp(&self.weights[one]));
        for term in lacking.into_iter().filter(|&term| self.weights[term] >= best * tuning::WEIGHTY)
        {
            if let Some(found) =
                matches.iter_mut().find(|found| found.terms & !covered & 1 << term != 0)
            {
                covered |= found.terms;
                found.score = found
                    .score
                    .max((tuning::LIFTED * best + self.weights[term]).min(tuning::ALIKE * best));
            }
        }
        matches.sort_by(|one, other| other.score.total_cmp(&one.score));
        matches.truncate(MATCHES);
        matches
    }

    /// A matching item, and its score as a share of the best one's.
    pub(crate) fn nth(&self, rank: usize) -> Option<(Node<'d>, f64)> {
        self.matches.get(rank).map(|found| (found.item, found.score / self.matches[0].score))
    }

    fn weight(&self, terms: Terms) -> f64 {
        sum(&self.weights, terms)
    }

    /// The nodes of `item` that the question points at, by key or by value, the best first.
    pub(crate) fn pointers(&self, structure: &Structure<'d>, item: Node<'d>) -> Vec<Node<'d>> {
        let outline = structure.outline;
        let nodes = item
            .subtree()
            .flat_map(|node| node.held().into_iter().flat_map(Node::subtree).chain([node]));
        let asked = self.about.of_sort(|sort| sort != Sort::Implied);
        let words = asked & !self.about.of_sort(|sort| sort == Sort::Verbatim);
        let mut seen = HashMap::<_, f64>::default();
        let mut rated = Vec::new();
        for node in nodes.take(SEARCHED_NODES).filter(|node| node.held().is_none()) {
            let field = outline.field(node);
            let in_value =
                self.texts(field, node).fold(0, |all, text| all | self.about.terms_in(&text))
                    & asked;
            let in_key = self.keys[field.id().index()];
            if in_value | in_key != 0 {
                let above = std::iter::successors(field.parent(), |field| field.parent()).take(3);
                let in_path = above.fold(0, |all, field| all | self.keys[field.id().index()])
                    & !in_key
                    & asked;
                let count = |terms: Terms| f64::from(terms.count_ones());
                let worth = self.weight(in_value).min(tuning::MOST_IN_VALUE)
                    + tuning::IN_KEY * count(in_key & words)
                    + tuning::MEANT_KEY * count(in_key & !asked)
                    + count(in_path & words);
                let repeats = seen
                    .entry((field.id(), in_value))
                    .and_modify(|repeats| *repeats += 1.0)
                    .or_default();
                let depth = structure
                    .standing(field)
                    .depth
                    .saturating_sub(structure.standing(outline.field(item)).depth);
                rated.push((
                    worth - tuning::REPEATED * *repeats - tuning::DEEPER * f64::from(depth),
                    node,
                ));
            }
        }
        rated.sort_by(|one, other| other.0.total_cmp(&one.0));
        rated
            .into_iter()
            .take_while(|(worth, _)| *worth > 0.0)
            .map(|(_, node)| node)
            .take(tuning::POINTERS)
            .collect()
    }

    /// A scalar's text, and the key of a map's entry, which is data too.
    fn texts(
        &self,
        field: Field<'d>,
        node: Node<'d>,
    ) -> impl Iterator<Item = std::borrow::Cow<'d, str>> {
        let value = match node.kind() {
            Kind::Number => Some(node.spelling().into()),
            _ => node.held().is_none().then(|| node.as_str()).flatten(),
        };
        node.key().filter(|_| field.step() == Step::Entries).map(Key::name).into_iter().chain(value)
    }

    fn search(&self, structure: &Structure<'d>) -> HashMap<NodeId, Evidence> {
        let asked = self.about.of_sort(|sort| sort != Sort::Implied);
        let mut evidence = HashMap::<NodeId, Evidence>::default();
        for field in structure.outline.profile.fields() {
            let in_key = if field.nodes().len() <= RARE_KEY {
                self.keys[field.id().index()] & asked
            } else {
                0
            };
            for node in structure.outline.values(field) {
                let mut found = Evidence { long: in_key, ..Evidence::default() };
                let rare_key =
                    node.key().filter(|_| in_key != 0 && node.is_container()).map(Key::name);
                self.texts(field, node)
                    .chain(rare_key)
                    .for_each(|text| self.read(&text, asked, &mut found));
                if let Some(key) =
                    node.key().filter(|_| found.short != 0 && field.step() == Step::Entries)
                {
                    found.short |= self.about.terms_in(key.escaped());
                }
                if found.own() != 0 {
                    let all = evidence.entry(structure.item(node).id()).or_default();
                    (all.exact, all.short, all.long) =
                        (all.exact | found.exact, all.short | found.short, all.long | found.long);
                    all.coverage = all.coverage.max(found.coverage);
                }
            }
        }
        evidence
    }

    fn read(&self, text: &str, asked: Terms, found: &mut Evidence) {
        let (mut terms, mut covered, mut end) = (0, 0, 0);
        for (term, place) in self.about.find(text).filter(|(term, _)| term & asked != 0) {
            terms |= term;
            covered += place.end.saturating_sub(end.max(place.start));
            end = place.end;
        }
        if terms != 0 {
            *if text.len() <= SHORT_BYTES { &mut found.short } else { &mut found.long } |= terms;
            found.coverage = found.coverage.max(covered as f32 / (text.len() + 8) as f32);
            let is_covered = text.len() >= 12 && covered * 10 >= text.len() * 9;
            if is_covered
                || (covered * 3 >= text.len() || text.len() <= 16) && self.about.names(text)
            {
                found.exact |= terms;
                found.coverage =
                    found.coverage.max(0.5 * text.split_whitespace().count().min(6) as f32);
            }
        }
    }

    /// Each term's inverse document frequency, given the terms of each item that has any.
    fn rarities(&self, structure: &Structure<'d>, items: impl Iterator<Item = Terms>) -> Vec<f64> {
        let mut counts = vec![0.0f64; self.about.sorts().len()];
        items.flat_map(each_term).for_each(|term| counts[term] += 1.0);
        let fields = structure
            .outline
            .profile
            .fields()
            .filter(|&field| structure.standing(field).item == field.id());
        let population = fields.map(|field| field.nodes().len()).sum::<usize>() as f64;
        let rarity = |(count, sort): (&f64, &Sort)| {
            let share = match *sort {
                Sort::Compound => tuning::COMPOUND,
                Sort::Word => tuning::WORD,
                Sort::Verbatim => tuning::FORM,
                Sort::Part(whole) => {
                    if counts.get(whole).is_some_and(|&found| found > 0.0) {
                        tuning::PART_OF_FOUND
                    } else {
                        tuning::PART
                    }
                }
                Sort::Phrase => tuning::PHRASE,
                Sort::Gram => tuning::GRAM,
                Sort::Implied => tuning::IMPLIED,
            };
            share * (1.0 + (population - count + 0.5).max(0.0) / (count + 0.5)).ln()
        };
        counts.iter().zip(self.about.sorts()).map(rarity).collect()
    }

    /// By field of items: the terms in its own keys and in the one that it stands under.
    fn kinds(&self, structure: &Structure<'d>) -> Vec<Terms> {
        let mut kinds = vec![0; self.keys.len()];
        for field in structure.outline.profile.fields() {
            let above = field.parent().map_or(0, |parent| self.keys[parent.id().index()]);
            kinds[structure.standing(field).item.index()] |= self.keys[field.id().index()] | above;
        }
        kinds
    }

    fn score(
        &self,
        structure: &Structure<'d>,
        item: Node<'d>,
        found: &Evidence,
        kind: Terms,
        all: &HashMap<NodeId, Evidence>,
        exact_weights: &[f64],
    ) -> f64 {
        let (mut above, mut exact_above, mut beside) = (0, 0, 0);
        for (distance, outer) in structure.items(item).skip(1).take(REACH).enumerate() {
            let is_frame = structure.standing(structure.outline.field(outer)).is_frame;
            let outer = all.get(&outer.id()).copied().unwrap_or_default();
            (above, exact_above) = (above | outer.own(), exact_above | outer.exact);
            beside |= if distance == 0 && !is_frame { outer.children } else { 0 };
        }
        let is_frame = structure.standing(structure.outline.field(item)).is_frame;
        let inside = if is_frame { tuning::INSIDE_FRAME } else { 1.0 };
        let places = [found.short, above, found.long, found.children, found.descendants, beside];
        let scales = [1.0, 1.0, 1.0, inside, inside, 1.0];
        let mut left = Terms::MAX;
        let mut score = tuning::COVERAGE * f64::from(found.coverage);
        for ((terms, share), scale) in places.into_iter().zip(tuning::PLACES).zip(scales) {
            score += share * scale * self.weight(terms & left);
            left &= !terms;
        }
        let named = kind
            & !found.short
            & self.about.of_sort(|sort| matches!(sort, Sort::Word | Sort::Compound));
        score
            + sum(exact_weights, found.exact) * tuning::EXACT
            + sum(exact_weights, exact_above & !found.exact) * tuning::EXACT_ABOVE
            + tuning::KEY * f64::from(named.count_ones())
    }
}

fn spread_upwards<'d>(structure: &Structure<'d>, evidence: &mut HashMap<NodeId, Evidence>) {
    let own: Vec<_> = evidence.iter().map(|(&id, found)| (id, found.own())).collect();
    for (id, terms) in own {
        for (distance, outer) in
            structure.items(structure.outline.document.node(id)).skip(1).take(REACH).enumerate()
        {
            let outer = evidence.entry(outer.id()).or_default();
            outer.children |= if distance == 0 { terms } else { 0 };
            outer.descendants |= terms;
        }
    }
}

fn sum(weights: &[f64], terms: Terms) -> f64 {
    each_term(terms).map(|term| weights[term]).sum()
}
