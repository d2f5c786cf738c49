//! Reads the schema notation from its grammar alone, and tests values against it.

use std::collections::{BTreeMap, BTreeSet};

use jsonfit_core::{Kind, Node};

use crate::path::key;
use crate::untrue::{Result, Untrue, require, start, untrue};

#[derive(Debug)]
enum Term {
    Folded,
    Word(String),
    Name(String),
    Text(String),
    EmptyList,
    Many(Kind, Vec<Term>, usize, usize),
    Tuple(Vec<Vec<Term>>),
    Record(Record),
    Held(Vec<Term>),
}

#[derive(Debug, Default)]
struct Record {
    members: BTreeMap<String, Member>,
    has_more: bool,
}

#[derive(Debug)]
struct Member {
    is_optional: bool,
    value: Vec<Term>,
}

/// A schema in the notation: the root's type, and the named ones.
#[derive(Debug)]
pub struct Types {
    root: Vec<Term>,
    named: BTreeMap<String, Vec<Term>>,
}

impl Types {
    /// Reads a schema. Each name must be used, and defined once.
    pub fn parse(text: &str) -> std::result::Result<Types, Untrue> {
        let mut parser = Parser { rest: text, used: BTreeSet::new() };
        let mut types = Types { root: parser.union()?, named: BTreeMap::new() };
        while parser.take(" ") || parser.take("\n") {
            let name = parser.run(|c| c.is_ascii_alphanumeric())?;
            parser.need("=")?;
            let earlier = types.named.insert(name.clone(), parser.union()?);
            require!(earlier.is_none(), "{name} is defined twice");
        }
        require!(parser.rest.is_empty(), "wanted a definition at `{}`", start(parser.rest));
        require!(parser.used.iter().eq(types.named.keys()), "uses and definitions differ");
        let is_circular = types.named.values().any(|terms| types.is_circular(terms, 0));
        require!(!is_circular, "a name stands for itself");
        Ok(types)
    }

    /// Whether the root's type is true of `node`.
    pub fn accepts(&self, node: Node<'_>) -> bool {
        self.any(&self.root, node)
    }

    /// Whether there is a type of this name, and it is true of `node`.
    pub fn name_accepts(&self, name: &str, node: Node<'_>) -> bool {
        self.named.get(name).is_some_and(|terms| self.any(terms, node))
    }

    /// As in `A=int|A`, which no test of a value would ever leave.
    fn is_circular(&self, terms: &[Term], followed: usize) -> bool {
        let leads_on = |term: &Term| matches!(term, Term::Name(name) if self.is_circular(&self.named[name], followed + 1));
        followed > self.named.len() || terms.iter().any(leads_on)
    }

    fn any(&self, terms: &[Term], node: Node<'_>) -> bool {
        terms.iter().any(|term| self.term(term, node))
    }

    fn term(&self, term: &Term, node: Node<'_>) -> bool {
        let size = || node.children().count();
        match term {
            Term::Folded => true,
            Term::Word(word) => is(word, node),
            Term::Name(name) => self.name_accepts(name, node),
            Term::Text(text) => node.as_str().is_some_and(|value| value == *text),
            Term::EmptyList => node.kind() == Kind::Array && size() == 0,
            Term::Many(kind, inner, least, most) => {
                node.kind() == *kind
                    && (*least..=*most).contains(&size())
                    && node.children().all(|child| self.any(inner, child))
            }
            Term::Tuple(places) => {
                node.kind() == Kind::Array
                    && size() == places.len()
                    && places.iter().zip(node.children()).all(|(place, item)| self.any(place, item))
            }
            Term::Record(record) => node.kind() == Kind::Object && self.record(record, node),
            Term::Held(inner) => node.held().is_some_and(|held| self.any(inner, held)),
        }
    }

    fn record(&self, record: &Record, object: Node<'_>) -> bool {
        let mut required = record.members.values().filter(|member| !member.is_optional).count();
        // These wait, so that a union's tag fails first. Else time is exponential in depth.
        let mut containers = Vec::new();
        for child in object.children() {
            match record.members.get(&*key(child)) {
                Some(member) => {
                    required = required.saturating_sub(usize::from(!member.is_optional));
                    if child.is_container() {
                        containers.push((member, child));
                    } else if !self.any(&member.value, child) {
                        return false;
                    }
                }
                None if record.has_more => {}
                None => return false,
            }
        }
        required == 0 && containers.iter().all(|(member, child)| self.any(&member.value, *child))
    }
}

