//! Answers questions about a source's lines, whatever its format: a range, or those with a text.

use std::ops::RangeInclusive;

use jsonfit_prune::Hint;
use jsonfit_text::{Listing, Search, Selection, Summary};
use regex::RegexBuilder;

use crate::arguments::Arguments;
use crate::budget::Budget;
use crate::condense::{LazyRef, hashing};
use crate::options::is_on;
use crate::pending::Pending;
use crate::source::Source;
use crate::spelled::Texts;
use crate::view::{status, title};
use crate::{Error, Fitter, GetOptions, Status};

/// Lines, counted from 1, less so many characters at their start.
pub(crate) struct LineRange {
    pub(crate) lines: RangeInclusive<usize>,
    pub(crate) from: usize,
}

impl LineRange {
    /// Reads `A:B`, `A:`, `:B` or `A`.
    fn parse(lines: &str, from: usize) -> Result<LineRange, Error> {
        let (first, last) = lines.split_once(':').unwrap_or((lines, lines));
        let number = |text: &str, default| {
            if text.is_empty() { Some(default) } else { text.trim().parse().ok() }
        };
        match (number(first, 1), number(last, usize::MAX)) {
            (Some(first), Some(last)) if (1..=last).contains(&first) && !lines.is_empty() => {
                Ok(LineRange { lines: first..=last, from })
            }
            _ => Err(Error::Lines),
        }
    }

    /// Its lines, and where in them the range starts.
    fn of<'t>(&self, text: &'t str) -> (&'t str, usize) {
        let after =
            |text: &str, lines: usize| text.split_inclusive('\n').take(lines).map(str::len).sum();
        let rest = &text[after(text, self.lines.start() - 1)..];
        let lines = &rest[..after(rest, self.lines.end() - (self.lines.start() - 1))];
        (lines, lines.char_indices().nth(self.from).map_or(lines.len(), |(at, _)| at))
    }

    /// What is left after `passed`, which is the start of its lines.
    fn after(&self, passed: &str) -> LineRange {
        let first = self.lines.start() + passed.matches('\n').count();
        let from = passed.rsplit('\n').next().map_or(0, |part| part.chars().count());
        LineRange { lines: first..=*self.lines.end(), from }
    }
}

impl GetOptions {
    /// The lines that are asked about, or `None` if the question is about a document's values.
    pub(crate) fn line_range(&self, has_document: bool) -> Result<Option<LineRange>, Error> {
        let of_values = [
            ("path", self.path.as_deref().is_some_and(|path| !["", "$"].contains(&path))),
            ("fields", !Texts::all(&self.fields).is_empty()),
            ("jq", self.jq.is_some()),
            ("sort", self.sort.is_some()),
            ("offset", self.offset.is_some()),
            ("count_by", self.count_by.is_some()),
            ("offset", self.offset.is_some()),
            ("keys", is_on(self.keys)),
            ("paths", is_on(self.paths)),
        ];
        let of_values = of_values.into_iter().find_map(|(name, is_given)| is_given.then_some(name));
        let of_lines = self.lines.as_ref().map(|_| "lines").or(self.context.map(|_| "context"));
        let is_about_text =
            self.find.is_some() || self.from.is_some() || self.limit.is_some() || is_on(self.raw);
        match (of_lines, of_values) {
            (Some(one), Some(other)) => Err(Error::Conflict(one, other)),
            _ if self.context.is_some() && self.find.is_none() => {
                Err(Error::Needs("context", "find"))
            }
            (None, _) if has_document || of_values.is_some() || !is_about_text => Ok(None),
            _ if self.find.is_some() && self.from.is_some() => Err(Error::Conflict("find", "from")),
            _ => LineRange::parse(
                self.lines.as_ref().map_or(":", |lines| &lines.0),
                self.from.unwrap_or(0),
            )
            .map(Some),
        }
    }
}

impl Fitter {
    /// An answer that is cut names the source's own ref, so that line numbers keep their meaning.
    pub(crate) fn get_lines(
        &self,
        source: &Source<'_>,
        mut range: LineRange,
        get: &GetOptions,
    ) -> Result<Pending, Error> {
        let text = source.lines()?;
        let count = text.split_inclusive('\n').count();
        let (first, last) = range.lines.clone().into_inner();
        if first > count {
            let note = format!("there is no line {first}: the text has {count}");
            return Ok(Pending::whole(String::new(), Status::Done).with_notes(vec![note]));
        }
        let most = get.limit.filter(|_| get.find.is_none()).unwrap_or(usize::MAX);
        range.lines = first..=last.min(count).min((first - 1).saturating_add(most));
        let found = get.find.as_deref().map(|find| find_in(text, find, &range, get)).transpose()?;
        let answer = |budget, reference: LazyRef<'_>| match &found {
            Some(found) => self.list_found(found, *range.lines.end(), budget, reference),
            None => self.exact(text, &range, budget, reference),
        };

