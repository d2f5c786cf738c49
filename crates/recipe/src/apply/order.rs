//! What items are sorted by, and how a heading says so.

use std::borrow::Cow;
use std::cmp::Ordering;

use jsonfit_schema::numeric;

use super::{is_value, time};
use crate::screen::{Cell, Computed};

/// One item's place in an order.
#[derive(Clone, PartialEq, PartialOrd)]
pub(super) enum Key<'d> {
    Number(f64),
    Date(i128),
    Version(Version),
    Text(Cow<'d, str>),
}

impl<'d> Key<'d> {
    pub(super) fn of(cell: Cell<'d>, is_version: bool) -> Option<Self> {
        let text = match cell.computed {
            Some(Computed::Number(number)) => return Some(Key::Number(number)),
            Some(Computed::Text(text)) => Cow::Owned(text),
            None => {
                let node = cell.nodes.into_iter().find(|&n| is_value(n) && !n.is_container())?;
                match numeric(node).filter(|_| !is_version) {
                    Some(number) => return Some(Key::Number(number)),
                    None => node.as_str().unwrap_or(Cow::Borrowed(node.spelling())),
                }
            }
        };
        match is_version {
            true => Version::parse(&text).map(Key::Version),
            false => Some(time::date(&text).map_or(Key::Text(text), Key::Date)),
        }
    }

    /// Either way, a stray text comes after the numbers, and an item with no key comes last.
    pub(super) fn compare(
        one: Option<&Self>,
        other: Option<&Self>,
        is_descending: bool,
    ) -> Ordering {
        let (Some(one), Some(other)) = (one, other) else {
            return other.is_some().cmp(&one.is_some());
        };
        let order = one.partial_cmp(other).unwrap_or(Ordering::Equal);
        let is_alike = std::mem::discriminant(one) == std::mem::discriminant(other);
        if is_descending && is_alike { order.reverse() } else { order }
    }

    /// Which end of such keys comes first.
    pub(super) fn extreme(&self, is_descending: bool) -> &'static str {
        let [ascending, descending] = match self {
            Key::Number(_) => ["smallest", "largest"],
            Key::Date(_) => ["earliest", "latest"],
            Key::Version(_) => ["lowest", "highest"],
            Key::Text(_) => ["A to Z by", "Z to A by"],
        };
        if is_descending { descending } else { ascending }
    }
}

/// A version of any scheme. The semver crate would refuse `1.10`, `v2` and `3.0rc1`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Version {
    numbers: [u64; 5],
    /// `1.0.0` comes after `1.0.0-rc.1`.
    is_release: bool,
    /// The words and numbers of what follows the numbers.
    suffix: Vec<(String, u64)>,
}

impl Version {
    /// It starts at the first digit.
    pub(crate) fn parse(text: &str) -> Option<Version> {
        let text = text[text.find(|c: char| c.is_ascii_digit())?..].split('+').next()?;
        let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
        let mut numbers = [0; 5];
        for (number, digits) in numbers.iter_mut().zip(text[..end].split_terminator('.')) {
            *number = digits.parse().ok()?;
        }
        let part =
            |word: &str| word.parse().map_or_else(|_| (word.into(), 0), |n| (String::new(), n));
        let suffix = Vec::from_iter(jsonfit_core::words(&text[end..]).map(part));
        Some(Version { numbers, is_release: suffix.is_empty(), suffix })
    }
}
