//! `fit` and `get` keep the six promises, in every form and with every option.
#![no_main]

use arbitrary::Arbitrary;
use jsonfit::prune::SchemaMode;
use jsonfit::redact::looks_like_secret;
use jsonfit::tokens::{Encoding, Tokenizer};
use jsonfit::{Error, Fitted, Fitter, GetOptions, Options, Status};
use jsonfit_core::{Dialect, Document, Lineage, Node, Reader};
use jsonfit_fuzz::{Source, Text, assert_no_secret, read, unordered};
use jsonfit_truth::{Types, check_condensate};

#[derive(Arbitrary, Debug)]
struct Case {
    budget: Budget,
    choices: [Choice; 3],
    source: Source,
}

#[derive(Arbitrary, Debug)]
enum Budget {
    Tiny(u8),
    Tokens(u8),
    Both(u8, u8),
    Ratio(u8),
}

#[derive(Arbitrary, Debug)]
enum Choice {
    Plain,
    About(Text),
    /// The number picks a node of the document.
    Keep(u8),
    Get(u8),
    Page(u8),
    Fields(u8),
    WholeSchema,
    NoSchema,
    NoHint,
    NoTables,
    Bare,
    Lossless,
    Pretty,
    Cl100k,
    NoStore,
}

libfuzzer_sys::fuzz_target!(|case: Case| {
    let Ok(fitter) = Fitter::new(case.options()) else { return };
    let fitter = fitter.with_store(jsonfit::store::Options::new().open_memory());
    let fitted = match case.fit(&fitter) {
        Ok(fitted) if matches!(fitted.status, Status::Absent) => return,
        Ok(fitted) => fitted,
        Err(Error::Read(_)) if case.document().is_none() => return,
        Err(Error::Query(_)) => return,
        Err(error) => panic!("{error}"),
    };
    let whole = case.whole(&fitter);
    let whole = read(&whole);

    it_fits(&case, &fitter, &fitted, whole.root());
    if !case.has(|choice| matches!(choice, Choice::Bare)) {
        the_shape_survives(&case, &fitted, whole.root());
        check_condensate(&fitted.text, whole.root()).unwrap_or_else(|e| panic!("{e}: {fitted}"));
    }
    if !case.has(|choice| matches!(choice, Choice::NoStore)) {
        nothing_is_lost(&case, &fitter, &fitted, whole.root());
    }
    if case.source.is_intact {
        secrets_go_first(&fitter, &fitted);
    }
    assert_eq!(case.fit(&fitter).unwrap().text, fitted.text, "it is deterministic");
});

fn it_fits(case: &Case, fitter: &Fitter, fitted: &Fitted, whole: Node<'_>) {
    let (tokens, bytes) = (case.encoding().count(&fitted.text).0, fitted.text.len());
    let is_within = match case.budget {
        Budget::Ratio(step) => bytes as f64 <= whole.minified().len() as f64 * ratio(step),
        Budget::Both(_, step) => tokens <= case.tokens() && bytes <= case.share(step),
        _ => tokens <= case.tokens(),
    };
    assert_eq!(is_within, matches!(fitted.status, Status::Done), "{}: {fitted}", fitted.status);
    if let (Status::OverBudget(needs), Budget::Tiny(_)) = (&fitted.status, &case.budget) {
        let enough = fitter.with(&Options::new().tokens(needs.tokens.0)).unwrap();
        let status = case.fit(&enough).unwrap().status;
        assert!(matches!(status, Status::Done), "{needs:?} would not do: {status}");
    }
}

fn the_shape_survives(case: &Case, fitted: &Fitted, whole: Node<'_>) {
    if fitted.reference.is_some() && !case.has(|choice| matches!(choice, Choice::NoSchema)) {
        let output = read(&fitted.text);
        let Some(schema) = output.root().get("schema").and_then(Node::as_str) else {
            // A small page of an answer has no room for one.
            return assert!(case.question().is_some(), "no schema: {fitted}");
        };
        assert!(Types::parse(&schema).unwrap().accepts(whole), "{fitted}");
    }
}

fn nothing_is_lost(case: &Case, fitter: &Fitter, fitted: &Fitted, whole: Node<'_>) {
    if let Some(source) = fitted.source {
        assert_eq!(fitter.restore(source).unwrap(), fitter.redact(&case.source.bytes).unwrap());
    }
    let fitter = fitter.with(&Options::new().no_redact(true)).unwrap();
    let restored = fitter.restore(&fitted.text).unwrap_or_else(|error| panic!("{error}: {fitted}"));
    if fitted.reference.is_some() {
        assert_eq!(restored, whole.document().source());
    } else {
        assert_eq!(unordered(read(&restored).root()), unordered(whole), "{fitted}");
    }
}

