//! Checks an output against its source by the format alone: every value true, every omission marked.

use std::collections::BTreeMap;

use jsonfit_core::{Bounds, Kind, Measure, Node, Reader};

/// An output's value. Scalars and keys are in their shortest spelling.
#[derive(Clone, Debug, PartialEq)]
enum Shown {
    Scalar(String),
    Text(String),
    Array(Vec<Shown>),
    Object(BTreeMap<String, Shown>),
}

impl Shown {
    fn of(node: Node<'_>) -> Shown {
        match node.kind() {
            Kind::Array => Shown::Array(node.children().map(Shown::of).collect()),
            Kind::Object => Shown::Object(
                node.children().map(|member| (key(member), Shown::of(member))).collect(),
            ),
            Kind::String => Shown::Text(node.as_str().unwrap().into_owned()),
            _ => Shown::Scalar(node.spelling().to_owned()),
        }
    }

    fn get(&self, name: &str) -> Option<&Shown> {
        if let Shown::Object(members) = self { members.get(name) } else { None }
    }

    fn items(&self) -> &[Shown] {
        if let Shown::Array(items) = self { items } else { panic!("{self:?} is no array") }
    }

    fn text(&self) -> &str {
        if let Shown::Text(text) | Shown::Scalar(text) = self {
            text
        } else {
            panic!("{self:?} is no scalar")
        }
    }

    fn members(&self) -> impl Iterator<Item = (&String, &Shown)> {
        if let Shown::Object(members) = self {
            members.iter()
        } else {
            panic!("{self:?} is no object")
        }
    }
}

fn key(member: Node<'_>) -> String {
    member.key().unwrap().name().into_owned()
}

/// Panics unless `output` is strict JSON that is true of `source`.
pub(crate) fn check(output: &str, source: Node<'_>) {
    let reader = Reader::new().bounds(Bounds::default().at_most(Measure::Depth, 4096));
    let document = reader.read(output.as_bytes()).expect("the output is strict JSON");
    assert!(output.ends_with('\n'));
    if document
        .root()
        .children()
        .next()
        .and_then(Node::key)
        .is_none_or(|key| key.escaped() != "$fit")
    {
        return assert_eq!(
            document.root().minified(),
            source.minified(),
            "no envelope, yet not whole"
        );
    }
    let envelope = Shown::of(document.root());
    for (path, stated) in envelope.get("facts").into_iter().flat_map(Shown::members) {
        check_facts(path, stated, &select(path, source));
    }
    let elided = envelope
        .get("elided")
        .into_iter()
        .flat_map(Shown::items)
        .flat_map(|path| select(path.text(), source));
    let sample = Sample { elided: elided.map(Node::id).collect(), shared: envelope.get("shared") };
    envelope.get("data").into_iter().for_each(|data| sample.check(data, source));
}

struct Sample<'a> {
    elided: Vec<jsonfit_core::NodeId>,
    shared: Option<&'a Shown>,
}

impl Sample<'_> {
    fn check(&self, shown: &Shown, source: Node<'_>) {
        match shown {
            Shown::Scalar(spelling) => assert_eq!(spelling, source.spelling()),
            Shown::Text(text) => check_text(text, &source.as_str().expect("a string")),
            Shown::Array(items) => self.check_array(items, source),
            Shown::Object(members) => match members.iter().find(|(key, _)| {
                ["$same", "$num", "$json", "$cut", "$cols"].contains(&key.as_str())
            }) {
                Some((marker, value)) => self.check_marker(marker, value, shown, source),
                None => self.check_object(shown, source),
            },
        }
    }

    fn check_marker(&self, marker: &str, value: &Shown, shown: &Shown, source: Node<'_>) {
        match marker {
            "$same" => {
                self.check(self.shared.and_then(|shared| shared.get(value.text())).unwrap(), source)
            }
            "$num" => assert!(source.is_non_finite() && source.spelling() == value.text()),
            "$json" => self.check(value, source.held().expect("held JSON")),
            "$cut" => assert_eq!(source.kind(), Kind::Object),
            _ => {
                let each = shown.get("$each").cloned().unwrap_or(Shown::Object(BTreeMap::new()));
                let rows = shown
                    .get("$rows")
                    .unwrap()
                    .items()
                    .iter()
                    .map(|row| unfold(row, value.items(), &each));
                self.check_array(&rows.collect::<Vec<_>>(), source);
                source.children().for_each(|item| self.check_each(&each, Some(item)));
            }
        }
    }

    fn check_each(&self, each: &Shown, item: Option<Node<'_>>) {
        for (written, value) in each.members().filter(|(key, _)| *key != "$more") {
            let member = item.and_then(|item| item.get(source_key(written)));
            match value {
                Shown::Object(inner)
                    if !["$same", "$num", "$json", "$cols"]
                        .iter()
                        .any(|marker| inner.contains_key(*marker)) =>
                {
                    self.check_each(value, member)
                }
                _ => self.check(value, member.expect("`$each` holds for every item")),
            }
        }
    }

    fn check_array(&self, items: &[Shown], source: Node<'_>) {
        assert_eq!(source.kind(), Kind::Array);
        let (source, mut index) = (source.children().collect::<Vec<_>>(), 0);
        for (item, next) in items.iter().zip(items.iter().skip(1).map(Some).chain([None])) {
            if let Some(run) = item.get("$skip") {
                let (start, end) = run.text().split_once(':').unwrap();
                assert!(
                    start.parse() == Ok(index) && end.parse::<usize>().unwrap() > index,
                    "{run:?} at {index}"
                );
                assert!(
                    next.is_none_or(|next| next.get("$skip").is_none()),
                    "one marker for each run"
                );
                index = end.parse().unwrap();
            } else {
                self.check(item, source[index]);
                index += 1;
            }
        }
        assert_eq!(index, source.len(), "items accounted for");
    }

    fn check_object(&self, shown: &Shown, source: Node<'_>) {
        assert_eq!(source.kind(), Kind::Object);
        let mut missing: BTreeMap<_, _> =
            source.children().map(|member| (key(member), member)).collect();
        for (written, value) in shown.members().filter(|(key, _)| *key != "$more") {
            self.check(value, missing.remove(source_key(written)).expect("a key of the source"));
        }
        let count = missing.values().filter(|member| !self.elided.contains(&member.id())).count();
        let more = shown.get("$more").map_or("0", Shown::text);
        assert!(more == "true" || more == count.to_string(), "`$more` is {more}, not {count}");
    }
}

