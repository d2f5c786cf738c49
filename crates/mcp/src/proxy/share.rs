//! Shares one budget among the documents of a result.

use std::panic::{AssertUnwindSafe, catch_unwind};

use jsonfit::tokens::{Encoding, Tokenizer};
use jsonfit::{Fitter, Options, Status};

use super::form::Form;

/// About the least that shows a schema, a hint and an item or two.
const USEFUL_TOKENS: usize = 250;
/// So many blocks are taken to be different things, not the items of a list.
const FEW: usize = 5;
/// No token has more bytes than this, so a far larger text need not be counted.
const LONGEST_TOKEN: usize = 128;
/// Token counts do not add up across joints, so an assembled result may need another round.
const ROUNDS: usize = 3;

#[derive(Clone, Copy, Default)]
struct Size {
    tokens: usize,
    bytes: usize,
}

impl Size {
    fn zip(self, other: Size, with: fn(usize, usize) -> usize) -> Size {
        Size { tokens: with(self.tokens, other.tokens), bytes: with(self.bytes, other.bytes) }
    }

    fn minus(self, other: Size) -> Size {
        self.zip(other, usize::saturating_sub)
    }

    fn is_within(self, most: Size) -> bool {
        self.tokens <= most.tokens && self.bytes <= most.bytes
    }

    fn share(self, ways: usize) -> Size {
        Size { tokens: self.tokens / ways, bytes: self.bytes / ways }
    }
}

/// What one whole result may cost: its text blocks and `structuredContent` together.
pub(super) struct Budget {
    fitter: Fitter,
    most: Size,
    encoding: Encoding,
    reshapes: bool,
}

/// A document's place among the forms, and its size.
struct Part {
    form: usize,
    piece: usize,
    size: Size,
}

impl Budget {
    pub(super) fn new(fitter: Fitter) -> Self {
        let options = fitter.options();
        let most = Size {
            tokens: options.token_budget().unwrap_or(usize::MAX),
            bytes: options.byte_budget().unwrap_or(usize::MAX),
        };
        Budget { most, encoding: options.encoding(), reshapes: options.reshapes(), fitter }
    }

    /// Whether these forms call for fitting.
    pub(super) fn applies_to(&self, forms: &[&Form]) -> bool {
        forms.iter().any(|form| form.has_json())
            && (self.reshapes || !self.holds(forms.iter().copied()))
    }

    pub(super) fn holds<'f>(&self, forms: impl IntoIterator<Item = &'f Form>) -> bool {
        self.total(forms).is_within(self.most)
    }

    /// How many blocks are worth fitting apart.
    pub(super) fn most_documents(&self) -> usize {
        (self.most.tokens.min(self.most.bytes / 3) / USEFUL_TOKENS).max(FEW)
    }

    /// The forms with their documents fitted, or `None` if that failed for any.
    pub(super) fn fit(&self, forms: &[Form]) -> Option<Vec<Form>> {
        let (parts, prose) = self.parts(forms);
        let mut room = self.most.minus(prose);
        if room.tokens == 0 || room.bytes == 0 {
            // Nothing can meet the budget now, so only a document that passes it alone gives way.
            let mut fitted = forms.to_vec();
            parts
                .iter()
                .try_for_each(|part| self.fit_part(&mut fitted, part, self.most).map(drop))?;
            return Some(fitted);
        }
        let mut fitted = self.divide(forms, &parts, room)?;
        for _ in 1..ROUNDS {
            let excess = self.total(&fitted).minus(self.most);
            if excess.is_within(Size::default()) {
                break;
            }
            room = room.minus(excess).minus(excess);
            fitted = self.divide(forms, &parts, room)?;
        }
        Some(fitted)
    }

    /// The documents that may be cut, smallest first, and the size of all else. Of more documents
    /// than could be told apart at this budget, only the largest count.
    fn parts(&self, forms: &[Form]) -> (Vec<Part>, Size) {
        let (mut parts, mut fixed) = (Vec::new(), Vec::new());
        for (form, pieces) in forms.iter().map(|form| &form.pieces).enumerate() {
            for (piece, content) in pieces.iter().enumerate() {
                let part = Part { form, piece, size: self.size(&content.text) };
                if content.is_json { &mut parts } else { &mut fixed }.push(part);
            }
        }
        parts.sort_by_key(|part| part.size.bytes);
        let most_parts = self.most_documents().saturating_mul(2).saturating_add(2);
        fixed.extend(parts.drain(..parts.len().saturating_sub(most_parts)));
        (parts, sum(fixed.iter().map(|part| part.size)))
    }

    /// Each document gets an equal share of what the smaller ones left.
    fn divide(&self, forms: &[Form], parts: &[Part], mut room: Size) -> Option<Vec<Form>> {
        let mut fitted = forms.to_vec();
        for (done, part) in parts.iter().enumerate() {
            room = room.minus(self.fit_part(&mut fitted, part, room.share(parts.len() - done))?);
        }
        Some(fitted)
    }

    /// Gives the size that the document then has.
    fn fit_part(&self, forms: &mut [Form], part: &Part, share: Size) -> Option<Size> {
        if part.size.is_within(share) && !self.reshapes {
            return Some(part.size);
        }
        let mut options = Options::new();
        if self.most.tokens < usize::MAX {
            options = options.tokens(share.tokens);
        }
        if self.most.bytes < usize::MAX {
            options = options.max_bytes(share.bytes);
        }
        let json = &forms[part.form].pieces[part.piece].text;
        // Even a bug in fitting must not leave the call unanswered.
        let fit = AssertUnwindSafe(|| self.fitter.with(&options)?.fit(json));
        let outcome = catch_unwind(fit).ok()?;
        let fitted = outcome.inspect_err(|error| tracing::warn!(%error, "not fitted")).ok()?;
        let text = fitted.text.trim_end();
        match fitted.status {
            Status::StoreFailed(error) => {
                tracing::warn!(%error, "not fitted");
                None
            }
            Status::OverBudget(_) if text.len() >= json.len() => Some(part.size),
            _ => {
                forms[part.form].replace(part.piece, text);
                Some(self.size(text))
            }
        }
    }

    fn total<'f>(&self, forms: impl IntoIterator<Item = &'f Form>) -> Size {
        sum(forms.into_iter().map(|form| self.size(&form.joined())))
    }

    /// Exact wherever that could decide whether the text fits.
    fn size(&self, text: &str) -> Size {
        let at_least = text.len() / LONGEST_TOKEN;
        let is_settled = at_least > self.most.tokens || self.most.tokens == usize::MAX;
        let tokens = if is_settled { at_least } else { self.encoding.count(text).0 };
        Size { tokens, bytes: text.len() }
    }
}

fn sum(sizes: impl Iterator<Item = Size>) -> Size {
    sizes.fold(Size::default(), |all, size| all.zip(size, usize::saturating_add))
}
