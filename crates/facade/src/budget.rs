//! A budget, and sharing it among several texts.

use jsonfit_tokens::{Encoding, LONGEST_TOKEN, Tokenizer, Tokens};

/// Token counts do not add up across joints, so a text that is put together may need another round.
const ROUNDS: usize = 3;

/// The most tokens and bytes of a text.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// `None` is no limit.
    pub tokens: Option<usize>,
    /// `None` is no limit.
    pub bytes: Option<usize>,
    /// What counts the tokens.
    pub encoding: Encoding,
}

impl Budget {
    /// Whether `text` is within the budget.
    pub fn holds(self, text: &str) -> bool {
        self.bytes.is_none_or(|most| text.len() <= most)
            && self.tokens.is_none_or(|most| text.len() <= most || self.cost(text) <= most)
    }

    /// Whether these texts, each counted apart, are within the budget.
    pub fn holds_all(self, texts: &[String]) -> bool {
        self.excess(texts) == (0, 0)
    }

    /// What is left after `text`.
    #[must_use]
    pub fn after(self, text: &str) -> Self {
        self.less(self.cost(text), text.len())
    }

    /// The tokens of `text`, exact wherever that could decide whether it fits.
    fn cost(self, text: &str) -> usize {
        let at_least = text.len() / LONGEST_TOKEN;
        match self.tokens {
            Some(most) if at_least <= most => self.encoding.count(text).0,
            _ => at_least,
        }
    }

    /// Has `show` make each of several texts, which are given whole. The smallest goes first, and
    /// each gets an equal share of what the smaller ones left. The results are in the given order.
    pub fn share<T: AsRef<str>, E>(
        self,
        wholes: &[impl AsRef<str>],
        mut show: impl FnMut(usize, Budget) -> Result<T, E>,
    ) -> Result<Vec<T>, E> {
        let mut order = Vec::from_iter(0..wholes.len());
        order.sort_by_cached_key(|&index| {
            let whole = wholes[index].as_ref();
            // A text that was not counted is larger than any that was.
            let is_counted = self.tokens.is_some_and(|most| whole.len() / LONGEST_TOKEN <= most);
            (!is_counted, self.cost(whole), whole.len())
        });
        let (mut room, mut shown) = (self, Vec::new());
        for (done, &index) in order.iter().enumerate() {
            if let Some((_, before)) = shown.last() {
                room = room.after(T::as_ref(before));
            }
            let part = |most: Option<usize>| most.map(|most| most / (order.len() - done));
            let text =
                show(index, Budget { tokens: part(room.tokens), bytes: part(room.bytes), ..room })?;
            shown.push((index, text));
        }
        shown.sort_by_key(|&(index, _)| index);
        Ok(shown.into_iter().map(|(_, text)| text).collect())
    }

    /// Has `show` make something in `room`, and again in less while its `texts` pass this budget.
    pub fn settle<T, E>(
        self,
        mut room: Budget,
        mut show: impl FnMut(Budget) -> Result<T, E>,
        texts: impl Fn(&T) -> Vec<String>,
    ) -> Result<T, E> {
        let mut shown = show(room)?;
        for _ in 1..ROUNDS {
            let (tokens, bytes) = self.excess(&texts(&shown));
            if (tokens, bytes) == (0, 0) {
                break;
            }
            room = room.less(tokens, bytes).less(tokens, bytes);
            shown = show(room)?;
        }
        Ok(shown)
    }

    /// The longest of the texts that `show` makes for 0 to `most` that is within the budget, or
    /// else the first.
    pub(crate) fn longest(self, most: usize, show: impl Fn(usize) -> String) -> String {
        let most = most.min(self.tokens.unwrap_or(usize::MAX).saturating_mul(LONGEST_TOKEN));
        let (mut fitting, mut too_long) = (0, most + 1);
        while fitting + 1 < too_long {
            let middle = fitting.midpoint(too_long);
            *if self.holds(&show(middle)) { &mut fitting } else { &mut too_long } = middle;
        }
        show(fitting)
    }

    /// `pruning`, with this budget in the place of its own.
    pub(crate) fn limit(self, mut pruning: jsonfit_prune::Options) -> jsonfit_prune::Options {
        if let Some(most) = self.tokens {
            pruning = pruning.tokens(Tokens(most));
        }
        if let Some(most) = self.bytes {
            pruning = pruning.max_bytes(most);
        }
        pruning.ratio(1.0)
    }

    /// By how many tokens and bytes `texts` pass the budget.
    fn excess(self, texts: &[String]) -> (usize, usize) {
        let over = |most: Option<usize>, size: &dyn Fn(&String) -> usize| {
            most.map_or(0, |most| texts.iter().map(size).sum::<usize>().saturating_sub(most))
        };
        (over(self.tokens, &|text| self.cost(text)), over(self.bytes, &String::len))
    }

    fn less(self, tokens: usize, bytes: usize) -> Self {
        let less = |most: Option<usize>, used| most.map(|most| most.saturating_sub(used));
        Budget { tokens: less(self.tokens, tokens), bytes: less(self.bytes, bytes), ..self }
    }
}
