//! A recipe as TOML that reads back the same.

use std::fmt::{self, Display, Formatter};

use toml_writer::{ToTomlValue, TomlStringBuilder};

use super::{Entry, Order, Path, Recipe, Table, Urgent};

/// A longer array has a line for each value.
const WIDTH: usize = 90;

impl Display for Recipe {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (key, text) in [("about", &self.about), ("source", &self.source)] {
            one(f, key, Some(text).filter(|text| !text.is_empty()))?;
        }
        all(f, "match", &self.conditions)?;
        all(f, "summary", &self.summary)?;
        self.tables.iter().try_for_each(|table| write!(f, "\n[[list]]\n{table}"))
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &Vec::from_iter(self.items.iter().cloned().map(Path::Plain))[..] {
            [only] => one(f, "items", Some(only))?,
            several => all(f, "items", several)?,
        }
        all(f, "match", &self.conditions)?;
        all(f, "name", &self.names)?;
        all(f, "fields", &self.fields)?;
        all(f, "first", &self.first)?;
        if self.drops_rest {
            writeln!(f, "rest = false")?;
        }
        one(f, "order", self.order.as_ref())?;
        all(f, "count", &self.counts)?;
        if self.says_once { writeln!(f, "once = true") } else { Ok(()) }
    }
}

impl Display for Entry {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.alias.iter().try_for_each(|alias| write!(f, "{alias}="))?;
        self.term.fmt(f)
    }
}

impl Display for Urgent {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.label, self.filter)?;
        self.subject.iter().try_for_each(|column| write!(f, " on {column}"))
    }
}

impl Display for Order {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Order::By { label, term, is_descending, is_version } = self else {
            return f.write_str(if *self == Order::First { "first" } else { "last" });
        };
        label.iter().try_for_each(|label| write!(f, "{label}: "))?;
        let sign = if *is_descending { "-" } else { "" };
        match term.to_string() {
            key if *is_version => write!(f, "{sign}version({key})"),
            key if key == "first" || key == "last" => write!(f, "{sign}@.{key}"),
            key => write!(f, "{sign}{key}"),
        }
    }
}

fn quoted(value: impl Display) -> String {
    TomlStringBuilder::new(&value.to_string()).as_basic().to_toml_value()
}

fn one(f: &mut Formatter<'_>, key: &str, value: Option<impl Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| writeln!(f, "{key} = {}", quoted(value)))
}

fn all(f: &mut Formatter<'_>, key: &str, values: &[impl Display]) -> fmt::Result {
    let values = Vec::from_iter(values.iter().map(quoted));
    match values.join(", ") {
        line if line.is_empty() => Ok(()),
        line if line.len() <= WIDTH => writeln!(f, "{key} = [{line}]"),
        _ => writeln!(f, "{key} = [\n    {},\n]", values.join(",\n    ")),
    }
}
