//! The crate's tests. Those with the real hosts are in `../live`.

mod config;
mod desk;
mod guard;
mod init;
mod replay;
mod results;
