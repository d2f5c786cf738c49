//! One pass over a text, which sorts its lines into kinds in bounded memory.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::duration::seconds_in;
use crate::line::{Alarm, Line, indent, is_heading, is_wordless, kind_of, stamp, template_of};

/// The most kinds that are told apart at each level of alarm. Later ones are not recorded: in a
/// text so varied, being of a new kind does not make a line stand out.
const MOST_KINDS: usize = 1 << 14;
const MOST_TEMPLATES: usize = 1 << 17;
/// How many lines of an alarming kind are kept, since their ids may name different tests.
const MOST_INSTANCES: usize = 24;
const MOST_SLOWEST: usize = 3;
/// One heading is remembered for each stretch of this many lines.
const STRETCH: usize = 64;
/// How far above a line the less indented lines that it belongs to are looked for.
const MOST_ABOVE: usize = 2000;

/// Lines that are equally alarming, and the same but for numbers, times and ids.
pub(super) struct Kind {
    /// The first lines.
    pub(super) instances: Vec<Line>,
    pub(super) last: Line,
    pub(super) count: usize,
    pub(super) alarm: Alarm,
}

#[derive(Default)]
pub(crate) struct Survey<'t> {
    pub(super) text: &'t str,
    /// In order of first appearance.
    pub(super) kinds: Vec<Kind>,
    lines: usize,
    /// The lines that state the longest durations, in seconds, the longest first.
    pub(super) slowest: Vec<(f32, Line)>,
    /// Each kind's index, by its key.
    places: HashMap<u64, u32>,
    /// How many kinds there are at each level of alarm.
    by_level: [usize; 4],
    /// Most lines of a large log have one of few templates, and need no more than a look-up.
    templates: HashMap<u64, Judged>,
    /// The last heading of each stretch that has one.
    headings: Vec<Line>,
}

/// What was found of the first line of a template, and holds for the others.
#[derive(Clone, Copy)]
struct Judged {
    /// `None` if there were too many kinds already.
    kind: Option<u32>,
    is_heading: bool,
    has_duration: bool,
}

