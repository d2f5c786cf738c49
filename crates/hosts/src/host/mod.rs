//! The hosts. All that is known about one is its [`Profile`], in a file of its own.

mod claude_code;
mod codex;
mod cursor;
mod gemini_cli;
mod opencode;

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use serde_json::{Value, json};

use crate::hook::Hook;
use crate::init::Piece;
use crate::{Error, Places};

/// A coding agent. It displays as its name on the command line, and is parsed from that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Host {
    /// `claude-code`
    ClaudeCode,
    /// `codex`
    Codex,
    /// `gemini-cli`
    GeminiCli,
    /// `cursor`
    Cursor,
    /// `opencode`
    OpenCode,
}

pub(crate) struct Profile {
    pub(crate) name: &'static str,
    /// The command that starts it.
    pub(crate) program: &'static str,
    /// The reply to an event, or `None` to change nothing.
    pub(crate) answer: fn(&Value, &Hook) -> Option<Value>,
    pub(crate) files: fn(&Places, Scope) -> Result<Files, Error>,
    /// What its user must still do, and what jsonfit cannot do there.
    pub(crate) notes: &'static [&'static str],
}

/// What `init` puts in which file.
pub(crate) type Files = Vec<(PathBuf, Piece)>;

/// Whose settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Project,
    User,
}

impl Host {
    /// Every host.
    pub const ALL: &[Host] =
        &[Host::ClaudeCode, Host::Codex, Host::GeminiCli, Host::Cursor, Host::OpenCode];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.profile().name
    }

    pub(crate) fn profile(self) -> &'static Profile {
        match self {
            Host::ClaudeCode => &claude_code::PROFILE,
            Host::Codex => &codex::PROFILE,
            Host::GeminiCli => &gemini_cli::PROFILE,
            Host::Cursor => &cursor::PROFILE,
            Host::OpenCode => &opencode::PROFILE,
        }
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Host {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Host::ALL.iter().copied().find(|host| host.name() == name).ok_or(Error::UnknownHost)
    }
}

/// What the agent is told when a session starts.
const INSTRUCTIONS: &str = include_str!("instructions.txt");

/// Claude Code's form of a reply, which Codex and Gemini CLI share.
fn specific(event: &str, mut reply: Value) -> Value {
    reply["hookEventName"] = event.into();
    json!({"hookSpecificOutput": reply})
}

fn session_start(context: &str) -> Value {
    specific("SessionStart", json!({"additionalContext": context}))
}

fn denial(reason: String) -> Value {
    specific(
        "PreToolUse",
        json!({"permissionDecision": "deny", "permissionDecisionReason": reason}),
    )
}
