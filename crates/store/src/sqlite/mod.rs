//! The two backends that SQLite serves: a file, and memory.

mod database;
mod file;
mod memory;
mod open;

pub(crate) use self::{file::SqliteFile, memory::Memory};
