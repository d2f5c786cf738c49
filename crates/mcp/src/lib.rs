#![doc = include_str!("../README.md")]

mod child;
mod error;
pub mod get_tool;
mod proxy;
mod relay;
mod roots;
mod runtime;
mod server;
mod tools;

pub use jsonfit;

pub use crate::{
    error::Error,
    proxy::{Proxy, ProxyBuilder, Step, Work},
    server::Server,
};
