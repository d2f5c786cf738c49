//! The rules as a user meets them. Cases are data, with `@@` where a random value goes.

mod cases;
mod documents;
mod edges;
mod options;
mod planted;
mod texts;
