//! The gist of a message, for one cell of a table.

use std::ops::Range;

use foldhash::HashMap;

use crate::line::{Alarm, Line, is_advice, is_heading, is_in_trace, is_wordless, visible, window};
use crate::rank::{of_failure, trouble};

/// How many lines at each end of a message are looked at.
const LINES: usize = 100;
/// How many peers are looked at, and how much of each text.
const PEERS: usize = u8::BITS as usize;
const COMPARED_BYTES: usize = 4000;
/// A shorter gap costs less to keep than to mark, and a shorter part says too little.
const LEAST_BYTES: usize = 16;

// What a line is worth besides its alarm.
const FIRST: f32 = 0.5;
const DIFFERS: f32 = 0.3;
/// A line near the best one joins it if it is worth this much.
const JOINS: f32 = 0.7;

/// Ascending, disjoint ranges of `text`, about `most` bytes in all: its most telling line, and
/// what explains that line if there is room. Of a long line it keeps the part that differs from
/// `peers`, the same column in other rows. A text of no more than `most` bytes is whole.
pub fn gist(text: &str, peers: &Peers<'_>, most: usize) -> Vec<Range<usize>> {
    let usual = peers.other_than(text);
    let Some(best) = (text.len() > most).then(|| best_line(text, &usual)).flatten() else {
        return Vec::from([window(text, 0, most)]);
    };
    let mut near: Vec<_> = of_failure(text, best)
        .into_iter()
        .map(|(line, share)| (line, share, line.visible(text)))
        .filter(|(_, _, seen)| !is_in_trace(seen))
        .map(|(line, share, seen)| {
            (line, share + DIFFERS * f32::from(usual.first_difference(&seen).is_some()))
        })
        .filter(|&(line, worth)| worth >= JOINS && line > best)
        .collect();
    near.sort_by(|one, other| other.1.total_cmp(&one.1).then(one.0.cmp(&other.0)));

    // If every row starts `Test failed`, that line gets half the room, and the next one the rest.
    let differs = |line: Line| usual.first_difference(&text[line.range()]).is_some();
    let yields = !differs(best) && near.first().is_some_and(|&(line, _)| differs(line));
    let mut parts = cut(text, best, &usual, if yields { most / 2 } else { most });
    // Room that is left goes to the first line, which is often a title. Python's `Traceback (most
    // recent call last):` is none.
    let is_wordy =
        |line: &Line| !is_wordless(&line.visible(text)) && !is_in_trace(&line.visible(text));
    let is_title = |line: &Line| *line < best && !line.visible(text).contains("Traceback (most");
    let first = Line::all(text).take(LINES).find(is_wordy).filter(is_title);
    for line in near.into_iter().map(|(line, _)| line).chain(first) {
        let room = most.saturating_sub(parts.iter().map(|part| part.len() + 1).sum());
        let is_new = parts.iter().all(|part| !line.range().contains(&part.start));
        if is_new && room >= LEAST_BYTES.min(line.range().len()) {
            parts.extend(cut(text, line, &usual, room));
        }
    }
    parts.sort_by_key(|part| part.start);
    parts.dedup_by(|next, part| {
        let is_close =
            next.start < part.end + LEAST_BYTES && text[part.end..next.start].trim().is_empty();
        part.end = if is_close { next.end } else { part.end };
        is_close
    });
    parts
}

