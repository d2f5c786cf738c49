//! Each test is a table of texts and what they are read as.

mod guesses;
mod limits;
mod noise;
mod values;

use jsonfit_formats::{Conversion, Format, Reading, read};

#[track_caller]
fn converted(text: &str, format: Format) -> Conversion {
    match read(text.into(), format) {
        Ok(Reading::Converted(_, conversion)) => conversion,
        other => panic!("{other:?} for {text:?}"),
    }
}

#[track_caller]
fn json(text: &str, format: Format) -> String {
    converted(text, format).document.root().minified()
}