fn source_key(written: &str) -> &str {
    let words = ["fit", "skip", "more", "cut", "cols", "rows", "each", "same", "json", "num"];
    let is_reserved = written.starts_with('$') && words.contains(&written.trim_start_matches('$'));
    assert!(!is_reserved || written.starts_with("$$"), "{written} stands where no marker may");
    &written[usize::from(is_reserved)..]
}

fn unfold(row: &Shown, columns: &[Shown], each: &Shown) -> Shown {
    let Shown::Array(cells) = row else { return row.clone() };
    assert_eq!(cells.len(), columns.len());
    let mut item = each.clone();
    for (column, cell) in columns.iter().zip(cells) {
        let keys =
            if let Shown::Array(keys) = column { &keys[..] } else { std::slice::from_ref(column) };
        *keys.iter().fold(&mut item, |holder, key| {
            let Shown::Object(members) = holder else { panic!("a column goes into a constant") };
            members.entry(key.text().to_owned()).or_insert(Shown::Object(BTreeMap::new()))
        }) = cell.clone();
    }
    item
}

fn check_text(shown: &str, source: &str) {
    let (mut shown, mut source) = (shown, source.chars());
    while let Some(c) = shown.chars().next() {
        let marker = shown.strip_prefix("…[+").and_then(|rest| rest.split_once(" chars]"));
        match marker
            .filter(|(count, _)| count.bytes().all(|byte| byte.is_ascii_digit()))
            .and_then(|(count, rest)| Some((count.parse().ok()?, rest)))
        {
            Some((count, rest)) => {
                assert_eq!(source.by_ref().take(count).count(), count, "characters left out");
                shown = rest;
            }
            None => {
                assert_eq!(Some(c), source.next(), "text");
                shown = &shown[c.len_utf8()..];
            }
        }
    }
    assert_eq!(source.next(), None, "the end of the text");
}

fn check_facts(path: &str, stated: &Shown, values: &[Node<'_>]) {
    let label = |node: &Node<'_>| node.as_str().map_or(node.spelling().to_owned(), Into::into);
    let mut counts = BTreeMap::<String, usize>::new();
    values.iter().for_each(|value| *counts.entry(label(value)).or_default() += 1);
    let mut numbers: Vec<f64> =
        values.iter().filter_map(|&value| jsonfit_schema::numeric(value)).collect();
    numbers.sort_by(f64::total_cmp);
    assert!(!values.is_empty(), "{path} matches nothing");
    for (name, value) in stated.members() {
        let actual = match name.as_str() {
            "count" => values.len() as f64,
            "distinct" => counts.len() as f64,
            "nulls" => values.iter().filter(|value| value.kind() == Kind::Null).count() as f64,
            "min" => numbers[0],
            "median" => numbers[(numbers.len() - 1) / 2],
            "max" => numbers[numbers.len() - 1],
            "counts" => {
                value.members().for_each(|(label, count)| {
                    assert_eq!(count.text(), counts[label].to_string(), "{path}")
                });
                assert!(
                    stated.get("distinct").is_some() || value.members().count() == counts.len(),
                    "{path}"
                );
                continue;
            }
            _ => continue,
        };
        assert_eq!(
            value.text().parse::<f64>().unwrap().clamp(f64::MIN, f64::MAX),
            actual,
            "{name} of {path}"
        );
    }
}

/// The matches of a path of names, indexes and wildcards, which goes on into held JSON.
fn select<'d>(path: &str, root: Node<'d>) -> Vec<Node<'d>> {
    let (mut rest, mut found) = (&path[1..], vec![root]);
    while !rest.is_empty() {
        let children =
            found.iter().flat_map(|node| node.held().unwrap_or(*node).children().enumerate());
        let step_matches = |&(index, child): &(usize, Node<'_>), step: &str| {
            let own = child.key().map_or_else(
                || jsonfit_core::Path::root().index(index),
                |key| jsonfit_core::Path::root().name(&key.name()),
            );
            step == "[*]" || step == &own.as_str()[1..]
        };
        let length = step_length(rest);
        found = children
            .filter(|child| step_matches(child, &rest[..length]))
            .map(|(_, child)| child)
            .collect();
        rest = &rest[length..];
    }
    found
}

fn step_length(path: &str) -> usize {
    let mut is_escaped = false;
    let is_closing_quote = |c: char| {
        !std::mem::take(&mut is_escaped) && {
            is_escaped = c == '\\';
            c == '\''
        }
    };
    match path.as_bytes() {
        [b'.', ..] => path[1..].find(['.', '[']).map_or(path.len(), |at| at + 1),
        [b'[', b'\'', ..] => path[2..].find(is_closing_quote).unwrap() + 4,
        _ => path.find(']').unwrap() + 1,
    }
}
