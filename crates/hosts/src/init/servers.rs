//! A host's list of MCP servers. The edits move spellings and reformat nothing, so they can be
//! reversed exactly.

use std::ops::Range;
use std::path::Path;

use jsonfit::core::{Kind, Node};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Content;
use super::json::{self, Entry, Json, spliced};
use crate::error::Fault;

/// The words before a server's own command. The first flag tells it from one that the user wrapped.
const PROXY: [&str; 5] = ["jsonfit", "mcp", "--from-init", "--view", "--"];
const OWN_SERVER: &str = r#"{"command": "jsonfit", "args": ["mcp", "--from-init"]}"#;

/// The file's format, and the key of its table of servers.
#[derive(Clone, Copy)]
pub(crate) enum Servers {
    Json(&'static str),
    Toml(&'static str),
}

struct Server {
    name: String,
    /// `command`, unless that is a list.
    program: Option<Word>,
    /// `args`, or a `command` that is a list.
    list: Option<(Range<usize>, Vec<Word>)>,
}

struct Word {
    text: String,
    range: Range<usize>,
}

type Edits = Vec<(Range<usize>, String)>;

impl Servers {
    pub(super) fn wrap(self, mut text: String, notes: &mut Vec<String>) -> Result<String, Fault> {
        for index in 0..self.read(&text)?.len() {
            let server = self.read(&text)?.swap_remove(index);
            let Some(first) = server.words().next() else {
                let name = &server.name;
                notes.push(format!("The server {name} has no command, so it was not wrapped."));
                continue;
            };
            if Path::new(&first.text).file_stem().is_some_and(|name| name == PROXY[0]) {
                continue;
            }
            let works = |new: &String| self.read(new).is_ok_and(|all| all[index].is_wrapped());
            let mut tries = self.wrappings(&server, &text).into_iter().map(|it| spliced(&text, it));
            match tries.find(works) {
                Some(wrapped) => text = wrapped,
                None => notes.push(format!("Give the server {} `args` to wrap it.", server.name)),
            }
        }
        Ok(text)
    }

    pub(super) fn unwrap(self, text: String) -> Result<String, Fault> {
        let servers = self.read(&text)?;
        let wrapped = servers.iter().filter(|server| server.is_wrapped());
        Ok(spliced(&text, wrapped.flat_map(|server| self.unwrapping(server, &text)).collect()))
    }

    /// The ways to wrap a server. Which is right may depend on the kind of table that it is in.
    fn wrappings(self, server: &Server, text: &str) -> Vec<Edits> {
        let quoted = |words: &[&str]| words.iter().map(|word| format!("\"{word}\", ")).collect();
        let insertion = |at: usize, new: String| (at..at, new);
        let Some(program) = &server.program else {
            let first = server.words().take(1);
            return first.map(|it| vec![insertion(it.range.start, quoted(&PROXY))]).collect();
        };
        let words: String = quoted(&PROXY[1..]) + &text[program.range.clone()];
        let insertions = match &server.list {
            Some((_, items)) if !items.is_empty() => {
                vec![insertion(items[0].range.start, words + ", ")]
            }
            Some((list, _)) => vec![insertion(list.start + 1, words)],
            // Some hosts take a whole line here.
            None if program.text.contains(' ') && !Path::new(&program.text).exists() => Vec::new(),
            None => {
                let new = |lead| insertion(program.range.end, format!("{lead}[{words}]"));
                self.new_list_leads(text).into_iter().map(new).collect()
            }
        };
        let renamed = (program.range.clone(), format!("\"{}\"", PROXY[0]));
        insertions.into_iter().map(|insertion| vec![renamed.clone(), insertion]).collect()
    }

    fn unwrapping(self, server: &Server, text: &str) -> Edits {
        let words = Vec::from_iter(server.words().map(|word| word.range.clone()));
        let (own, next) = (words[PROXY.len()].clone(), words.get(PROXY.len() + 1));
        let (Some(program), Some((list, _))) = (&server.program, &server.list) else {
            return vec![(words[0].start..own.start, String::new())];
        };
        let lead = text.get(program.range.end..list.start);
        let was_added = lead.is_some_and(|lead| self.new_list_leads(text).contains(&lead));
        let added = match next {
            Some(next) => words[1].start..next.start,
            None if was_added => program.range.end..list.end,
            // A formatter may have put a comma last, which an empty list cannot have.
            None if text[own.end..list.end].trim_start().starts_with(',') => {
                list.start + 1..list.end - 1
            }
            None => words[1].start..own.end,
        };
        vec![(program.range.clone(), text[own].to_owned()), (added, String::new())]
    }

    /// What stands between a command and a list that is made for it. Its spacing is no formatter's,
    /// which tells it from an empty list that the user wrote.
    fn new_list_leads(self, text: &str) -> Vec<&'static str> {
        match self {
            Servers::Json(_) => vec![r#",  "args": "#],
            Servers::Toml(_) if text.contains("\r\n") => vec!["\r\nargs =  ", ", args =  "],
            Servers::Toml(_) => vec!["\nargs =  ", ", args =  "],
        }
    }

    fn read(self, text: &str) -> Result<Vec<Server>, Fault> {
        Ok(match self {
            Servers::Json(key) => {
                let json = Json::read(text)?;
                let servers = json.root().get(key).into_iter().flat_map(Node::children);
                servers.map(|server| Server::of_json(&json, server)).collect()
            }
            Servers::Toml(key) => {
                let root = DeTable::parse(text).map_err(|error| Fault::of_toml(&error, text))?;
                let servers = root.get_ref().get(key).and_then(|it| it.get_ref().as_table());
                let servers = servers.into_iter().flatten();
                servers.map(|(name, it)| Server::of_toml(name.get_ref(), it.get_ref())).collect()
            }
        })
    }
}

impl Server {
    fn of_json(json: &Json<'_>, server: Node<'_>) -> Self {
        let word = |node: Node<'_>| Word {
            text: node.as_str().unwrap_or_default().into(),
            range: json.range(node),
        };
        let program = server.get("command").filter(|it| it.kind() == Kind::String);
        let list = server.get(if program.is_some() { "args" } else { "command" });
        let list = list.filter(|it| it.kind() == Kind::Array);
        Server {
            name: server.key().map(|key| key.name().into_owned()).unwrap_or_default(),
            program: program.map(word),
            list: list.map(|list| (json.range(list), list.children().map(word).collect())),
        }
    }

    fn of_toml(name: &str, server: &DeValue<'_>) -> Self {
        let word = |value: &Spanned<DeValue<'_>>| Word {
            text: value.get_ref().as_str().unwrap_or_default().into(),
            range: value.span(),
        };
        let program = server.get("command").filter(|it| it.get_ref().is_str());
        let list = program.and(server.get("args")).and_then(|list| {
            Some((list.span(), list.get_ref().as_array()?.iter().map(word).collect()))
        });
        Server { name: name.to_owned(), program: program.map(word), list }
    }

