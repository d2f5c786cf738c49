//! Reads JSON onto a flat tape.
