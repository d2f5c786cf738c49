//! The functions that a program can call: jaq's, without those that reach outside the document, and
//! with those of jq's manual that jaq lacks or defines differently.

mod basic;
mod paths;
mod pattern;

use std::cell::RefCell;
use std::collections::BTreeSet;

use jaq_core::box_iter::BoxIter;
use jaq_core::data::HasLut;
use jaq_core::load::parse::Def;
use jaq_core::native::{self, Fun};
use jaq_core::{Bind, DataT, Lut, Native, ValX, load};
use jaq_std::ValT as _;

use self::pattern::Patterns;
use crate::value::{Fault, Value};

/// `AT(offset; step)` is `step`, and notes the offset if that fails. No program can spell its name.
pub(crate) const AT: &str = "!at";

/// `EAGER(f)` is `f`, run to its end before its first output is used.
pub(crate) const EAGER: &str = "!eager";

/// What jq has for reading something other than the document, or for ending the process.
pub(crate) const WITHHELD: &[&str] = &[
    "$ENV",
    "$__loc__",
    "env",
    "get_search_list",
    "halt",
    "halt_error",
    "input",
    "input_filename",
    "input_line_number",
    "inputs",
    "localtime",
    "modulemeta",
    "now",
    "strflocaltime",
];

pub(crate) fn withheld(name: &str) -> String {
    let instead = match name {
        "input" | "inputs" => "; JSON Lines is one array, so `.[]` gives the lines",
        "now" => "; write the time out, as in `\"2030-01-31T00:00:00Z\" | fromdate`",
        "localtime" | "strflocaltime" => "; `gmtime` and `strftime` give UTC",
        "halt" | "halt_error" => "; `error` stops a program",
        _ => "",
    };
    format!("`{name}` is not available, since a program sees only its document{instead}")
}

/// Tells jaq what a program computes with.
pub(crate) struct Engine;

impl DataT for Engine {
    type V<'a> = Value;
    type Data<'a> = &'a Session<'a>;
}

/// What the functions share while a program runs.
pub(crate) struct Session<'a> {
    lut: &'a Lut<Engine>,
    patterns: Patterns,
    /// The latest error, with the offset of the innermost step that gave it.
    failure: RefCell<Option<(Fault, usize)>>,
}

impl<'a> HasLut<'a, Engine> for &'a Session<'a> {
    fn lut(&self) -> &'a Lut<Engine> {
        self.lut
    }
}

impl<'a> Session<'a> {
    pub(crate) fn new(lut: &'a Lut<Engine>) -> Self {
        Session { lut, patterns: Patterns::default(), failure: RefCell::default() }
    }

    pub(crate) fn failed_at(&self) -> usize {
        self.failure.borrow().as_ref().map_or(0, |&(_, offset)| offset)
    }

    fn watch<T: 'a>(
        &'a self,
        offset: Value,
        outputs: BoxIter<'a, ValX<'a, T, Value>>,
    ) -> BoxIter<'a, ValX<'a, T, Value>> {
        Box::new(outputs.inspect(move |output| {
            let Err(exception) = output else { return };
            let Ok(fault) = exception.clone().get_err() else { return };
            let mut failure = self.failure.borrow_mut();
            if failure.as_ref().is_none_or(|(latest, _)| *latest != fault) {
                *failure = Some((fault, offset.as_isize().map_or(0, isize::unsigned_abs)));
            }
        }))
    }
}

fn at() -> Fun<Engine> {
    let native = Native::<Engine>::new(|(mut context, input)| {
        let ((step, inner), offset) = (context.pop_fun(), context.pop_var());
        context.data().watch(offset, step.run((inner, input)))
    })
    .with_paths(|(mut context, input)| {
        let ((step, inner), offset) = (context.pop_fun(), context.pop_var());
        context.data().watch(offset, step.paths((inner, input)))
    })
    .with_update(|(mut context, input), update| {
        let ((step, inner), offset) = (context.pop_fun(), context.pop_var());
        context.data().watch(offset, step.update((inner, input), update))
    });
    (AT, [Bind::Var(()), Bind::Fun(())].into(), native)
}

fn eager() -> Fun<Engine> {
    let native = Native::<Engine>::new(|(mut context, input)| {
        let (filter, inner) = context.pop_fun();
        Box::new(Vec::from_iter(filter.run((inner, input))).into_iter())
    });
    (EAGER, [Bind::Fun(())].into(), native)
}

fn own_natives() -> impl Iterator<Item = Fun<Engine>> {
    let tables = basic::functions().into_iter().chain(pattern::functions());
    tables
        .map(|(name, arity, run)| (name, native::v(arity), Native::<Engine>::new(run)))
        .chain([at(), eager()])
}

/// The functions written in Rust. Of two with one name, the first counts.
pub(crate) fn natives() -> impl Iterator<Item = Fun<Engine>> {
    let jaqs = jaq_core::funs().chain(jaq_std::funs());
    own_natives().chain(jaqs.filter(|(name, ..)| !WITHHELD.contains(name)))
}

/// The functions written in jq. Of two with one name the last counts, and either hides a native.
pub(crate) fn definitions<'s>() -> Vec<Def<&'s str>> {
    let replaced: Vec<_> = own_natives().map(|(name, args, _)| (name, args.len())).collect();
    let jaqs = jaq_core::defs().chain(jaq_std::defs()).filter(|definition| {
        let Def { name, args, .. } = definition;
        !WITHHELD.contains(name) && !replaced.contains(&(name, args.len()))
    });
    let own = load::parse(include_str!("definitions.jq"), |parser| parser.defs());
    jaqs.chain(own.expect("definitions.jq is valid")).collect()
}

/// Each function's name and number of arguments.
pub(crate) fn signatures() -> BTreeSet<(&'static str, usize)> {
    let defined = definitions().into_iter().map(|Def { name, args, .. }| (name, args.len()));
    natives().map(|(name, args, _)| (name, args.len())).chain(defined).collect()
}
