//! Ranks the pieces of a long string: its head, the lines that stand out, its tail, then the rest.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;

use super::Relevance;
use super::kinds::{LineKind, kinds};
use super::line::{alarm, is_frame, kind_of};
use super::turns::Turns;

/// The most bytes of one piece. A string no longer than this is whole.
pub(crate) const PIECE: usize = 200;
/// What is shown of base64, minified code and the like.
const BLOB_HEAD: usize = 20;
/// Alarming lines take turns over this many stretches of a text.
const STRETCHES: usize = 24;

pub(crate) struct Text<'d> {
    pub(crate) decoded: Rc<Cow<'d, str>>,
    pub(crate) is_blob: bool,
    /// The pieces that stand out, the best first. Plain runs from the start follow them.
    ranked: OnceCell<Vec<Range<usize>>>,
}

/// One kind of line, with the place of the first.
type Line = LineKind<Range<usize>>;

impl<'d> Text<'d> {
    /// No shorter string is a blob.
    pub(crate) const LEAST_BLOB: usize = 100;

    pub(crate) fn new(decoded: Cow<'d, str>) -> Self {
        let start = &decoded.as_bytes()[..decoded.len().min(1000)];
        let count = |is: fn(&u8) -> bool| start.iter().filter(|byte| is(byte)).count();
        let is_unbroken = count(|byte| *byte == b' ') * 50 < start.len()
            && count(|byte| *byte == b'\n') * 50 < start.len()
            && start.is_ascii()
            && !start.contains(&0x1B);
        let is_encoded = count(|byte| b"./:_-".contains(byte)) * 16 < start.len();
        let is_blob =
            is_unbroken && decoded.len() > if is_encoded { Self::LEAST_BLOB } else { 1000 };
        Text { decoded: Rc::new(decoded), is_blob, ranked: OnceCell::new() }
    }

    /// Up to `most` bytes from the start, ending with a line if one ends near there.
    pub(crate) fn head(&self, most: usize) -> Range<usize> {
        let end = self.decoded.floor_char_boundary(if self.is_blob { BLOB_HEAD } else { most });
        0..self.decoded[..end].rfind('\n').filter(|&line_end| line_end >= most / 2).unwrap_or(end)
    }

    /// The piece that is `index`th best. The head needs no look at the rest.
    pub(crate) fn piece(
        &self,
        index: usize,
        relevance: Option<&Relevance<'_>>,
    ) -> Option<Range<usize>> {
        if index == 0 && relevance.is_none() {
            return Some(self.head(PIECE));
        }
        let ranked = self.ranked.get_or_init(|| self.rank(relevance));
        let Some(run) = index.checked_sub(ranked.len()) else { return Some(ranked[index].clone()) };
        let [start, end] = [run, run + 1].map(|run| self.decoded.floor_char_boundary(run * PIECE));
        (start < end).then_some(start..end)
    }

    fn rank(&self, relevance: Option<&Relevance<'_>>) -> Vec<Range<usize>> {
        let mut ranked = relevance.map(|relevance| self.matching(relevance)).unwrap_or_default();
        ranked.push(self.head(PIECE));
        if self.is_blob {
            return ranked;
        }
        let lines = self.lines().map(|place| (place.clone(), &self.decoded[place]));
        let (lines, mut kinds) = kinds(lines, alarm);
        let mut alarming = self.alarming(&kinds, lines).into_iter();
        ranked.extend(alarming.next());
        ranked.push(self.tail(&kinds));
        ranked.extend(alarming);
        // Where lines repeat, as in a log, the rare ones come first.
        if kinds.len() * 3 <= lines {
            kinds.sort_by_key(|line| line.count);
        }
        ranked.extend(kinds.iter().map(|line| self.around(line.first.clone(), line.first.start)));
        ranked.retain(|part| !part.is_empty());
        ranked
    }

