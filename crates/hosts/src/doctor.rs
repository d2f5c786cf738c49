//! Checks all that a hook needs, and says how to mend what is wrong.

use std::fmt;
use std::process::{Command, Stdio};

use jsonfit::store::Blob;
use jsonfit::{Fitter, Options};

use crate::{Config, Error, Host, Init, Places};

/// The outcome of one check. It displays as a line.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finding {
    /// `path`, `store`, `config` or a host's name.
    pub subject: &'static str,
    /// Whether something must be done.
    pub health: Health,
    /// What was found, and how to mend it.
    pub text: String,
}

/// How a check came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Health {
    /// It works.
    Good,
    /// It is not in use, which may be as the user wants.
    Unused,
    /// It is meant to work, and does not.
    Broken,
}

type Verdict = (Health, String);

/// Checks the command on the path, the store that `given` names, the config files and each host.
/// It starts no host.
pub fn doctor(places: &Places, given: &Options) -> Vec<Finding> {
    let own = [("path", path()), ("store", store(given)), ("config", config(places))];
    let hosts = Host::ALL.iter().map(|&it| (it.name(), host(it, places)));
    let verdicts = own.into_iter().chain(hosts);
    verdicts.map(|(subject, (health, text))| Finding { subject, health, text }).collect()
}

fn path() -> Verdict {
    let Ok(program) = which::which("jsonfit") else {
        return (Health::Broken, "hooks cannot find jsonfit; add its folder to PATH".into());
    };
    let mut help = Command::new(&program);
    let help = help.args(["help", "hook"]).stdin(Stdio::null()).output();
    match help.is_ok_and(|help| help.status.success()) {
        true => (Health::Good, program.display().to_string()),
        false => {
            let mend = "has no `hook`; upgrade it, or put a newer one first in PATH";
            (Health::Broken, format!("{} {mend}", program.display()))
        }
    }
}

fn store(given: &Options) -> Verdict {
    let round_trip = || {
        let (fitter, probe) = (Fitter::new(given.clone())?, Blob::new(b"\"jsonfit doctor\""));
        let (store, reference) = (fitter.store(), probe.reference());
        store.put(&[probe])?;
        store.get(reference)?;
        store.remove(reference)?;
        Ok::<_, jsonfit::Error>(store.stats()?.locations.join(", "))
    };
    match round_trip() {
        Ok(locations) => (Health::Good, locations),
        Err(error) => {
            let mend = "nothing is cut until it works, or JSONFIT_STORE names another";
            (Health::Broken, format!("{error}; {mend}"))
        }
    }
}

fn config(places: &Places) -> Verdict {
    let paths = Vec::from_iter(Config::paths(places).map(|path| path.display().to_string()));
    match Config::read(places).1.first() {
        Some(error) => {
            (Health::Broken, format!("{error}; hooks ignore the file until it is mended"))
        }
        None if paths.is_empty() => (Health::Good, "no file, so the defaults hold".into()),
        None => (Health::Good, paths.join(", ")),
    }
}

fn host(host: Host, places: &Places) -> Verdict {
    let mut complete = Vec::new();
    for (is_user, whose, flag) in [(false, "this project", ""), (true, "this user", " --user")] {
        let init = Init::new(host).user(is_user);
        let has_changes = |init: Init| init.plan(places).map(|plan| !plan.changes.is_empty());
        match has_changes(init).and_then(|lacks| Ok((lacks, has_changes(init.undo(true))?))) {
            Ok((false, _)) => complete.push(whose),
            Ok((true, false)) | Err(Error::NoHome) => {}
            Ok((true, true)) => {
                let text = format!("partly set up for {whose}; run `jsonfit init {host}{flag}`");
                return (Health::Broken, text);
            }
            Err(error) => return (Health::Broken, format!("{error}; mend the file by hand")),
        }
    }
    match complete[..] {
        [whose] => (Health::Good, format!("set up for {whose}")),
        [_, _] => (Health::Good, "set up for this project and this user; one is enough".into()),
        _ if which::which(host.profile().program).is_ok() => {
            (Health::Unused, format!("not set up; run `jsonfit init {host}`"))
        }
        _ => (Health::Unused, "not set up, and not on the path".into()),
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let health = match self.health {
            Health::Good => "ok",
            Health::Unused => "-",
            Health::Broken => "BROKEN",
        };
        write!(f, "{health:6}  {:11}  {}", self.subject, self.text)
    }
}
