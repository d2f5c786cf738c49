//! The words that make a name a candidate, and what the words before each make of it.

use super::Sense::{self, *};
use super::{Head, vocabulary::*};

pub(super) struct Stem {
    pub(super) text: &'static str,
    joining: Joining,
    pub(super) sense: fn(&Head<'_>) -> Option<Sense>,
}

/// What a stem may be run together with: `dbpassword` is a password, `bypass` is no pass.
enum Joining {
    Anything,
    Only(&'static [&'static str]),
}

impl Stem {
    pub(super) fn joins(&self, head: &Head<'_>) -> bool {
        match self.joining {
            Joining::Anything => true,
            Joining::Only(heads) => head.ends_in(heads),
        }
    }
}

const fn stem(text: &'static str, joining: Joining, sense: fn(&Head<'_>) -> Option<Sense>) -> Stem {
    Stem { text, joining, sense }
}

const ANYTHING: Joining = Joining::Anything;
const NOTHING: Joining = Joining::Only(&[]);

/// Inside text, a name is read only where `text::cues` has an anchor for its stem.
const STEMS: &[Stem] = &[
    stem("password", ANYTHING, |_| Some(Password)),
    stem("passwort", ANYTHING, |_| Some(Password)),
    stem("passwd", ANYTHING, |_| Some(Password)),
    stem("passphrase", ANYTHING, |_| Some(Password)),
    stem("passcode", ANYTHING, |_| Some(Password)),
    stem("passkey", ANYTHING, |_| Some(Possible)),
    stem("pswd", ANYTHING, |_| Some(Password)),
    stem("psw", NOTHING, |_| Some(Password)),
    stem("pword", NOTHING, |_| Some(Password)),
    stem("kennwort", ANYTHING, |_| Some(Password)),
    stem("wachtwoord", ANYTHING, |_| Some(Password)),
    stem("senha", NOTHING, |_| Some(Password)),
    stem("contrasena", NOTHING, |_| Some(Password)),
    stem("motdepasse", NOTHING, |_| Some(Password)),
    stem("pwd", ANYTHING, pwd),
    stem("pw", Joining::Only(ACCOUNTS), pass),
    stem("pass", Joining::Only(ACCOUNTS), pass),
    stem("secret", ANYTHING, secret),
    stem("token", ANYTHING, token),
    stem("key", Joining::Only(KEY_USES), key),
    stem("credential", ANYTHING, |_| Some(Credential)),
    stem("cred", Joining::Only(ACCOUNTS), |head| {
        Some(if head.is_plural { Credential } else { Likely })
    }),
    stem("cookie", ANYTHING, |_| Some(Collection)),
    stem("authorization", ANYTHING, |head| Some(if head.is_plural { Tokens } else { Credential })),
    stem("authorisation", ANYTHING, |head| Some(if head.is_plural { Tokens } else { Credential })),
    stem("authentication", NOTHING, |_| Some(Possible)),
    stem("auth", Joining::Only(&["basic", "proxy", "http", "redis", "master", "o"]), auth),
    stem("authuserinfo", NOTHING, |_| Some(Likely)),
    stem("bearer", NOTHING, |_| Some(Likely)),
    stem("jwt", NOTHING, |_| Some(Likely)),
    stem("psk", NOTHING, |_| Some(Password)),
    stem("pat", NOTHING, |_| Some(Possible)),
    stem("pin", NOTHING, |_| Some(Code)),
    stem("otp", Joining::Only(&["t", "h"]), |_| Some(Code)),
    stem("cvv", NOTHING, |_| Some(Password)),
    stem("cvc", NOTHING, |_| Some(Password)),
    stem("code", Joining::Only(CODE_USES), code),
    stem("salt", NOTHING, |_| Some(Possible)),
    stem("pepper", NOTHING, |_| Some(Possible)),
    stem("mnemonic", NOTHING, |_| Some(Phrase)),
    stem("seedphrase", NOTHING, |_| Some(Password)),
    stem("recoveryphrase", NOTHING, |_| Some(Password)),
    stem("securityanswer", NOTHING, |_| Some(Password)),
    stem("secretid", NOTHING, |head| head.has(&["vault", "approle", "role"]).then_some(Credential)),
    stem("keymaterial", NOTHING, |_| Some(Credential)),
    stem("keystring", NOTHING, |_| Some(Possible)),
    stem("idrsa", NOTHING, |_| Some(Possible)),
    stem("securejsondata", NOTHING, |_| Some(Credential)),
    stem("walletseed", NOTHING, |_| Some(Phrase)),
    stem("codeverifier", NOTHING, |_| Some(Credential)),
    stem("clientassertion", NOTHING, |_| Some(Credential)),
    stem("samlresponse", NOTHING, |_| Some(Credential)),
    stem("dockerconfigjson", NOTHING, |_| Some(Credential)),
    stem("kubeconfig", NOTHING, |_| Some(Possible)),
    stem("connectionstring", ANYTHING, |_| Some(Possible)),
    stem("securevalue", NOTHING, |_| Some(Credential)),
    stem("sourcecodeextract", NOTHING, |head| head.ends_with(&["raw"]).then_some(Credential)),
    stem("signature", NOTHING, signature),
    stem("webhook", NOTHING, |_| Some(Link)),
    stem("webhookurl", NOTHING, |_| Some(Link)),
    stem("sessionid", NOTHING, |_| Some(Opaque)),
    stem("connectsid", NOTHING, |_| Some(Credential)),
    stem("jsessionid", NOTHING, |_| Some(Credential)),
    stem("phpsessid", NOTHING, |_| Some(Credential)),
];

