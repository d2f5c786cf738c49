//! Writes a tree as JSON, and notes which markers that took.

use std::fmt::Write;

use jsonfit_core::{Document, KeyId};

use super::tree::{Id, More, Row, Table, Template, Tree, Value};
use crate::render::marker;

/// The markers in use, for the hint's legend.
#[derive(Clone, Copy, Default)]
pub(super) struct Legend {
    skip: bool,
    more: bool,
    cut: bool,
    table: bool,
    each: bool,
    same: bool,
    held: bool,
}

impl Legend {
    /// The least guessable marker first.
    pub(super) fn entries(self) -> Vec<&'static str> {
        let Legend { skip, more, cut, table, each, same, held } = self;
        let all = [
            (skip, "$skip a:b hides items a to b-1"),
            (table && !each, "$rows follow $cols"),
            (each, "$rows follow $cols, plus $each"),
            (more, "$more counts hidden keys"),
            (same, "$same is in shared"),
            (cut, "$cut hides an object"),
            (held, "$json is JSON in a string"),
        ];
        all.into_iter().filter(|(is_used, _)| *is_used).map(|(_, entry)| entry).collect()
    }
}

pub(super) struct Writer<'a> {
    tree: &'a Tree<'a>,
    document: &'a Document<'a>,
    names: foldhash::HashMap<Id, &'a str>,
    out: &'a mut String,
    legend: Legend,
}

impl<'a> Writer<'a> {
    /// Appends the members `shared`, if there is any, and `data`, each after a comma.
    pub(super) fn write(
        tree: &'a Tree<'a>,
        root: Id,
        shared: &'a [(Id, String)],
        document: &'a Document<'a>,
        out: &'a mut String,
    ) -> Legend {
        let names = shared.iter().map(|(id, name)| (*id, name.as_str())).collect();
        let mut writer = Writer { tree, document, names, out, legend: Legend::default() };
        if !shared.is_empty() {
            writer.out.push_str(",\"shared\":{");
            for (id, name) in shared {
                let _ = write!(writer.out, "\"{name}\":");
                writer.spelled_out(*id);
                writer.out.push(',');
            }
            writer.close('}');
        }
        writer.out.push_str(",\"data\":");
        writer.spelled_out(root);
        writer.legend
    }

    /// Writes a value and a comma.
    fn child(&mut self, id: Id) {
        match self.names.get(&id) {
            Some(name) => {
                self.legend.same = true;
                self.marker("same", name);
            }
            None => self.spelled_out(id),
        }
        self.out.push(',');
    }

    fn spelled_out(&mut self, id: Id) {
        match self.tree.get(id) {
            Value::Scalar(text) => self.out.push_str(text),
            Value::Excerpt(text) => self.out.push_str(text),
            Value::NonFinite(spelling) => self.marker("num", spelling),
            Value::Array(items) => self.list(items),
            Value::Skip(start, end) => self.skip(*start, *end),
            Value::Object(members, more) => {
                self.out.push('{');
                self.members(members);
                self.end_object(if *more == 0 { More::None } else { More::Exactly(*more) });
            }
            Value::Cut(name) => {
                self.legend.cut = true;
                self.marker("cut", name);
            }
            Value::Held(inner) => {
                self.legend.held = true;
                self.out.push_str("{\"$json\":");
                self.child(*inner);
                self.close('}');
            }
            Value::Table(table) => self.table(table),
        }
    }

    fn list(&mut self, items: &[Id]) {
        self.out.push('[');
        for &item in items {
            self.child(item);
        }
        self.close(']');
    }

    fn members(&mut self, members: &[(KeyId, Id)]) {
        for &(key, value) in members {
            self.key(key, ':');
            self.child(value);
        }
    }

    fn end_object(&mut self, more: More) {
        self.legend.more |= more != More::None;
        match more {
            More::None => {}
            More::Exactly(count) => drop(write!(self.out, "\"$more\":{count}")),
            More::Varies => self.out.push_str("\"$more\":true"),
        }
        self.close('}');
    }

    fn table(&mut self, table: &Table) {
        self.legend.table = true;
        self.out.push_str("{\"$cols\":[");
        for column in &table.columns {
            if let [key] = column[..] {
                self.key(key, ',');
            } else {
                self.out.push('[');
                column.iter().for_each(|&key| self.key(key, ','));
                self.close(']');
                self.out.push(',');
            }
        }
        self.close(']');
        if !table.each.is_empty() {
            self.legend.each = true;
            self.out.push_str(",\"$each\":");
            self.template(&table.each);
        }
        self.out.push_str(",\"$rows\":[");
        for row in &table.rows {
            match row {
                Row::Cells(cells) => self.list(cells),
                // Never as `$same`: a row is cells, a `$skip` or an object written out.
                Row::Other(id) => self.spelled_out(*id),
            }
            self.out.push(',');
        }
        self.close(']');
        self.out.push('}');
    }

    fn template(&mut self, template: &Template) {
        self.out.push('{');
        self.members(&template.constants);
        for (key, nested) in &template.nested {
            self.key(*key, ':');
            self.template(nested);
            self.out.push(',');
        }
        self.end_object(template.more);
    }

    fn skip(&mut self, start: usize, end: usize) {
        self.legend.skip = true;
        let _ = write!(self.out, "{{\"$skip\":\"{start}:{end}\"}}");
    }

    fn marker(&mut self, word: &str, text: &str) {
        let _ = write!(self.out, "{{\"${word}\":\"{text}\"}}");
    }

    fn key(&mut self, key: KeyId, then: char) {
        marker::push_key(self.out, self.document.key(key).escaped());
        self.out.push(then);
    }

    fn close(&mut self, bracket: char) {
        super::close(self.out, bracket);
    }
}
