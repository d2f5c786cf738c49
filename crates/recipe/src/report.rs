//! What a recipe makes of a document, in words for the recipe's writer.

use std::fmt::{self, Write};

use jsonfit_core::Node;
use jsonfit_schema::Profile;
use jsonfit_schema::internal::{Outline, Structure};

use crate::apply::walk::inside;
use crate::apply::{Items, has_value, route};
use crate::fit::{Fit, Spine, unmet};
use crate::language::{Path, Table};
use crate::screen::{Cell, Column, Computed, List, Source};
use crate::{Choice, Recipe};

const ROWS: usize = 8;
const CELL_CHARS: usize = 70;
const CELL_VALUES: usize = 4;

/// Whether a recipe matches a document, and what it finds there. It displays as lines of text,
/// which hold values from the document.
#[derive(Clone, PartialEq, Eq)]
pub struct Report {
    matches: bool,
    text: String,
}

impl Report {
    /// Whether the recipe would be used without being named, if no other matched.
    pub fn matches(&self) -> bool {
        self.matches
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Shows no text: it may hold secrets.
impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").field("matches", &self.matches).finish_non_exhaustive()
    }
}

impl Recipe {
    /// Tries the recipe on a document.
    pub fn check(&self, root: Node<'_>) -> Report {
        let profile = Profile::of(root);
        let outline = Outline::new(&profile);
        let structure = Structure::new(&outline);
        let spine = Spine::of(&structure);
        let finds = |fit: &Fit<'_, '_>| fit.screen(0).is_some();
        let matched = spine.fit(self);
        let matches = matched.as_ref().is_some_and(finds);
        let mut text = String::new();
        let _ = match (matched, spine.force(self).find(finds)) {
            (Some(fit), _) if matches => describe(&mut text, "matches", &fit),
            (Some(_), _) => writeln!(text, "{} matches, but finds nothing", self.name),
            (None, Some(fit)) => describe(&mut text, "does not match", &fit),
            (None, None) => writeln!(text, "{} does not match, and finds nothing", self.name),
        };
        Report { matches, text }
    }
}

impl Choice {
    /// The name of the recipe that a document gets, unless it gets an inferred one.
    pub fn recipe_for(&self, root: Node<'_>) -> Option<String> {
        let profile = Profile::of(root);
        let outline = Outline::new(&profile);
        let structure = Structure::new(&outline);
        self.fits(&structure).iter().find_map(|fit| fit.screen(0))?.recipe
    }
}

fn describe(text: &mut String, verdict: &str, fit: &Fit<'_, '_>) -> fmt::Result {
    let (recipe, anchors) = (fit.recipe, fit.anchors());
    let part = if fit.bare.is_some() { "as bare items " } else { "" };
    writeln!(text, "{} {verdict} {part}at {}", recipe.name, fit.anchor.path())?;
    if recipe.conditions.is_empty() && recipe.tables.iter().all(|table| table.conditions.is_empty())
    {
        writeln!(text, "it has no `match`, so it is used only when it is named")?;
    }
    if fit.bare.is_none() {
        if let Some(condition) = unmet(&recipe.conditions, &anchors) {
            writeln!(text, "not met: {condition}")?;
        }
        for entry in &recipe.summary {
            let singles = anchors.summary(std::slice::from_ref(entry));
            if singles.is_empty() {
                writeln!(text, "{entry}: (nothing)")?;
            }
            for single in singles {
                let top = anchors.outline.document.node(anchors.outline.profile.root().nodes()[0]);
                let path =
                    Path::Plain(route(anchors.outline, top, single.node).unwrap_or_default());
                match single.is_length {
                    true => {
                        writeln!(text, "len({path}): {}", inside(single.node).children().count())
                    }
                    false => writeln!(text, "{path}: {}", value(single.node)),
                }?;
            }
        }
    }
    recipe.tables.iter().try_for_each(|table| match fit.items(table) {
        Some(items) => describe_list(text, &items, table),
        None => writeln!(text, "\nlist {}: (nothing)", Path::Plain(table.items[0].clone())),
    })
}

fn describe_list(text: &mut String, items: &Items<'_>, table: &Table) -> fmt::Result {
    let list = items.clone().list(table, ROWS);
    let order = list.order.as_ref().map(|order| format!(", {order}")).unwrap_or_default();
    writeln!(text, "\nlist {}: {} items{order}", Path::Plain(list.path.clone()), list.items.len())?;
    if let Some(condition) = unmet(&table.conditions, items) {
        writeln!(text, "  not met: {condition}")?;
    }
    for urgent in &table.first {
        let tier = list.tiers.iter().find(|tier| tier.label == urgent.label);
        writeln!(text, "  first {}: {}", urgent.label, tier.map_or(0, |tier| tier.count))?;
    }
    for (part, entries) in
        [("name", &table.names), ("field", &table.fields), ("count", &table.counts)]
    {
        for entry in entries {
            let columns = Vec::from_iter(items.columns_of(std::slice::from_ref(entry)));
            if columns.is_empty() {
                writeln!(text, "  {part} {entry}: (nothing)")?;
            }
            for column in columns {
                let having = items.nodes().filter(|&item| has_value(&(column.read)(item))).count();
                writeln!(text, "  {part} {}: {having}", heading(&column))?;
            }
        }
    }
    describe_rows(text, &list)
}

fn describe_rows(text: &mut String, list: &List<'_>) -> fmt::Result {
    for row in list.rows.iter().filter(|row| list.wants_rest || row.tier.is_some()) {
        let tier = row.tier.map(|tier| format!("[{}] ", list.tiers[tier].label));
        let copies = (row.copies > 1).then(|| format!("×{} ", row.copies));
        let key = row.item.key().map(|key| format!("{}: ", short(key.escaped())));
        let start: String = [tier, copies, key].into_iter().flatten().collect();
        let cells = Vec::from_iter(list.columns.iter().map(|column| cell((column.read)(row.item))));
        writeln!(text, "  - {start}{}", cells.join(" | ").trim_end())?;
    }
    Ok(())
}

/// As a view has it.
fn heading(column: &Column<'_>) -> String {
    let alias = column.alias.as_ref().map(|alias| format!("{alias}=")).unwrap_or_default();
    match column.source.clone() {
        Source::Path(path) => format!("{alias}{}", Path::Plain(path)),
        Source::Above(path) => format!("{alias}../{}", Path::Plain(path)),
        Source::Length(path) => format!("{alias}len({})", Path::Plain(path)),
        Source::Picked => format!("={}", alias.trim_end_matches('=')),
    }
}

fn cell(cell: Cell<'_>) -> String {
    match cell.computed {
        Some(Computed::Number(number)) => number.to_string(),
        Some(Computed::Text(text)) => {
            let mut escaped = String::new();
            jsonfit_core::push_escaped(&mut escaped, &text);
            short(&escaped)
        }
        None => Vec::from_iter(cell.nodes.into_iter().take(CELL_VALUES).map(value)).join(", "),
    }
}

fn value(node: Node<'_>) -> String {
    let spelling = node.escaped().unwrap_or(node.spelling());
    match node.is_container() {
        true => short(&String::from_iter(spelling.split_whitespace().take(CELL_CHARS))),
        false => short(spelling),
    }
}

fn short(text: &str) -> String {
    match text.char_indices().nth(CELL_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
