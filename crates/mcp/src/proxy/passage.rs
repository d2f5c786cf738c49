//! The parts of a result that a model reads, redacted and split into JSON and other text.

use std::ops::Range;

use jsonfit::core::{Dialect, Document, Node, Reader, quoted};
use jsonfit::formats::{Note, Stretch, find_json};

use super::masker::Masker;
use crate::line::{self, Edit};

/// JSON amid prose is part of the prose below this many bytes: no condensate is much shorter.
const LEAST_INLINE: usize = 256;

/// A text or a `structuredContent`, and where it stands in the line.
#[derive(Clone)]
pub(super) struct Passage {
    range: Range<usize>,
    spelling: Spelling,
    pub(super) pieces: Vec<Piece>,
    pub(super) is_changed: bool,
}

#[derive(Clone)]
enum Spelling {
    String,
    Value,
    /// A whole text block.
    Block {
        annotations: Option<String>,
    },
}

#[derive(Clone)]
pub(super) struct Piece {
    pub(super) text: String,
    /// Whether this is JSON that may be fitted.
    pub(super) is_json: bool,
    /// Whether this is a fitter's output.
    pub(super) is_fitted: bool,
}

impl Piece {
    fn prose(text: String) -> Self {
        Piece { text, is_json: false, is_fitted: false }
    }

    fn json(text: String) -> Self {
        Piece { text, is_json: true, is_fitted: false }
    }
}

impl Passage {
    /// `None` unless `node` is a string.
    pub(super) fn text(node: Node<'_>, masker: Masker<'_>) -> Option<Self> {
        let original = node.as_str()?;
        Some(Passage::redacted(node, Spelling::String, &original, split(&original, masker)))
    }

    /// The string `node`, whose text is `original`, as one piece.
    pub(super) fn whole(node: Node<'_>, original: &str, redacted: String) -> Self {
        Passage::redacted(node, Spelling::String, original, vec![Piece::prose(redacted)])
    }

    pub(super) fn value(node: Node<'_>, masker: Masker<'_>) -> Self {
        let original = node.spelling();
        let piece = match redact_json(original, masker) {
            Some(json) => Piece::json(json),
            // It is too deep to read. Redacted as text it may be JSON no more, and is then quoted.
            None => {
                let text = masker.text(original).into_owned();
                let is_json = line::read(text.as_bytes()).is_some_and(|read| !read.is_sequence());
                Piece::prose(if is_json { text } else { quoted(&text) })
            }
        };
        Passage::redacted(node, Spelling::Value, original, vec![piece])
    }

    /// A text block of JSON, to stand in the place of `block`.
    pub(super) fn block(block: Node<'_>, json: String, annotations: Option<String>) -> Self {
        let (range, pieces) = (block.span().range(), vec![Piece::json(json)]);
        Passage { range, spelling: Spelling::Block { annotations }, pieces, is_changed: true }
    }

    fn redacted(node: Node<'_>, spelling: Spelling, original: &str, pieces: Vec<Piece>) -> Self {
        let rest = pieces.iter().try_fold(original, |rest, piece| rest.strip_prefix(&piece.text));
        Passage { range: node.span().range(), spelling, pieces, is_changed: rest != Some("") }
    }

    pub(super) fn joined(&self) -> String {
        self.pieces.iter().map(|piece| piece.text.as_str()).collect()
    }

    pub(super) fn has_json(&self) -> bool {
        self.pieces.iter().any(|piece| piece.is_json)
    }

    /// Whether the passage is JSON and nothing else.
    pub(super) fn is_document(&self) -> bool {
        matches!(self.pieces[..], [Piece { is_json: true, .. }])
    }

    pub(super) fn is_mostly_prose(&self) -> bool {
        let bytes = |is_json| -> usize {
            let pieces = self.pieces.iter().filter(|piece| piece.is_json == is_json);
            pieces.map(|piece| piece.text.len()).sum()
        };
        bytes(false) > bytes(true)
    }

    /// `None` unless the passage is JSON.
    pub(super) fn minified(&self) -> Option<String> {
        Some(read(&self.joined())?.root().minified())
    }

    /// The note on the first of its documents that has a key twice. Fitting drops a value.
    pub(super) fn duplicates(&self) -> Option<Note> {
        let documents = self.pieces.iter().filter(|piece| piece.is_json || self.pieces.len() == 1);
        documents.filter_map(|piece| read(&piece.text)).find_map(|it| Note::of_duplicates(&it))
    }

    /// Puts a fitter's output in the place of a piece.
    pub(super) fn replace(&mut self, piece: usize, output: &str) {
        self.pieces[piece] = Piece { text: output.to_owned(), is_json: true, is_fitted: true };
        self.is_changed = true;
    }

    /// Keeps all of the passage from being fitted.
    pub(super) fn leave_whole(&mut self) {
        self.pieces.iter_mut().for_each(|piece| piece.is_json = false);
    }

    pub(super) fn edit(&self) -> Option<Edit> {
        let spelled = self.is_changed.then(|| match &self.spelling {
            Spelling::String => quoted(&self.joined()),
            // An indented condensate has line feeds, which would end the message.
            Spelling::Value => self.joined().replace('\n', ""),
            Spelling::Block { annotations } => {
                line::text_block(&self.joined(), annotations.as_deref())
            }
        });
        Some((self.range.clone(), spelled?))
    }
}

/// A text that stands in no message, such as a log's, without its secrets.
pub(super) fn redact(text: &str, masker: Masker<'_>) -> String {
    split(text, masker).into_iter().map(|piece| piece.text).collect()
}

/// JSON is redacted as JSON wherever it stands. Short JSON then goes back among the words around
/// it, so that the rules for text see a secret with its name.
fn split(text: &str, masker: Masker<'_>) -> Vec<Piece> {
    let is_bracketed = text.trim_start_matches('\u{FEFF}').trim_start().starts_with(['{', '[']);
    if is_bracketed && let Some(json) = redact_json(text, masker) {
        return vec![Piece::json(json)];
    }
    let redacted = |prose: &str| Piece::prose(masker.text(prose).into_owned());
    let (mut pieces, mut prose, mut from) = (Vec::new(), String::new(), 0);
    for Stretch { range, is_in_code, .. } in find_json(text) {
        let Some(json) = redact_json(&text[range.clone()], masker) else { continue };
        prose.push_str(&text[from..range.start]);
        from = range.end;
        if json.len() < LEAST_INLINE || is_in_code {
            prose.push_str(&json);
        } else {
            pieces.extend([redacted(&std::mem::take(&mut prose)), Piece::json(json)]);
        }
    }
    pieces.push(redacted(&(prose + &text[from..])));
    pieces
}

fn redact_json(text: &str, masker: Masker<'_>) -> Option<String> {
    let redacted = masker.document(read(text)?)?;
    let mark = if text.starts_with('\u{FEFF}') { "\u{FEFF}" } else { "" };
    Some([mark, redacted.source()].concat())
}

fn read(text: &str) -> Option<Document<'_>> {
    Reader::new().dialect(Dialect::Lenient).allow_duplicates(true).read(text.as_bytes()).ok()
}
