//! The view of plain text: numbered lines, and `…` for the gaps between them.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::untrue::{Result, require, start, untrue};
use crate::view::{is_note, titled};
use crate::{Untrue, excerpt};

static NUMBERED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^([0-9]+)(?: ×([0-9]+))?:(?: (.*))?$").unwrap());
static SIZES: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^([0-9]+) of ([0-9]+) lines").unwrap());

/// Checks what `view` printed for plain text: either all of `source`, or lines of it in order with
/// every gap marked. Gives the numbers of the lines that are shown, counted from 1.
///
/// Which lines are of one kind is the writer's choice, so a `×COUNT` is only held to its bounds:
/// it covers its own line and each hidden one with the very same text, and the counts add up to no
/// more than the lines.
pub fn check_lines(output: &str, source: &str) -> std::result::Result<Vec<usize>, Untrue> {
    let plain = excerpt::without_control_sequences(source);
    let lines: Vec<_> = plain.split_terminator('\n').map(as_on_a_terminal).collect();
    let Some((title, body)) = titled(output)? else {
        require!(output.trim_end() == source.trim_end(), "no title, yet not the whole text");
        return Ok((1..=lines.len()).collect());
    };

    let mut reader = Reader { lines: &lines, ..Reader::default() };
    for (line, number) in body.split_terminator('\n').zip(2..).filter(|(line, _)| !is_note(line)) {
        reader
            .read(line)
            .map_err(|e| e.within(format_args!("line {number}, `{}`", start(line))))?;
    }
    reader.check_gap(lines.len() + 1).map_err(|fault| fault.within("the end"))?;
    reader.check_counts()?;
    if let Some(sizes) = SIZES.find(title) {
        let actual = format!("{} of {} lines", reader.shown.len(), lines.len());
        require!(sizes.as_str() == actual, "the title should say {actual}");
    }
    Ok(reader.shown)
}

fn as_on_a_terminal(line: &str) -> &str {
    let line = line.trim_end();
    line.rsplit_once('\r').map_or(line, |(_, last)| last)
}

#[derive(Default)]
struct Reader<'s> {
    lines: &'s [&'s str],
    shown: Vec<usize>,
    follows_gap: bool,
    /// The lines that are shown or counted.
    claimed: usize,
    counts: HashMap<&'s str, usize>,
}

impl Reader<'_> {
    fn read(&mut self, line: &str) -> Result {
        if line == "…" {
            require!(!self.follows_gap, "one gap is marked twice");
            self.follows_gap = true;
            return Ok(());
        }
        let parts = NUMBERED.captures(line).ok_or_else(|| untrue!("no numbered line or gap"))?;
        let number = parts[1].parse().unwrap_or(usize::MAX);
        require!((1..=self.lines.len()).contains(&number), "there is no such line");
        self.check_gap(number)?;
        let (text, written) = (self.lines[number - 1], parts.get(3).map_or("", |t| t.as_str()));
        require!(excerpt::extent(written, text).is_some(), "wrong text");

        let count = parts.get(2).map(|count| count.as_str().parse().unwrap_or(usize::MAX));
        if let Some(count) = count {
            require!(self.counts.insert(text, count).is_none(), "a kind is counted twice");
        }
        self.claimed = self.claimed.saturating_add(count.unwrap_or(1));
        self.shown.push(number);
        self.follows_gap = false;
        Ok(())
    }

    fn check_counts(&mut self) -> Result {
        require!(self.claimed <= self.lines.len(), "more lines are counted than there are");
        for (text, number) in self.lines.iter().zip(1..) {
            let is_hidden = self.shown.binary_search(&number).is_err();
            if let Some(count) = self.counts.get_mut(text).filter(|_| is_hidden) {
                require!(*count > 1, "the count of `{}` leaves out line {number}", start(text));
                *count -= 1;
            }
        }
        Ok(())
    }

    /// A gap is marked before the line `number` exactly if lines are left out there.
    fn check_gap(&self, number: usize) -> Result {
        let next = self.shown.last().map_or(1, |last| last + 1);
        require!(number >= next, "the line is out of order");
        require!(number == next || self.follows_gap, "a gap is not marked");
        require!(number > next || !self.follows_gap, "a gap is marked where there is none");
        Ok(())
    }
}
