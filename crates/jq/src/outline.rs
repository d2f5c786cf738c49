//! One walk over a parsed program. It notes what the program asks for and, since jaq's errors have
//! no place, wraps each step that can fail in a function that knows where the step is.

use std::mem;

use jaq_core::load::lex::StrPart;
use jaq_core::load::parse::{BinaryOp, Term};
use jaq_core::load::{Arena, span};
use jaq_core::path::Part;

use crate::functions::{AT, EAGER};

/// The functions whose answer is in an order that was asked for.
const ORDERING: &[&str] =
    &["sort", "sort_by", "reverse", "group_by", "unique", "unique_by", "keys", "limit"];

#[derive(Default)]
pub(crate) struct Outline<'p> {
    /// The keys that its paths spell out.
    pub(crate) keys: Vec<&'p str>,
    /// Whether it sorts or slices.
    pub(crate) is_ordered: bool,
}

impl<'p> Outline<'p> {
    pub(crate) fn of<'t>(program: &'p str, term: &mut Term<&'t str>, arena: &'t Arena) -> Self {
        let (outline, own_names, places) = Default::default();
        let mut walk = Walk { program, arena, outline, own_names, places };
        walk.visit(term, true);
        walk.outline
    }
}

struct Walk<'p, 't> {
    program: &'p str,
    arena: &'t Arena,
    outline: Outline<'p>,
    /// What the program defines. A call to one is not wrapped, so that a tail call stays one.
    own_names: Vec<&'t str>,
    /// The offset of each name and literal so far. Operators and brackets have none in the tree.
    places: Vec<usize>,
}

impl<'t> Walk<'_, 't> {
    /// `wraps` is false on the left of an assignment.
    fn visit(&mut self, term: &mut Term<&'t str>, wraps: bool) {
        let earlier = self.places.len();
        self.visit_parts(term, wraps);
        if wraps && self.can_fail(term) {
            let place = self.places.get(earlier).or(self.places.last()).unwrap_or(&0);
            let place = Term::Num(self.arena.alloc(place.to_string()).as_str());
            *term = Term::Call(AT, vec![place, mem::take(term)]);
        }
    }

    fn can_fail(&self, term: &Term<&str>) -> bool {
        match term {
            Term::Call(name, _) => !self.own_names.contains(name),
            Term::BinOp(_, operator, _) => {
                matches!(operator, BinaryOp::Math(_)) || is_assignment(operator)
            }
            Term::Path(..) | Term::Obj(_) | Term::Neg(_) | Term::Str(Some(_), _) => true,
            _ => false,
        }
    }

    fn visit_parts(&mut self, term: &mut Term<&'t str>, wraps: bool) {
        let mut parts: Vec<&mut Term<&'t str>> = Vec::new();
        match term {
            Term::Id | Term::Recurse => {}
            Term::Num(text) | Term::Var(text) | Term::Break(text) => self.pass(text),
            Term::Str(_, pieces) => pieces.iter_mut().for_each(|piece| match piece {
                StrPart::Str(text) => self.pass(text),
                StrPart::Term(inner) => self.visit(inner, wraps),
                StrPart::Char(_) => {}
            }),
            Term::Arr(items) => parts.extend(items.as_deref_mut()),
            Term::Obj(members) => {
                for (key, value) in members {
                    if value.is_none() {
                        self.note_key(key);
                    }
                    parts.extend([key].into_iter().chain(value));
                }
            }
            Term::Neg(inner) | Term::Label(_, inner) => parts.push(inner),
            Term::BinOp(left, operator, right) => {
                // A wrapper would hold on to the value being updated, and so force a copy of it.
                self.visit(left, wraps && !is_assignment(operator));
                parts.push(right);
            }
            Term::Fold(_, items, _, steps) => parts.extend([&mut **items].into_iter().chain(steps)),
            Term::TryCatch(body, handler) => {
                parts.extend([&mut **body].into_iter().chain(handler.as_deref_mut()));
            }
            Term::IfThenElse(branches, otherwise) => {
                parts.extend(branches.iter_mut().flat_map(|(test, then)| [test, then]));
                parts.extend(otherwise.as_deref_mut());
            }
            Term::Def(definitions, rest) => {
                for definition in definitions {
                    self.own_names.extend([&definition.name].into_iter().chain(&definition.args));
                    parts.push(&mut definition.body);
                }
                parts.push(rest);
            }
            Term::Call(EAGER, arguments) => parts.extend(arguments),
            Term::Call(name, arguments) => {
                self.pass(name);
                self.outline.is_ordered |= ORDERING.contains(name);
                parts.extend(arguments);
            }
            Term::Path(start, path) => {
                parts.push(start);
                for (step, _) in &mut path.0 {
                    match step {
                        Part::Index(key) => {
                            self.note_key(key);
                            // Unless jaq can tell that a key has one output, it holds on to the
                            // value being updated, and each update makes a copy.
                            if !wraps && matches!(key, Term::Call(..) | Term::BinOp(..)) {
                                *key = Term::Call(EAGER, vec![mem::take(key)]);
                            }
                            parts.push(key);
                        }
                        Part::Range(from, to) => {
                            self.outline.is_ordered |= from.is_some() || to.is_some();
                            parts.extend(from.iter_mut().chain(to));
                        }
                    }
                }
            }
        }
        parts.into_iter().for_each(|part| self.visit(part, wraps));
    }

    fn pass(&mut self, text: &str) {
        self.places.push(span(self.program, text).start);
    }

    fn note_key(&mut self, key: &Term<&str>) {
        if let Term::Str(None, pieces) = key
            && let [StrPart::Str(name)] = pieces[..]
        {
            self.outline.keys.push(&self.program[span(self.program, name)]);
        }
    }
}

fn is_assignment(operator: &BinaryOp<&str>) -> bool {
    use BinaryOp::{Assign, Update, UpdateAlt, UpdateMath};
    matches!(operator, Assign | Update | UpdateMath(_) | UpdateAlt)
}
