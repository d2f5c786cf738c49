//! Following an output's markers with `get` recovers every value of the source.

use std::ops::Range;

use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::sandbox::{Sandbox, sized};

/// Fetching the same thing again and again would pass this.
const MAX_HOPS: usize = 100;

struct Reader<'a> {
    sandbox: &'a Sandbox,
    budget: usize,
    /// The output being read, and how many fetches led to it.
    output: Value,
    hops: usize,
    /// The items that were asked for, if the output is a page of a list.
    slice: Option<Range<usize>>,
}

impl Reader<'_> {
    /// Checks that what is fetched, and what its markers lead to, is `expected`, or a `slice` of
    /// it. A slice that does not fit comes as a page of the whole list, with that list's indexes.
    fn fetch(
        &self,
        source: &str,
        arguments: &[&str],
        expected: &Value,
        slice: Option<Range<usize>>,
    ) {
        assert!(
            self.hops < MAX_HOPS,
            "stuck at {} tokens in {} for {expected}",
            self.budget,
            self.output
        );
        let mut command = self.sandbox.command(&["get", source, "-t", &self.budget.to_string()]);
        let output = crate::sandbox::Ran::of(command.args(arguments)).json();
        if output.get("$fit").is_none() {
            let part = slice.map(|slice| json!(expected.as_array().unwrap()[slice]));
            return assert_eq!(&output, part.as_ref().unwrap_or(expected), "{arguments:?}");
        }
        let reader = Reader { output, hops: self.hops + 1, slice, ..*self };
        match (reader.output.get("data"), expected) {
            (Some(data), _) => reader.check(data, "$", expected),
            // Only the schema fits, and it has the count or the keys.
            (None, Value::Array(items)) => {
                for at in reader.slice.clone().unwrap_or(0..items.len()) {
                    reader.follow(&[&format!("[{at}]")], &items[at]);
                }
            }
            (None, _) => reader.check_object(&Map::new(), "$", expected),
        }
    }

    fn follow(&self, arguments: &[&str], expected: &Value) {
        self.fetch(self.reference(), arguments, expected, None);
    }

    fn reference(&self) -> &str {
        self.output["$fit"].as_str().unwrap()
    }

    fn check(&self, shown: &Value, path: &str, expected: &Value) {
        match shown {
            Value::String(text) if text.contains("…[+") && path == "$" => {
                let (start, _) = text.split_once("…[+").unwrap();
                let rest = expected.as_str().unwrap().strip_prefix(start).unwrap();
                self.follow(&["--from", &start.chars().count().to_string()], &json!(rest));
            }
            Value::String(text) if text.contains("…[+") => self.follow(&[path], expected),
            Value::Array(items) => self.check_items(items, path, expected),
            Value::Object(members) => self.check_object(members, path, expected),
            _ => assert_eq!(shown, expected, "{path}"),
        }
    }

    fn check_items(&self, items: &[Value], path: &str, list: &Value) {
        let (expected, mut index) = (list.as_array().unwrap(), 0);
        let wanted = self.slice.clone().filter(|_| path == "$").unwrap_or(0..expected.len());
        for item in items {
            if let Some(range) = item["$skip"].as_str() {
                let end: usize = range.strip_prefix(&format!("{index}:")).unwrap().parse().unwrap();
                let hidden = index.max(wanted.start)..end.min(wanted.end);
                if !hidden.is_empty() {
                    let slice = format!("{path}[{}:{}]", hidden.start, hidden.end);
                    self.fetch(self.reference(), &[&slice], list, Some(hidden));
                }
                index = end;
            } else {
                self.check(item, &format!("{path}[{index}]"), &expected[index]);
                index += 1;
            }
        }
        assert_eq!(index, expected.len(), "{path}");
    }

    fn check_object(&self, members: &Map<String, Value>, path: &str, expected: &Value) {
        if let Some(name) = members.get("$same") {
            self.check(&self.output["shared"][name.as_str().unwrap()], path, expected);
        } else if let Some(held) = members.get("$json") {
            self.check(held, path, &expected.as_str().unwrap().parse().unwrap());
        } else if members.contains_key("$rows") {
            self.check_items(&rows(members), path, expected);
        } else {
            // The names of members under `$more`, `$cut` and `elided` are in the schema.
            for (key, value) in expected.as_object().unwrap() {
                let path = format!("{path}[{}]", json!(key));
                match members.get(key) {
                    Some(shown) => self.check(shown, &path, value),
                    None => self.follow(&[&path], value),
                }
            }
        }
    }
}

/// A table's rows as objects and `$skip` markers.
pub(crate) fn rows(table: &Map<String, Value>) -> Vec<Value> {
    let expand = |row: &Value| {
        let Some(cells) = row.as_array() else { return row.clone() };
        let mut object = table.get("$each").cloned().unwrap_or(json!({}));
        for (column, cell) in table["$cols"].as_array().unwrap().iter().zip(cells) {
            let keys = column.as_array().map_or(std::slice::from_ref(column), Vec::as_slice);
            *keys.iter().fold(&mut object, |at, key| &mut at[key.as_str().unwrap()]) = cell.clone();
        }
        object
    };
    table["$rows"].as_array().unwrap().iter().map(expand).collect()
}

fn value(rng: &mut Rng, depth: usize) -> Value {
    const WORDS: [&str; 6] =
        ["ok", "failed", "é\"\\", "😀 ", "a line\n", "the same long phrase again "];
    match if depth == 0 { rng.u8(..4) } else { rng.u8(2..9) } {
        0 => json!(rng.i32(..)),
        1 => json!(rng.choice([None, Some(true), Some(false)])),
        2 => json!(rng.choice(WORDS)),
        3 => {
            (0..rng.usize(..6).pow(3)).filter_map(|_| rng.choice(WORDS)).collect::<String>().into()
        }
        4 => json!(json!([value(rng, 0), value(rng, depth - 1)]).to_string()),
        5 => (0..rng.usize(..7)).map(|_| value(rng, depth - 1)).collect(),
        6 => {
            (0..rng.usize(..12)).map(|id| json!({"id": id, "it": value(rng, depth / 2)})).collect()
        }
        _ => (0..rng.usize(..6)).map(|n| (format!("k '{n}"), value(rng, depth - 1))).collect(),
    }
}

#[test]
fn markers_lead_to_every_value() {
    let mut cut = 0;
    for seed in 0..sized(8, 300) {
        let (sandbox, rng) = (Sandbox::new(), &mut Rng::with_seed(seed));
        let document = json!({"a": value(rng, 3), "b": [value(rng, 3), value(rng, 2)]});
        sandbox.write("in.json", document.to_string());
        let budget = rng.usize(250..700);
        let reader =
            Reader { sandbox: &sandbox, budget, output: Value::Null, hops: 0, slice: None };
        reader.fetch("in.json", &[], &document, None);
        cut += u64::from(sandbox.path("store.db").exists());
    }
    assert!(cut >= sized(4, 150), "only {cut} documents were cut");
}