fn best_line(text: &str, usual: &Usual<'_>) -> Option<Line> {
    let mut lines: Vec<_> = Line::all(text).take(LINES).collect();
    let rest = lines.last().and_then(|line| line.below(text).last());
    let last_lines = rest.into_iter().flat_map(|last| [last].into_iter().chain(last.above(text)));
    lines.extend(last_lines.take(LINES).take_while(|line| line.number > LINES));
    let mut is_first = true;
    let rated = lines.into_iter().filter_map(|line| {
        let seen = visible(start_of(&text[line.range()]));
        if is_wordless(&seen) || is_in_trace(&seen) {
            return None;
        }
        let advises = is_advice(&seen);
        if advises && !is_first {
            return None;
        }
        let is_banner = advises || is_heading(&seen);
        let first = if !is_banner && std::mem::take(&mut is_first) { FIRST } else { 0.0 };
        let worth = if is_banner {
            0.01
        } else {
            trouble(&seen, Alarm::of(&seen)).max(first) + first / 4.0
        };
        Some((worth * (1.0 + DIFFERS * f32::from(usual.first_difference(&seen).is_some())), line))
    });
    rated
        .max_by(|one, other| one.0.total_cmp(&other.0).then(other.1.cmp(&one.1)))
        .map(|(_, line)| line)
}

/// At most `most` bytes of a line: its start, and the part that differs or alarms.
fn cut(text: &str, line: Line, usual: &Usual<'_>, most: usize) -> Vec<Range<usize>> {
    let whole = text[line.range()].trim_end();
    let (offset, line) = (line.start + whole.len() - whole.trim_start().len(), whole.trim_start());
    let alarm = Some(Alarm::of(start_of(line))).filter(|alarm| alarm.level > 1);
    let focus = usual.first_difference(line).or(alarm.map(|alarm| alarm.at)).unwrap_or(0);
    let parts = if line.len() <= most || focus < most / 2 {
        [window(line, 0, most), 0..0]
    } else {
        let rest = window(line, focus, most * 2 / 3);
        let head = window(line, 0, (most - rest.len()).min(rest.start));
        [if head.len() < LEAST_BYTES / 2 { 0..0 } else { head }, rest]
    };
    let parts = parts.into_iter().filter(|part| !part.is_empty());
    parts.map(|part| offset + part.start..offset + part.end).collect()
}

fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(COMPARED_BYTES)]
}

/// The texts of one column in a few rows. They are read once for the gists of all rows.
#[derive(Default)]
pub struct Peers<'p> {
    texts: Vec<&'p str>,
    /// By word, the texts that have it: one bit for each.
    words: HashMap<&'p str, u8>,
}

impl<'p> Peers<'p> {
    /// The first few of `texts` that are not empty.
    pub fn new(texts: impl IntoIterator<Item = &'p str>) -> Self {
        let mut peers = Peers::default();
        for (at, text) in texts.into_iter().filter(|it| !it.is_empty()).take(PEERS).enumerate() {
            peers.texts.push(text);
            words(text).for_each(|(_, word)| *peers.words.entry(word).or_default() |= 1 << at);
        }
        peers
    }

    fn other_than(&self, text: &str) -> Usual<'_> {
        let others = self.texts.iter().rfold(0, |bits, &peer| bits << 1 | u8::from(peer != text));
        Usual { words: &self.words, others }
    }
}

/// The words of the peers that one text is compared with.
struct Usual<'p> {
    words: &'p HashMap<&'p str, u8>,
    others: u8,
}

impl Usual<'_> {
    /// Where the first word starts that most peers lack. One with a letter goes before a number,
    /// which may be just a time.
    fn first_difference(&self, line: &str) -> Option<usize> {
        if self.others == 0 {
            return None;
        }
        let is_unusual = |word: &str| {
            let lacking = self.others & !self.words.get(word).unwrap_or(&0);
            lacking.count_ones() * 2 > self.others.count_ones()
        };
        let mut unusual = words(line).filter(|(_, word)| is_unusual(word)).peekable();
        let first = *unusual.peek()?;
        Some(
            unusual
                .find(|(_, word)| !word.contains(|c: char| c.is_ascii_digit()))
                .unwrap_or(first)
                .0,
        )
    }
}

/// The words near the start of `text`, each with its place.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let text = start_of(text);
    let mut characters = text.char_indices();
    std::iter::from_fn(move || {
        let (start, _) = characters.find(|(_, it)| it.is_alphanumeric())?;
        let end = characters.find(|(_, it)| !it.is_alphanumeric()).map_or(text.len(), |it| it.0);
        Some((start, &text[start..end]))
    })
}
