//! Every count equals that of tiktoken-rs.

use std::path::Path;
use std::{env, fs};

use jsonfit_tokens::{Encoding, Tokenizer, Tokens};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tiktoken_rs::{CoreBPE, cl100k_base_singleton, o200k_base_singleton};

fn oracles() -> [(Encoding, &'static CoreBPE); 2] {
    [(Encoding::O200k, o200k_base_singleton()), (Encoding::Cl100k, cl100k_base_singleton())]
}

#[track_caller]
fn agree(text: &str) {
    for (encoding, oracle) in oracles() {
        let expected = Tokens(oracle.encode_ordinary(text).len());
        assert_eq!(encoding.count(text), expected, "{encoding} on {text:?}");
    }
}

/// One or more of each kind of character that the splitting patterns tell apart.
const ATOMS: &[&str] = &[
    "a", "e", "s", "t", "d", "m", "ll", "re", "ve", "S", "T", "LL", "Re", "A", "Z", "the", "ſ",
    "K", "ǅ", "ʰ", "é", "É", "中", "ก", "\u{e31}", "\u{301}", "\u{20dd}", "0", "12", "٣", "½", "Ⅷ",
    "'", "'", "'", "’", "\"", "/", ":", ",", "{", "_", "\\", "\0", "\u{1c}", "😀", "\u{200d}", " ",
    " ", "  ", "\t", "\n", "\r", "\r\n", "\u{b}", "\u{85}", "\u{a0}", "\u{2028}", "\u{3000}",
];

fn runs() -> impl Strategy<Value = String> {
    vec((select(ATOMS), 1..700_usize), 1..4)
        .prop_map(|runs| runs.iter().map(|(atom, times)| atom.repeat(*times)).collect())
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn mixed_classes(atoms in vec(select(ATOMS), 0..24)) {
        agree(&atoms.concat());
    }

    #[test]
    fn mixed_ascii(text in "[aelrsLE1'\"/: \n]{0,12}", padding in 52..64_usize) {
        agree(&text);
        // Joints are found 64 bytes at a time.
        agree(&("7".repeat(padding) + &text));
    }

    #[test]
    fn any_characters(characters in vec(any::<char>(), 0..16)) {
        agree(&String::from_iter(characters));
    }

    #[test]
    fn neighbouring_tokens(ids in vec(0..199_998_u32, 1..8)) {
        agree(&String::from_utf8_lossy(&o200k_base_singleton().decode_bytes(&ids).unwrap()));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn identifiers(text in "[0-9a-f-]{40}|[A-Za-z0-9+/]{80}|[ -~]{80}|[a-z]{1,70}") {
        agree(&text);
    }

    #[test]
    fn long_pieces(text in "[ab]{3000}|[a-z]{3000}|[ \t]{3000}|[-=*]{3000}|[ก-ฮ]{900}|[一-龥]{900}") {
        agree(&text);
    }

    #[test]
    fn long_runs(text in runs()) {
        agree(&text);
    }
}

#[test]
fn lines_indented_ever_deeper_and_back() {
    let widths = (0..150).chain((0..150).rev());
    agree(&String::from_iter(widths.map(|width| format!("{}\"a\": {{\n", " ".repeat(width)))));
}

#[test]
fn every_token_of_each_vocabulary() {
    for (encoding, oracle) in oracles() {
        let tokens = (0..).map_while(|id| oracle.decode_bytes(&[id]).ok());
        for token in tokens.filter_map(|bytes| String::from_utf8(bytes).ok()) {
            // Where the patterns split a token, its text is more than one.
            if encoding.count(&token) != Tokens(1) {
                agree(&token);
            }
        }
    }
}

#[test]
fn special_tokens_are_ordinary_text() {
    agree("<|endoftext|>");
    assert!(Encoding::O200k.count("<|endoftext|>") > Tokens(1));
}

#[test]
fn two_million_of_one_character() {
    // The oracle cannot take so many, but such a run is the same token over and over.
    const STRETCH: usize = 2048;
    for (encoding, oracle) in oracles() {
        for character in ["a", "A", " ", "\n", "=", "é"] {
            let stretch = character.repeat(STRETCH);
            let expected = Tokens(oracle.encode_ordinary(&stretch).len() * 1000);
            assert_eq!(encoding.count(&stretch.repeat(1000)), expected, "{encoding} {character:?}");
        }
    }
}

#[test]
fn names_parse_and_print() {
    for (name, encoding) in [("o200k", Encoding::default()), ("cl100k", Encoding::Cl100k)] {
        assert_eq!(name.parse(), Ok(encoding));
        assert_eq!(encoding.to_string(), name);
    }
    let error = "gpt2".parse::<Encoding>().unwrap_err();
    assert_eq!(error.to_string(), r#"unknown tokenizer "gpt2"; use o200k or cl100k"#);
}

#[test]
fn the_corpus() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/files");
    let Ok(files) = fs::read_dir(&folder) else {
        assert!(env::var_os("JSONFIT_NO_SKIP").is_none(), "{} is missing", folder.display());
        return eprintln!("skipped: {} is missing", folder.display());
    };
    // Unoptimised, the oracle takes minutes over whole files.
    let limit = if cfg!(debug_assertions) { 8000 } else { usize::MAX };
    for file in files {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        agree(&text[..text.floor_char_boundary(limit)]);
    }
}
