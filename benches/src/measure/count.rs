//! Counting o200k tokens.

use anyhow::{Result, ensure};
use jsonfit::tokens::{Encoding, Tokenizer};

use super::Session;
use crate::race::time;
use crate::results::{Figure, Group, OURS};

pub(crate) const TIKTOKEN: &str = "tiktoken-rs";
pub(crate) const RUN_LENGTHS: [usize; 2] = [200_000, 2_000_000];

/// One of each class that the tokenizer splits in its own way.
const CHARACTERS: [char; 6] = ['a', '7', ' ', '\n', '!', '語'];

type Counter<'c> = &'c dyn Fn(&str) -> usize;

fn count(text: &str) -> usize {
    Encoding::O200k.count(text).0
}

/// Loading tiktoken-rs's vocabulary is off the clock.
pub(super) fn files(session: &Session<'_>) -> Result<Vec<Figure>> {
    let reference = tiktoken_rs::o200k_base()?;
    let tiktoken = |text: &str| reference.encode_ordinary(text).len();
    let runners: [(_, Counter<'_>); 2] = [(OURS, &count), (TIKTOKEN, &tiktoken)];
    let mut figures = Vec::new();
    for sample in &session.samples {
        let expected = count(&sample.text);
        figures.extend(session.race((Group::Count, &sample.name), &runners, |counter| {
            time(|| {
                ensure!(counter(&sample.text) == expected, "the counts differ");
                Ok(())
            })
        })?);
    }
    Ok(figures)
}

pub(super) fn runs(session: &Session<'_>) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for character in CHARACTERS {
        let texts = RUN_LENGTHS.map(|length| (length, character.to_string().repeat(length)));
        let run = |text: &String| time(|| Ok(count(text)));
        figures.extend(session.race((Group::Runs, &format!("{character:?}")), &texts, run)?);
    }
    Ok(figures)
}
