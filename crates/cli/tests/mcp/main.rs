//! `jsonfit mcp` as a real process. The proxy's servers are shell scripts.
#![cfg(unix)]

mod host;
mod protocol;
mod proxy;
mod server;
