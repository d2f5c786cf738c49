#![doc = include_str!("../README.md")]

mod compile;
mod error;
mod functions;
mod outline;
mod run;
mod value;
mod worker;

pub use crate::{
    error::Error,
    run::{Outputs, run},
    worker::Worker,
};
