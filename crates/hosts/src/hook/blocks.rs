//! An MCP tool's result as hosts pass it on: a text, a list of blocks, or the whole result.

use std::mem;

use serde_json::{Value, json};

use super::{Call, Hook, Output, Room};

/// A result's blocks. Those without text, such as images, are kept as they are.
pub(crate) struct Blocks(Vec<Value>);

impl Blocks {
    /// Some hosts send the model only `structuredContent`, so it becomes a block too, unless one
    /// says the same.
    pub(crate) fn of(result: &Value) -> Self {
        let listed = result.as_array().or(result["content"].as_array());
        let mut blocks = Blocks(match (listed, result) {
            (Some(blocks), _) => blocks.clone(),
            (None, Value::String(text)) => vec![text_block(text)],
            (None, Value::Object(members)) if !members.contains_key("structuredContent") => {
                vec![text_block(&result.to_string())]
            }
            _ => Vec::new(),
        });
        let structured = &result["structuredContent"];
        let says_it = |text: &mut String| text.parse().is_ok_and(|it: Value| it == *structured);
        if !structured.is_null() && !blocks.texts().any(says_it) {
            blocks.0.push(text_block(&structured.to_string()));
        }
        blocks
    }

    /// The blocks that the model should get, or `None` for these.
    pub(crate) fn treated(mut self, hook: &Hook, call: &Call<'_>, room: Room) -> Option<Self> {
        let output = Output::whole(self.texts().map(mem::take).collect());
        let shown = hook.treat(call, output, room)?;
        self.texts().zip(shown).for_each(|(text, shown)| *text = shown);
        // The APIs refuse an empty block.
        self.0.retain_mut(|block| text_of(block).is_none_or(|text| !text.is_empty()));
        Some(self)
    }

    pub(crate) fn into_list(self) -> Value {
        self.0.into()
    }

    /// For a host that takes nothing but text from a hook.
    pub(crate) fn into_text(mut self) -> String {
        let lines = self.0.iter_mut().map(|block| match text_of(block) {
            Some(text) => mem::take(text),
            None => "(note a block that is not text was left out)".to_owned(),
        });
        Vec::from_iter(lines).join("\n")
    }

    pub(crate) fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        self.0.iter_mut().filter_map(text_of)
    }
}

fn text_block(text: &str) -> Value {
    json!({"type": "text", "text": text})
}

fn text_of(block: &mut Value) -> Option<&mut String> {
    let place = if block["resource"].is_object() { "/resource/text" } else { "/text" };
    match block.pointer_mut(place)? {
        Value::String(text) => Some(text),
        _ => None,
    }
}
