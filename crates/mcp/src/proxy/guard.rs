//! Remembers the markers and masks that were handed out, to stop them being written back.

use std::collections::{HashMap, HashSet};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use jsonfit::redact::REDACTED;
use regex::{Captures, Regex};

use super::masker::{last_word, name_before};

/// How a view starts.
const TITLE: &str = "# jsonfit";

/// A marker, however often it has been quoted or indented since.
static MARKER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x-u)
        (?<key> \$+ (?:fit|skip|more|cut|same|num|cols|json) ) \\* ["'] \s* : \s*
            (?: \\* ["']? (?<value> [\w:.-]+ ) | [\[{] )
        | (?: (?u:…) | \\u2026 ) \[ \+ (?<characters> \d+ ) \x20 chars \]
        | (?<title> \# \x20 jsonfit ) \x20 (?<reference> [0-9a-f]{16} | unstored ) :"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// What a call's arguments hold that they should not.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum WriteBack {
    Marker {
        name: String,
        reference: Option<String>,
    },
    /// With the tool whose result had a mask under the same name, and that name.
    Mask {
        origin: Option<(String, String)>,
    },
}

#[derive(Debug, Default)]
pub(super) struct Guard {
    /// Whether markers stand outside an envelope.
    is_bare: bool,
    handed: Mutex<HandedOut>,
}

#[derive(Debug, Default)]
struct HandedOut {
    /// Each with the ref of the last output that had it.
    markers: HashMap<Marker, Option<String>>,
    /// The word before each mask, and the empty word once there has been any.
    masks: HashSet<String>,
    /// The last tool that had a value of each name masked.
    tools: HashMap<String, String>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Marker {
    name: String,
    value: String,
}

impl Guard {
    pub(super) fn new(is_bare: bool) -> Self {
        Guard { is_bare, handed: Mutex::default() }
    }

    /// Notes the markers in a fitter's output. One that is merely minified has none of ours.
    pub(super) fn note_output(&self, output: &str) {
        if output.lines().any(|line| line.starts_with(TITLE)) {
            return self.note_view(output);
        }
        let first = output.strip_prefix('{').unwrap_or_default().trim_start();
        if !self.is_bare && !first.starts_with("\"$fit\"") {
            return;
        }
        let found: Vec<_> = markers(output).collect();
        let reference = found.first().filter(|first| first.name == "$fit" && first.value != "null");
        let reference = reference.map(|first| first.value.clone());
        self.lock().markers.extend(found.into_iter().map(|marker| (marker, reference.clone())));
    }

    /// Each marker belongs to the title above it.
    fn note_view(&self, view: &str) {
        let mut reference = None;
        let of_view = markers(view).filter(|marker| !marker.name.starts_with('$'));
        self.lock().markers.extend(of_view.map(|marker| {
            if marker.name == TITLE {
                reference = Some(marker.value.clone()).filter(|value| value != "unstored");
            }
            (marker, reference.clone())
        }));
    }

    /// Notes the masks in a text that redaction changed. `tool` is empty unless it is a tool's.
    pub(super) fn note_masks(&self, redacted: &str, tool: &str) {
        let words: HashSet<_> = masks(redacted).flat_map(|word| [word, ""]).collect();
        let names: HashSet<_> = masked_names(redacted).filter(|_| !tool.is_empty()).collect();
        let mut handed = self.lock();
        handed.masks.extend(words.into_iter().map(str::to_owned));
        handed.tools.extend(names.into_iter().map(|name| (name.to_owned(), tool.to_owned())));
    }

    /// Whether this ref was handed out, in which case its masks have been noted.
    pub(super) fn knows(&self, reference: &str) -> bool {
        let marker = |name: &str| Marker { name: name.to_owned(), value: reference.to_owned() };
        ["$fit", TITLE].map(marker).iter().any(|marker| self.lock().markers.contains_key(marker))
    }

    /// Looks through a call's minified arguments.
    pub(super) fn check(&self, arguments: &str) -> Option<WriteBack> {
        let handed = self.lock();
        if handed.markers.is_empty() && handed.masks.is_empty() {
            return None;
        }
        let marker = markers(arguments).find_map(|marker| {
            let reference = handed.markers.get(&marker)?.clone();
            Some(WriteBack::Marker { name: marker.name, reference })
        });
        let has_mask = || masks(arguments).any(|word| handed.masks.contains(word));
        let origin = |name: &str| Some((handed.tools.get(name)?.clone(), name.to_owned()));
        let mask = || WriteBack::Mask { origin: masked_names(arguments).find_map(origin) };
        marker.or_else(|| has_mask().then(mask))
    }

    fn lock(&self) -> MutexGuard<'_, HandedOut> {
        self.handed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl WriteBack {
    /// Tells the model what to do instead. `getter` is the name of the proxy's tool.
    pub(super) fn advice(&self, getter: &str) -> String {
        match self {
            WriteBack::Marker { name, reference } => {
                let reference = reference.as_deref().unwrap_or("…");
                format!(
                    "jsonfit stopped this call: its arguments hold the marker {name} from a \
                     shortened result, and writing that would lose data. Fetch the real content \
                     with {getter}(ref=\"{reference}\", path=\"…\", raw=true), or edit only the \
                     part that must change."
                )
            }
            WriteBack::Mask { origin } => {
                let (tool, name) = origin.clone().unwrap_or(("TOOL".into(), "NAME".into()));
                format!(
                    "jsonfit stopped this call: its arguments hold {REDACTED}, which hides a \
                     secret in an earlier result, and writing that would destroy the secret. No \
                     tool shows the real value, not even {getter}: edit only the part that must \
                     change, or ask the user. If the value is a handle that the server expects \
                     back, the user can allow it with `jsonfit mcp --allow-handle {tool}={name}`."
                )
            }
        }
    }
}

fn markers(text: &str) -> impl Iterator<Item = Marker> {
    let group = |found: &Captures<'_>, names: &[&str]| {
        names.iter().find_map(|name| found.name(name)).map(|part| part.as_str().to_owned())
    };
    MARKER.captures_iter(text).map(move |found| Marker {
        name: group(&found, &["key", "title"]).unwrap_or_else(|| "…[+N chars]".to_owned()),
        value: group(&found, &["value", "characters", "reference"]).unwrap_or_default(),
    })
}

/// The word before each mask. All masks look alike, so this is what tells one that is mentioned in
/// a new sentence from one that was copied. A mask that stands as a value has the empty word.
fn masks(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices(REDACTED).map(|(start, _)| {
        last_word(text[..start].trim_end_matches(' '), |c| c.is_ascii_alphanumeric())
    })
}

/// The names whose values are masked.
fn masked_names(text: &str) -> impl Iterator<Item = &str> {
    let names = text.match_indices(REDACTED).map(|(start, _)| name_before(&text[..start]));
    names.filter(|name| !name.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    const OUTPUT: &str = r#"{"$fit":"3f9a0c2e71d4b8a5","hint":"$skip a:b hides items","data":[
        {"$skip":"1:212"},{"log":"a…[+1840 chars]b","o":{"$cut":"User"},"$more":3},
        {"$cols":["a"],"$rows":[[{"$same":"url"}]]},{"$$skip":"7:9"}]}"#;

    #[test]
    fn stops_only_the_markers_that_it_handed_out() {
        let table = [
            (r#"{"value":{"$fit":"3f9a0c2e71d4b8a5"}}"#, true),
            (r#"{"text":"{\n  \"$skip\": \"1:212\"\n}"}"#, true),
            (r#"{"text":"{'$cut': 'User'}"}"#, true),
            (r#"{"text":"{\"$more\":3}"}"#, true),
            (r#"{"text":"{\"$cols\": [\"a\"]}"}"#, true),
            (r#"{"text":"{\"$same\":\"url\"}"}"#, true),
            (r#"{"text":"a…[+1840 chars]b"}"#, true),
            (r#"{"text":"\"a\\u2026[+1840 chars]b\""}"#, true),
            (r#"{"text":"see ref 3f9a0c2e71d4b8a5"}"#, false),
            (r#"{"value":{"$fit":"0000000000000000"}}"#, false),
            (r#"{"pipeline":[{"$skip":10}]}"#, false),
            (r#"{"value":{"$skip":"1:21"}}"#, false),
            (r#"{"value":{"$skip":"7:9"}}"#, false),
            (r#"{"text":"a…[+7 chars]b"}"#, false),
        ];
        let (fresh, guard) = (Guard::default(), Guard::default());
        guard.note_output(OUTPUT);
        for (arguments, is_stopped) in table {
            assert_eq!(fresh.check(arguments), None);
            let advice = guard.check(arguments).map(|found| found.advice("json_get"));
            assert_eq!(advice.is_some(), is_stopped, "{arguments}");
            assert!(advice.is_none_or(|text| text.contains("json_get(ref=\"3f9a0c2e71d4b8a5\"")));
        }
    }

    #[test]
    fn stops_a_copied_mask_and_not_a_mention() {
        let table = [
            (r#"{"value":"[REDACTED]"}"#, true),
            (r#"{"text":"KEY=[REDACTED]"}"#, true),
            (r#"{"text":"key\n[REDACTED]\n"}"#, true),
            (r#"{"text":"auth\nBearer [REDACTED]"}"#, true),
            (r#"{"text":"The log shows [REDACTED] there."}"#, false),
        ];
        let (fresh, guard) = (Guard::default(), Guard::default());
        guard.note_masks("Authorization: Bearer [REDACTED]", "fetch");
        for (arguments, is_stopped) in table {
            assert_eq!(fresh.check(arguments), None);
            assert_eq!(
                guard.check(arguments),
                is_stopped.then_some(WriteBack::Mask { origin: None }),
                "{arguments}"
            );
        }
    }
}
