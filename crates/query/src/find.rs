//! Finds the items that contain a text, and the matching lines of long strings.

use std::fmt::Write;

use foldhash::HashMap;
use jsonfit_core::{Kind, Lineage, Node, NodeId, push_quoted};

use crate::Error;
use crate::cost::Meter;
use crate::pattern::Pattern;
use crate::select::inside;

/// A container of more nodes than this is a collection to look into, not an item to return.
const MAX_ITEM_NODES: usize = 2000;
/// A string of more bytes than this is long: it is answered by its lines.
const LONG_STRING: usize = 400;
/// The bytes of a long line that are shown on each side of a match.
const CONTEXT: usize = 160;

/// What a hit would be reported as.
#[derive(Clone, Copy)]
enum Owner<'d> {
    /// The value that has the hit.
    Itself,
    /// The innermost object, unless an array's item comes first.
    Object(Node<'d>),
    /// The outermost item of an array.
    Item(Node<'d>),
}

pub(crate) struct Search<'r, 'd> {
    pattern: Pattern,
    meter: &'r Meter,
    items: Vec<Node<'d>>,
    /// By item found: its long strings that contain the text.
    long_strings: HashMap<NodeId, Vec<Node<'d>>>,
}

impl<'r, 'd> Search<'r, 'd> {
    pub(crate) fn new(text: &str, meter: &'r Meter) -> Result<Self, Error> {
        let pattern = Pattern::plain(text, meter)?;
        Ok(Search { pattern, meter, items: Vec::new(), long_strings: HashMap::default() })
    }

    /// Those of `items` that contain the text.
    pub(crate) fn among(&mut self, items: &[Node<'d>]) -> Result<Vec<Node<'d>>, Error> {
        for &item in items {
            if !self.long_strings.contains_key(&item.id()) {
                self.walk(item, Owner::Item(item))?;
            }
        }
        Ok(std::mem::take(&mut self.items))
    }

    /// The items or members of `value` that contain the text, or have it in their key.
    pub(crate) fn children_of(&mut self, value: Node<'d>) -> Result<Vec<Node<'d>>, Error> {
        for child in inside(value).children() {
            self.visit_key(child, Owner::Item(child))?;
            self.walk(child, Owner::Item(child))?;
        }
        Ok(std::mem::take(&mut self.items))
    }

    /// The items anywhere in `value` that contain the text.
    pub(crate) fn within(&mut self, value: Node<'d>) -> Result<Vec<Node<'d>>, Error> {
        self.walk(value, Owner::Itself)?;
        Ok(std::mem::take(&mut self.items))
    }

    fn walk(&mut self, start: Node<'d>, owner: Owner<'d>) -> Result<(), Error> {
        self.visit_value(start, owner)?;
        let mut open = vec![(inside(start).children(), owner)];
        while let Some((children, outer)) = open.last_mut() {
            let Some(node) = children.next() else {
                open.pop();
                continue;
            };
            let is_small = inside(node).size() <= MAX_ITEM_NODES;
            let owner = match *outer {
                Owner::Item(_) => *outer,
                _ if !is_small => Owner::Itself,
                _ if node.key().is_none() => Owner::Item(node),
                _ if inside(node).kind() == Kind::Object => Owner::Object(node),
                _ => *outer,
            };
            self.visit_key(node, owner)?;
            self.visit_value(node, owner)?;
            if inside(node).is_container() {
                open.push((inside(node).children(), owner));
            }
        }
        Ok(())
    }

    fn visit_key(&mut self, node: Node<'d>, owner: Owner<'d>) -> Result<(), Error> {
        if let Some(key) = node.key()
            && self.pattern.is_match(&key.name(), self.meter)?
        {
            self.report(owner.or(node));
        }
        Ok(())
    }

    fn visit_value(&mut self, node: Node<'d>, owner: Owner<'d>) -> Result<(), Error> {
        if inside(node).is_container() {
            return self.meter.spend(1);
        }
        let text = node.as_str().unwrap_or_else(|| node.spelling().into());
        if !self.pattern.is_match(&text, self.meter)? {
            return Ok(());
        }
        if node.kind() == Kind::String && text.len() > LONG_STRING {
            self.report(if let Owner::Item(item) = owner { item } else { node }).push(node);
        } else {
            self.report(owner.or(node));
        }
        Ok(())
    }

    fn report(&mut self, item: Node<'d>) -> &mut Vec<Node<'d>> {
        self.long_strings.entry(item.id()).or_insert_with(|| {
            self.items.push(item);
            Vec::new()
        })
    }

    /// Writes a found item as `{"path","lines","value"}`. A long string has only its lines.
    pub(crate) fn write(
        &self,
        item: Node<'d>,
        lineage: &Lineage<'d>,
        out: &mut String,
        write_value: impl FnOnce(&mut String) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let strings = self.long_strings.get(&item.id()).map_or(&[][..], Vec::as_slice);
        let is_long_string = strings.first().is_some_and(|string| string.id() == item.id());
        out.push_str(r#"{"path":"#);
        push_quoted(out, lineage.path(item).as_str());
        if !strings.is_empty() {
            out.push_str(r#","lines":["#);
            for &string in strings {
                let mut opening = String::from("{");
                if !is_long_string {
                    opening.push_str(r#""path":"#);
                    push_quoted(&mut opening, lineage.path(string).as_str());
                    opening.push(',');
                }
                self.write_lines(&string.as_str().unwrap_or_default(), &opening, out)?;
            }
            out.push(']');
        }
        if !is_long_string {
            out.push_str(r#","value":"#);
            write_value(out)?;
        }
        out.push('}');
        Ok(())
    }

    /// Each matching line with its number, and how many characters come before what is shown.
    fn write_lines(&self, text: &str, opening: &str, out: &mut String) -> Result<(), Error> {
        let (mut line, mut from, mut counted, mut next) = (1, 0, 0, 0);
        while let Some(found) = self.pattern.find(text, next) {
            let earliest =
                text.ceil_char_boundary(found.start.saturating_sub(CONTEXT).max(counted));
            let latest = text.floor_char_boundary(found.end + CONTEXT);
            let start = earliest + text[earliest..found.start].rfind('\n').map_or(0, |at| at + 1);
            let end = text[found.end..latest].find('\n').map_or(latest, |at| found.end + at);
            line += text[counted..start].matches('\n').count();
            from += text[counted..start].chars().count();
            let comma = if out.ends_with('[') { "" } else { "," };
            let _ = write!(out, r#"{comma}{opening}"line":{line},"from":{from},"text":"#);
            push_quoted(out, text[start..end].trim_end_matches('\r'));
            out.push('}');
            self.meter.check_answer(out.len())?;
            // A match that the end of this excerpt cuts in two gets an excerpt of its own.
            let overlap = if end == latest { found.len().saturating_sub(1) } else { 0 };
            let resume = (end - overlap).max(found.end).max(found.start + 1);
            if resume > text.len() {
                break;
            }
            (counted, next) = (start, text.ceil_char_boundary(resume));
        }
        Ok(())
    }
}

impl<'d> Owner<'d> {
    fn or(self, itself: Node<'d>) -> Node<'d> {
        match self {
            Owner::Itself => itself,
            Owner::Object(node) | Owner::Item(node) => node,
        }
    }
}