/// By byte, and by place from 0 to 3: the stems that may have that letter at that place, one bit
/// each. `OPENINGS[b'o'][1]` has the bits of `token` and `cookie`. A stem whose bit is set for four
/// letters in a row starts there (the shift-and search).
static OPENINGS: [[u64; 4]; 128] = {
    let mut table = [[0; 4]; 128];
    let mut cell = 0;
    while cell < STEMS.len() * 4 * 128 {
        let (row, place, byte) = (cell / 512, cell / 128 % 4, cell % 128);
        let stem = STEMS[row].text.as_bytes();
        if place >= stem.len() || stem[place] == (byte as u8).to_ascii_lowercase() {
            table[byte][place] |= 1 << row;
        }
        cell += 1;
    }
    table
};

/// The stems whose first letters are in `name`. Most names have none, and are read no further.
pub(super) fn candidates(name: &str) -> impl Iterator<Item = &'static Stem> {
    let (mut matched, mut found) = ([0; 3], 0_u64);
    for byte in name.bytes().filter(u8::is_ascii_alphabetic).chain([0; 2]) {
        let places = &OPENINGS[usize::from(byte & 0x7F)];
        found |= matched[2] & places[3];
        matched = [places[0], matched[0] & places[1], matched[1] & places[2]];
    }
    std::iter::from_fn(move || {
        let stem = STEMS.get(found.trailing_zeros() as usize)?;
        found &= found - 1;
        Some(stem)
    })
}

/// The shell's `PWD` is a directory; a connection string's is a password.
fn pwd(head: &Head<'_>) -> Option<Sense> {
    Some(if matches!(head.name, "PWD" | "OLDPWD" | "pwd") { Likely } else { Password })
}

fn pass(head: &Head<'_>) -> Option<Sense> {
    match head {
        _ if head.is_plural => None,
        _ if head.ends_in(ACCOUNTS) => Some(Password),
        _ if head.is_empty() || is_variable(head.name) => Some(Likely),
        _ => Some(Chosen),
    }
}

fn secret(head: &Head<'_>) -> Option<Sense> {
    (!head.ends_in(&["pull", "existing"])).then_some(Collection)
}

fn auth(head: &Head<'_>) -> Option<Sense> {
    match head {
        _ if head.is_plural => Some(Tokens),
        // `oauth` holds settings more often than it holds tokens.
        _ if head.ends_in(&["o"]) && !head.words.is_edge(head.end) => Some(Tokens),
        _ if head.name == "masterauth" => Some(Password),
        _ => Some(Likely),
    }
}

