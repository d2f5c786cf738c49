//! What a command reads: a file, standard input or a ref.

use std::io;
use std::path::Path;

use jsonfit::{Error, Fitter, Input};

use crate::failure::Failure;
use crate::progress;

/// A file's path, or `None` for standard input.
#[derive(Clone, Copy)]
pub(crate) struct Operand<'a>(Option<&'a Path>);

impl<'a> Operand<'a> {
    pub(crate) fn new(argument: Option<&'a Path>) -> Self {
        Operand(argument.filter(|&path| path != "-"))
    }

    /// Loads the file and hands its bytes to `work`.
    pub(crate) fn with_bytes<T>(
        self,
        fitter: &Fitter,
        work: impl FnOnce(Vec<u8>) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        let bytes = self.load(fitter)?;
        progress::during(|| work(bytes)).map_err(|cause| self.blame(cause))
    }

    /// As [`with_bytes`](Self::with_bytes), but 16 hex digits that name no file are a ref.
    pub(crate) fn with_input<T>(
        self,
        fitter: &Fitter,
        work: impl FnOnce(Input<'_>) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        match self.input(fitter)? {
            stored @ Input::Ref(_) => Ok(progress::during(|| work(stored))?),
            bytes => progress::during(|| work(bytes)).map_err(|cause| self.blame(cause)),
        }
    }

    pub(crate) fn input(self, fitter: &Fitter) -> Result<Input<'static>, Failure> {
        let reference = self.0.and_then(|path| path.to_str()?.parse().ok());
        match reference.filter(|_| !self.0.is_some_and(Path::is_file)) {
            Some(reference) => Ok(Input::Ref(reference)),
            None => Ok(self.load(fitter)?.into()),
        }
    }

    fn load(self, fitter: &Fitter) -> Result<Vec<u8>, Failure> {
        let loaded = match self.0 {
            Some(path) => fitter.load_file(path),
            None => fitter.load(io::stdin().lock()),
        };
        loaded.map_err(|cause| self.blame(cause))
    }

    pub(crate) fn name(self) -> String {
        self.0.map_or("standard input".to_owned(), |path| path.display().to_string())
    }

    pub(crate) fn is_file(self, other: &Path) -> bool {
        let own = self.0.and_then(|path| path.canonicalize().ok());
        own.is_some_and(|own| own.is_file() && other.canonicalize().is_ok_and(|other| own == other))
    }

    /// Names the operand in an error that is about its content.
    pub(crate) fn blame(self, cause: Error) -> Failure {
        if cause.is_usage() || matches!(cause, Error::Store(_) | Error::Query(_) | Error::Jq(_)) {
            return cause.into();
        }
        Failure::Input { name: self.name(), cause }
    }
}