impl<'t> Survey<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        let mut survey = Survey { text, ..Survey::default() };
        for line in Line::all(text) {
            survey.lines = line.number;
            let seen = line.visible(text);
            let seen = &seen[stamp(&seen)..];
            let template = template_of(seen);
            let judged = survey
                .templates
                .get(&template)
                .copied()
                .unwrap_or_else(|| survey.judge(line, seen, template));
            survey.count(line, seen, judged);
        }
        survey
    }

    fn judge(&mut self, line: Line, seen: &str, template: u64) -> Judged {
        let alarm = Alarm::of(seen);
        let peers = &mut self.by_level[usize::from(alarm.level)];
        let kind = match self.places.entry(key(seen, alarm)) {
            Entry::Occupied(place) => Some(*place.get()),
            Entry::Vacant(place) if *peers < MOST_KINDS => {
                *peers += 1;
                self.kinds.push(Kind { instances: Vec::new(), last: line, count: 0, alarm });
                Some(*place.insert(self.kinds.len() as u32 - 1))
            }
            Entry::Vacant(_) => None,
        };
        let judged =
            Judged { kind, is_heading: is_heading(seen), has_duration: seconds_in(seen).is_some() };
        if self.templates.len() < MOST_TEMPLATES {
            self.templates.insert(template, judged);
        }
        judged
    }

    fn count(&mut self, line: Line, seen: &str, judged: Judged) {
        if judged.is_heading {
            self.headings.pop_if(|last| last.number / STRETCH == line.number / STRETCH);
            self.headings.push(line);
        }
        if let Some(seconds) = judged.has_duration.then(|| seconds_in(seen)).flatten() {
            let place = self.slowest.partition_point(|&(longer, _)| longer >= seconds);
            self.slowest.insert(place, (seconds, line));
            self.slowest.truncate(MOST_SLOWEST);
        }
        if let Some(kind) = judged.kind.map(|kind| &mut self.kinds[kind as usize]) {
            (kind.count, kind.last) = (kind.count + 1, line);
            if kind.count == 1 || kind.alarm.level > 1 && kind.count <= MOST_INSTANCES {
                kind.instances.push(line);
            }
        }
    }

    pub(crate) fn lines(&self) -> usize {
        self.lines
    }

    /// Which kind `line` is of, and how many lines are.
    pub(crate) fn kind_of(&self, line: Line) -> Option<(usize, usize)> {
        let seen = line.visible(self.text);
        let seen = &seen[stamp(&seen)..];
        let place = match self.templates.get(&template_of(seen)) {
            Some(judged) => judged.kind,
            None => self.places.get(&key(seen, Alarm::of(seen))).copied(),
        }? as usize;
        Some((place, self.kinds[place].count))
    }

    /// The lines that `line` stands under, the outermost first: its section's heading, and
    /// each less indented line above it.
    pub(crate) fn headings_of(&self, line: Line) -> Vec<Line> {
        let seen = line.visible(self.text);
        if is_heading(&seen) {
            return Vec::new();
        }
        let heading = self.heading_above(line);
        let (mut found, mut depth) = (Vec::new(), indent(&seen).unwrap_or(0));
        for above in line.above(self.text).take(MOST_ABOVE) {
            if depth == 0 || Some(above) == heading {
                break;
            }
            let seen = above.visible(self.text);
            if let Some(less) = indent(&seen).filter(|&own| own < depth && !is_wordless(&seen)) {
                found.push(above);
                depth = less;
            }
        }
        found.extend(heading);
        found.reverse();
        found
    }

    fn heading_above(&self, line: Line) -> Option<Line> {
        let known = self.headings.partition_point(|heading| heading.number < line.number);
        let is_in_stretch = |other: &Line| other.number / STRETCH == line.number / STRETCH;
        let has_others = self.headings.get(known).is_some_and(is_in_stretch);
        let mut near = line.above(self.text).take_while(|above| has_others && is_in_stretch(above));
        near.find(|above| is_heading(&above.visible(self.text)))
            .or(self.headings[..known].last().copied())
    }
}

/// `0 failed` and `3 failed` are of one kind by their words, yet only one of them alarms.
fn key(line: &str, alarm: Alarm) -> u64 {
    kind_of(line) ^ u64::from(alarm.level)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_has_its_first_line_its_count_and_its_last() {
        let survey = Survey::new("0 failed\nread 1\n3 failed\nread 2\n0 failed");
        let kinds =
            survey.kinds.iter().map(|it| (it.instances[0].number, it.count, it.last.number));
        assert_eq!(kinds.collect::<Vec<_>>(), [(1, 2, 5), (2, 2, 4), (3, 1, 3)]);
    }

    #[test]
    fn no_flood_of_milder_kinds_hides_a_worse_one() {
        let word =
            |at: usize| at.to_string().bytes().map(|d| char::from(d + 49)).collect::<String>();
        let flood = |start| (0..MOST_KINDS + 9).map(move |at| format!("{start} {}\n", word(at)));
        let text: String = flood("saw").chain(flood("warn")).chain(["fatal".into()]).collect();
        let survey = Survey::new(&text);
        assert_eq!(survey.kinds.len(), 2 * MOST_KINDS + 1);
        assert_eq!(survey.kinds.last().map(|kind| kind.last), Line::upward(survey.text).next());
    }

    #[test]
    fn a_line_stands_under_the_nearest_heading_however_far() {
        let text =
            format!("== a ==\nx\n== b ==\nouter\n{}    inner\n== c ==", "  middle\n".repeat(200));
        let survey = Survey::new(&text);
        let above = |number: usize| -> Vec<_> {
            let line = Line::all(&text).nth(number - 1).unwrap();
            survey.headings_of(line).iter().map(|line| line.number).collect()
        };
        assert_eq!((above(2), above(205)), (vec![1], vec![3, 4, 204]));
    }
}
