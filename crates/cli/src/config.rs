//! The config files, as defaults under the flags.

use jsonfit::{Fitter, Options};
use jsonfit_hosts::{Config, Places};

use crate::failure::Failure;

/// A faulty file stops the command, which would otherwise show what the file says to redact.
pub(crate) fn read() -> Result<Config, Failure> {
    let (config, errors) = Config::read(&Places::find());
    errors.into_iter().next().map_or(Ok(config), |error| Err(Failure::Config(error)))
}

pub(crate) fn fitter(flags: Options) -> Result<Fitter, Failure> {
    Ok(Fitter::new(read()?.under(&flags))?)
}
