//! Commands, calls and reports whose job is to hand a secret over, and that give it no name.

use super::Search;
use super::cursor::{Cursor, is_break, is_quote};
use crate::values;

/// On a line with one of these, each word that looks like a secret goes. They are in lower case.
#[rustfmt::skip]
pub(super) const COMMANDS: &[&str] = &[
    "htpasswd ", "chpasswd", "passwd --stdin", "password-stdin", "--with-token", "vault login ",
    "vault kv put ", "operator unseal ", "add_user ", "change_password ", "convertto-securestring",
    "-type secures", "curl -b ",
    "net use ", "net user ", "alias set ", "secret set ", "secrets set ", "secret put ",
    "secret create ", "create secret ", "add-mask::", "snmp-server community ", "> auth ",
    "isakmp key ", "-server key ", "auth plain ", "rootpw ", "raw result: ", "sonar.login=", "\t/\t",
    "stats auth ", " secret 0 ", " password 7 ", "> pass ",
];
/// The same for the strings after one of these.
#[rustfmt::skip]
pub(super) const CALLS: &[&str] = &[
    "login(", "auth(", "credential(", "credentials(", "authenticate(", "getconnection(",
    "jwt.sign(", "jwt.encode(", "jwt.verify(", "jwt.decode(", "hmac.new(", "createhmac(", "fernet(",
    "identified by '", "_connect(", "client(",
];
/// How much of a line is read, on each side.
const REACH: usize = 512;

/// Reads the line that has one of the [`COMMANDS`] at `at`.
pub(super) fn read_command(search: &mut Search<'_>, at: usize) -> usize {
    let here = Cursor::new(search.text, at);
    // A stamp or an id may open a log's line, so before the cue only what is piped in counts.
    let line = here.back_at_most(REACH, |byte| !is_break(byte));
    let piped = ["echo ", "printf ", "aws "].iter().find_map(|it| line.until(here).rfind(it));
    let mut start = piped.map_or(here, |offset| line.to(line.at + offset));
    let end = here.skip_at_most(REACH, |byte| !is_break(byte));
    while start.at < end.at {
        let word_end = start.skip(|byte| byte > b' ' && !is_quote(byte));
        let word = start.until(word_end);
        // Of `name=value` and `user:password`, the last part.
        let value_start = word.trim_end_matches('=').rfind(['=', ':']).map_or(0, |sign| sign + 1);
        if !word.contains("://") {
            // A call's strings are often names in camel case, so only here do mere letters count.
            take(search, start.at + value_start..word_end.at, |word| {
                looks_secret(word) || values::is_scrambled(word)
            });
        }
        start = word_end.skip_one(b" \t\"'`");
        if start.at == word_end.at {
            break;
        }
    }
    start.at
}

/// Reads the arguments of one of the [`CALLS`], which is at `at`.
pub(super) fn read_call(search: &mut Search<'_>, at: usize) -> usize {
    let mut next = Cursor::new(search.text, at);
    loop {
        next = next.skip_at_most(REACH, |byte| !is_quote(byte) && !b")\n{".contains(&byte));
        // An object's members have names of their own, and the key may come after it.
        let object_end = || next.skip_at_most(REACH, |byte| !b"}\n".contains(&byte)).after("}");
        if let Some(end) = next.after("{").and_then(|_| object_end()) {
            next = end;
            continue;
        }
        let Some(inside) = next.quoted() else { return next.at };
        next = next.to(inside.end).skip_one(b"\"'`");
        take(search, inside, looks_secret);
    }
}

/// gitleaks prints `Finding:` and the line that it found, and under that `Secret:` and its part.
pub(super) fn read_finding(search: &mut Search<'_>, at: usize) -> usize {
    let start = Cursor::new(search.text, at + "finding: ".len()).skip_blanks();
    let end = start.line_end();
    if end.skip_at_most(2, is_break).skip_blanks().after("Secret: ").is_some() {
        search.found(start.at..end.at, "scanner-finding");
    }
    end.at
}

fn looks_secret(word: &str) -> bool {
    values::is_generated(word) || values::is_chosen(word)
}

fn take(search: &mut Search<'_>, range: std::ops::Range<usize>, is_secret: fn(&str) -> bool) {
    let word = &search.text[range.clone()];
    if !word.starts_with('-') && is_secret(word) {
        search.found(range, "argument");
    }
}
