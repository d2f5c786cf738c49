//! Offers a long string in pieces: its head, the lines that stand out, its tail, then the rest.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;
use jsonfit_core::{Kind, Node};

use super::{Allocator, Offers};
use crate::plan::{Layout, Plan};
use crate::signals::line::{alarm, is_frame, kind_of};
use crate::signals::{Relevance, Role};

/// The most bytes of one piece. A string no longer than this is whole.
const PIECE: usize = 200;
/// The most bytes of a value in a brief.
const HEAD: usize = 130;
/// What is shown of base64, minified code and the like.
const BLOB_HEAD: usize = 20;
/// A cursor is useless unless whole, so it is whole up to this.
const CURSOR: usize = 600;

pub(super) struct Text<'d> {
    decoded: Rc<Cow<'d, str>>,
    is_blob: bool,
    /// The pieces that stand out, the best first. Plain runs from the start follow them.
    ranked: OnceCell<Vec<Range<usize>>>,
}

impl<'d> Offers<'_, 'd> {
    /// The long strings of the frame, for about the share of the document that they are.
    pub(super) fn long_texts(&self, to: &mut Allocator<'_, 'd>) {
        let Offers { signals, .. } = self;
        let fields =
            signals.outline.profile.fields().filter(|&field| {
                field.has(Kind::String) && signals.structure.standing(field).is_frame
            });
        let length = |node: Node<'_>| node.span().range().len();
        let texts: Vec<_> = fields
            .flat_map(|field| signals.outline.values(field))
            .filter(|&node| length(node) > PIECE && node.held().is_none())
            .collect();
        let total = texts.iter().copied().map(length).sum::<usize>()
            + 20 * signals.structure.standing(signals.outline.profile.root()).mass;
        for text in texts {
            to.ration(
                (self.room as f64 * 0.8 * length(text) as f64 / total as f64) as usize,
                |to| {
                    (0..)
                        .take_while(|&piece| self.piece(to, text, piece) == Some(false))
                        .for_each(drop);
                },
            );
        }
    }

    /// Offers one piece of a scalar. If it is taken and there are more, says whether this is a blob.
    pub(super) fn piece(
        &self,
        to: &mut Allocator<'_, 'd>,
        node: Node<'d>,
        index: usize,
    ) -> Option<bool> {
        let Some(text) = self.text(node, PIECE) else {
            to.offer(|plan| plan.show(node));
            return None;
        };
        let part = text.piece(index, self.signals.relevance.as_ref())?;
        to.offer(|plan| plan.show_part(node, &text.decoded, part.clone())).then_some(text.is_blob)
    }

    /// Opens a container, or shows a scalar: of a long string, the best few pieces.
    pub(super) fn glimpse(&self, plan: &mut Plan<'d>, node: Node<'d>, pieces: usize) {
        match (node.held().filter(|held| held.size() > 3), self.text(node, PIECE)) {
            (Some(held), _) => plan.show(held),
            (None, Some(text)) => {
                let parts = (0..if text.is_blob { 1 } else { pieces })
                    .map_while(|index| text.piece(index, self.signals.relevance.as_ref()));
                parts.for_each(|part| plan.show_part(node, &text.decoded, part));
            }
            (None, None) => plan.show(node),
        }
    }

    /// Shows a scalar: of a long string, only the start.
    pub(super) fn head(&self, plan: &mut Plan<'d>, node: Node<'d>, layout: Layout) {
        match self.text(node, HEAD) {
            Some(text) => plan.show_part(node, &text.decoded, text.head(HEAD)),
            None => plan.show_as(node, layout),
        }
    }

    /// A string's text, if it is a blob or longer than `most` bytes.
    fn text(&self, node: Node<'d>, most: usize) -> Option<Rc<Text<'d>>> {
        let escaped = node.escaped().filter(|escaped| escaped.len() > HEAD.min(100))?;
        if escaped.len() <= CURSOR
            && self.signals.structure.role(self.signals.outline.field(node)) == Role::Cursor
        {
            return None;
        }
        let mut texts = self.texts.borrow_mut();
        let text = texts
            .entry(node.id())
            .or_insert_with(|| Rc::new(Text::new(node.as_str().unwrap_or_default())));
        (text.is_blob || text.decoded.len() > most).then(|| text.clone())
    }
}

/// One kind of line in a text.
struct Line {
    place: Range<usize>,
    count: usize,
    last: usize,
}

impl<'d> Text<'d> {
    fn new(decoded: Cow<'d, str>) -> Self {
        let start = &decoded.as_bytes()[..decoded.len().min(1000)];
        let count = |is: fn(&u8) -> bool| start.iter().filter(|byte| is(byte)).count();
        let is_unbroken = count(|byte| *byte == b' ') * 50 < start.len()
            && count(|byte| *byte == b'\n') * 50 < start.len()
            && start.is_ascii()
            && !start.contains(&0x1B);
        let is_encoded = count(|byte| b"./:_-".contains(byte)) * 16 < start.len();
        let is_blob = is_unbroken && decoded.len() > if is_encoded { 100 } else { 1000 };
        Text { decoded: Rc::new(decoded), is_blob, ranked: OnceCell::new() }
    }