    /// The lines that tell of trouble. What goes wrong again and again, or goes wrong last, is
    /// likelier the story than noise at the start is.
    fn alarming(&self, kinds: &[Line], lines: usize) -> Vec<Range<usize>> {
        let past_head =
            kinds.iter().filter(|line| line.first.start > 0 || line.first.end > 2 * PIECE);
        let rated = past_head.filter_map(|line| {
            let (level, at) = line.alarm?;
            let lateness = (line.last * 4 / lines) as u32;
            let worth = u32::from(6 * level.min(2) + level) + lateness + line.count.ilog2().min(6);
            Some((worth, line, line.first.start + at))
        });
        let mut rated: Vec<_> = rated.collect();
        rated.sort_by_key(|&(worth, line, _)| Reverse((worth, line.last)));

        // Without turns, one stack trace would crowd out the rest.
        let (mut by_word, mut by_stretch) = (Turns::new(), Turns::new());
        let stretch = (self.decoded.len() / STRETCHES).max(PIECE);
        rated.sort_by_cached_key(|&(worth, line, at)| {
            let word = self.decoded.as_bytes()[at..]
                .first_chunk::<4>()
                .map(|word| word.map(|byte| byte.to_ascii_lowercase()));
            let wait = by_word.take(word) + 2 * by_stretch.take(line.first.start / stretch);
            i64::from(wait) - i64::from(worth)
        });
        rated.into_iter().map(|(_, line, at)| self.around(line.first.clone(), at)).collect()
    }

    /// The last lines or, of a stack trace that ends in frames, the first frame.
    fn tail(&self, kinds: &[Line]) -> Range<usize> {
        let text = self.decoded.trim_end();
        let ends_in_frames = text.rsplit('\n').next().is_some_and(is_frame);
        let is_first_frame =
            |line: &&Line| ends_in_frames && is_frame(&self.decoded[line.first.clone()]);
        if let Some(frame) = kinds.iter().find(is_first_frame) {
            return self.around(frame.first.clone(), frame.first.end);
        }
        let start = text.ceil_char_boundary(text.len().saturating_sub(PIECE * 3 / 4));
        let line_start = text[start..].find('\n').map_or(start, |at| start + at + 1);
        line_start..self.decoded.floor_char_boundary(text.len() + PIECE)
    }

    /// The lines that have the weightiest terms, weighing each by how few lines have it.
    fn matching(&self, relevance: &Relevance<'_>) -> Vec<Range<usize>> {
        let mut frequencies = HashMap::<u64, f64>::default();
        let mut found = Vec::new();
        for place in self.lines() {
            let mut terms: Vec<_> = relevance
                .question
                .find(&self.decoded[place.clone()])
                .map(|(term, at)| (term, at.start))
                .collect();
            terms.sort_unstable();
            terms.dedup_by_key(|(term, _)| *term);
            terms.iter().for_each(|(term, _)| *frequencies.entry(*term).or_default() += 1.0);
            found.extend((!terms.is_empty()).then_some((place, terms)));
        }
        let worth = |term: u64| {
            relevance.weight(term).min(1.0)
                * (1.0 + 2.0 * found.len() as f64 / frequencies[&term]).ln()
        };
        let mut rated: Vec<_> = found
            .iter()
            .map(|(place, terms)| {
                (terms.iter().map(|&(term, _)| worth(term)).sum::<f64>(), place, terms)
            })
            .collect();
        rated.sort_by(|one, other| other.0.total_cmp(&one.0));
        let (best, mut kinds) =
            (rated.first().map_or(0.0, |line| line.0), foldhash::HashSet::default());
        let good = rated.into_iter().filter(|(score, place, _)| {
            *score > best / 2.0 && kinds.insert(kind_of(&self.decoded[(*place).clone()]))
        });
        let windows = good.take(16).map(|(_, place, terms)| {
            let rarest = terms.iter().max_by(|one, other| worth(one.0).total_cmp(&worth(other.0)));
            self.around(place.clone(), place.start + rarest.map_or(0, |term| term.1))
        });
        windows.collect()
    }

    /// The lines that are not blank, with their line breaks. A very long one counts as several.
    fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        let all = std::iter::from_fn(move || {
            let most = self.decoded.floor_char_boundary(start + 5 * PIECE);
            let rest = &self.decoded[start..most];
            let line_end = memchr::memchr(b'\n', rest.as_bytes())
                .or_else(|| rest.rfind(' ').filter(|_| most < self.decoded.len()));
            let place = start..line_end.map_or(most, |at| start + at + 1);
            start = place.end;
            (!place.is_empty()).then_some(place)
        });
        all.filter(|place| !self.decoded[place.clone()].trim_ascii().is_empty())
    }

    /// All of a short line, or the part of a long one around `at`.
    fn around(&self, line: Range<usize>, at: usize) -> Range<usize> {
        let most = if line.len() <= PIECE * 3 / 2 { line.len() } else { PIECE };
        let start = at.saturating_sub(most / 4).min(line.end.saturating_sub(most)).max(line.start);
        self.decoded.floor_char_boundary(start)
            ..self.decoded.floor_char_boundary(line.end.min(start + most))
    }
}
