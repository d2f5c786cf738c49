//! Tells maps, whose keys are data, from records, whose keys are names.

use foldhash::HashMap;
use jsonfit_core::{Document, Key, KeyId, Kind, Node};

use super::{Kinds, Step};

/// Objects with more distinct keys than this are maps, whatever the keys look like.
pub(super) const MOST_KEYS: usize = 512;

/// How many members' values are looked into.
const SAMPLE: usize = 16;

/// One distinct key of a field's objects.
#[derive(Clone, Copy)]
pub(super) struct Member<'d> {
    pub(super) key: Key<'d>,
    pub(super) first: Node<'d>,
    pub(super) count: usize,
    pub(super) kinds: Kinds,
}

/// The objects of one field.
pub(super) struct Objects<'a, 'd> {
    pub(super) document: &'d Document<'d>,
    pub(super) step: Step,
    /// How many are not empty.
    pub(super) count: usize,
    pub(super) members: &'a [Member<'d>],
}

/// Decides field by field, and remembers what it learns of keys.
#[derive(Default)]
pub(super) struct Judge {
    /// By key, once it has been read.
    looks: Vec<Option<Look>>,
    /// The keys whose values were maps, with the kinds of those maps' entries.
    precedents: HashMap<KeyId, Kinds>,
}

impl Judge {
    pub(super) fn are_maps(&mut self, objects: &Objects<'_, '_>) -> bool {
        self.looks.resize(objects.document.key_ids(), None);
        let evidence = self.weigh(objects);
        let are_maps = !objects.members.is_empty() && evidence.says_map(objects);
        if let (true, Step::Key(key)) = (are_maps, objects.step) {
            self.precedents.entry(key).or_insert(evidence.kinds.solid());
        }
        are_maps
    }

    fn look(&mut self, key: Key<'_>) -> Look {
        *self.looks[key.id().index()].get_or_insert_with(|| Look::of(key))
    }

    fn weigh(&mut self, objects: &Objects<'_, '_>) -> Evidence {
        let mut evidence = Evidence::default();
        for member in objects.members {
            match self.look(member.key) {
                Look::Unwritable => evidence.is_unwritable = true,
                Look::Data => evidence.data += 1,
                Look::Phrase => evidence.phrases += 1,
                Look::Compound => evidence.compounds += 1,
                Look::Name | Look::MapName | Look::IndexName => {}
            }
            let is_object = member.first.kind() == Kind::Object;
            evidence.objects += usize::from(is_object);
            evidence.hollow += usize::from(is_object && member.first.size() == 1);
            evidence.kinds |= member.kinds;
            evidence.members += member.count;
            evidence.commonest = evidence.commonest.max(member.count);
        }
        if let Step::Key(key) = objects.step {
            evidence.is_named_as_map = match self.look(objects.document.key(key)) {
                Look::MapName => true,
                Look::IndexName => evidence.objects * 4 >= objects.members.len() * 3,
                _ => false,
            };
            evidence.has_precedent = self.precedents.get(&key) == Some(&evidence.kinds.solid());
        }
        evidence
    }
}

#[derive(Default)]
struct Evidence {
    is_unwritable: bool,
    is_named_as_map: bool,
    has_precedent: bool,
    /// Distinct keys, by their look.
    data: usize,
    phrases: usize,
    compounds: usize,
    /// Distinct keys whose first value is `{}`, as the members of a set have.
    hollow: usize,
    /// Distinct keys whose first value is any object.
    objects: usize,
    kinds: Kinds,
    /// Members over all objects, and how many of them have the commonest key.
    members: usize,
    commonest: usize,
}

impl Evidence {
    /// The rules, in the order of `docs/schema.md`.
    fn says_map(&self, objects: &Objects<'_, '_>) -> bool {
        let (keys, count) = (objects.members.len(), objects.count);
        let keys_recur = count >= 3 && self.members * 10 >= count * keys * 7;
        let keys_scatter = self.members * 4 <= count * keys && self.commonest * 5 < count * 4;
        if self.is_unwritable {
            true
        } else if self.data * 2 > keys {
            !(keys_recur && keys <= 8)
        } else if keys >= 3 && self.hollow * 2 > keys && self.kinds.is_uniform() {
            true
        } else if keys_recur {
            false
        } else if !self.kinds.is_uniform() {
            (keys_scatter && keys > 256) || (self.is_named_as_map && self.objects * 4 >= keys * 3)
        } else {
            self.is_named_as_map
                || keys > 128
                || (keys_scatter && keys >= 16)
                || self.values_say_map(objects.members)
        }
    }

