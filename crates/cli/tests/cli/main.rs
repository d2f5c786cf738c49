//! Drives the real binary. `JSONFIT_STRESS=1` runs the long tests at their full size.
#![cfg(unix)]

mod commands;
mod exits;
mod hosts;
mod jq;
mod lines;
mod markers;
mod paging;
mod processes;
mod reading;
mod recipes;
mod released;
mod running;
mod sandbox;
mod secrets;
mod views;
