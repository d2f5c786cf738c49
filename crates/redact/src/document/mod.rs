//! Secrets in a document.
//!
//! One pass over the tape does a table look-up for each key and runs the prefilter over each
//! string. Only a node that stands out leads to its parent, its siblings or its subtree.

mod clues;
mod comments;
mod dull;
mod fields;
mod keys;
mod lists;
mod marks;
mod objects;
mod reports;
mod sweep;
mod terraform;

use std::cell::OnceCell;

use jsonfit_core::{Document, Edit, Kind, Lineage, Node, Span};

use self::clues::Clues;
use self::dull::DullStrings;
use self::marks::Marks;
use crate::REDACTED;
use crate::allow::AllowedPath;
use crate::names::Sense;
use crate::redacted::Site;
use crate::text::{Part, Scanner};

/// How many of an object's members a rule reads. The limit keeps one that runs for each member
/// from reading a wide object again and again.
const EARLY: usize = 24;

/// What redaction would change, and what it would report.
#[derive(Default)]
pub(crate) struct Findings {
    /// In no order, each at its own level of held JSON.
    pub(crate) edits: Vec<Edit>,
    pub(crate) sites: Vec<Site>,
}

impl Findings {
    /// Replaces parts of the string or key that is spelled at `quoted`.
    fn replace_parts(&mut self, node: Node<'_>, quoted: Span, parts: &[Part]) {
        let ranges = parts.iter().map(|part| part.range.clone()).collect();
        let spans = node.document().spans_in(quoted, ranges);
        self.edits.extend(spans.into_iter().map(|span| Edit { span, text: REDACTED.into() }));
        self.sites.extend(parts.iter().map(|part| Site::new(node, part.rule)));
    }

    fn replace_whole(&mut self, node: Node<'_>, rule: &'static str) {
        let Span { start, end } = node.span();
        self.edits.push(match node.kind() {
            Kind::String => {
                Edit { span: Span { start: start + 1, end: end - 1 }, text: REDACTED.into() }
            }
            _ => Edit { span: node.span(), text: "\"[REDACTED]\"".into() },
        });
        self.sites.push(Site::new(node, rule));
    }
}

pub(crate) fn find(
    document: &Document<'_>,
    scanner: Scanner<'_>,
    allowed: &[AllowedPath],
) -> Findings {
    Pass::new(document, scanner, allowed).run()
}

/// The same for data amid text, where a name of this sense may stand before it.
pub(crate) fn find_under(
    document: &Document<'_>,
    scanner: Scanner<'_>,
    sense: Option<Sense>,
) -> Findings {
    let mut pass = Pass::new(document, scanner, &[]);
    if let Some(sense) = sense {
        sweep::sweep(&mut pass, document.root(), sweep::Manner::Named(sense), "name");
    }
    pass.run()
}

/// One document being searched.
struct Pass<'d> {
    document: &'d Document<'d>,
    scanner: Scanner<'d>,
    clues: Clues,
    marks: Marks<'d>,
    /// Built when a rule first asks for a parent, which in most documents none does.
    lineage: OnceCell<Lineage<'d>>,
}

impl<'d> Pass<'d> {
    fn new(document: &'d Document<'d>, scanner: Scanner<'d>, allowed: &[AllowedPath]) -> Self {
        Pass {
            document,
            scanner,
            clues: Clues::of(document, scanner.rules),
            marks: Marks::new(document, allowed),
            lineage: OnceCell::new(),
        }
    }

    fn run(mut self) -> Findings {
        self.visit_nodes();
        terraform::hide_variables(&mut self);
        let mut findings = Findings::default();
        keys::rename(&self, &mut findings);
        comments::search(&self, &mut findings);
        self.marks.finish(self.document, &mut findings);
        findings
    }

    fn visit_nodes(&mut self) {
        let mut dull = DullStrings::for_nodes(self.document.node_ids());
        for node in self.document.nodes() {
            let key = node.key().map_or(0, |key| key.id().index());
            let is_notable = self.clues.is_notable(key);
            if node.kind() == Kind::String {
                let spelled = node.spelling();
                let entry = dull.entry(key, spelled);
                if *entry != (key, spelled) {
                    let is_dull_member = !is_notable || self.visit_member(node);
                    if self.visit_string(node, spelled) && is_dull_member {
                        *entry = (key, spelled);
                    }
                }
            } else if is_notable {
                self.visit_member(node);
            }
        }
    }

    /// Says whether the member is dull: its key and value mean nothing, whatever is around them.
    #[inline(never)]
    fn visit_member(&mut self, member: Node<'d>) -> bool {
        let clue = self.clues.of_member(member);
        let is_named = clue.sense.is_some_and(|sense| fields::visit(self, member, sense));
        if clue.is_mask {
            terraform::visit_mask(self, member);
        }
        let is_sign = clue.signs != 0 && objects::visit_sign(self, member, clue.signs);
        let is_finding = clue.names_rule && reports::visit_rule(self, member);
        !is_named && !clue.is_mask && !is_sign && !is_finding
    }

    /// Says whether the string is dull: the same text under the same key would need no visit.
    #[inline(never)]
    fn visit_string(&mut self, string: Node<'d>, spelled: &str) -> bool {
        // The JSON that a string holds is on the tape, and has its own turn.
        if string.held().is_some() {
            return false;
        }
        let is_suspect = self.scanner.may_find(&spelled[1..spelled.len() - 1]);
        let names_secret = match string.key() {
            Some(_) => {
                // A few short names, such as `pin`, have no anchor of their own.
                (is_suspect || spelled.len() <= 24)
                    && self.clues.of_member(string).names_pair
                    && objects::visit_pair_name(self, string)
            }
            None => (is_suspect || spelled.starts_with("\"-")) && lists::visit_item(self, string),
        };
        if !is_suspect {
            return !names_secret;
        }
        if self.marks.is_settled(string) {
            return false;
        }
        let parts = self.scanner.scan(&string.as_str().unwrap_or_default());
        let is_dull = parts.is_empty() && !names_secret;
        self.marks.hide_parts(string, parts);
        is_dull
    }

    /// The container of `node`. The root of held JSON has none.
    fn parent(&self, node: Node<'d>) -> Option<Node<'d>> {
        let lineage = self.lineage.get_or_init(|| Lineage::of(self.document));
        lineage.parent(node).filter(|parent| parent.is_container())
    }
}

/// A member's key as spelled, or nothing for an item.
fn name_of(node: Node<'_>) -> &str {
    node.key().map_or("", |key| key.escaped())
}

/// The member with one of `names`, among an object's first few.
fn early_member<'d>(object: Node<'d>, names: &[&str]) -> Option<Node<'d>> {
    let mut members = object.children_as_spelled().take(EARLY);
    members.find(|&member| crate::values::is_among(name_of(member), names))
}
