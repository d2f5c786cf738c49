//! Compares two documents as parsed values.

use std::collections::HashMap;

use jsonfit_core::{Kind, Node};

/// A node of `input` that `output` does not have in the same place.
///
/// The order of keys and the spelling of strings do not count, and of duplicate keys only the last.
pub(crate) fn difference<'d>(input: Node<'d>, output: Node<'_>) -> Option<Node<'d>> {
    let mut pairs = vec![(input, output)];
    while let Some((input, output)) = pairs.pop() {
        if input.kind() != output.kind() || input.children().count() != output.children().count() {
            return Some(input);
        }
        match input.kind() {
            Kind::Array => pairs.extend(input.children().zip(output.children())),
            Kind::Object => {
                let members: HashMap<_, _> =
                    output.children().map(|member| (key(member), member)).collect();
                for member in input.children() {
                    let Some(&other) = members.get(&key(member)) else { return Some(member) };
                    pairs.push((member, other));
                }
            }
            Kind::Number if same_number(input, output) => {}
            Kind::Number => return Some(input),
            _ if input.minified() == output.minified() => {}
            _ => return Some(input),
        }
    }
    None
}

fn key(member: Node<'_>) -> Option<&str> {
    member.key().map(|key| key.escaped())
}

/// An integer must come back exactly, and any other number as the same double. NaN equals nothing.
fn same_number(input: Node<'_>, output: Node<'_>) -> bool {
    let value = output.as_f64();
    if input.as_f64() != value {
        return false;
    }
    match value {
        Some(0.0) => true,
        _ if !input.is_integer() => true,
        _ if output.is_integer() => input.spelling() == output.spelling(),
        _ => value.is_some_and(|value| input.spelling() == format!("{value:.0}")),
    }
}

#[cfg(test)]
mod tests {
    use jsonfit_core::{Dialect, Reader};

    use super::difference;

    #[test]
    fn values_are_compared_not_spellings() {
        let reader = Reader::new().dialect(Dialect::Python);
        for (input, output, differs_at) in [
            ("1.50", "1.5", None),
            ("100", "1e2", None),
            ("-0", "0", None),
            ("1e999", "Infinity", None),
            (r#""\u00e9\/""#, r#""é/""#, None),
            (r#"{"a":1,"b":2,"a":3}"#, r#"{"b":2,"\u0061":3}"#, None),
            ("[NaN]", "[NaN]", Some("NaN")),
            ("1e999", "1.7976931348623157e308", Some("1e999")),
            ("9007199254740993", "9007199254740992", Some("9007199254740993")),
            ("9007199254740993", "9007199254740993.0", Some("9007199254740993")),
            (r#""\ud800""#, r#""\ufffd""#, Some(r#""\ud800""#)),
            (r#"{"a":1}"#, r#"{"b":1}"#, Some("1")),
            (r#"{"a":1}"#, r#"{"a":1,"b":1}"#, Some(r#"{"a":1}"#)),
            ("[[true]]", "[[false]]", Some("true")),
            ("[]", "{}", Some("[]")),
        ] {
            let [left, right] = [input, output].map(|text| reader.read(text.as_bytes()).unwrap());
            let found = difference(left.root(), right.root()).map(|node| node.spelling());
            assert_eq!(found, differs_at, "{input} against {output}");
        }
    }
}
