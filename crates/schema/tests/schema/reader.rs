//! Reads the notation from its grammar alone, and tests values against it.

use std::collections::BTreeMap;

use jsonfit_core::{Kind, Node};

enum Term {
    Folded,
    Word(String),
    Name(String),
    Text(String),
    EmptyList,
    Many(Kind, Vec<Term>, usize, usize),
    Tuple(Vec<Vec<Term>>),
    Record { members: Vec<Member>, has_more: bool },
    Held(Vec<Term>),
}

struct Member {
    key: String,
    is_optional: bool,
    value: Vec<Term>,
}

pub(crate) struct Types {
    root: Vec<Term>,
    named: BTreeMap<String, Vec<Term>>,
}

impl Types {
    pub(crate) fn parse(text: &str) -> Types {
        let mut parser = Parser { rest: text, used: Vec::new() };
        let mut types = Types { root: parser.union(), named: BTreeMap::new() };
        while parser.take(" ") {
            let name = parser.run(|c| c.is_ascii_alphanumeric());
            parser.need("=");
            assert!(types.named.insert(name, parser.union()).is_none(), "defined twice: {text}");
        }
        assert_eq!(parser.rest, "", "in {text}");
        parser.used.sort();
        parser.used.dedup();
        assert!(parser.used.iter().eq(types.named.keys()), "uses and definitions differ: {text}");
        types
    }

    pub(crate) fn accepts(&self, node: Node<'_>) -> bool {
        self.any(&self.root, node)
    }

    pub(crate) fn name_accepts(&self, name: &str, node: Node<'_>) -> bool {
        self.any(&self.named[name], node)
    }

    fn any(&self, terms: &[Term], node: Node<'_>) -> bool {
        terms.iter().any(|term| self.term(term, node))
    }

    fn term(&self, term: &Term, node: Node<'_>) -> bool {
        let size = node.children().count();
        match term {
            Term::Folded => true,
            Term::Word(word) => is(word, node),
            Term::Name(name) => self.name_accepts(name, node),
            Term::Text(text) => node.as_str().is_some_and(|value| value == *text),
            Term::EmptyList => node.kind() == Kind::Array && size == 0,
            Term::Many(kind, inner, least, most) => {
                node.kind() == *kind
                    && (*least..=*most).contains(&size)
                    && node.children().all(|child| self.any(inner, child))
            }
            Term::Tuple(places) => {
                node.kind() == Kind::Array
                    && size == places.len()
                    && places.iter().zip(node.children()).all(|(place, item)| self.any(place, item))
            }
            Term::Record { members, has_more } => {
                let holds =
                    |m: &Member| node.get(&m.key).map_or(m.is_optional, |v| self.any(&m.value, v));
                node.kind() == Kind::Object
                    && members.iter().all(holds)
                    && (*has_more
                        || members.iter().filter_map(|m| node.get(&m.key)).count() == size)
            }
            Term::Held(inner) => node.held().is_some_and(|held| self.any(inner, held)),
        }
    }
}

fn is(word: &str, node: Node<'_>) -> bool {
    let text = node.as_str().unwrap_or_default();
    let masked = |radix| text.replace(|c: char| c.is_digit(radix), "0");
    match word {
        "bool" => node.kind() == Kind::Boolean,
        "int" => node.is_integer(),
        "number" => node.kind() == Kind::Number,
        "string" => node.kind() == Kind::String,
        "date" => masked(10) == "0000-00-00",
        "datetime" => masked(10).replacen(' ', "T", 1).starts_with("0000-00-00T00:00"),
        "url" => text.starts_with(char::is_alphabetic) && text.contains("://"),
        "uuid" => masked(16) == "00000000-0000-0000-0000-000000000000",
        spelling => node.spelling() == spelling,
    }
}

struct Parser<'t> {
    rest: &'t str,
    used: Vec<String>,
}

impl Parser<'_> {
    fn take(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn need(&mut self, token: &str) {
        assert!(self.take(token), "wanted {token} at {}", self.rest);
    }

    fn run(&mut self, belongs: impl Fn(char) -> bool) -> String {
        let run;
        (run, self.rest) =
            self.rest.split_at(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()));
        assert!(!run.is_empty(), "wanted a word at {}", self.rest);
        run.to_owned()
    }

    fn several<T>(&mut self, between: &str, one: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut all = vec![one(self)];
        while self.take(between) {
            all.push(one(self));
        }
        all
    }

    fn closed<T>(&mut self, inner: impl FnOnce(&mut Self) -> T, close: &str) -> T {
        let inner = inner(self);
        self.need(close);
        inner
    }

    fn union(&mut self) -> Vec<Term> {
        self.several("|", Self::term)
    }

    fn term(&mut self) -> Term {
        match () {
            () if self.take("…") => Term::Folded,
            () if self.take("json<") => Term::Held(self.closed(Self::union, ">")),
            () if self.take("'") => Term::Text(self.quoted()),
            () if self.take("[]") => Term::EmptyList,
            () if self.take("[") => self.closed(|parser| parser.many(Kind::Array), "]"),
            () if self.take("{[string]:") => self.closed(|parser| parser.many(Kind::Object), "}"),
            () if self.take("(") => Term::Tuple(self.closed(|p| p.several(",", Self::union), ")")),
            () if self.take("{}") => Term::Record { members: Vec::new(), has_more: false },
            () if self.take("{") => {
                let members = self.closed(|parser| parser.several(",", Self::member), "}");
                let has_more = members.iter().any(Option::is_none);
                Term::Record { members: members.into_iter().flatten().collect(), has_more }
            }
            () => self.word(),
        }
    }

    fn word(&mut self) -> Term {
        let word = self.run(|c| c.is_ascii_alphanumeric() || c == '-');
        if !word.starts_with(|c: char| c.is_ascii_uppercase()) {
            return Term::Word(word);
        }
        self.used.push(word.clone());
        Term::Name(word)
    }

    fn many(&mut self, kind: Kind) -> Term {
        let inner = self.closed(Self::union, ";");
        let sizes =
            self.several("..", |parser| parser.run(|c| c.is_ascii_digit()).parse().unwrap());
        Term::Many(kind, inner, sizes[0], sizes[sizes.len() - 1])
    }

    fn member(&mut self) -> Option<Member> {
        if self.take("…") {
            return None;
        }
        let is_bare = |c: char| c.is_ascii_alphanumeric() || "_$@./-".contains(c);
        let key = if self.take("'") { self.quoted() } else { self.run(is_bare) };
        let is_optional = self.closed(|parser| parser.take("?"), ":");
        Some(Member { key, is_optional, value: self.union() })
    }

    fn quoted(&mut self) -> String {
        let mut text = String::new();
        while !self.take("'") {
            let is_escaped = self.take("\\");
            let next = self.rest.chars().next().unwrap();
            assert!(!is_escaped || matches!(next, '\'' | '\\'));
            text.push(next);
            self.rest = &self.rest[next.len_utf8()..];
        }
        text
    }
}

#[test]
fn refuses_what_a_notation_rules_out() {
    let types = Types::parse("[A;1..2] A={a:'x'|int,b?:(date,A)}");
    let accepts = |text| types.accepts(crate::read(text).root());
    assert!(accepts(r#"[{"a":"x","b":["2024-01-31",{"a":1}]}]"#));
    for untrue in [
        "[]",
        "[{}]",
        r#"[{"a":"y"}]"#,
        r#"[{"a":1.5}]"#,
        r#"[{"a":1,"c":1}]"#,
        r#"[{"a":1,"b":["",{"a":1}]}]"#,
    ] {
        assert!(!accepts(untrue), "{untrue}");
    }
}
