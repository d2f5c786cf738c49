//! What a text may be read as.

use std::{fmt, str::FromStr};

/// What to read a text as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Whichever of the others it clearly is, JSON amid other text, or else plain text.
    Auto,
    /// JSON and nothing else.
    Json,
    /// One YAML document or many.
    Yaml,
    /// A table with a header, whose cells are parted by commas, semicolons or tabs.
    Csv,
    /// The same, with tabs.
    Tsv,
    /// XML.
    Xml,
    /// Plain text, whatever it looks like.
    Text,
}

/// The name of no [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown format; use auto, json, yaml, csv, tsv, xml or text")]
#[non_exhaustive]
pub struct UnknownFormat;

impl Format {
    /// Each format as it is typed.
    pub const NAMES: &[&str] = &["auto", "json", "yaml", "csv", "tsv", "xml", "text"];

    const ALL: [Format; 7] = {
        use Format::*;
        [Auto, Json, Yaml, Csv, Tsv, Xml, Text]
    };
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let place = Format::NAMES.iter().position(|&known| known == name);
        place.map(|place| Format::ALL[place]).ok_or(UnknownFormat)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Format::NAMES[*self as usize])
    }
}
