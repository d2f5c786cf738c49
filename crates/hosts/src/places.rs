//! Where a user's files are. Nothing else in the crate takes a path from the environment.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use jsonfit::Folders;

use crate::Error;

/// The variables by which hosts let their settings be moved.
const VARIABLES: [&str; 4] =
    ["CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "XDG_CONFIG_HOME"];

/// The folders of a user and of a project.
#[derive(Clone, Debug)]
pub struct Places {
    pub(crate) working: PathBuf,
    pub(crate) folders: Folders,
    /// The file of [`Usage`](crate::Usage).
    pub(crate) usage: Option<PathBuf>,
    home: Option<PathBuf>,
    variables: BTreeMap<&'static str, PathBuf>,
}

impl Places {
    /// Those of this process: its user, and its working folder as the project.
    pub fn find() -> Self {
        let working = env::current_dir().unwrap_or_else(|_| ".".into());
        let base = etcetera::choose_base_strategy().ok();
        let given = |name| Some((name, env::var_os(name).filter(|it| !it.is_empty())?.into()));
        Places {
            folders: Folders::find(&working),
            usage: base.as_ref().map(|base| base.data_dir().join("jsonfit/usage.jsonl")),
            home: base.map(|base| base.home_dir().to_owned()),
            variables: VARIABLES.into_iter().filter_map(given).collect(),
            working,
        }
    }

    /// Those of a user with this home folder and no variables.
    pub fn under(home: &Path, project: &Path) -> Self {
        Places {
            working: project.to_owned(),
            folders: Folders { user: Some(home.join(".config/jsonfit")), ..Folders::find(project) },
            usage: Some(home.join(".local/share/jsonfit/usage.jsonl")),
            home: Some(home.to_owned()),
            variables: BTreeMap::new(),
        }
    }

    /// The same user, at work in another folder.
    pub(crate) fn working_in(&self, folder: &Path) -> Self {
        let folders = Folders { user: self.folders.user.clone(), ..Folders::find(folder) };
        Places { working: folder.to_owned(), folders, ..self.clone() }
    }

    pub(crate) fn home(&self) -> Result<&Path, Error> {
        self.home.as_deref().ok_or(Error::NoHome)
    }

    /// The folder that `variable` names, or else `usual` in the home folder.
    pub(crate) fn moved_or(&self, variable: &str, usual: &str) -> Result<PathBuf, Error> {
        debug_assert!(VARIABLES.contains(&variable));
        self.variables.get(variable).cloned().map_or_else(|| Ok(self.home()?.join(usual)), Ok)
    }
}
