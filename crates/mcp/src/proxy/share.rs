//! Shares one budget among the documents of a result.

use std::panic::{AssertUnwindSafe, catch_unwind};

use jsonfit::{Error, Fitter, Options, Status};

use super::passage::Passage;

/// About the least that shows a schema, a hint and an item or two.
const USEFUL_TOKENS: usize = 250;
/// So many blocks are taken to be different things, not the items of a list.
const FEW: usize = 5;
/// About the bytes of a token of JSON.
const TOKEN_BYTES: usize = 3;

/// What one whole result may cost: its text blocks and `structuredContent` together.
pub(super) struct Budget {
    pub(super) fitter: Fitter,
    pub(super) most: jsonfit::Budget,
}

/// A document's place among the passages.
#[derive(Clone, Copy)]
struct Place {
    passage: usize,
    piece: usize,
}

/// A document in its share.
struct Shown<'f> {
    whole: &'f str,
    fitted: Option<String>,
}

impl AsRef<str> for Shown<'_> {
    fn as_ref(&self) -> &str {
        self.fitted.as_deref().unwrap_or(self.whole)
    }
}

impl Budget {
    pub(super) fn new(fitter: Fitter) -> Self {
        let options = fitter.options();
        let (tokens, bytes) = (options.token_budget(), options.byte_budget());
        Budget { most: jsonfit::Budget { tokens, bytes, encoding: options.encoding() }, fitter }
    }

    /// Whether these passages call for fitting.
    pub(super) fn applies_to(&self, passages: &[&Passage]) -> bool {
        passages.iter().any(|passage| passage.has_json())
            && (self.fitter.options().reshapes() || !self.holds(passages.iter().copied()))
    }

    pub(super) fn holds<'f>(&self, passages: impl IntoIterator<Item = &'f Passage>) -> bool {
        self.most.holds_all(&Vec::from_iter(passages.into_iter().map(Passage::joined)))
    }

    /// How many blocks are worth fitting apart.
    pub(super) fn most_documents(&self) -> usize {
        let tokens = self.most.tokens.into_iter().chain(self.most.bytes.map(|it| it / TOKEN_BYTES));
        (tokens.min().unwrap_or(usize::MAX) / USEFUL_TOKENS).max(FEW)
    }

    /// The fitter, with `options` and with `share` as its budget.
    pub(super) fn fitter_for(
        &self,
        share: jsonfit::Budget,
        options: Options,
    ) -> Result<Fitter, Error> {
        let options = share.tokens.into_iter().fold(options, Options::tokens);
        self.fitter.with(&share.bytes.into_iter().fold(options, Options::max_bytes))
    }

    /// The passages with their documents fitted, or `None` if that failed for any.
    pub(super) fn fit(&self, passages: &[Passage]) -> Option<Vec<Passage>> {
        let text = |place: &Place| passages[place.passage].pieces[place.piece].text.as_str();
        let (documents, fixed) = self.places(passages);
        let wholes = Vec::from_iter(documents.iter().map(text));
        let with = |shown: Vec<Shown<'_>>| {
            let mut passages = passages.to_vec();
            for (place, Shown { fitted, .. }) in documents.iter().zip(shown) {
                fitted.inspect(|fitted| passages[place.passage].replace(place.piece, fitted));
            }
            passages
        };
        let room = fixed.iter().map(text).fold(self.most, jsonfit::Budget::after);
        if room.tokens == Some(0) || room.bytes == Some(0) {
            // Nothing can meet the budget now, so only a document that passes it alone gives way.
            let shown = wholes.iter().map(|whole| self.fit_one(whole, self.most));
            return shown.collect::<Option<_>>().map(with);
        }
        let fitted = self.most.settle(
            room,
            |room| {
                room.share(&wholes, |at, share| self.fit_one(wholes[at], share).ok_or(())).map(with)
            },
            |passages| passages.iter().map(Passage::joined).collect(),
        );
        fitted.ok()
    }

    /// The documents that may be cut, and all else. Of more documents than could be told apart at
    /// this budget, only the largest count.
    fn places(&self, passages: &[Passage]) -> (Vec<Place>, Vec<Place>) {
        let all = passages.iter().enumerate().flat_map(|(passage, it)| {
            (0..it.pieces.len()).map(move |piece| Place { passage, piece })
        });
        let piece = |place: &Place| &passages[place.passage].pieces[place.piece];
        let (mut documents, mut fixed): (Vec<_>, Vec<_>) = all.partition(|it| piece(it).is_json);
        documents.sort_by_key(|place| piece(place).text.len());
        let most = self.most_documents().saturating_mul(2).saturating_add(2);
        fixed.extend(documents.drain(..documents.len().saturating_sub(most)));
        (documents, fixed)
    }

    fn fit_one<'f>(&self, whole: &'f str, share: jsonfit::Budget) -> Option<Shown<'f>> {
        if share.holds(whole) && !self.fitter.options().reshapes() {
            return Some(Shown { whole, fitted: None });
        }
        // Even a bug in fitting must not leave the call unanswered.
        let fit =
            AssertUnwindSafe(|| self.fitter_for(share, Options::new().view(false))?.fit(whole));
        let outcome = catch_unwind(fit).ok()?;
        let fitted = outcome.inspect_err(|error| tracing::warn!(%error, "not fitted")).ok()?;
        let text = fitted.text.trim_end();
        match fitted.status {
            Status::StoreFailed(error) => {
                tracing::warn!(%error, "not fitted");
                None
            }
            Status::OverBudget(_) if text.len() >= whole.len() => {
                Some(Shown { whole, fitted: None })
            }
            _ => Some(Shown { whole, fitted: Some(text.to_owned()) }),
        }
    }
}
