//! Tells encoded data from text that can be read.

/// No shorter text is a blob.
const LEAST_ENCODED: usize = 100;
/// No shorter text is minified code, and a longer one is judged by this many bytes.
const LEAST_MINIFIED: usize = 1000;

/// Whether `text` is base64, hex or minified code, of which a few characters say as much as many.
pub fn is_blob(text: &str) -> bool {
    let start = &text.as_bytes()[..text.len().min(LEAST_MINIFIED)];
    if text.len() <= LEAST_ENCODED || !start.is_ascii() {
        return false;
    }
    let count = |is: fn(&u8) -> bool| start.iter().filter(|byte| is(byte)).count();
    let is_rare = |found: usize, one_in: usize| found * one_in < start.len();
    if !is_rare(count(|byte| *byte == b' '), 20) || !is_rare(count(|byte| *byte == b'\n'), 50) {
        return false;
    }
    // Paths and addresses have more marks, and longer runs of small letters.
    let marks = count(|byte| !byte.is_ascii_alphanumeric() && !b"+=\r\n".contains(byte));
    let is_encoded =
        is_rare(marks, 12) && !is_rare(count(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'Z')), 4);
    let is_minified =
        text.len() > LEAST_MINIFIED && !is_rare(count(|byte| b"{}()[]".contains(byte)), 40);
    is_encoded && is_rare(count(|byte| b" ,;\t|".contains(byte)), 50) || is_minified
}

#[cfg(test)]
mod tests {
    use super::is_blob;

    #[test]
    fn encodings_and_minified_code_are_blobs() {
        let wrapped = format!("{}\n", "TWFu/+9zIGlzIGRp".repeat(4));
        for unit in ["iVBORw0KGgo+/AAA", "9f86d081884c7d65", &wrapped, "function(a){return a[0]};"]
        {
            assert!(is_blob(&unit.repeat(50)), "{unit}");
        }
        assert!(is_blob(&format!("data:image/png;base64,{}", "iVBORw0KGgo".repeat(20))));
    }

    #[test]
    fn tables_paths_and_prose_are_not() {
        let wide = format!("{}\n", "20240101,Amsterdam,1200345,".repeat(5));
        for unit in ["1,ada,36\n", &wide, "/usr/local/share", "some plain words ", "東京都"] {
            assert!(!is_blob(&unit.repeat(200)), "{unit}");
        }
    }
}
