//! The name by which content is fetched.

use std::{fmt, str::FromStr};

use serde::{Serialize, Serializer};

use crate::Error;

const HEX_DIGITS: usize = 16;

/// The first 16 hex digits of some content's SHA-256.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ref(u64);

impl Ref {
    /// The ref of the content that has this SHA-256.
    pub fn from_sha256(sha256: &[u8; 32]) -> Self {
        Self(u64::from_be_bytes(std::array::from_fn(|index| sha256[index])))
    }
}

impl FromStr for Ref {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // `from_str_radix` alone would take a sign, or fewer digits.
        if text.len() != HEX_DIGITS || !text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(Error::BadRef);
        }
        u64::from_str_radix(text, 16).map(Self).map_err(|_| Error::BadRef)
    }
}

impl fmt::Display for Ref {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:0HEX_DIGITS$x}", self.0)
    }
}

impl fmt::Debug for Ref {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ref({self})")
    }
}

impl Serialize for Ref {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_either_case_and_prints_lower_case_with_leading_zeros() {
        assert_eq!("00Ff00000000000a".parse::<Ref>().unwrap().to_string(), "00ff00000000000a");
    }

    #[test]
    fn refuses_all_but_sixteen_hex_digits() {
        for text in ["", "abc", "+123456789abcdef", "0123456789abcdefa", "0123456789abcdeg"] {
            assert!(matches!(text.parse::<Ref>(), Err(Error::BadRef)), "{text}");
        }
    }
}