        let unlimited = Budget { tokens: None, bytes: None, encoding: self.options.encoding() };
        let budget = if is_on(get.raw) { unlimited } else { self.budget(|| text.len()) };
        let has_ref = !is_on(self.options.no_store) && !is_on(get.raw);
        let (pending, blob) =
            hashing(source, has_ref, |reference| Ok(answer(budget, reference)), |it| it.cuts > 0)?;
        let references = Vec::from_iter(blob.as_ref().map(|blob| blob.reference()));
        Ok(match self.commit(Vec::from_iter(blob)) {
            Ok(()) => {
                let status = status(pending.as_ref(), budget);
                pending.with_status(status).with_refs(references, None)
            }
            Err(error) => answer(unlimited, &|| None).with_status(Status::StoreFailed(error)),
        })
    }

    /// The range byte for byte, or else a title and as much of its start as fits.
    fn exact(
        &self,
        text: &str,
        range: &LineRange,
        budget: Budget,
        reference: LazyRef<'_>,
    ) -> Pending {
        let (lines, skipped) = range.of(text);
        let whole = &lines[skipped..];
        if budget.holds(whole) {
            return Pending::whole(whole.to_owned(), Status::Done);
        }
        let reference = reference();
        let titled = |length: usize| {
            let start = &whole[..whole.floor_char_boundary(length)];
            // Only a line that is too long for the budget is cut within.
            let shown = start.rfind('\n').map_or(start, |at| &start[..=at]);
            let rest = range.after(&lines[..skipped + shown.len()]);
            let (first, next) = (range.lines.start(), rest.lines.start());
            let what = if rest.from > 0 || shown.is_empty() {
                format!("a part of line {next}")
            } else {
                format!("lines {first} to {}", next - 1)
            };
            // Lines are the same in any format, so the hint names none.
            let hint =
                self.hint_to_fetch(reference.as_deref(), &rest, &self.to_turn_the_page(None));
            let line_feed = if rest.from > 0 { "\n" } else { "" };
            title::line(reference.as_deref(), &format!("{what}{hint}\n")) + shown + line_feed
        };
        let mut pending = Pending::whole(budget.longest(whole.len(), titled), Status::Done);
        pending.cuts = 1;
        pending
    }

    fn list_found(
        &self,
        found: &Selection,
        last: usize,
        budget: Budget,
        reference: LazyRef<'_>,
    ) -> Pending {
        let matches = found.matches();
        if matches == 0 {
            return Pending::whole(String::new(), Status::Done)
                .with_notes(vec!["no line has that text"]);
        }
        let title = |summary: &Summary| {
            let go_on = summary
                .next
                .as_ref()
                .map(|next| format!("; for more, add lines {}:{last}", next.start()));
            let said = format!("{summary}; {matches} match{}", go_on.unwrap_or_default());
            if summary.is_complete {
                String::new()
            } else {
                title::line(reference().as_deref(), &said)
            }
        };
        let listed = Listing::of(found, None).fit(title, |view| budget.holds(view));
        let mut pending = Pending::whole(listed.unwrap_or_else(|smallest| smallest), Status::Done);
        pending.cuts = usize::from(title::is_titled(pending.as_ref()));
        pending
    }

    /// The end of a title, which says how to fetch `range`.
    pub(crate) fn hint_to_fetch(
        &self,
        reference: Option<&str>,
        range: &LineRange,
        arguments: &Arguments,
    ) -> String {
        let (first, last, from) = (range.lines.start(), range.lines.end(), range.from);
        let skip = |key: &str| if from > 0 { format!("{key}{from}") } else { String::new() };
        match (self.hint(arguments), reference) {
            (Hint::Text(text), _) if !text.is_empty() => {
                format!(". {}", text.replace(char::is_control, " "))
            }
            (Hint::Command(flags), Some(reference)) => {
                let lines = format!("--lines {first}:{last}{} {flags}", skip(" --from "));
                format!(". Fetch: jsonfit get {reference} {}", lines.trim_end())
            }
            (Hint::Tool(tool), Some(reference)) => {
                let lines =
                    format!(r#"lines="{first}:{last}"{}, {}"#, skip(", from="), arguments.joined());
                format!(r#". Fetch: {tool}(ref="{reference}", {})"#, lines.trim_end_matches(", "))
            }
            _ => String::new(),
        }
    }
}

/// Case matters only if `find` has a capital letter, as in a search of values.
fn find_in(
    text: &str,
    find: &str,
    range: &LineRange,
    get: &GetOptions,
) -> Result<Selection, Error> {
    let mut pattern = RegexBuilder::new(&regex::escape(find));
    let pattern = pattern.case_insensitive(!find.contains(char::is_uppercase)).build();
    let search = Search {
        pattern: pattern.map_err(|_| Error::FindTooLong)?,
        within: *range.lines.start()..range.lines.end() + 1,
        context: get.context.unwrap_or(0),
        limit: get.limit.unwrap_or(usize::MAX),
    };
    Ok(Selection::found(text, search))
}