    fn words(&self) -> impl Iterator<Item = &Word> {
        self.program.iter().chain(self.list.iter().flat_map(|(_, words)| words))
    }

    fn is_wrapped(&self) -> bool {
        let words = Vec::from_iter(self.words().map(|word| word.text.as_str()));
        words.len() > PROXY.len() && words.starts_with(&PROXY)
    }
}

/// Adds jsonfit's own server, unless one has its name.
pub(super) fn add_own(content: Content, key: &str) -> Result<Content, Fault> {
    let json = content.as_deref().map(Json::read).transpose()?;
    match json.is_some_and(|json| json.root().get(key).and_then(|it| it.get("jsonfit")).is_some()) {
        true => Ok(content),
        false => json::add(content, &[key], Entry::Member("jsonfit", OWN_SERVER)),
    }
}

pub(super) fn remove_own(text: String, key: &str) -> Result<Content, Fault> {
    let json = Json::read(&text)?;
    let own = json.root().get(key).and_then(|servers| Some([servers, servers.get("jsonfit")?]));
    let is_ours = |server| Server::of_json(&json, server).words().any(|it| it.text == PROXY[2]);
    match own.filter(|&[_, server]| is_ours(server)) {
        Some(chain) => json.without(&chain),
        None => Ok(Some(text.clone())),
    }
}
