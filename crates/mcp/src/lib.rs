#![doc = include_str!("../README.md")]

mod child;
mod departure;
mod error;
pub mod get_tool;
mod intake;
mod ledger;
mod line;
mod proxy;
mod queue;
mod relay;
mod roots;
mod runtime;
mod server;
mod server_log;
mod tools;
mod transport;

pub use jsonfit;

pub use crate::{
    error::Error,
    proxy::{Proxy, ProxyBuilder, Step, Work},
    server::Server,
};