fn is(word: &str, node: Node<'_>) -> bool {
    let text = || node.as_str().unwrap_or_default();
    let masked = |radix| text().replace(|c: char| c.is_digit(radix), "0");
    match word {
        "bool" => node.kind() == Kind::Boolean,
        "int" => node.is_integer(),
        "number" => node.kind() == Kind::Number,
        "string" => node.kind() == Kind::String,
        "date" => masked(10) == "0000-00-00",
        "datetime" => masked(10).replacen(' ', "T", 1).starts_with("0000-00-00T00:00"),
        "url" => text().starts_with(char::is_alphabetic) && text().contains("://"),
        "uuid" => masked(16) == "00000000-0000-0000-0000-000000000000",
        spelling => node.spelling() == spelling,
    }
}

struct Parser<'t> {
    rest: &'t str,
    used: BTreeSet<String>,
}

impl Parser<'_> {
    fn take(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn need(&mut self, token: &str) -> Result {
        require!(self.take(token), "wanted {token} at `{}`", start(self.rest));
        Ok(())
    }

    fn run(&mut self, belongs: impl Fn(char) -> bool) -> Result<String> {
        let run;
        (run, self.rest) =
            self.rest.split_at(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()));
        require!(!run.is_empty(), "wanted a word at `{}`", start(self.rest));
        Ok(run.to_owned())
    }

    fn several<T>(&mut self, between: &str, one: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut all = vec![one(self)?];
        while self.take(between) {
            all.push(one(self)?);
        }
        Ok(all)
    }

    fn closed<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>, close: &str) -> Result<T> {
        let inner = inner(self)?;
        self.need(close)?;
        Ok(inner)
    }

    fn union(&mut self) -> Result<Vec<Term>> {
        self.several("|", Self::term)
    }

    fn term(&mut self) -> Result<Term> {
        match () {
            () if self.take("…") => Ok(Term::Folded),
            () if self.take("json<") => self.closed(Self::union, ">").map(Term::Held),
            () if self.take("'") => self.quoted().map(Term::Text),
            () if self.take("[]") => Ok(Term::EmptyList),
            () if self.take("[") => self.closed(|parser| parser.many(Kind::Array), "]"),
            () if self.take("{[string]:") => self.closed(|parser| parser.many(Kind::Object), "}"),
            () if self.take("(") => {
                self.closed(|parser| parser.several(",", Self::union), ")").map(Term::Tuple)
            }
            () if self.take("{}") => Ok(Term::Record(Record::default())),
            () if self.take("{") => self.closed(Self::record, "}"),
            () => self.word(),
        }
    }

    fn word(&mut self) -> Result<Term> {
        let word = self.run(|c| c.is_ascii_alphanumeric() || "-+.".contains(c))?;
        if !word.starts_with(|c: char| c.is_ascii_uppercase()) {
            return Ok(Term::Word(word));
        }
        self.used.insert(word.clone());
        Ok(Term::Name(word))
    }

    fn many(&mut self, kind: Kind) -> Result<Term> {
        let inner = self.closed(Self::union, ";")?;
        let least = self.size()?;
        let most = if self.take("..") { self.size()? } else { least };
        Ok(Term::Many(kind, inner, least, most))
    }

    fn size(&mut self) -> Result<usize> {
        self.run(|c| c.is_ascii_digit())?.parse().map_err(|_| untrue!("a size is too large"))
    }

    fn record(&mut self) -> Result<Term> {
        let members = self.several(",", Self::member)?;
        let has_more = members.iter().any(Option::is_none);
        Ok(Term::Record(Record { members: members.into_iter().flatten().collect(), has_more }))
    }

    fn member(&mut self) -> Result<Option<(String, Member)>> {
        if self.take("…") {
            return Ok(None);
        }
        let is_bare = |c: char| c.is_ascii_alphanumeric() || "_$@./-".contains(c);
        let key = if self.take("'") { self.quoted() } else { self.run(is_bare) }?;
        let is_optional = self.closed(|parser| Ok(parser.take("?")), ":")?;
        Ok(Some((key, Member { is_optional, value: self.union()? })))
    }

    fn quoted(&mut self) -> Result<String> {
        let mut text = String::new();
        while !self.take("'") {
            let is_escaped = self.take("\\");
            let next = self.rest.chars().next().ok_or_else(|| untrue!("a quote is not closed"))?;
            require!(!is_escaped || matches!(next, '\'' | '\\'), "\\{next} is no escape");
            text.push(next);
            self.rest = &self.rest[next.len_utf8()..];
        }
        Ok(text)
    }
}
