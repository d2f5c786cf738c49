//! Sets a host up, or undoes that. It works out every change before it makes one.

mod change;
mod hooks;
mod json;
mod servers;

pub use self::change::Change;
pub(crate) use self::hooks::Hooks;
pub(crate) use self::servers::Servers;
use crate::error::Fault;
use crate::host::Scope;
use crate::{Error, Host, Places, file};

/// Something that `init` adds to a file, and can take out again.
#[derive(Clone, Copy)]
pub(crate) enum Piece {
    Hooks(Hooks),
    /// A whole file, known by its first line.
    File(&'static str),
    /// jsonfit's MCP server, in the JSON object of servers with this name.
    Server(&'static str),
    /// The proxy, in front of each server. It is added only on request.
    Proxies(Servers),
}

/// A file's text, or `None` for no file.
type Content = Option<String>;

/// What to do to a host's settings.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Init {
    host: Host,
    scope: Scope,
    wraps: bool,
    undoes: bool,
}

/// What an [`Init`] comes to.
#[derive(Debug)]
#[non_exhaustive]
pub struct Plan {
    /// One for each file that must change.
    pub changes: Vec<Change>,
    /// What the user must still do, and what jsonfit cannot do for this host.
    pub notes: Vec<String>,
}

impl Init {
    /// Sets up the hooks of `host` in the project.
    pub fn new(host: Host) -> Self {
        Init { host, scope: Scope::Project, wraps: false, undoes: false }
    }

    /// Acts on the user's settings instead of the project's.
    pub fn user(self, is_user: bool) -> Self {
        Init { scope: if is_user { Scope::User } else { Scope::Project }, ..self }
    }

    /// Also puts the proxy in front of each local MCP server.
    pub fn wrap(self, wraps: bool) -> Self {
        Init { wraps, ..self }
    }

    /// Removes all that was added, proxies too.
    pub fn undo(self, undoes: bool) -> Self {
        Init { undoes, ..self }
    }

    /// Reads the host's files, and writes none.
    pub fn plan(self, places: &Places) -> Result<Plan, Error> {
        let profile = self.host.profile();
        let mut files = (profile.files)(places, self.scope)?;
        files.retain(|(_, piece)| self.wraps || self.undoes || !matches!(piece, Piece::Proxies(_)));
        let mut notes = Vec::from_iter(profile.notes.iter().map(|&note| note.to_owned()));
        let mut changes = Vec::new();
        for pieces in files.chunk_by(|a, b| a.0 == b.0) {
            let path = &pieces[0].0;
            let before = file::text(path)?;
            let mut pieces = pieces.iter().map(|&(_, piece)| piece);
            let after = match self.undoes {
                true => pieces.try_rfold(before.clone(), |text, piece| piece.remove(text)),
                false => {
                    pieces.try_fold(before.clone(), |text, it| it.add(text, self.host, &mut notes))
                }
            };
            let after = after.map_err(|fault| fault.in_file(path))?;
            changes.extend(Change::new(path, before, after, places));
        }
        notes.retain(|_| !self.undoes);
        Ok(Plan { changes, notes })
    }
}

impl Piece {
    fn add(self, content: Content, host: Host, notes: &mut Vec<String>) -> Result<Content, Fault> {
        match (self, content) {
            (Piece::Hooks(hooks), content) => hooks.add(content, host),
            (Piece::Server(key), content) => servers::add_own(content, key),
            (Piece::Proxies(servers), text) => text.map(|it| servers.wrap(it, notes)).transpose(),
            (Piece::File(ours), Some(text)) if !is_version_of(ours, &text) => {
                Err(Fault("jsonfit did not write this file; move it away first".into()))
            }
            (Piece::File(ours), _) => Ok(Some(ours.to_owned())),
        }
    }

    fn remove(self, content: Content) -> Result<Content, Fault> {
        let Some(text) = content else { return Ok(None) };
        match self {
            Piece::Hooks(hooks) => hooks.remove(text),
            Piece::Server(key) => servers::remove_own(text, key),
            Piece::Proxies(servers) => servers.unwrap(text).map(Some),
            Piece::File(ours) => Ok((!is_version_of(ours, &text)).then_some(text)),
        }
    }
}

fn is_version_of(ours: &str, text: &str) -> bool {
    ours.lines().next() == text.lines().next()
}
