//! Short options that take a password, on a command line or in a list of arguments.

use std::ops::Range;

use super::Search;
use super::cursor::{Cursor, is_blank, is_name_byte};
use crate::names::Sense;
use crate::values;

const RULE: &str = "argument";

/// A program with an option for its password.
struct Program {
    /// What its name, or its subcommand, starts with.
    name: &'static str,
    option: &'static str,
    /// Whether the password may be the next word, and not only joined to the option.
    takes_next: bool,
}

const PROGRAMS: &[Program] = &[
    Program { name: "mysql", option: "-p", takes_next: false },
    Program { name: "mariadb", option: "-p", takes_next: false },
    Program { name: "mongo", option: "-p", takes_next: true },
    Program { name: "sshpass", option: "-p", takes_next: true },
    Program { name: "login", option: "-p", takes_next: true },
    Program { name: "redis-cli", option: "-a", takes_next: true },
    Program { name: "sqlcmd", option: "-P", takes_next: true },
    Program { name: "twine", option: "-p", takes_next: true },
    Program { name: "ldap", option: "-w", takes_next: true },
    Program { name: "mosquitto_", option: "-P", takes_next: true },
    Program { name: "ipmitool", option: "-P", takes_next: true },
    Program { name: "snmpwalk", option: "-c", takes_next: true },
    Program { name: "snmpget", option: "-c", takes_next: true },
    Program { name: "zip", option: "-P", takes_next: true },
    Program { name: "unzip", option: "-P", takes_next: true },
    Program { name: "7z", option: "-p", takes_next: false },
    Program { name: "openssl", option: "-k", takes_next: true },
    // SQL's way to set a password reads the same.
    Program { name: "IDENTIFIED", option: "BY", takes_next: true },
];

impl Program {
    /// Not all that starts like the option has its value joined: `openssl -key`, `login -pf`.
    fn is_option(&self, word: &str) -> bool {
        let is_joined = |value: &str| {
            let is_more_options = self.name == "login" && value.len() < 4;
            matches!(self.option, "-p" | "-P" | "-a") && !is_more_options
        };
        word.strip_prefix(self.option).is_some_and(|value| value.is_empty() || is_joined(value))
    }
}

/// Options that take `user:password`.
const USER_OPTIONS: &[&str] = &["--user=", "--user", "--proxy-user", "-u", "-U"];

/// Whether `word` is, or starts with, an option that [`Arguments`] knows.
pub(crate) fn is_option(word: &str) -> bool {
    let mut options = PROGRAMS.iter().map(|program| &program.option).chain(USER_OPTIONS);
    word.starts_with('-') && options.any(|option| word.starts_with(option))
}

/// Follows a command word by word.
#[derive(Default)]
pub(crate) struct Arguments {
    program: Option<&'static Program>,
    is_curl: bool,
    expects: Option<Expected>,
}

#[derive(Clone, Copy)]
enum Expected {
    Password,
    UserAndPassword,
}

impl Arguments {
    /// Takes the next word, and says where in it a password starts.
    pub(crate) fn secret_in(&mut self, word: &str) -> Option<usize> {
        let (expected, start) = match self.expects.take() {
            Some(expected) if !word.starts_with('-') => (expected, 0),
            _ => self.option(word)?,
        };
        let start = match expected {
            Expected::Password => start,
            Expected::UserAndPassword => start + self.after_user(&word[start..])?,
        };
        let password = &word[start..];
        let is_port = password.bytes().all(|byte| byte.is_ascii_digit() || byte == b':')
            && password.contains(':');
        (!is_port && values::is_secret(password, Sense::Password)).then_some(start)
    }

    /// The kind and start of a value that is joined to its option.
    fn option(&mut self, word: &str) -> Option<(Expected, usize)> {
        let program = self.program.filter(|program| program.is_option(word));
        let (expected, option) = if let Some(program) = program {
            (Expected::Password, program.option)
        } else if let Some(option) = USER_OPTIONS.iter().find(|option| word.starts_with(**option)) {
            (Expected::UserAndPassword, *option)
        } else {
            self.note_program(word);
            return None;
        };
        if word == option && program.is_none_or(|program| program.takes_next) {
            self.expects = Some(expected);
        }
        // A password comes once: after `sshpass -p …`, the `-p` of `ssh` is a port.
        self.program = self.program.filter(|_| program.is_none());
        (word.len() > option.len()).then_some((expected, option.len()))
    }

    fn note_program(&mut self, word: &str) {
        let name = word.rsplit('/').next().unwrap_or(word);
        if matches!(word, "&&" | "||" | "|" | ";") {
            *self = Arguments::default();
        } else if name.bytes().all(is_name_byte) {
            self.is_curl |= name == "curl";
            self.program = self.program.or(PROGRAMS.iter().find(|p| name.starts_with(p.name)));
        }
    }

    /// Outside curl, `-u` also takes a user and a group, or a date's format.
    fn after_user(&self, value: &str) -> Option<usize> {
        let (user, password) = value
            .split_once(':')
            .or_else(|| value.split_once('%').filter(|it| !it.0.is_empty()))?;
        let is_user = user.bytes().all(|byte| is_name_byte(byte) || b"@$\\{}".contains(&byte));
        let is_group = values::is_wordlike(password) || values::is_digits(password);
        let is_password = !password.starts_with("//") && (self.is_curl || !is_group);
        (is_user && is_password).then_some(user.len() + 1)
    }
}

/// Reads the command line from `at` to its end.
pub(super) fn read(search: &mut Search<'_>, at: usize) -> usize {
    let mut arguments = Arguments::default();
    let mut cursor = Cursor::new(search.text, at);
    while let Some((word, end)) = next_word(cursor) {
        if let Some(start) = arguments.secret_in(&search.text[word.clone()]) {
            let start = cursor.to(word.start + start);
            search.found(start.quoted().unwrap_or(start.at..word.end), RULE);
        }
        cursor = end;
    }
    cursor.at
}

fn next_word(from: Cursor<'_>) -> Option<(Range<usize>, Cursor<'_>)> {
    let mut start = from.skip(is_blank);
    while let Some(continued) = start.after("\\\n") {
        start = continued.skip(is_blank);
    }
    if let Some(inside) = start.quoted() {
        return Some((inside.clone(), start.to(inside.end).skip_one(b"\"'`")));
    }
    let end = start.skip(|byte| !byte.is_ascii_whitespace());
    let word = start.until(end).trim_end_matches(['"', '\'', '`', ';', ',']);
    (end.at > start.at).then_some((start.at..start.at + word.len(), end))
}
