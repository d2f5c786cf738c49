//! Words the hint: that this is a sample, a legend, and one way to fetch more.

use jsonfit_core::{Kind, Node, push_quoted};
use jsonfit_recipe::internal::{Segment, path_between};
use jsonfit_schema::internal::Outline;
use jsonfit_schema::{Count, Step};

use super::Renderer;
use crate::sample::{Next, Sample};
use crate::tuning::hint::{PATH_BYTES, TOKENS_PER_PATH_BYTE};
use crate::{Hint, Offset, Options, path};

/// How much the hint may say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wordiness {
    Silent,
    /// No legend.
    Terse,
    Full,
}

/// What to fetch next. It is never the whole document as it is, which would print the same again.
pub(super) enum Fetch {
    Path(String),
    /// A page of what is at a path.
    From(String, Offset),
    /// The next page of this document.
    Next(Offset),
    Nothing,
}

impl Fetch {
    pub(super) fn of<'d>(sample: &Sample<'_, 'd>, renderer: &Renderer<'_, 'd>) -> Fetch {
        let (outline, options) = (sample.outline, renderer.options);
        let most =
            (renderer.budget.size() / TOKENS_PER_PATH_BYTE).clamp(PATH_BYTES[0], PATH_BYTES[1]);
        let short = |node| short_path(outline, node, options, most);
        let fetch = |(path, _): (String, bool)| match path.as_str() {
            "$" => Fetch::From(path, Offset::default()),
            _ => Fetch::Path(path),
        };
        match sample.next {
            Next::Nothing => Fetch::Nothing,
            Next::Page(ref offset) => Fetch::Next(offset.clone()),
            // Only the question itself gives rows with just their fields.
            Next::Rest(_) if options.whole_rows && options.origin.is_some() => {
                let root = outline.document.root();
                let items = outline.children(root);
                let first = items.iter().position(|&id| !sample.is_whole(id));
                Fetch::From("$".to_owned(), first.unwrap_or(0).into())
            }
            Next::Node(node) => fetch(short(node)),
            Next::Alike(item, value) => filter(outline, item, value)
                .filter(|filter| filter.len() <= most + PATH_BYTES[0] && options.origin.is_none())
                .map_or_else(|| fetch(short(item)), Fetch::Path),
            Next::Rest(node) => {
                let container = node.held().unwrap_or(node);
                let children = outline.children(container);
                let is_done =
                    |id| if options.whole_rows { sample.is_whole(id) } else { sample.is_shown(id) };
                match (children.iter().position(|&id| !is_done(id)), children.first(), short(node))
                {
                    (None, Some(&first), _) => fetch(short(outline.document.node(first))),
                    (Some(first), _, (path, true)) if path != "$" || options.origin.is_none() => {
                        match container.kind() {
                            Kind::Array => Fetch::Path(format!("{path}[{first}:]")),
                            _ => Fetch::From(path, first.into()),
                        }
                    }
                    (Some(first), _, (path, true)) => Fetch::From(path, first.into()),
                    (.., path) => fetch(path),
                }
            }
        }
    }
}

/// The path to `node` or, if that is long, to an ancestor; and whether it got all the way.
fn short_path<'d>(
    outline: &Outline<'d>,
    node: Node<'d>,
    options: &Options,
    most: usize,
) -> (String, bool) {
    let is_empty = node.is_container() && node.size() == 1;
    let node = outline.parent(node).filter(|_| is_empty).unwrap_or(node);
    let own = path::to_node(outline, node);
    let segments = options.origin.iter().fold(own, |own, origin| origin.place(own));
    // A path that stops short of the answer's item would leave the answer, or ask for it again.
    let least = options.origin.as_ref().map_or(0, |origin| origin.pattern.len());
    let mut path = "$".to_owned();
    for (depth, segment) in segments.into_iter().enumerate() {
        // Decoding lost a lone surrogate, so no path spells this name.
        let is_lost = matches!(&segment, Segment::Name(name) if name.contains('\u{FFFD}'));
        match path::for_hint(&[segment]) {
            step if path.len() + step.len() <= most && !is_lost => path += &step,
            _ if depth < least => return ("$".to_owned(), false),
            _ => return (path, false),
        }
    }
    (path, !is_empty)
}

/// A filter for the items that have this value, if they are several, the lesser part, and easy to type.
fn filter<'d>(outline: &Outline<'d>, item: Node<'d>, value: Node<'d>) -> Option<String> {
    let (items, field) = (outline.field(item), outline.field(value));
    let is_equal = |it: &&Count| outline.document.node(it.first).spelling() == value.spelling();
    let count = field.tally()?.iter().find(is_equal)?.count;
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"\" _-.".contains(&byte);
    let whole = path_between(outline.document, outline.profile.root(), items);
    let inner = path::between(outline, item, value);
    let is_name = |it: &Segment| matches!(it, Segment::Name(name) if !name.contains('\u{FFFD}'));
    let is_easy = (2..=items.nodes().len() / 2).contains(&count)
        && value.spelling().bytes().all(is_plain)
        && !value.is_non_finite()
        && matches!(items.step(), Step::Items | Step::Entries)
        && whole.iter().all(|it| *it == Segment::Each || is_name(it))
        && inner.iter().all(is_name)
        && outline.lineage(value).all(|node| node.holder().is_none());
    let outer = path::for_hint(&whole[..whole.len().checked_sub(1)?]);
    is_easy.then(|| format!("${outer}[?@{}=={}]", path::for_hint(&inner), value.spelling()))
}

