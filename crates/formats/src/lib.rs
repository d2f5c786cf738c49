#![doc = include_str!("../README.md")]

mod column;
mod conversion;
mod decode;
mod error;
mod format;
mod noise;
mod note;
mod read;
mod spelling;
mod splice;
mod table;
mod writer;
mod xml;
mod yaml;

pub use jsonfit_core as core;

pub use crate::{
    conversion::Conversion,
    decode::{decode, is_binary},
    error::{Error, ErrorKind},
    format::{Format, UnknownFormat},
    noise::{Stretch, find_json},
    note::Note,
    read::{Reading, read},
    splice::splice,
};
