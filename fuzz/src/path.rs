//! Queries in the grammar of RFC 9535, over the keys that documents have.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::text::key;

const LITERALS: &[&str] =
    &["0", "1", "-1", "1.5", "1e2", "503", "true", "false", "null", "'ok'", "''", "'7'", "'é'"];
/// serde_json_path departs from the RFC on the others, for values that have no order.
const COMPARISONS: &[&str] = &["==", "!=", "<"];
const PATTERNS: &[&str] = &["ok", "[a-z]+", "f.*d", "(ok|error)[0-9]?", "[^a]{2,5}", "\\\\p{Lu}+"];

/// A well-formed JSONPath.
#[derive(Clone, Debug)]
pub struct JsonPath(pub String);

impl Arbitrary<'_> for JsonPath {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(JsonPath(format!("${}", segments(u, 0)?)))
    }
}

fn segments(u: &mut Unstructured<'_>, depth: usize) -> Result<String> {
    let segment = |u: &mut Unstructured<'_>| {
        Ok(match u.int_in_range(0..=7)? {
            0..=5 => format!("[{}]", selector(u, depth)?),
            6 => format!("[{},{}]", selector(u, depth)?, selector(u, depth)?),
            _ => format!("..[{}]", selector(u, depth)?),
        })
    };
    (0..u.int_in_range(1..=3)?).map(|_| segment(u)).collect()
}

fn selector(u: &mut Unstructured<'_>, depth: usize) -> Result<String> {
    let bound =
        |u: &mut Unstructured<'_>| u.choose(&["", "0", "1", "2", "7", "-1", "-3", "99"]).copied();
    Ok(match u.int_in_range(0..=7)? {
        0..=1 => "*".to_owned(),
        2 => singular(u)?,
        3 => u.int_in_range(-3..=3)?.to_string(),
        4 => format!("{}:{}:{}", bound(u)?, bound(u)?, bound(u)?),
        _ if depth < 2 => format!("?{}", test(u, depth + 1)?),
        _ => singular(u)?,
    })
}

/// No index is negative: in a comparison, serde_json_path finds nothing at one.
fn singular(u: &mut Unstructured<'_>) -> Result<String> {
    Ok(if u.ratio(1, 4)? {
        u.int_in_range(0..=5)?.to_string()
    } else {
        serde_json::Value::from(key(u)?).to_string()
    })
}

fn test(u: &mut Unstructured<'_>, depth: usize) -> Result<String> {
    Ok(match u.int_in_range(0..=7)? {
        0 => format!("@{}", segments(u, depth)?),
        1 => {
            format!("{}({},'{}')", u.choose(&["match", "search"])?, value(u)?, u.choose(PATTERNS)?)
        }
        2 if depth < 3 => format!("!({})", test(u, depth + 1)?),
        3 if depth < 3 => {
            format!("{}{}{}", test(u, depth + 1)?, u.choose(&["&&", "||"])?, test(u, depth + 1)?)
        }
        4 => {
            // The peer finds nothing at a negative index of a singular query.
            let counted = segments(u, depth)?.replace("[-", "[");
            format!("count(@{counted})>{}", u.int_in_range(0..=3)?)
        }
        _ => format!("{}{}{}", value(u)?, u.choose(COMPARISONS)?, value(u)?),
    })
}

fn value(u: &mut Unstructured<'_>) -> Result<String> {
    Ok(match u.int_in_range(0..=7)? {
        0 => "@".to_owned(),
        1..=2 => format!("@[{}]", singular(u)?),
        3 => format!("$[{}]", singular(u)?),
        4 => format!("length(@[{}])", singular(u)?),
        _ => u.choose(LITERALS)?.to_string(),
    })
}