pub(super) struct Wording {
    wordiness: Wordiness,
    recipe: Option<String>,
    legend: Vec<&'static str>,
    on_facts: Option<&'static str>,
    fetch: Fetch,
}

impl Wording {
    pub(super) fn new(
        renderer: &Renderer<'_, '_>,
        mut legend: Vec<&'static str>,
        on_facts: Option<&'static str>,
        fetch: Fetch,
    ) -> Self {
        let is_full = renderer.wordiness == Wordiness::Full;
        legend.retain(|_| is_full);
        let recipe = renderer.recipe.filter(|_| renderer.options.view).map(str::to_owned);
        Wording {
            wordiness: renderer.wordiness,
            recipe,
            legend,
            on_facts: on_facts.filter(|_| is_full),
            fetch,
        }
    }

    /// For an output from which something was cut. It says no more than `fits` allows.
    pub(super) fn sample(
        &self,
        options: &Options,
        reference: Option<&str>,
        fits: impl Fn(&str) -> bool,
    ) -> String {
        if let Some(fixed) = self.fixed(&options.hint) {
            return fixed;
        }
        let (what, verb) = match self.fetch {
            Fetch::Next(_) => ("One page", "Next"),
            Fetch::Nothing => ("The last page", ""),
            _ => ("A sample", "Fetch"),
        };
        let recipe = self.recipe.as_ref().map(|name| format!(" by the recipe {name}"));
        let is_partial = options.origin.as_ref().is_some_and(|origin| origin.is_partial);
        let on_facts = is_partial.then_some("counts cover only the matches").or(self.on_facts);
        let on_facts = on_facts.map(|note| format!("; {note}"));
        let opening =
            format!("{what}{}{}.", recipe.unwrap_or_default(), on_facts.unwrap_or_default());
        let closing = match reference {
            _ if verb.is_empty() => String::new(),
            Some(reference) => format!("{verb}: {}", self.command(options, reference)),
            None => "The rest was not stored.".to_owned(),
        };
        let mut entries = self.legend.clone();
        loop {
            let legend = if entries.is_empty() { String::new() } else { entries.join("; ") + ". " };
            let text = format!("{opening} {legend}{closing}").trim_end().to_owned();
            if entries.pop().is_none() || fits(&text) {
                return text;
            }
        }
    }

    /// For an output that has the whole document.
    pub(super) fn lossless(&self, hint: &Hint) -> String {
        self.fixed(hint).unwrap_or_else(|| match self.legend.join("; ") {
            legend if legend.is_empty() => legend,
            legend => format!("Complete. {legend}."),
        })
    }

    /// The hint, if there is none to word: the caller gave its own, or there is no room.
    fn fixed(&self, hint: &Hint) -> Option<String> {
        match hint {
            Hint::Text(own) => Some(own.clone()),
            _ => (self.wordiness == Wordiness::Silent).then(String::new),
        }
    }

    /// Paths never hold a single quote, so they are safe between two.
    fn command(&self, options: &Options, reference: &str) -> String {
        let end = options.end.filter(|_| options.origin.is_none());
        let up_to_the_end = end.map(|end| format!("$[:{end}]"));
        let (path, offset) = match &self.fetch {
            Fetch::Path(path) => (Some(path.as_str()), None),
            Fetch::From(path, offset) => {
                (Some(path.as_str()).filter(|&it| it != "$"), Some(offset))
            }
            Fetch::Next(offset) => (up_to_the_end.as_deref(), Some(offset)),
            Fetch::Nothing => (None, None),
        };
        // The ref of a view with an origin is the source's, so the question is asked again.
        let origin = options.origin.as_ref().filter(|_| path.is_none());
        let mut words = Vec::from_iter(origin.map(|origin| origin.question.clone()));
        if let Hint::Tool(tool) = &options.hint {
            words.insert(0, format!("ref=\"{reference}\""));
            words.extend(path.map(|path| {
                let mut argument = "path=".to_owned();
                push_quoted(&mut argument, path);
                argument
            }));
            words.extend(offset.map(|offset| format!("offset=\"{offset}\"")));
            words.extend([options.arguments.clone()]);
            words.extend(options.view.then(|| "view=true".to_owned()));
            words.retain(|word| !word.is_empty());
            return format!("{tool}({})", words.join(", "));
        }
        words.extend(path.map(|path| format!("'{path}'")));
        words.extend(offset.map(|offset| format!("--offset {offset}")));
        words.extend(options.view.then(|| "--view".to_owned()));
        if let Hint::Command(flags) = &options.hint {
            words.push(flags.trim().to_owned());
        }
        words.retain(|word| !word.is_empty());
        format!("jsonfit get {reference} {}", words.join(" "))
    }
}
