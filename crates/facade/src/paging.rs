//! Which part of an answer is shown, and how its hint leads to the next.
//!
//! Pages move an offset in one stored document, so paging stores that document once. In JSON it is
//! the answer. For a view of a list it is the source, whose paths and indexes the view keeps.

use jsonfit_core::{Kind, Lineage, Node};
use jsonfit_prune::internal::Origin;
use jsonfit_prune::{Form, Offset};
use jsonfit_query::{Answer, Question};

use crate::options::is_on;
use crate::source::Source;
use crate::spelled::Texts;
use crate::{Error, Fitter, GetOptions};

/// A longer question is not repeated in each title: its answer gets a ref of its own.
const MOST_QUESTION_BYTES: usize = 200;

/// What is known of an answer beyond its text. The default is for a document that is no answer.
#[derive(Clone, Default)]
pub(crate) struct Paging {
    pub(crate) offset: Option<Offset>,
    /// The index at which the pages of a list stop.
    end: Option<usize>,
    is_projection: bool,
    pub(crate) origin: Option<Origin>,
}

impl Paging {
    pub(crate) fn of(get: &GetOptions) -> Self {
        Paging {
            offset: get.offset.clone().map(|offset| offset.0),
            is_projection: !Texts::all(&get.fields).is_empty(),
            ..Paging::default()
        }
    }
}

impl Fitter {
    /// Pruning's options for the part of `source` that is to be shown, and for its hint.
    pub(crate) fn pruning(&self, source: &Source<'_>, form: Form) -> jsonfit_prune::Options {
        let Paging { offset, end, is_projection, origin } = source.paging.clone();
        let has_whole_rows = is_projection || !self.fields.is_empty();
        let mut arguments = if form == Form::Page || offset.is_some() {
            self.to_turn_the_page(source.forced)
        } else {
            self.to_fetch(source.forced)
        };
        if has_whole_rows && is_on(self.options.view) && origin.is_none() {
            arguments.ask_for_all_fields();
        }
        let pruning = self.options.pruning(self.hint(&arguments), self.has_default_budget);
        let pruning =
            pruning.form(form).whole_rows(has_whole_rows).tool_arguments(arguments.joined());
        let pruning = offset.into_iter().fold(pruning, jsonfit_prune::Options::offset);
        let pruning = end.into_iter().fold(pruning, jsonfit_prune::Options::until);
        origin.into_iter().fold(pruning, jsonfit_prune::Options::origin)
    }

    /// Whether an answer can be shown page by page. The other forms have no hint.
    pub(crate) fn has_pages(&self) -> bool {
        self.options.form(true) == Form::Page
    }

    /// Says how to page `answer`, whose text it replaces where another keeps more of the source's
    /// indexes or keys.
    pub(crate) fn paging(
        &self,
        source: &Source<'_>,
        question: &Question,
        get: &GetOptions,
        answer: &mut Answer,
    ) -> Result<Paging, Error> {
        let (document, mut paging, mut get) = (source.document()?, Paging::of(get), get.clone());
        let is_view = is_on(self.options.view);
        // A ratio and kept paths are about the answer as it was asked for.
        let may_widen = self.options.ratio.is_none() && self.keep.is_empty();
        let slice = question.slice(document.root())?.filter(|slice| {
            may_widen
                && paging.offset.as_ref().map_or(0, |it| it.positions()[0]) < slice.range.len()
        });
        let may_be_placed =
            self.has_pages() && !is_on(get.raw) && (slice.is_some() || is_view && get.jq.is_none());
        if may_be_placed && (paging.offset.is_some() || !self.holds(&answer.text)?) {
            if let Some(slice) = slice {
                let Answer { text, items, .. } = source.ask(&slice.of_all)?;
                paging.offset = Some(paging.offset.unwrap_or_default().after(slice.range.start));
                paging.end = Some(slice.range.end).filter(|&end| end < items.len());
                let selector = paging.end.map_or("*".to_owned(), |end| format!(":{end}"));
                let list = is_view.then(|| Lineage::of(document).path(document.node(slice.list)));
                get.path = list.map(|list| format!("{list}[{selector}]"));
                (answer.text, answer.items) = (text, items);
            }
            let again = self.question_to_repeat(&get).filter(|_| is_view && get.jq.is_none());
            paging.origin = again.and_then(|again| Origin::of(document, &answer.items, again));
        }
        let has_keys = || answer.items.iter().any(|&id| document.node(id).key().is_some());
        if is_view && paging.origin.is_none() && get.sort.is_some() && has_keys() {
            answer.text = source.ask(&question.clone().paths(true))?.text;
        }
        Ok(paging)
    }

    fn holds(&self, answer: &str) -> Result<bool, Error> {
        let budget = self.budget(|| answer.len());
        Ok(budget.holds(answer) && budget.holds(&(self.laid_out(answer.to_owned())? + "\n")))
    }

    /// The question as arguments, if it is fit for a title: short, on one line and with no secret.
    fn question_to_repeat(&self, get: &GetOptions) -> Option<String> {
        let mut texts = get.path.iter().chain(&get.sort).chain(Texts::all(&get.fields));
        let is_fit = |text: &String| {
            !text.contains(char::is_control) && self.redactor.redact_text(text) == **text
        };
        Some(self.to_ask_again(get).joined())
            .filter(|again| again.len() <= MOST_QUESTION_BYTES && texts.all(is_fit))
    }
}

/// A note, if `offset` leaves nothing of `answer`.
pub(crate) fn past_the_end(answer: Node<'_>, offset: &Offset) -> Option<String> {
    let (first, answer) = (offset.positions()[0], paged(answer));
    let (count, unit) = match answer.kind() {
        Kind::Array => (answer.children().count(), "item"),
        Kind::Object => (answer.children().count(), "member"),
        _ => answer.as_str().map_or((1, "value"), |text| (text.chars().count(), "character")),
    };
    let plural = if count == 1 { "" } else { "s" };
    (first >= count.max(1)).then(|| {
        format!("the offset {offset} is past the end: the answer has {count} {unit}{plural}")
    })
}

/// What is left of a value from `positions` on, minified: all that its pages would show.
pub(crate) fn rest_of(value: Node<'_>, positions: &[usize]) -> Result<String, Error> {
    if positions.iter().all(|&position| position == 0) {
        return Ok(value.minified());
    }
    let (value, first) = (paged(value), positions[0]);
    let (opening, closing) = match value.kind() {
        Kind::Array => ('[', ']'),
        Kind::Object => ('{', '}'),
        Kind::String => return Ok(Question::default().skip_chars(first).answer(value)?.text),
        _ => return Ok("[]".to_owned()),
    };
    let (mut rest, mut inner) = (String::from(opening), &positions[1..]);
    for (place, child) in value.children().skip(first).enumerate() {
        rest.push_str(if place > 0 { "," } else { "" });
        rest.extend(child.key().into_iter().flat_map(|key| ["\"", key.escaped(), "\":"]));
        let has_parts = child.is_container() || child.kind() == Kind::String;
        rest += &rest_of(child, if has_parts { inner } else { &[] })?;
        inner = &[];
    }
    rest.push(closing);
    Ok(rest)
}

/// JSON in a string is paged as JSON, unless it is empty.
fn paged(value: Node<'_>) -> Node<'_> {
    value.held().filter(|held| held.size() > 1).unwrap_or(value)
}
