//! Guesses a text's tokens from its bytes, many times faster than counting them.

use self::Class::{Control, Digit, Lower, Mark, NotAscii, Space, Upper};

/// A longer text is judged by its start.
const JUDGED_BYTES: usize = 1024;
/// Past this length, only a run's remainder by three matters.
const LONG_RUN: usize = 6;

/// About how many tokens `text` takes. It steers choices, and never proves that anything fits.
///
/// It follows how tokenizers split: a word is one token and a long one a little more, digits go
/// three to a token, and one space or mark joins the word after it.
pub fn rough_tokens(text: &str) -> f32 {
    let start = &text.as_bytes()[..text.len().min(JUDGED_BYTES)];
    let (mut tokens, mut before, mut run) = (0.0, b'\n', 0);
    for &byte in start {
        let pair =
            &PAIRS[CLASSES[usize::from(before)] as usize][CLASSES[usize::from(byte)] as usize];
        run = (run + 1) * usize::from(pair.goes_on | (before == byte));
        tokens += pair.tokens[run.min(LONG_RUN + run % 3)];
        before = byte;
    }
    tokens * text.len() as f32 / start.len().max(1) as f32
}

#[derive(Clone, Copy)]
enum Class {
    Lower,
    Upper,
    Digit,
    Space,
    Mark,
    NotAscii,
    Control,
}

const ALL: [Class; 7] = [Lower, Upper, Digit, Space, Mark, NotAscii, Control];

/// The tokens that a byte adds, after `run` bytes of the same word, number or repeated character.
const fn added(before: Class, byte: Class, run: usize) -> f32 {
    match (before, byte, run) {
        (Mark, Lower | Upper, 0) => 0.35,
        (_, Lower | Upper, 0) => 1.0,
        (_, Lower, ..LONG_RUN) => 0.04,
        (_, Lower, _) => 0.12,
        (_, Upper, _) => 0.2,
        (Space, Digit, 0) => 2.0,
        (_, Digit, _) if run.is_multiple_of(3) => 1.0,
        (_, Digit, _) | (_, Space, 0) => 0.0,
        (_, NotAscii, _) => 0.25,
        (Mark, _, 0) => 0.4,
        (_, _, 0 | 1) => 0.95,
        _ => 0.06,
    }
}

/// What is known of two neighbouring bytes from their classes. Looking it up needs no branch.
#[derive(Clone, Copy)]
struct Pair {
    /// Whether they are of one word or number.
    goes_on: bool,
    /// By the length of the run so far.
    tokens: [f32; LONG_RUN + 3],
}

static PAIRS: [[Pair; ALL.len()]; ALL.len()] = {
    let mut pairs = [[Pair { goes_on: false, tokens: [0.0; _] }; _]; _];
    let mut cell = 0;
    while cell < ALL.len() * ALL.len() * (LONG_RUN + 3) {
        let (before, byte) = (ALL[cell % ALL.len()], ALL[cell / ALL.len() % ALL.len()]);
        let (pair, run) = (&mut pairs[before as usize][byte as usize], cell / ALL.len().pow(2));
        pair.goes_on =
            matches!((before, byte), (Lower | Upper, Lower) | (Upper, Upper) | (Digit, Digit));
        pair.tokens[run] = added(before, byte, run);
        cell += 1;
    }
    pairs
};

static CLASSES: [Class; 256] = {
    let (mut classes, mut byte) = ([Control; _], 0);
    while byte < classes.len() {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' => Lower,
            b'A'..=b'Z' => Upper,
            b'0'..=b'9' => Digit,
            b' ' => Space,
            0x80.. => NotAscii,
            other if other.is_ascii_punctuation() => Mark,
            _ => Control,
        };
        byte += 1;
    }
    classes
};
