//! Three hashes that sort lines into groups, from the narrowest to the widest.
//!
//! - A *template* is a line without its numbers and ids: `took 12 ms` and `took 7 ms`.
//! - A *kind* also ignores punctuation, dates and quoted names: `no user 'ann'` and `no user 'bo'`.
//! - A *family* is the lines with one first word: `Compiling serde` and `Compiling memchr`.

use super::body;

/// How much of a text decides its kind.
const KIND_BYTES: usize = 200;
/// How much of a line is searched for new words.
const TELLING_BYTES: usize = 400;

const WORD: u8 = 1;
const DIGIT: u8 = 2;
const QUOTE: u8 = 4;

/// By byte.
const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'0'..=b'9' => WORD | DIGIT,
            b'a'..=b'z' | b'A'..=b'Z' | b'-' | b'_' | 0x80.. => WORD,
            b'\'' | b'`' => QUOTE,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

fn mix(hash: u64, more: u64) -> u64 {
    (hash ^ more).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(23)
}

pub(crate) fn hash_of(word: &str) -> u64 {
    word.bytes().fold(1, |hash, byte| mix(hash, byte.into()))
}

/// Whether `word` is part of a date, as days and months are.
fn is_date(word: &[u8]) -> bool {
    let names = b"MonTueWedThuFriSatSunJanFebMarAprMayJunJulAugSepOctNovDec".as_chunks::<3>().0;
    word.len() == 3 && word[0].is_ascii_uppercase() && names.iter().any(|name| name == word)
}

/// A hash that is equal for texts that differ only in numbers, times and ids: words with a digit,
/// days and months, and names in single quotes. It reads just the start of a long text.
pub fn kind_of(text: &str) -> u64 {
    let bytes = &text.as_bytes()[..text.len().min(KIND_BYTES)];
    let (mut kind, mut words, mut at) = (0, 0, 0);
    let mut before_quote = None;
    // Counting words, and not bytes, keeps a longer number from changing where the kind ends.
    while at < bytes.len() && words < 16 {
        let (start, mut word, mut classes) = (at, 0u64, 0);
        while let Some(&byte) =
            bytes.get(at).filter(|&&byte| CLASSES[usize::from(byte)] & WORD != 0)
        {
            classes |= CLASSES[usize::from(byte)];
            word = word.rotate_left(7) ^ u64::from(byte);
            at += 1;
        }
        let is_cut = at == bytes.len() && at < text.len();
        if classes == WORD && !is_cut && !is_date(&bytes[start..at]) {
            (kind, words) = (mix(kind, word), words + 1);
        }
        match bytes.get(at).map(|&byte| (byte, CLASSES[usize::from(byte)])) {
            Some((_, QUOTE)) => match before_quote.take() {
                Some(before) => (kind, words) = before,
                None => before_quote = Some((kind, words)),
            },
            Some((b' ', _)) => before_quote = None,
            _ => {}
        }
        at += 1;
    }
    kind
}

/// A hash of every byte but those of numbers and ids. Lines with one template are equally alarming
/// and of one kind, so only the first of them need be judged, which is much slower than hashing. To
/// keep that true, the hash has two facts about a number: whether it is zero (`0 failed`), and
/// whether it may be an HTTP status of failure (`503`).
pub(crate) fn template_of(line: &str) -> u64 {
    let (bytes, mut template, mut at) = (line.as_bytes(), 0, 0);
    while at < bytes.len() {
        let (start, mut word, mut digits) = (at, 0u64, 0);
        while let Some(&byte) =
            bytes.get(at).filter(|&&byte| CLASSES[usize::from(byte)] & WORD != 0)
        {
            digits += usize::from(CLASSES[usize::from(byte)] & DIGIT != 0);
            word = word.rotate_left(7).wrapping_add(u64::from(byte));
            at += 1;
        }
        if digits > 0 && digits * 4 >= at - start {
            let is_part = start > 0 && matches!(bytes[start - 1], b'.' | b',');
            word = match bytes[start..at] {
                [b'0'] | [b'4' | b'5', b'0'..=b'3', _] if !is_part => u64::from(bytes[start]),
                [first @ b'A'..=b'Z', ..] => u64::from(first),
                _ => u64::from(bytes[at - 1] == b's'),
            };
        }
        template =
            mix(template, word.rotate_left(8) ^ bytes.get(at).map_or(0, |&byte| u64::from(byte)));
        at += 1;
    }
    template
}

/// A hash that is equal for lines that start with the same plain word, as `Compiling a` and
/// `Compiling b` do. Times, paths and tags before that word don't count.
pub(crate) fn family_of(line: &str) -> u64 {
    let line = body(line);
    let start = &line[..line.floor_char_boundary(KIND_BYTES)];
    let words = start.split_ascii_whitespace().map(|word| word.trim_end_matches([':', ',']));
    let mut plain = words.filter(|word| {
        word.len() > 1 && word.chars().all(char::is_alphabetic) && !is_date(word.as_bytes())
    });
    let Some(first) = plain.next() else { return 0 };
    // A level or a host's name starts all sorts of lines.
    let is_shared = start.starts_with(|c: char| c.is_ascii_digit())
        || !start.starts_with(first) && !start.starts_with(' ')
        || first.bytes().all(|byte| byte.is_ascii_uppercase());
    mix(hash_of(first), plain.next().filter(|_| is_shared).map_or(0, hash_of))
}

/// The hashes of the words by which a line may say something new. Numbers and ids do not.
pub(crate) fn telling_words(line: &str) -> impl Iterator<Item = u64> {
    let line = body(line);
    let start = &line[..line.floor_char_boundary(TELLING_BYTES)];
    let words = start.split(|c: char| !c.is_alphanumeric() && c != '_');
    let is_telling = |word: &&str| {
        word.starts_with(char::is_alphabetic)
            && word.bytes().filter(u8::is_ascii_digit).count() * 3 <= word.len()
    };
    words.filter(is_telling).map(hash_of)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_times_and_ids_do_not_change_a_kind() {
        for (one, other) in [
            ("12:01 served req-8f3a in 12 ms", "9:59 served req-77c1 in 1040 ms"),
            ("Mon Jan 31 up", "Tue Feb  1 up"),
            ("'rows' is never used", "'a.cells' is never used"),
        ] {
            assert_eq!(kind_of(one), kind_of(other), "{one}");
        }
        assert_ne!(kind_of("12:01 served req-8f3a"), kind_of("12:01 dropped req-8f3a"));
        assert_ne!(kind_of(r#"msg="started""#), kind_of(r#"msg="stopped""#));
    }

    #[test]
    fn a_template_keeps_the_numbers_that_an_alarm_turns_on() {
        assert_eq!(
            template_of("10:02:11.503 req-8f3a 200 in 9ms"),
            template_of("9:59:01.120 req-77c1 201 in 10ms")
        );
        for (one, other) in
            [("0 failed", "3 failed"), ("status 200", "status 503"), ("I0102 up", "E0102 up")]
        {
            assert_ne!(template_of(one), template_of(other), "{one}");
        }
    }

    #[test]
    fn a_family_goes_by_its_first_plain_word() {
        assert_eq!(family_of("  Compiling serde v1"), family_of("  Compiling libc v2"));
        assert_ne!(family_of("12:01 INFO served a"), family_of("12:01 INFO dropped a"));
    }
}
