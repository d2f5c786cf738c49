//! Files and folders that only their user can read. Outside Unix they inherit their folder's rights.

#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::{
    fs::{DirBuilder, OpenOptions},
    io,
    path::{Path, PathBuf},
};

/// Creates a folder and those above it, unless it exists.
pub(crate) fn create_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(path)
}

/// Creates an empty file, unless it exists.
pub(crate) fn create_file(path: &Path) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    options.mode(0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

/// This user's folder under a temporary directory that others may share.
pub(crate) fn folder_under(temp_dir: &Path) -> PathBuf {
    #[cfg(unix)]
    return temp_dir.join(format!("jsonfit-{}", rustix::process::geteuid().as_raw()));
    #[cfg(not(unix))]
    temp_dir.join("jsonfit")
}

/// Whether this is a real folder, not a link, that belongs to this user and is closed to others.
pub(crate) fn is_private_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|folder| {
        #[cfg(unix)]
        if folder.uid() != rustix::process::geteuid().as_raw() || folder.mode() & 0o077 != 0 {
            return false;
        }
        folder.is_dir()
    })
}
