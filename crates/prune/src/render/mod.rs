//! Writes a plan, and reads an output back. No other stage knows markers or tables.

mod bare;
mod hint;
mod marker;
mod sample;
mod shared;
mod table;
mod tree;
mod unfold;
mod write;

use jsonfit_core::{Bounds, Dialect, Document, Measure, Node, Reader, push_quoted};
use jsonfit_schema::Notation;

pub use self::bare::revert;
pub(crate) use self::hint::Wordiness;
use self::hint::{Fetch, Wording};
use self::sample::Sampler;
pub use self::unfold::{Restoration, restoration};
use self::write::{Legend, Writer};
use crate::budget::Budget;
use crate::plan::{Costs, Next, Plan};
use crate::{Cut, Form, Options};

/// The most tokens that a hint takes.
const HINT_TOKENS: usize = 80;
/// The fewest tokens of a shared value. A sample is for reading, and each name is a detour.
const LEAST_SHARED_IN_SAMPLE: usize = 24;
const LEAST_SHARED: usize = 8;

/// A ref that takes as many tokens as any can. Fitting with it makes the sample the same for every
/// layout of one document, and lets the real ref be worked out alongside.
pub(crate) const COSTLIEST_REF: &str = "0a0a0a0a0a0a0a0a";

/// A written plan.
pub(crate) struct Output {
    pub(crate) text: String,
    pub(crate) cuts: Vec<Cut>,
    body: Body,
}

impl AsRef<str> for Output {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

/// All of a condensate that does not depend on its ref.
struct Body {
    /// The members from `facts` on, each after a comma.
    members: String,
    legend: Legend,
    has_facts: bool,
    fetch: Fetch,
}

#[derive(Clone, Copy)]
pub(crate) struct Renderer<'a, 'd> {
    pub(crate) document: &'d Document<'d>,
    pub(crate) options: &'a Options,
    pub(crate) budget: &'d Budget<'d>,
    pub(crate) costs: &'d Costs<'d>,
    pub(crate) schema: Option<&'a Notation>,
    pub(crate) wordiness: Wordiness,
}

impl<'d> Renderer<'_, 'd> {
    /// The document as it is, unless it would pass for a condensate or is not strict JSON.
    pub(crate) fn plain(&self) -> Option<String> {
        let root = self.document.root();
        let needs_envelope =
            marker::reference(root).is_some() || root.subtree().any(Node::is_non_finite);
        (self.options.form == Form::Bare || !needs_envelope).then(|| self.finished(root.minified()))
    }

    /// The whole document in an envelope.
    pub(crate) fn lossless(&self) -> String {
        let mut members = String::new();
        let legend = self.data(None, LEAST_SHARED, &mut members).0;
        let wording = Wording {
            hint: &self.options.hint,
            wordiness: self.wordiness,
            legend,
            has_facts: false,
            is_page: false,
        };
        self.envelope(None, &wording.lossless(), &members)
    }

    pub(crate) fn plan(&self, plan: &Plan<'d>, reference: Option<&str>) -> Output {
        let mut body = Body {
            members: String::new(),
            legend: Legend::default(),
            has_facts: !plan.facts.is_empty(),
            fetch: fetch(plan),
        };
        if self.options.form == Form::Bare {
            let (text, cuts) = bare::write(plan);
            return Output { text: self.finished(text), cuts, body };
        }
        push_member(&mut body.members, "facts", ['{', '}'], &plan.facts, |out, fact| {
            out.push_str(&fact.member)
        });
        let (root, mut data) = (self.document.root(), String::new());
        let mut cuts = vec![Cut { span: root.span(), content: None }];
        if plan.is_shown(root.id()) {
            (body.legend, cuts) = self.data(Some(plan), LEAST_SHARED_IN_SAMPLE, &mut data);
        }
        // Later offers may have shown all that was to be left out.
        let elided = if cuts.is_empty() { &[][..] } else { &plan.elided };
        push_member(&mut body.members, "elided", ['[', ']'], elided, |out, &field| {
            push_quoted(out, plan.outline.profile.field(field).path().as_str());
        });
        body.members += &data;
        self.with_ref(Output { text: String::new(), cuts, body }, reference)
    }

