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
#[doc(hidden)]
pub use tokenizer::LONGEST_TOKEN;
pub use tokenizer::{Tokenizer, Tokens};
