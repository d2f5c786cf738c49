#![doc = include_str!("../README.md")]

mod class;
mod counter;
mod encoding;
mod joint;
mod layout;
mod memo;
mod merge;
mod split;
mod tokenizer;
mod vocabulary;

pub use encoding::{Encoding, Error};
pub use tokenizer::{Tokenizer, Tokens};
