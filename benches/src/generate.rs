//! Documents of a given shape and size. The same arguments give the same bytes.

use fastrand::Rng;

pub(crate) const MB: usize = 1_000_000;

/// The deepest that [`Shape::Deep`] nests, which is just within the default limit.
const DEEPEST: usize = 1000;

/// The bytes of one node of each tree.
const BUSH_NODE: usize = r#","kaaaaa":{"v":1}"#.len();
const PAIRS_NODE: usize = r#"{"left":1,"right":}"#.len();

const WORDS: [&str; 16] = [
    "request", "worker", "queue", "cache", "finished", "retry", "upstream", "shard", "the", "in",
    "replica", "volume", "of", "café", "latency", "batch",
];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    Rows,
    Map,
    Text,
    Deep,
    Keys,
    Run,
    Bush,
    Pairs,
}

impl Shape {
    pub(crate) const ALL: [Self; 8] = [
        Self::Rows,
        Self::Map,
        Self::Text,
        Self::Deep,
        Self::Keys,
        Self::Run,
        Self::Bush,
        Self::Pairs,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::Map => "one huge map",
            Self::Text => "one huge string",
            Self::Deep => "deep nesting",
            Self::Keys => "all-different keys",
            Self::Run => "one repeated character",
            Self::Bush => "a tree of different keys",
            Self::Pairs => "a binary tree",
        }
    }

    /// Strict JSON of at least `bytes`, and at most one item more.
    pub(crate) fn generate(self, bytes: usize) -> String {
        let rng = &mut Rng::with_seed(1);
        match self {
            Self::Rows => fill(bytes, ["[", ",", "]"], |index| row(index, rng)),
            Self::Map => fill(bytes, ["{", ",", "}"], |index| entry(index, rng)),
            Self::Text => fill(bytes, [r#"{"log":""#, r"\n", r#""}"#], |index| line(index, rng)),
            Self::Deep => fill(bytes, ["[", ",", "]"], |index| tower(index, bytes)),
            Self::Keys => fill(bytes, ["[", ",", "]"], |index| stranger(index, rng)),
            Self::Run => format!(r#"{{"text":"{}"}}"#, "a".repeat(bytes)),
            Self::Bush => bush(bytes.div_ceil(BUSH_NODE), &mut 0),
            Self::Pairs => pairs(bytes.div_ceil(PAIRS_NODE)),
        }
    }
}

/// What a command may print that is not JSON.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Output {
    Log,
    Yaml,
    Csv,
    Xml,
    Noise,
}

impl Output {
    pub(crate) const ALL: [Self; 5] = [Self::Log, Self::Yaml, Self::Csv, Self::Xml, Self::Noise];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Log => "log",
            Self::Yaml => "YAML",
            Self::Csv => "CSV",
            Self::Xml => "XML",
            Self::Noise => "JSON amid text",
        }
    }

    /// At least `bytes`, and at most one item more.
    pub(crate) fn generate(self, bytes: usize) -> String {
        let rng = &mut Rng::with_seed(1);
        let frame = match self {
            Self::Log | Self::Noise => ["", "\n", "\n"],
            Self::Yaml => ["jobs:\n", "\n", "\n"],
            Self::Csv => ["id,name,ms,message\n", "\n", "\n"],
            Self::Xml => ["<jobs>\n", "\n", "\n</jobs>\n"],
        };
        fill(bytes, frame, |id| {
            let (name, ms, message) = (word(rng), rng.u16(..900), sentence(rng));
            match self {
                Self::Log => format!("2024-05-01T09:{:02}:00Z {}", id / 999 % 60, line(id, rng)),
                Self::Yaml => {
                    format!("- id: {id}\n  name: {name}\n  ms: {ms}\n  message: {message}")
                }
                Self::Csv => format!("{id},{name},{ms},\"{message}\""),
                Self::Xml => format!(r#"<job id="{id}" name="{name}" ms="{ms}">{message}</job>"#),
                Self::Noise if id % 10 == 9 => line(id, rng),
                Self::Noise => format!("web-{} | {}", id % 3, row(id, rng)),
            }
        })
    }
}

fn fill(
    bytes: usize,
    [open, between, close]: [&str; 3],
    mut item: impl FnMut(usize) -> String,
) -> String {
    let mut text = open.to_owned() + &item(0);
    let mut index = 1;
    while text.len() < bytes {
        text.extend([between, &item(index)]);
        index += 1;
    }
    text + close
}

