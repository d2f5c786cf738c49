//! Both encodings count as tiktoken-rs does.
#![no_main]

use arbitrary::Arbitrary;
use jsonfit::tokens::{Encoding, Tokenizer};
use jsonfit_fuzz::{Json, Text};

/// tiktoken-rs takes quadratic time on a long word.
const MOST_CHARS: usize = 1500;

#[derive(Arbitrary, Debug)]
enum Case {
    Words(Vec<Text>),
    Document(Json),
    Chars(Vec<char>),
    Free(String),
}

libfuzzer_sys::fuzz_target!(init: peers(), |case: Case| {
    let text: String = match case {
        Case::Words(words) => words.into_iter().map(|word| word.0).collect(),
        Case::Document(Json(text)) | Case::Free(text) => text,
        Case::Chars(chars) => chars.into_iter().collect(),
    };
    let text: String = text.chars().take(MOST_CHARS).collect();
    for (ours, theirs) in peers() {
        assert_eq!(ours.count(&text).0, theirs.encode_ordinary(&text).len(), "{ours}: {text:?}");
    }
});

fn peers() -> [(Encoding, &'static tiktoken_rs::CoreBPE); 2] {
    [
        (Encoding::O200k, tiktoken_rs::o200k_base_singleton()),
        (Encoding::Cl100k, tiktoken_rs::cl100k_base_singleton()),
    ]
}
