//! `restore` refuses a damaged or invented output, or else gives JSON that makes a round trip.
#![no_main]

use arbitrary::{Arbitrary, Result, Unstructured};
use jsonfit::{Fitter, Options};
use jsonfit_fuzz::{Json, Source, read, unordered};

/// Each `@` stands for a value.
#[rustfmt::skip]
const MARKERS: &[&str] = &[
    "1", r#""a""#, r#""b""#, r#""…[+0 chars]""#, r#"["a","b"]"#, "[@,@]", r#"{"a":@,"b":@}"#,
    r#"{"$same":"a"}"#, r#"{"$same":"b"}"#, r#"{"$same":@}"#, r#"{"$num":"NaN"}"#, r#"{"$num":@}"#,
    r#"{"$json":@}"#, r#"{"$cut":@}"#, r#"{"$more":@}"#, r#"{"$$skip":@}"#, r#"{"$skip":"0:2"}"#,
    r#"{"$skip":@,"ref":@}"#, r#"{"$cols":@,"$each":@,"$rows":@}"#,
    r#"{"$cols":[@,@],"$each":{"a":@,"c":@},"$rows":[[@,@],@]}"#,
    r#"{"$cols":["b",["a","b"]],"$each":@,"$rows":[[@,@]]}"#,
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let fitter = Fitter::new(Options::new().no_redact(true).allow_duplicates(true)).unwrap();
    let fitter = fitter.with_store(jsonfit::store::Options::new().open_memory());
    let Ok(output) = output(&mut Unstructured::new(bytes), &fitter) else { return };
    let Ok(restored) = fitter.restore(&output.bytes) else { return };
    let value = unordered(read(&restored).root());

    let lossless = fitter.with(&Options::new().lossless(true)).unwrap();
    let Ok(folded) = lossless.fit(&restored) else { return };
    let unfolded = fitter.restore(&folded.text).unwrap_or_else(|error| panic!("{error}: {folded}"));
    assert_eq!(unordered(read(&unfolded).root()), value, "{folded}");
});

fn output(u: &mut Unstructured<'_>, fitter: &Fitter) -> Result<Source> {
    let options = match u.int_in_range(0..=4)? {
        0 => Options::new().lossless(true),
        1 => Options::new().bare(true).tokens(u.int_in_range(20..=255)?),
        2 => Options::new().no_store(u.arbitrary()?).tokens(u.int_in_range(20..=600)?),
        3 => return u.arbitrary(),
        _ => {
            let envelope = r#"{"$fit":null,"shared":{"a":@,"b":@},"data":@}"#;
            return Ok(Source { bytes: invented(envelope, u, 0)?.into_bytes(), is_intact: false });
        }
    };
    let real = fitter.with(&options).unwrap().fit(&Json::arbitrary(u)?.0).unwrap();
    Source::damaged(&real.text, u)
}

fn invented(marker: &str, u: &mut Unstructured<'_>, depth: usize) -> Result<String> {
    let mut parts = marker.split('@');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let inner = if depth < 5 { u.choose(MARKERS)? } else { "1" };
        text.extend([&invented(inner, u, depth + 1)?, part]);
    }
    Ok(text)
}