    /// For keys that could be names, and values of one kind.
    fn values_say_map(&self, members: &[Member<'_>]) -> bool {
        let (keys, odd) = (members.len(), self.data + self.phrases + self.compounds);
        if self.kinds.has(Kind::Object) {
            let enough = if odd * 3 >= keys { 3 } else { 8 };
            self.has_precedent
                || (keys >= enough && values_are_alike(members))
                || (keys >= 2 && values_repeat_keys(members))
        } else {
            (keys >= 4 && (self.data + self.phrases) * 2 > keys && self.commonest == 1)
                || (keys >= 4 && odd * 2 > keys && self.kinds.has(Kind::Array))
                || (keys >= 2 && values_are_version_ranges(members))
        }
    }
}

/// Whether most of the sampled objects share most of their keys with the one before.
fn values_are_alike(members: &[Member<'_>]) -> bool {
    let keys = |member: &Member<'_>| -> Vec<KeyId> {
        member.first.children().take(SAMPLE).filter_map(|value| Some(value.key()?.id())).collect()
    };
    let sample: Vec<_> = members.iter().take(SAMPLE).map(keys).collect();
    let is_alike = |pair: &&[Vec<KeyId>]| {
        let shared = pair[0].iter().filter(|key| pair[1].contains(key)).count();
        shared * 4 >= pair[0].len() + pair[1].len()
    };
    sample.windows(2).filter(is_alike).count() * 3 >= (sample.len() - 1) * 2
}

/// Whether each object says its own key again, as in `{"ann":{"login":"ann"}}`.
fn values_repeat_keys(members: &[Member<'_>]) -> bool {
    members.iter().take(SAMPLE).all(|member| {
        let mut values = member.first.children().take(SAMPLE);
        values.any(|value| value.escaped() == Some(member.key.escaped()))
    })
}

/// Whether most values are such as `^1.2` or `>=3`, which follow the names of packages.
fn values_are_version_ranges(members: &[Member<'_>]) -> bool {
    let is_range = |text: &str| {
        let version = text.trim_start_matches(['^', '~', '>', '<', '=', ' ']);
        version.len() < text.len() && version.starts_with(|c: char| c.is_ascii_digit())
    };
    let ranges = members.iter().filter(|member| member.first.escaped().is_some_and(is_range));
    ranges.count() * 2 > members.len()
}

/// What a key's spelling suggests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Look {
    /// An identifier: `created_at`.
    Name,
    /// An identifier that by custom names a map: `labels`, `usersById`.
    MapName,
    /// An identifier that names a map if its values are objects: `properties`.
    IndexName,
    /// Words joined by punctuation, as both settings and packages are: `log.level`, `left-pad`.
    Compound,
    /// Words with spaces, or beyond ASCII.
    Phrase,
    /// A number, date, id, path, URL, address or file name.
    Data,
    /// It has a lone surrogate or a control character, which one line of notation cannot spell.
    Unwritable,
}

/// How the names of maps end, in lower case.
const MAP_NAMES: [&str; 9] = [
    "dependencies",
    "labels",
    "annotations",
    "scripts",
    "versions",
    "byid",
    "by_id",
    "byname",
    "by_name",
];
const INDEX_NAMES: [&str; 6] =
    ["properties", "definitions", "$defs", "schemas", "packages", "dependenciesmeta"];

/// How the names of files and hosts end.
const EXTENSIONS: [&str; 24] = [
    "c", "com", "cpp", "css", "go", "h", "html", "io", "java", "js", "json", "jsx", "md", "net",
    "org", "png", "py", "rb", "rs", "ts", "tsx", "txt", "yaml", "yml",
];

impl Look {
    fn of(key: Key<'_>) -> Look {
        let has_control = key.escaped().contains('\\') && key.name().contains(|c| c < ' ');
        if has_control || key.has_lone_surrogate() {
            Look::Unwritable
        } else {
            Look::of_text(key.escaped())
        }
    }

    fn of_text(text: &str) -> Look {
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        let core = text.trim_start_matches(['_', '$', '@', '#', '-']);
        let is_plain = core.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let is_hex_code =
            text.starts_with('_') && core.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_located = || {
            core.contains(['/', '\\', '@'])
                || core.rsplit_once('.').is_some_and(|(_, end)| EXTENSIONS.contains(&end))
        };
        if core.starts_with(|c: char| c.is_ascii_digit())
            || digits >= 4
            || (digits >= 1 && is_hex_code)
            || text.len() > 64
            || (!is_plain && is_located())
        {
            Look::Data
        } else if is_plain {
            let ends_with = |end: &&str| {
                let start = text.len().checked_sub(end.len());
                start.is_some_and(|start| {
                    text.as_bytes()[start..].eq_ignore_ascii_case(end.as_bytes())
                })
            };
            if MAP_NAMES.iter().any(ends_with) {
                Look::MapName
            } else if INDEX_NAMES.iter().any(ends_with) {
                Look::IndexName
            } else {
                Look::Name
            }
        } else if core.contains(' ') || !core.is_ascii() {
            Look::Phrase
        } else {
            Look::Compound
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_listed_ending_gives_its_look() {
        let tables = [(&MAP_NAMES[..], Look::MapName), (&INDEX_NAMES, Look::IndexName)];
        for (endings, look) in tables {
            for ending in endings {
                assert_eq!(Look::of_text(&ending.to_uppercase()), look, "{ending}");
            }
        }
        for extension in EXTENSIONS {
            assert_eq!(Look::of_text(&format!("main.{extension}")), Look::Data);
        }
    }

    #[test]
    fn names_with_digits_or_marks_are_not_data() {
        for name in ["sha256", "ipv6", "@t", "_id", "$ref"] {
            assert_eq!(Look::of_text(name), Look::Name, "{name}");
        }
        assert_eq!(Look::of_text("http.status_code"), Look::Compound);
        assert_eq!(Look::of_text("First Name"), Look::Phrase);
    }
}
