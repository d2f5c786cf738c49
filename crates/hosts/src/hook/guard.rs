//! Stops masks and markers from being saved over real content.
//!
//! A hook remembers nothing between calls, as the proxy does. It looks at the file instead.

use std::path::PathBuf;
use std::sync::LazyLock;

use jsonfit::redact::REDACTED;
use regex::Regex;
use serde_json::Value;

use super::{Call, Hook, Tool};
use crate::file;

/// A view's title, a condensate's ref or gap, or a gap in a string, however it has been quoted.
static MARKER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x-u)
        \# \x20 jsonfit \x20 [0-9a-f]{16} :
        | \$fit \\* ["'] \s* : \s* \\* ["'] [0-9a-f]{16}
        | \$skip \\* ["'] \s* : \s* \\* ["'] \d+ : \d+
        | (?: (?u:…) | \\u2026 ) \[ \+ \d+ \x20 chars \]"#;
    Regex::new(pattern).expect("the pattern is valid")
});
/// Every marker has one of these, so most calls need no pattern compiled.
const MARKER_HINTS: [&str; 4] = ["# jsonfit ", "$fit", "$skip", " chars]"];

/// The arguments in which hosts name the file to write.
const PATH_KEYS: [&str; 4] = ["file_path", "filePath", "notebook_path", "path"];

pub(super) fn refusal(hook: &Hook, call: &Call<'_>) -> Option<String> {
    let texts = strings(call.input);
    let masks = Vec::from_iter(texts.iter().flat_map(|text| before_masks(text)));
    let hinted = texts.iter().filter(|text| MARKER_HINTS.iter().any(|hint| text.contains(hint)));
    let markers = Vec::from_iter(hinted.flat_map(|it| MARKER.find_iter(it)).map(|it| it.as_str()));
    if (masks.is_empty() && markers.is_empty()) || call.has_own_name() {
        return None;
    }
    if call.tool != Tool::Write {
        // What a command or a server will write over cannot be seen.
        let is_copied = masks.iter().any(|before| is_value(before));
        return markers.first().map(|it| about_marker(it)).or(is_copied.then(about_mask));
    }
    targets(call, &texts).find_map(|path| {
        let real = file::lossy_text(&hook.places.working.join(path)).filter(|it| !it.is_empty())?;
        let marker = markers.iter().find(|&marker| !real.contains(marker));
        let loses_secret = || replaces_secret(&masks, &real, &hook.redact(&real));
        marker.map(|it| about_marker(it)).or_else(|| loses_secret().then(about_mask))
    })
}

fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(members) => members.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

/// The files that a call names, in an argument or in a patch's headers.
fn targets<'a>(call: &Call<'a>, texts: &'a [&str]) -> impl Iterator<Item = PathBuf> {
    let named = PATH_KEYS.iter().filter_map(|key| call.input[key].as_str());
    let headers = texts.iter().flat_map(|text| text.lines()).filter(|it| it.starts_with("*** "));
    named.chain(headers.filter_map(|line| Some(line.split_once(": ")?.1.trim()))).map(PathBuf::from)
}

/// All of the text before each mask.
fn before_masks(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices(REDACTED).map(|(start, _)| &text[..start])
}

/// Whether a mask after `before` is a whole argument or a name's value, and not a mention.
fn is_value(before: &str) -> bool {
    let bare = before.trim_end_matches([' ', '"', '\'', '\\']);
    before.is_empty() || bare.ends_with(['=', ':']) || bare.ends_with("Bearer")
}

/// Whether one of the masks follows the word that a secret follows in the file.
fn replaces_secret(masks: &[&str], real: &str, redacted: &str) -> bool {
    let count = |text, word| before_masks(text).filter(|it| last_word(it) == word).count();
    let has_secret_after = |word| count(redacted, word) > count(real, word);
    // An edit may start at the mask, and a key's file at the secret. Then there is no word.
    let is_anywhere = |word: &str| word.is_empty() && redacted != real;
    let mut words = Vec::from_iter(masks.iter().map(|before| last_word(before)));
    words.sort_unstable();
    words.dedup();
    words
        .into_iter()
        .any(|word| is_anywhere(word) || has_secret_after(word) || has_secret_after(""))
}

fn last_word(text: &str) -> &str {
    text.rsplit(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or_default()
}

fn about_marker(marker: &str) -> String {
    format!(
        "jsonfit stopped this call: it holds the marker {marker} from a shortened result, and \
         writing that would lose data. Get the real content with `jsonfit restore REF` or from \
         its file, or edit only the part that must change."
    )
}

fn about_mask() -> String {
    format!(
        "jsonfit stopped this call: it holds {REDACTED}, which hides a secret in an earlier \
         result, and writing that would destroy the secret. Edit only the part that must change, \
         or ask the user."
    )
}
