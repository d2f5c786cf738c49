//! The rules as a user meets them. Cases are data, with `@@` where a random value goes.

mod cases;
mod documents;
mod dresses;
mod edges;
mod options;
mod outputs;
mod planted;
mod texts;
