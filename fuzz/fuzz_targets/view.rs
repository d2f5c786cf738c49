//! Any bytes are shown within the budget, and the ref restores the redacted text.
#![no_main]

use jsonfit::{Fitter, Format, Options, Part, Status};
use jsonfit_fuzz::Output;

/// Enough for a title.
const LEAST_TOKENS: usize = 60;

libfuzzer_sys::fuzz_target!(|input: (u8, Output, Option<Output>)| {
    let (tokens, Output(bytes), second) = input;
    let tokens = LEAST_TOKENS + 2 * usize::from(tokens);
    let fitter = Fitter::new(Options::new().tokens(tokens).input(Format::Auto)).unwrap();
    let fitter = fitter.with_store(jsonfit::store::Options::new().open_memory());
    let is_within = |text: &str| fitter.count(text).unwrap().0 <= tokens;

    let view = fitter.view(&bytes).unwrap();
    assert!(matches!(view.status, Status::Done) && is_within(&view.text), "{view}");
    if let Some(reference) = view.reference {
        assert_eq!(fitter.restore(reference).unwrap(), fitter.redact(&bytes).unwrap());
    }
    if let Some(Output(second)) = second {
        let both = fitter.view_parts([Part::new("a", &bytes), Part::new("b", second)]).unwrap();
        assert!(is_within(&both.text), "{both}");
    }
});
