//! Each reader keeps its text, and a source whose secrets are masked is still in its format.
#![no_main]

use jsonfit::formats::{Format, Reading, decode, find_json, read, splice};
use jsonfit::redact::Redactor;
use jsonfit_fuzz::Output;

libfuzzer_sys::fuzz_target!(|output: Output| {
    let (text, _) = decode(output.0.into());
    for stretch in find_json(&text) {
        let _ = read(text[stretch.range].into(), Format::Json).unwrap();
    }
    for format in [Format::Auto, Format::Yaml, Format::Csv, Format::Tsv, Format::Xml] {
        let reading = read(text.as_ref().into(), format);
        assert!(reading.is_ok() || format != Format::Auto);
        let Ok(Reading::Converted(source, conversion)) = reading else { continue };
        assert!(text.ends_with(&*source));
        let redactor = Redactor::default();
        let (of_json, of_text) =
            (redactor.edits(&conversion.document), redactor.text_edits(&source));
        let masked = splice(&source, &conversion.source_edits(&source, &of_json, &of_text, &[]));
        read(masked.as_str().into(), format).unwrap_or_else(|error| panic!("{error}: {masked}"));
    }
});
