//! A call of a tool, in terms that are no host's.

use jsonfit::Ref;
use serde_json::Value;

/// The tools of jsonfit's MCP server and proxy.
const OWN_TOOLS: [&str; 5] = ["json_get", "jsonfit_get", "json_fit", "json_schema", "json_inspect"];

pub(crate) struct Call<'a> {
    pub(crate) tool: Tool<'a>,
    /// The arguments. A shell's has `command`.
    pub(crate) input: &'a Value,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tool<'a> {
    Shell,
    /// With the name that the host gives it, which ends in the server's name for it.
    Mcp(&'a str),
    /// The host's own tool to write, edit or patch files.
    Write,
}

impl Call<'_> {
    /// The tool's name in the config file and in the figures.
    pub(super) fn name(&self) -> &str {
        match self.tool {
            Tool::Shell => "shell",
            Tool::Mcp(name) => name,
            Tool::Write => "write",
        }
    }

    /// Whether this is the tool's name, with or without what the host puts before it.
    pub(super) fn is_named(&self, name: &str) -> bool {
        let is_prefix = |before: &str| before.is_empty() || before.ends_with(['_', ':']);
        self.name().strip_suffix(name).is_some_and(is_prefix)
    }

    /// Whether this is a command in which no program but `jsonfit` prints anything.
    pub(super) fn is_only_jsonfit(&self) -> bool {
        let program = self.command().split_whitespace().next().unwrap_or_default();
        matches!(program.rsplit(['/', '\\']).next(), Some("jsonfit" | "jsonfit.exe"))
            && !program.contains('=')
            && is_one_command(self.command().trim())
    }

    /// Whether the tool has the name of one of jsonfit's. Any server could use that name.
    pub(super) fn has_own_name(&self) -> bool {
        OWN_TOOLS.iter().any(|name| self.is_named(name))
    }

    /// The refs that the call asks jsonfit for.
    pub(super) fn fetched(&self) -> Vec<Ref> {
        let asked = match self.command().split_once("jsonfit") {
            Some((_, arguments)) => arguments,
            None if self.has_own_name() => self.input["ref"].as_str().unwrap_or_default(),
            None => "",
        };
        let mut words = asked.split(|c: char| !c.is_ascii_alphanumeric());
        // Only the first: a later one may be an id that the call looks for.
        Vec::from_iter(words.find_map(|word| word.parse().ok()))
    }

    fn command(&self) -> &str {
        self.input["command"].as_str().filter(|_| self.tool == Tool::Shell).unwrap_or_default()
    }
}

/// Whether a line has no pipe, list or substitution. In doubt it has.
fn is_one_command(line: &str) -> bool {
    let (mut characters, mut quote) = (line.chars().peekable(), None);
    while let Some(character) = characters.next() {
        match (quote, character) {
            (Some(open), _) if open == character => quote = None,
            (Some('\''), _) => {}
            (_, '\\') => drop(characters.next()),
            (_, '`') => return false,
            (_, '$') if matches!(characters.peek(), Some('(' | '\'')) => return false,
            (None, '\'' | '"') => quote = Some(character),
            (None, ';' | '&' | '|' | '(' | '#' | '\n') => return false,
            _ => {}
        }
    }
    quote.is_none()
}
