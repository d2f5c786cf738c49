//! What becomes of a result: left alone, redacted, or replaced by its view.

use std::path::Path;

use jsonfit::{Budget, Fitted, Format, Options, Part, Ref, Status};

use super::{Call, Hook};
use crate::file;
use crate::usage::Record;

/// The texts of a result.
pub(crate) struct Output {
    texts: Vec<String>,
    /// Whether they come from the host's file, so that the model would not get them otherwise.
    is_recovered: bool,
}

impl Output {
    pub(crate) fn whole(texts: Vec<String>) -> Self {
        Output { texts, is_recovered: false }
    }

    /// An output that the host has cut, from the file in which it saved the whole.
    pub(crate) fn saved_in(path: &Path) -> Option<Self> {
        Some(Output { texts: vec![file::lossy_text(path)?], is_recovered: true })
    }

    fn bytes(&self) -> usize {
        self.texts.iter().map(String::len).sum()
    }
}

/// What a host does with a long reply.
#[derive(Clone, Copy)]
pub(crate) enum Room {
    /// Past this many bytes it saves the reply in a file, and shows the model a part.
    Cuts(usize),
    /// It would pass on any reply, though it cuts its tools' own results near this many bytes.
    Trusts(usize),
}

impl Room {
    fn bytes(self) -> usize {
        let (Room::Cuts(bytes) | Room::Trusts(bytes)) = self;
        bytes
    }
}

impl Hook {
    /// A text for each of the output's, or `None` if the model should get what it would have. A
    /// view stands in the first, and leaves the others empty.
    pub(crate) fn treat(&self, call: &Call<'_>, output: Output, room: Room) -> Option<Vec<String>> {
        let (shown, cut) = if call.is_only_jsonfit() {
            (None, Vec::new())
        } else if self.is_within_budget(call, &output) {
            match self.redacted(&output) {
                same if same == output.texts && !output.is_recovered => (None, Vec::new()),
                texts if texts.iter().map(String::len).sum::<usize>() <= room.bytes() => {
                    (Some(texts), Vec::new())
                }
                _ => self.cut(call, &output, room),
            }
        } else {
            self.cut(call, &output, room)
        };
        let bytes_out = shown.as_ref().unwrap_or(&output.texts).iter().map(String::len).sum();
        let record = Record::new(call.name(), [output.bytes(), bytes_out], &cut, &call.fetched());
        if let Some(Err(error)) = self.places.usage.as_ref().map(|path| record.append_to(path)) {
            self.note(format_args!("the figures cannot be written: {error}"));
        }
        shown
    }

    /// A text without its secrets, by the rules of its format.
    pub(crate) fn redact(&self, text: &str) -> String {
        let any_format = self.fitter.with(&Options::new().input(Format::Auto));
        let redacted = any_format.and_then(|fitter| fitter.redact(text));
        redacted.unwrap_or_else(|_| self.fitter.redactor().redact_text(text).into_owned())
    }

    fn redacted(&self, output: &Output) -> Vec<String> {
        output.texts.iter().map(|text| self.redact(text)).collect()
    }

    /// What jsonfit made has had a budget, perhaps a larger one that the model asked for.
    fn is_within_budget(&self, call: &Call<'_>, output: &Output) -> bool {
        let encoding = self.fitter.options().encoding();
        let budget = Budget { tokens: self.tokens(call), bytes: None, encoding };
        call.has_own_name()
            || output.texts.first().is_some_and(|text| is_fitted(text))
            || budget.holds(&output.texts.concat())
    }

    fn tokens(&self, call: &Call<'_>) -> Option<usize> {
        let named = self.config.tool_tokens().filter(|(tool, _)| call.is_named(tool));
        let closest = named.max_by_key(|(tool, _)| tool.len());
        closest.map(|(_, tokens)| tokens).or(self.fitter.options().token_budget())
    }

    /// The view and its refs, or if that fails the redacted texts.
    fn cut(&self, call: &Call<'_>, output: &Output, room: Room) -> (Option<Vec<String>>, Vec<Ref>) {
        let alone = |text| {
            let mut texts = vec![String::new(); output.texts.len()];
            texts[0] = text;
            texts
        };
        match self.has_store.then(|| self.view(call, output, room)) {
            Some(Ok(Fitted { status: Status::StoreFailed(error), .. })) => self.note(error),
            Some(Ok(view)) => return (Some(alone(view.text)), view.references),
            Some(Err(error)) => self.note(error),
            None => {}
        }
        let texts = self.redacted(output);
        let clipped = match room {
            Room::Cuts(_) => None,
            Room::Trusts(bytes) => both_ends(&texts.join("\n"), bytes),
        };
        (Some(clipped.map_or(texts, alone)), Vec::new())
    }

    fn view(&self, call: &Call<'_>, output: &Output, room: Room) -> Result<Fitted, jsonfit::Error> {
        let bytes = Options::new().max_bytes(room.bytes());
        let budget = self.tokens(call).into_iter().fold(bytes, Options::tokens);
        let texts = output.texts.iter().filter(|text| !text.is_empty());
        let parts = (1..).zip(texts).map(|(n, text)| Part::new(format!("part {n}"), text.as_str()));
        self.fitter.with(&budget)?.view_parts(parts)
    }
}

/// Whether a text is a condensate or a view, perhaps of several parts.
fn is_fitted(text: &str) -> bool {
    let is_title = |line: &str| {
        let reference = line.strip_prefix("# jsonfit ").and_then(|rest| rest.split_once(':'));
        reference.is_some_and(|(reference, _)| reference.parse::<Ref>().is_ok())
    };
    let has_parts = text.starts_with("==> ");
    text.starts_with("{\"$fit\":") || is_title(text) || has_parts && text.lines().any(is_title)
}

/// The start and the end of a text that has more than `most` bytes.
fn both_ends(text: &str, most: usize) -> Option<String> {
    let excess = text.len().checked_sub(most).filter(|&excess| excess > 0)?;
    let [from, to] = [most / 2, most / 2 + excess].map(|at| text.floor_char_boundary(at));
    let hidden = text[from..to].chars().count();
    Some(format!("{}…[+{hidden} chars]{}", &text[..from], &text[to..]))
}
