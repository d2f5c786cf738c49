//! The classes of every code point, from the Unicode tables that tiktoken's patterns use.

use regex_syntax::hir::{Class, HirKind};

use crate::layout::BLOCK;
use crate::layout::classes::{LETTER, LOWER, NEWLINE, NUMBER, PREFIX, SPACE, SYMBOL, UPPER};

const PATTERNS: [(u8, &str); 8] = [
    (UPPER, r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"),
    (LOWER, r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"),
    (LETTER, r"\p{L}"),
    (NUMBER, r"\p{N}"),
    (SPACE, r"\s"),
    (NEWLINE, r"[\r\n]"),
    (SYMBOL, r"[^\s\p{L}\p{N}]"),
    (PREFIX, r"[^\r\n\p{L}\p{N}]"),
];

/// The distinct `blocks`, and the `index` that says which one each run of code points has.
pub(crate) fn files() -> Vec<(&'static str, Vec<u8>)> {
    let classes = classes();
    let mut blocks = Vec::new();
    let mut index = Vec::new();
    for block in classes.chunks(BLOCK) {
        let number = blocks.iter().position(|known| *known == block).unwrap_or_else(|| {
            blocks.push(block);
            blocks.len() - 1
        });
        index.push(u8::try_from(number).expect("at most 256 blocks differ"));
    }
    vec![("index", index), ("blocks", blocks.concat())]
}

fn classes() -> Vec<u8> {
    let mut classes = vec![0; char::MAX as usize + 1];
    for (bit, pattern) in PATTERNS {
        let parsed = regex_syntax::parse(pattern).expect("the pattern is valid");
        let HirKind::Class(Class::Unicode(set)) = parsed.kind() else {
            panic!("{pattern} is not a class");
        };
        for range in set.ranges() {
            for class in &mut classes[range.start() as usize..=range.end() as usize] {
                *class |= bit;
            }
        }
    }
    classes
}
