//! Finds a tool's words in a message, and gives the edits that redact and fit them.

use jsonfit::core::{Kind, Node};
use jsonfit::redact::Redactor;

use super::form::Form;
use super::guard::Guard;
use super::line::{Edit, at, items, quoted, text_at};
use super::share::Budget;

/// The error whose data is a URL that the user must open as it is.
const URL_ELICITATION: &str = "-32042";

pub(super) struct Treatment<'a> {
    pub(super) redactor: &'a Redactor,
    pub(super) guard: Option<&'a Guard>,
    /// `None` for an exempt tool.
    pub(super) budget: Option<Budget>,
}

/// A text block or an embedded text resource.
struct Block<'d> {
    node: Node<'d>,
    /// Where the block before it ends.
    after: usize,
    form: Form,
}

impl Treatment<'_> {
    /// Protocol fields are never touched: `requestState`, for one, looks like a secret.
    pub(super) fn message(&self, message: Node<'_>) -> Vec<Edit> {
        let body = message.get("result").or_else(|| message.get("params"));
        let task = body.filter(|body| body.get("taskId").is_some());
        let in_task = |name| task.and_then(|task| task.get(name));
        let mut edits =
            in_task("result").or(body).map(|body| self.result(body)).unwrap_or_default();

        let status = in_task("statusMessage").or_else(|| at(body?, &["task", "statusMessage"]));
        let mut notes = Vec::from_iter(status.and_then(|status| self.text(status)));
        for error in [message.get("error"), in_task("error")].into_iter().flatten() {
            notes.extend(error.get("message").and_then(|message| self.text(message)));
            if error.get("code").is_none_or(|code| code.spelling() != URL_ELICITATION) {
                notes.extend(error.get("data").map(|data| self.value(data)));
            }
        }
        edits.extend(notes.iter().filter_map(Form::edit));
        edits
    }

    fn result(&self, result: Node<'_>) -> Vec<Edit> {
        let blocks = self.blocks(result);
        let structured = result.get("structuredContent").map(|node| {
            let mut form = self.value(node);
            if mirrors_prose(node, &blocks) {
                form.leave_whole();
            }
            form
        });
        let forms: Vec<_> = blocks.iter().map(|block| &block.form).chain(&structured).collect();
        let redacted = || forms.iter().filter_map(|form| form.edit()).collect();
        let Some(budget) = self.budget.as_ref().filter(|budget| budget.applies_to(&forms)) else {
            return redacted();
        };
        let Some((fitted, mut edits)) = fit(budget, &blocks, structured.as_ref()) else {
            return redacted();
        };
        if let Some(guard) = self.guard {
            let outputs =
                fitted.iter().flat_map(|form| &form.pieces).filter(|piece| piece.is_fitted);
            outputs.for_each(|output| guard.note_output(&output.text));
        }
        edits.extend(fitted.iter().filter_map(Form::edit));
        edits
    }

    fn blocks<'d>(&self, result: Node<'d>) -> Vec<Block<'d>> {
        let mut end = 0;
        let block = |node: Node<'d>| {
            let after = std::mem::replace(&mut end, node.span().end);
            Some(Block { node, after, form: self.text(text_of(node)?)? })
        };
        items(result, "content").into_iter().filter_map(block).collect()
    }

    fn text(&self, node: Node<'_>) -> Option<Form> {
        Form::text(node, self.redactor).map(|form| self.noted(form))
    }

    fn value(&self, node: Node<'_>) -> Form {
        self.noted(Form::value(node, self.redactor))
    }

    fn noted(&self, form: Form) -> Form {
        if let Some(guard) = self.guard.filter(|_| form.is_changed) {
            guard.note_masks(&form.joined());
        }
        form
    }
}

fn text_of(block: Node<'_>) -> Option<Node<'_>> {
    block.get("text").or_else(|| at(block, &["resource", "text"]))
}

/// Whether `structuredContent` only wraps a block of prose, as SDKs do with a returned
/// string. Some hosts send the model nothing else, so it stays whole like the block.
fn mirrors_prose(structured: Node<'_>, blocks: &[Block<'_>]) -> bool {
    let is_wrapper = structured.kind() == Kind::Object && structured.size() == 2;
    let inner = if is_wrapper { structured.children().next() } else { Some(structured) };
    let Some(text) = inner.and_then(Node::as_str) else { return false };
    let mut prose = blocks.iter().filter(|block| block.form.is_mostly_prose());
    prose.any(|block| text_of(block.node).and_then(Node::as_str).is_some_and(|own| own == text))
}

/// The fitted forms, and the edits that drop blocks. Blocks keep their places unless they are too
/// many to share the budget, as when an SDK gives each item of a list its own.
fn fit(
    budget: &Budget,
    blocks: &[Block<'_>],
    structured: Option<&Form>,
) -> Option<(Vec<Form>, Vec<Edit>)> {
    let documents: Vec<_> = blocks.iter().filter(|block| block.form.is_document()).collect();
    if documents.len() <= budget.most_documents() {
        let forms = blocks.iter().map(|block| &block.form).chain(structured);
        let fitted = budget.fit(&forms.cloned().collect::<Vec<_>>())?;
        if documents.len() < 2 || budget.holds(&fitted) {
            return Some((fitted, Vec::new()));
        }
    }
    let items = documents.iter().map(|block| item(block)).collect::<Option<Vec<_>>>()?;
    let (first, rest) = documents.split_first()?;
    let gathered = Form::block(first.node, format!("[{}]", items.join(",")));
    let others = blocks.iter().map(|block| &block.form).filter(|form| !form.is_document());
    let forms: Vec<_> = others.chain(structured).cloned().chain([gathered]).collect();
    let dropped = rest.iter().map(|block| (block.after..block.node.span().end, String::new()));
    Some((budget.fit(&forms)?, dropped.collect()))
}

/// A block as an item of the gathered array. A resource keeps its address.
fn item(block: &Block<'_>) -> Option<String> {
    let json = block.form.minified()?;
    Some(match text_at(block.node, &["resource", "uri"]) {
        Some(uri) => format!(r#"{{"uri":{},"json":{json}}}"#, quoted(&uri)),
        None => json,
    })
}