    /// The same condensate under another ref. With no cuts nothing is stored, so it names none.
    pub(crate) fn with_ref(&self, output: Output, reference: Option<&str>) -> Output {
        let reference = reference.filter(|_| !output.cuts.is_empty());
        let Body { members, legend, has_facts, fetch } = &output.body;
        let is_page = self.options.form == Form::Page && !matches!(fetch, Fetch::Path(_));
        let wording = Wording {
            hint: &self.options.hint,
            wordiness: self.wordiness,
            legend: *legend,
            has_facts: *has_facts,
            is_page,
        };
        let fits = |hint: &str| {
            self.budget.count(&hint.replace(reference.unwrap_or(COSTLIEST_REF), COSTLIEST_REF))
                <= HINT_TOKENS
        };
        let hint = if output.cuts.is_empty() {
            wording.lossless()
        } else {
            wording.sample(reference, fetch, fits)
        };
        Output { text: self.envelope(reference, &hint, members), ..output }
    }

    fn data(
        &self,
        plan: Option<&Plan<'d>>,
        least_shared: usize,
        out: &mut String,
    ) -> (Legend, Vec<Cut>) {
        let mut sampler = Sampler::new(self.costs, self.options.tables, plan, self.schema);
        let root = sampler.value(self.document.root());
        let Sampler { tree, mut cuts, .. } = sampler;
        let shared = if self.options.tables {
            shared::choose(&tree, root, self.document, self.costs, least_shared)
        } else {
            Vec::new()
        };
        cuts.sort_unstable();
        let legend = Writer::write(&tree, root, &shared, self.document, out);
        (legend, cuts.into_iter().map(|span| Cut { span, content: None }).collect())
    }

    fn envelope(&self, reference: Option<&str>, hint: &str, members: &str) -> String {
        let mut text = String::from("{\"$fit\":");
        match reference {
            Some(reference) => push_quoted(&mut text, reference),
            None => text.push_str("null"),
        }
        for (key, value) in [("hint", hint), ("schema", self.schema.map_or("", Notation::as_str))] {
            if !value.is_empty() {
                text.push_str(&format!(",\"{key}\":"));
                push_quoted(&mut text, value);
            }
        }
        self.finished(text + members + "}")
    }

    /// Minified JSON as it is printed.
    fn finished(&self, minified: String) -> String {
        let measures = [Measure::Depth, Measure::Nodes, Measure::Bytes].into_iter();
        let unbounded = measures.fold(Bounds::default(), |all, one| all.at_most(one, usize::MAX));
        let reader = Reader::new().dialect(Dialect::Python).bounds(unbounded);
        let pretty = self
            .options
            .pretty
            .then(|| reader.read(minified.as_bytes()).map(|read| read.root().pretty()));
        pretty.and_then(Result::ok).unwrap_or(minified) + "\n"
    }
}

fn fetch(plan: &Plan<'_>) -> Fetch {
    let document = plan.outline.document;
    match &plan.next {
        Next::Path(path) => Fetch::Path(path.clone()),
        Next::Rest(array, path) => {
            let items = plan.outline.children(document.node(*array));
            match items.iter().position(|&id| !plan.is_shown(id)) {
                Some(first) => Fetch::Rest(format!("{path}[{first}:]")),
                None => Fetch::Path(format!("{path}[{}]", items.len().saturating_sub(1))),
            }
        }
        Next::Characters => Fetch::From(plan.excerpt(document.root().id()).map_or(0, |excerpt| {
            let head = sample::joined(excerpt).into_iter().find(|part| part.start == 0);
            head.map_or(0, |head| excerpt.text[head].chars().count())
        })),
    }
}

/// Appends a member of the envelope that is a container, unless it would be empty.
fn push_member<T>(
    out: &mut String,
    key: &str,
    brackets: [char; 2],
    children: &[T],
    push: impl Fn(&mut String, &T),
) {
    if !children.is_empty() {
        out.push_str(&format!(",\"{key}\":{}", brackets[0]));
        for child in children {
            push(out, child);
            out.push(',');
        }
        close(out, brackets[1]);
    }
}

/// Ends a container whose children were each written with a comma after them.
fn close(out: &mut String, bracket: char) {
    if out.ends_with(',') {
        out.pop();
    }
    out.push(bracket);
}
