//! The view of JSON: the title and the order of lines here, then fields, values, lists and statistics.

mod field;
mod list;
mod section;
mod statistics;
mod value;

use std::borrow::Cow;
use std::sync::LazyLock;

use jsonfit_core::{Dialect, Node, push_quoted};
use regex::Regex;

use crate::condensate::read;
use crate::untrue::{Result, require, start, untrue};
use crate::{Shown, Untrue};
use field::Source;
use list::List;
use section::Section;

static TITLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^# jsonfit (?:[0-9a-f]{16}|unstored): (.*)\n").unwrap());

/// Checks what `view` printed for JSON: either all of `source`, or a view in which every value,
/// count, statistic, address and `(also …)` line is true.
///
/// Free text and computed fields, such as `=duration`, are passed over.
pub fn check_view(output: &str, source: Node<'_>) -> std::result::Result<Shown, Untrue> {
    let Some((_, body)) = titled(output)? else {
        let whole = read(output, Dialect::Python)
            .is_ok_and(|all| all.root().minified() == source.minified());
        require!(whole, "no title, yet not the whole source");
        return Ok(Shown::all_of(source));
    };
    let mut view = View {
        root: Section::new(vec![source]),
        lists: Vec::new(),
        source: Source::new(source),
        shown: Shown::default(),
    };
    for (number, line) in logical_lines(body)? {
        view.read(&line)
            .map_err(|e| e.within(format_args!("line {number}, `{}`", start(&line))))?;
    }
    view.lists.iter().try_for_each(List::finish)?;
    view.root.finish().map_err(|fault| fault.within("the root"))?;
    Ok(view.shown)
}

/// The title's free text and the lines below it, or `None` if there is no title.
pub(crate) fn titled(output: &str) -> Result<Option<(&str, &str)>> {
    let Some(title) = TITLE.captures(output) else { return Ok(None) };
    require!(output.ends_with('\n'), "there is no final newline");
    Ok(title.get(1).map(|text| (text.as_str(), &output[title.get_match().end()..])))
}

pub(crate) fn is_note(line: &str) -> bool {
    line.starts_with("(note ") && line.ends_with(')')
}

/// The lines that say something, each with its number. A block of `> line`s joins the line above
/// it, as a quoted value.
fn logical_lines(body: &str) -> Result<Vec<(usize, Cow<'_, str>)>> {
    let mut lines = body.split_terminator('\n').zip(2..).peekable();
    let mut logical = Vec::new();
    while let Some((line, number)) = lines.next() {
        let mut block = Vec::new();
        while let Some(text) = lines.peek().and_then(|(next, _)| block_line(next)) {
            block.push(text);
            lines.next();
        }
        let has_control = |text: &&str| text.contains(|c| c < ' ' && c != '\t');
        require!(
            ![line].iter().chain(&block).any(has_control),
            "line {number}: a control character"
        );
        if !block.is_empty() {
            require!(line.ends_with(':'), "line {number}: a block follows no `FIELD:`");
            let mut joined = format!("{line} ");
            push_quoted(&mut joined, &block.join("\n"));
            logical.push((number, joined.into()));
        } else if !line.is_empty() && !is_note(line) {
            logical.push((number, line.into()));
        }
    }
    Ok(logical)
}

fn block_line(line: &str) -> Option<&str> {
    let text = line.trim_start_matches(' ').strip_prefix('>')?;
    if text.is_empty() { Some(text) } else { text.strip_prefix(' ') }
}

struct View<'d> {
    source: Source<'d>,
    root: Section<'d>,
    lists: Vec<List<'d>>,
    shown: Shown,
}

impl View<'_> {
    fn read(&mut self, line: &str) -> Result {
        if let Some(heading) = line.strip_prefix("## ") {
            let list = List::open(heading, self.source.root)?;
            self.root.mention_path(&list.path);
            self.lists.push(list);
        } else if let Some(names) = line.strip_prefix("(also ") {
            let names = names.strip_suffix(')').ok_or_else(|| untrue!("no closing bracket"))?;
            let section = self.lists.last_mut().map_or(&mut self.root, |list| &mut list.section);
            section.also(names, &self.source)?;
        } else if let Some(list) = self.lists.last_mut() {
            list.read(line, &self.source, &mut self.shown)?;
        } else {
            let (field, cell) = field::member(line)?;
            self.root.mention(&field);
            value::check_cell(&field, cell, None, self.source.root, &self.source, &mut self.shown)?;
        }
        Ok(())
    }
}
