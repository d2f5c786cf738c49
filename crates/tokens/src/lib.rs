#![doc = include_str!("../README.md")]

mod encoding;
mod tokenizer;

pub use encoding::{Encoding, Error};
pub use tokenizer::{Tokenizer, Tokens};