fn word(rng: &mut Rng) -> &'static str {
    WORDS[rng.usize(..WORDS.len())]
}

fn sentence(rng: &mut Rng) -> String {
    (0..rng.usize(4..12)).map(|_| word(rng)).collect::<Vec<_>>().join(" ")
}

/// One row in five hundred has failed.
fn row(index: usize, rng: &mut Rng) -> String {
    let (state, code) = if rng.usize(..500) == 0 { ("failed", 503) } else { ("ok", 200) };
    let (name, team, message) = (word(rng), word(rng), sentence(rng));
    let (ms, minute, node) = (rng.f64() * 90.0, rng.u8(..60), rng.u8(..40));
    format!(
        r#"{{"id":{index},"name":"{name}-{index}","state":"{state}","status":{code},"ms":{ms:.2},"at":"2024-05-01T09:{minute:02}:00Z","labels":{{"team":"{team}","node":"n{node}"}},"message":"{message}"}}"#
    )
}

fn entry(index: usize, rng: &mut Rng) -> String {
    let (name, minor, size, dev) = (word(rng), rng.u8(..30), rng.u32(..90_000), rng.bool());
    format!(r#""{name}/{index}":{{"version":"1.{minor}.0","size":{size},"dev":{dev}}}"#)
}

fn line(index: usize, rng: &mut Rng) -> String {
    let level = if rng.usize(..500) == 0 { "ERROR" } else { "INFO" };
    format!("{index} {level} {} took={}ms", sentence(rng), rng.u16(..900))
}

/// Up to 10 MB there are a thousand towers, so it is their depth that grows with the document.
fn tower(index: usize, bytes: usize) -> String {
    let depth = (bytes / 10_000).clamp(1, DEEPEST);
    format!("{}{index}{}", r#"{"child":"#.repeat(depth), "}".repeat(depth))
}

/// An object that shares no key with another.
fn stranger(index: usize, rng: &mut Rng) -> String {
    let [a, b, c, text] = [(); 4].map(|()| word(rng));
    format!(r#"{{"{a}_{index}a":{index},"{b}_{index}b":"{text}","{c}_{index}c":true}}"#)
}

/// An object with `below` more under it, ten to each. Every key but `v` is new, and reads as a name.
fn bush(below: usize, keys: &mut usize) -> String {
    let mut text = r#"{"v":1"#.to_owned();
    for nodes in (0..10).map(|branch| (below + branch) / 10).filter(|&nodes| nodes > 0) {
        *keys += 1;
        let letter = |place| char::from(b'a' + (*keys / 26_usize.pow(place) % 26) as u8);
        let key: String = (0..5).map(letter).collect();
        text += &format!(r#","k{key}":{}"#, bush(nodes - 1, keys));
    }
    text + "}"
}

/// A balanced tree of this many objects.
fn pairs(objects: usize) -> String {
    let Some(below) = objects.checked_sub(1) else { return "1".into() };
    format!(r#"{{"left":{},"right":{}}}"#, pairs(below / 2), pairs(below - below / 2))
}

#[cfg(test)]
mod tests {
    use jsonfit::core::inspect;
    use jsonfit::formats::{Format, Reading, read};

    use super::*;

    #[test]
    fn every_shape_is_strict_json_of_the_size_asked() {
        for shape in Shape::ALL {
            let text = shape.generate(50_000);
            let bytes = inspect(text.as_bytes()).unwrap().bytes;
            assert!((50_000..50_500).contains(&bytes), "{shape:?} has {bytes} bytes");
            assert_eq!(text, shape.generate(50_000));
        }
    }

    #[test]
    fn every_output_is_read_as_its_format() {
        for output in Output::ALL {
            let name = match read(output.generate(50_000).into(), Format::Auto).unwrap() {
                Reading::Converted(_, conversion) => conversion.name,
                Reading::Text(_) => "log",
                Reading::Json(_) => "JSON",
            };
            assert_eq!(name, output.name());
        }
    }

    #[test]
    fn depth_grows_with_size() {
        let depth = |bytes| inspect(Shape::Deep.generate(bytes).as_bytes()).unwrap().depth;
        assert_eq!([depth(MB / 10), depth(MB)], [11, 101]);
    }
}