    fn head(&self, most: usize) -> Range<usize> {
        let end = self.decoded.floor_char_boundary(if self.is_blob { BLOB_HEAD } else { most });
        0..self.decoded[..end].rfind('\n').filter(|&line_end| line_end >= most / 2).unwrap_or(end)
    }

    fn piece(&self, index: usize, relevance: Option<&Relevance<'_>>) -> Option<Range<usize>> {
        if index == 0 && relevance.is_none() {
            return Some(self.head(PIECE));
        }
        let ranked = self.ranked.get_or_init(|| self.rank(relevance));
        let boundary = |run: usize| self.decoded.floor_char_boundary(run * PIECE);
        let run = || (index - ranked.len(), boundary(index - ranked.len()));
        ranked
            .get(index)
            .cloned()
            .or_else(|| Some(run().1..boundary(run().0 + 1)))
            .filter(|part| !part.is_empty())
    }

    fn rank(&self, relevance: Option<&Relevance<'_>>) -> Vec<Range<usize>> {
        let mut ranked = relevance.map(|relevance| self.matching(relevance)).unwrap_or_default();
        ranked.push(self.head(PIECE));
        if self.is_blob {
            return ranked;
        }
        let (lines, kinds) = self.kinds();
        let text = |line: &Line| &self.decoded[line.place.clone()];
        let mut alarming: Vec<_> = kinds
            .iter()
            .filter(|line| line.place.start > 0 || line.place.end > 2 * PIECE)
            .filter_map(|line| Some((alarm(text(line))?, line)))
            .collect();
        // What goes wrong again and again, or goes wrong last, is likelier the story than boot noise.
        let lateness = |line: &Line| line.last * 4 / lines;
        let worth = |level: u8, line: &Line| {
            i64::from(level.min(2)) * 6
                + i64::from(level)
                + lateness(line) as i64
                + i64::from(line.count.ilog2().min(6))
        };
        alarming.sort_by_key(|&((level, _), line)| Reverse((worth(level, line), line.last)));
        // Lines take turns by alarming word and by place, or one stack trace would crowd out the rest.
        let (mut turns, mut crowds) = (HashMap::<_, i64>::default(), HashMap::<_, i64>::default());
        alarming.sort_by_cached_key(|&((level, at), line)| {
            let word = text(line).as_bytes()[at..]
                .first_chunk::<4>()
                .map(|word| word.map(|byte| byte.to_ascii_lowercase()));
            let by_word = *turns.entry(word).and_modify(|turn| *turn += 1).or_default();
            by_word
                + *crowds
                    .entry(line.place.start / (self.decoded.len() / 24).max(PIECE))
                    .and_modify(|turn| *turn += 2)
                    .or_default()
                - worth(level, line)
        });
        let mut alarming = alarming
            .into_iter()
            .map(|((_, at), line)| self.around(line.place.clone(), line.place.start + at));
        ranked.extend(alarming.next());
        let end = self.decoded.trim_end().len();
        let tail = self.decoded.ceil_char_boundary(end.saturating_sub(PIECE * 3 / 4));
        let tail = self.decoded[tail..end].find('\n').map_or(tail, |at| tail + at + 1)
            ..self.decoded.len().min(end + PIECE);
        // A stack trace that ends in frames has the telling one first.
        let ends_in_frames = self.decoded[..end].rsplit('\n').next().is_some_and(is_frame);
        let first_frame = kinds.iter().find(|line| ends_in_frames && is_frame(text(line)));
        ranked
            .push(first_frame.map_or(tail, |line| self.around(line.place.clone(), line.place.end)));
        ranked.extend(alarming);
        let mut others: Vec<_> = kinds.iter().collect();
        if kinds.len() * 3 <= lines {
            others.sort_by_key(|line| line.count);
        }
        ranked.extend(
            others.into_iter().map(|line| self.around(line.place.clone(), line.place.start)),
        );
        ranked.iter_mut().for_each(|part| part.end = self.decoded.floor_char_boundary(part.end));
        ranked.retain(|part| !part.is_empty());
        ranked
    }

    /// How many lines there are, and the first of each kind.
    fn kinds(&self) -> (usize, Vec<Line>) {
        let (mut places, mut kinds) = (HashMap::<u64, usize>::default(), Vec::<Line>::new());
        let mut lines = 0;
        for place in self.lines() {
            let at = *places.entry(kind_of(&self.decoded[place.clone()])).or_insert(kinds.len());
            match kinds.get_mut(at) {
                Some(kind) => (kind.count, kind.last) = (kind.count + 1, lines),
                None => kinds.push(Line { place, count: 1, last: lines }),
            }
            lines += 1;
        }
        (lines, kinds)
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