fn secrets_go_first(fitter: &Fitter, fitted: &Fitted) {
    assert_no_secret(&format!("{fitted:?}"));
    for entry in fitter.store().list().unwrap() {
        assert_no_secret(str::from_utf8(&fitter.store().get(entry.reference).unwrap()).unwrap());
    }
}

impl Case {
    fn fit(&self, fitter: &Fitter) -> Result<Fitted, Error> {
        match self.question() {
            Some(question) => fitter.get(&self.source.bytes, &question),
            None => fitter.fit(&self.source.bytes),
        }
    }

    /// The redacted text that is being fitted.
    fn whole(&self, fitter: &Fitter) -> String {
        let projection = || Some(GetOptions::new().fields([self.field()?]));
        if let Some(question) = self.question().or_else(projection) {
            let minifier = fitter.with(&Options::new().pretty(false)).unwrap();
            let answer = minifier.get(&self.source.bytes, &question.raw(true)).unwrap();
            return answer.text.trim_end().to_owned();
        }
        let redacted = fitter.redactor().redact(self.document().unwrap()).unwrap();
        redacted.document().source().to_owned()
    }

    fn document(&self) -> Option<Document<'_>> {
        let reader = Reader::new().dialect(Dialect::Lenient).allow_duplicates(true);
        reader.read(&self.source.bytes).ok()
    }

    fn path(&self, number: u8) -> Option<String> {
        let document = self.document()?;
        let node = document.node_by_index(usize::from(number) % document.node_ids())?;
        let path = Lineage::of(&document).path(node).to_string();
        // Output echoes a path that misses, and redaction changes a key that is a secret.
        (!looks_like_secret(&path)).then_some(path)
    }

    /// The key of a node, if it can be written as a field's name.
    fn field(&self) -> Option<String> {
        let document = self.document()?;
        self.choices.iter().find_map(|choice| {
            let Choice::Fields(number) = choice else { return None };
            let node = document.node_by_index(usize::from(*number) % document.node_ids())?;
            let name = node.key()?.name().into_owned();
            let is_plain = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase());
            is_plain.then_some(name)
        })
    }

    fn question(&self) -> Option<GetOptions> {
        self.choices.iter().find_map(|choice| match choice {
            // Getting `$` is fitting: its ref names the source as written, not the minified answer.
            Choice::Get(node) => {
                Some(GetOptions::new().path(self.path(node % 4).filter(|path| path != "$")?))
            }
            Choice::Page(node) => Some(GetOptions::new().path(self.path(node % 2)? + "[:]")),
            _ => None,
        })
    }

    fn options(&self) -> Options {
        let options = Options::new().allow_duplicates(true).tokenizer(self.encoding()).report(true);
        let options = match self.budget {
            Budget::Ratio(step) => options.ratio(ratio(step)),
            Budget::Both(_, step) => options.tokens(self.tokens()).max_bytes(self.share(step)),
            _ => options.tokens(self.tokens()),
        };
        self.choices.iter().fold(options, |options, choice| match choice {
            Choice::Plain | Choice::Get(_) | Choice::Page(_) | Choice::Cl100k => options,
            Choice::Fields(_) => options.fields(self.field()),
            Choice::About(question) => options.about(&question.0),
            Choice::Keep(node) => options.keep(self.path(*node)),
            Choice::WholeSchema => options.schema(SchemaMode::Whole),
            Choice::NoSchema => options.schema(SchemaMode::None),
            Choice::NoHint => options.hint(""),
            Choice::NoTables => options.no_tables(true),
            Choice::Bare => options.bare(true),
            Choice::Lossless => options.lossless(true),
            Choice::Pretty => options.pretty(true),
            Choice::NoStore => options.no_store(true),
        })
    }

    fn tokens(&self) -> usize {
        match self.budget {
            Budget::Tiny(most) | Budget::Ratio(most) => most.into(),
            Budget::Tokens(step) | Budget::Both(step, _) => 30 + self.share(step) / 2,
        }
    }

    /// A part of the source's size, so that most budgets call for cuts.
    fn share(&self, step: u8) -> usize {
        self.source.bytes.len() * usize::from(step) / 256
    }

    fn encoding(&self) -> Encoding {
        let is_older = self.has(|choice| matches!(choice, Choice::Cl100k));
        if is_older { Encoding::Cl100k } else { Encoding::O200k }
    }

    fn has(&self, is_it: fn(&Choice) -> bool) -> bool {
        self.choices.iter().any(is_it)
    }
}

fn ratio(step: u8) -> f64 {
    (f64::from(step) + 1.0) / 257.0
}
