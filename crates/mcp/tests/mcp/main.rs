//! The proxy's logic, driven line by line. The command's tests drive real processes.

mod any_line;
mod listing;
mod passing;
mod results;
mod wire;
