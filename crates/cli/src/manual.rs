//! Runs the Rust examples in the manual as doctests.

#[doc = include_str!("../../../docs/probe.md")]
struct Probe;

#[doc = include_str!("../../../docs/reading.md")]
struct Reading;