fn token(head: &Head<'_>) -> Option<Sense> {
    let is_cursor = head.ends_with(PAGING)
        || head.starts_with(&["next", "prev", "previous"]) && !is_variable(head.name);
    match head {
        _ if head.ends_in(TOKEN_USES) => Some(Credential),
        // In these spellings it is the id of a request.
        _ if is_cursor
            || matches!(head.name, "ClientToken" | "Postman-Token" | "postman-token") =>
        {
            None
        }
        _ if head.ends_with(HARMLESS_TOKENS) => None,
        _ if head.is_plural || head.ends_with(COUNTED_TOKENS) => Some(Tokens),
        _ => Some(Credential),
    }
}

fn key(head: &Head<'_>) -> Option<Sense> {
    match head {
        _ if head.ends_with(&["license", "licence"]) => Some(Licence),
        _ if head.ends_with(KEY_USES) => Some(Credential),
        _ if head.ends_in(&["api", "secret", "private", "access"]) => Some(Credential),
        _ if head.ends_with(&["primary", "secondary"]) => Some(Encoded),
        _ if head.is_empty() || head.ends_with(HARMLESS_KEYS) => None,
        _ if head.is_plural && head.ends_with(KEY_OWNERS) => Some(Tokens),
        _ if is_variable(head.name) || head.has(KEY_OWNERS) => Some(Possible),
        // A queue's is made of words, and PagerDuty's is a credential.
        _ if head.ends_with(&["routing"]) => Some(Generated),
        _ => None,
    }
}

fn code(head: &Head<'_>) -> Option<Sense> {
    // SPDX calls a checksum the package's verification code.
    (head.ends_with(CODE_USES) && !head.has(&["package"])).then_some(if head.is_plural {
        Credential
    } else {
        Code
    })
}

/// A request's signature lets it be replayed. That of a function, commit or package is public.
fn signature(head: &Head<'_>) -> Option<Sense> {
    (head.starts_with(&["x"]) || head.ends_with(SIGNED_REQUESTS)).then_some(Opaque)
}

/// Whether the name is spelled like an environment variable of several words.
pub(crate) fn is_variable(name: &str) -> bool {
    name.contains('_') && !name.bytes().any(|byte| byte.is_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::looks_like_secret;
    use crate::names::sense;

    #[test]
    fn every_stem_is_read_in_a_key_and_in_text() {
        for stem in STEMS {
            let name = match stem.text {
                "key" | "code" => format!("access_{}", stem.text),
                "signature" => "x_signature".to_owned(),
                "sourcecodeextract" => "raw_source_code_extract".to_owned(),
                "idrsa" => "id_rsa".to_owned(),
                "connectsid" => "connect.sid".to_owned(),
                text => format!("vault_{text}"),
            };
            assert!(sense(&name).is_some(), "{name}");
            assert!(looks_like_secret(&format!("sent {name}={}", "q7Zk2mXw".repeat(2))), "{name}");
        }
    }

    #[test]
    fn every_word_of_the_vocabulary_has_its_effect() {
        let lists: [(&[&str], &str, Option<Sense>); 13] = [
            (FACTS, "passwd_*", None),
            (DIGESTS, "*_secret", None),
            (QUESTIONS, "*_passwd", Some(Possible)),
            (ACCOUNTS, "*pw", Some(Password)),
            (PAGING, "*_token", None),
            (TOKEN_USES, "page_*_token", Some(Credential)),
            (HARMLESS_TOKENS, "*_token", None),
            (COUNTED_TOKENS, "*_token", Some(Tokens)),
            (KEY_USES, "*_key", Some(Credential)),
            (HARMLESS_KEYS, "aws_*_key", None),
            (KEY_OWNERS, "*_key", Some(Possible)),
            (CODE_USES, "*_codes", Some(Credential)),
            (SIGNED_REQUESTS, "*_signature", Some(Opaque)),
        ];
        for (words, template, expected) in lists {
            // A word that is a stem itself has that sense too.
            let words = words.iter().filter(|word| expected.is_some() || sense(word).is_none());
            for name in words.map(|word| template.replace('*', word)) {
                let found = sense(&name).map(|it| if it == Collection { Credential } else { it });
                assert_eq!(found, expected, "{name}");
            }
        }
        for word in CARRIERS {
            assert_eq!(sense(&format!("passwd_{word}")), Some(Password), "{word}");
        }
    }
}
