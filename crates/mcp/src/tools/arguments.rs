//! A tool's parameters as a table, which both makes its schema and checks its calls.

use std::path::Path;

use jsonfit::{Input, Options};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::Refusal;
use crate::roots::Roots;

/// The parameters that name the input. A call gives exactly one.
const INPUTS: [&str; 3] = ["document", "file", "ref"];

#[derive(Clone, Copy)]
pub(super) enum Type {
    Text,
    Texts,
    Count,
    CountOrText,
    Number,
    Switch,
    Choice(&'static [&'static str]),
}

/// Anything not in the table is refused, so no call can choose the store or turn redaction off.
pub(super) type Parameters = &'static [(&'static str, Type)];

pub(super) fn input_schema(parameters: Parameters) -> Map<String, Value> {
    let property = |&(name, kind): &(&str, Type)| {
        let schema = match kind {
            Type::Text => json!({"type": "string"}),
            Type::Texts => json!({"type": "array", "items": {"type": "string"}}),
            Type::Count => json!({"type": "integer"}),
            Type::CountOrText => json!({"type": ["string", "integer"]}),
            Type::Number => json!({"type": "number"}),
            Type::Switch => json!({"type": "boolean"}),
            Type::Choice(names) => json!({"type": "string", "enum": names}),
        };
        (name.to_owned(), schema)
    };
    let properties = Value::Object(parameters.iter().map(property).collect());
    let members = [
        ("type", json!("object")),
        ("properties", properties),
        ("additionalProperties", json!(false)),
    ];
    let required = match inputs(parameters)[..] {
        [only] => Some(("required", json!([only]))),
        _ => None,
    };
    members.into_iter().chain(required).map(|(key, value)| (key.to_owned(), value)).collect()
}

fn inputs(parameters: Parameters) -> Vec<&'static str> {
    parameters.iter().map(|&(name, _)| name).filter(|name| INPUTS.contains(name)).collect()
}

/// JSON Schema counts `500.0` and `5e2` as integers, and some clients have no other numbers.
fn respell_as_integer(value: &mut Value) {
    let whole = value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0);
    if let Some(whole) = whole.filter(|_| value.is_f64()) {
        *value = json!(whole as u64);
    }
}

/// A call's arguments, taken out a few at a time. A null is the same as no argument.
pub(super) struct Arguments {
    given: Map<String, Value>,
    parameters: Parameters,
}

impl Arguments {
    pub(super) fn check(arguments: Value, parameters: Parameters) -> Result<Self, Refusal> {
        let Value::Object(mut given) = arguments else { return Err(Refusal::NotAnObject) };
        let known: Vec<_> = parameters.iter().map(|&(name, _)| name).collect();
        if let Some(name) = given.keys().find(|name| !known.contains(&name.as_str())) {
            return Err(Refusal::Unknown { name: name.clone(), known: known.join(", ") });
        }
        given.retain(|_, value| !value.is_null());
        for (name, _) in
            parameters.iter().filter(|(_, kind)| matches!(kind, Type::Count | Type::CountOrText))
        {
            given.entry(*name).and_modify(respell_as_integer);
        }
        Ok(Arguments { given, parameters })
    }

    pub(super) fn input(
        &mut self,
        fitter: &jsonfit::Fitter,
        roots: &Roots,
    ) -> Result<Input<'static>, Refusal> {
        let [document, file, reference] = INPUTS.map(|name| self.text(name));
        Ok(match (document?, file?, reference?) {
            (Some(document), None, None) => document.into(),
            (None, Some(file), None) => fitter.load_file(roots.resolve(Path::new(&file))?)?.into(),
            (None, None, Some(text)) => Input::Ref(text.parse().map_err(jsonfit::Error::Store)?),
            _ => return Err(self.wanted_input()),
        })
    }

    /// The library's options among the arguments that are left.
    pub(super) fn options(&mut self) -> Result<Options, Refusal> {
        self.take(Options::NAMES)
    }

    /// The arguments with these names, as a struct whose fields are all optional.
    pub(super) fn take<T: DeserializeOwned>(&mut self, names: &[&str]) -> Result<T, Refusal> {
        let taken: Map<_, _> =
            names.iter().filter_map(|&name| self.given.remove_entry(name)).collect();
        T::deserialize(&taken).map_err(|cause| {
            // serde does not say which member is wrong, so each is tried alone.
            let is_wrong =
                |(name, value): &(&String, &Value)| T::deserialize(json!({*name: value})).is_err();
            let name = taken.iter().find(is_wrong).map(|(name, _)| name.clone());
            Refusal::Argument { name: name.unwrap_or_default(), cause }
        })
    }

    fn text(&mut self, name: &'static str) -> Result<Option<String>, Refusal> {
        let text = self.given.remove(name).map(serde_json::from_value);
        text.transpose().map_err(|_| Refusal::NotAString(name))
    }

    fn wanted_input(&self) -> Refusal {
        Refusal::Input(match &inputs(self.parameters)[..] {
            [only] => format!("`{only}`"),
            names => format!("exactly one of `{}`", names.join("`, `")),
        })
    }
}
