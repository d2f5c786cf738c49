//! Fills in cases and checks them.

use jsonfit_core::{Dialect, Document, Reader};
use jsonfit_redact::{REDACTED, Redactor};

/// Values that stand for `@@`: of mixed case, hexadecimal, and without a digit.
const VALUES: &[&str] = &["q7Zk2mXw9RtB4nVc8L", "9f3c07be51da46e8b2c7", "KqzPwXnbTrGvLmHsDj"];

pub(crate) fn read(json: &str) -> Document<'_> {
    let reader = Reader::new().dialect(Dialect::Lenient).allow_duplicates(true);
    reader.read(json.as_bytes()).unwrap_or_else(|error| panic!("{json}: {error}"))
}

pub(crate) fn redact_with(redactor: &Redactor, json: &str) -> String {
    redactor.redact(read(json)).unwrap().document().source().to_owned()
}

pub(crate) fn redact(json: &str) -> String {
    redact_with(&Redactor::default(), json)
}

pub(crate) fn redact_text(text: &str) -> String {
    Redactor::default().redact_text(text).into_owned()
}

pub(crate) fn github_token(seed: char) -> String {
    format!("gh{}_{seed}{}", 'p', &VALUES[0].repeat(2)[1..])
}

/// In each line, `@@` and what is between `«` and `»` must go, and all else stay, `¤¤` included.
/// `⏎` is a line break. A second redaction must change nothing.
pub(crate) fn check(cases: &str, redact: impl Fn(&str) -> String) {
    let mut faults = Vec::new();
    for case in cases.lines().map(str::trim).filter(|case| !case.is_empty()) {
        faults.extend(VALUES.iter().find_map(|value| {
            let case = case.replace('⏎', "\n").replace("¤¤", value);
            let source = case.replace("@@", value).replace(['«', '»'], "");
            let pieces = case.split(['«', '»']).step_by(2).collect::<Vec<_>>();
            let expected = pieces.join(REDACTED).replace("@@", REDACTED);
            let (once, again) = (redact(&source), redact(&expected));
            (once != expected || again != expected)
                .then(|| format!("{source:?}\n  gave {once:?}\n  then {again:?}"))
        }));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
