#![doc = include_str!("../README.md")]

mod config;
mod doctor;
mod error;
mod file;
mod hook;
mod host;
mod init;
mod places;
mod usage;

pub use jsonfit;

pub use crate::{
    config::Config,
    doctor::{Finding, Health, doctor},
    error::Error,
    hook::{Answer, hook},
    host::Host,
    init::{Change, Init, Plan},
    places::Places,
    usage::Usage,
};
