//! The proxy's logic, driven line by line. The command's tests drive real processes.

mod any_line;
mod apps;
mod handles;
mod listing;
mod passing;
mod results;
mod secrets;
mod views;
mod wire;
