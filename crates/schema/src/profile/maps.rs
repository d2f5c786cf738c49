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
                Look::Name | Look::MapName => {}
            }
            evidence.kinds |= member.kinds;
            evidence.members += member.count;
            evidence.commonest = evidence.commonest.max(member.count);
        }
        if let Step::Key(key) = objects.step {
            evidence.is_named_as_map = self.look(objects.document.key(key)) == Look::MapName;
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
    kinds: Kinds,
    /// Members over all objects, and how many of them have the commonest key.
    members: usize,
    commonest: usize,
}

impl Evidence {
    /// The rules, in order. `docs/schema.md` lists them.
    fn says_map(&self, objects: &Objects<'_, '_>) -> bool {
        let (keys, count) = (objects.members.len(), objects.count);
        let is_most = |some: usize| some * 2 > keys;
        let keys_recur = count >= 3 && self.members * 10 >= count * keys * 7;
        let keys_scatter = self.members * 4 <= count * keys && self.commonest * 5 < count * 4;
        if self.is_unwritable {
            return true;
        }
        if is_most(self.data) {
            return !(keys_recur && keys <= 8);
        }
        if keys_recur {
            return false;
        }
        if !self.kinds.is_uniform() {
            return keys_scatter && keys > 256;
        }
        let are_objects = self.kinds.has(Kind::Object);
        let odd = self.data + self.phrases + self.compounds;
        if keys > 128 || (keys_scatter && keys >= 16) {
            return true;
        }
        if self.is_named_as_map || (self.has_precedent && are_objects) {
            return true;
        }
        if keys < 2 {
            return false;
        }
        if are_objects {
            let enough = if odd * 3 >= keys { 3 } else { 8 };
            return (keys >= enough && values_are_alike(objects.members))
                || values_repeat_keys(objects.members);
        }
        (keys >= 4 && is_most(self.data + self.phrases) && self.commonest == 1)
            || (keys >= 4 && self.kinds.has(Kind::Array) && is_most(odd))
            || values_are_version_ranges(objects.members)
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
const MAP_NAMES: [&str; 13] = [
    "dependencies",
    "dependenciesmeta",
    "labels",
    "annotations",
    "definitions",
    "$defs",
    "schemas",
    "packages",
    "scripts",
    "byid",
    "by_id",
    "byname",
    "by_name",
];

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
            if MAP_NAMES.iter().any(ends_with) { Look::MapName } else { Look::Name }
        } else if core.contains(' ') || !core.is_ascii() {
            Look::Phrase
        } else {
            Look::Compound
        }
    }
}
