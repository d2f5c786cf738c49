//! Where a user and a project keep their config file and their recipes.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

/// The folders that the command reads. No library call looks in them unasked.
#[derive(Clone, Debug, Default)]
pub struct Folders {
    /// `jsonfit` in the user's config folder. It need not exist.
    pub user: Option<PathBuf>,
    /// The nearest `.jsonfit` in the working folder or above it.
    pub project: Option<PathBuf>,
}

impl Folders {
    /// Those that apply to work in the folder `working`.
    pub fn find(working: &Path) -> Self {
        let mut projects = working.ancestors().map(|folder| folder.join(".jsonfit"));
        Folders {
            user: etcetera::choose_base_strategy().ok().map(|it| it.config_dir().join("jsonfit")),
            project: projects.find(|folder| folder.is_dir()),
        }
    }
}
