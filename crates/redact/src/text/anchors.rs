//! The literal prefilter: a hash table of each anchor's rarest three bytes.
//!
//! The compiler builds the table, so a process that redacts one small document pays nothing to
//! start.

use super::formats::FORMATS;
use super::handover;
use crate::names::FOREIGN_PASSWORDS;

/// Which rule an anchor wakes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cue {
    /// An escape that could be hiding another anchor.
    Escape,
    /// A word that marks a secret in JSON around it.
    Sign,
    Name,
    Scheme,
    Url,
    Address,
    Pem,
    Command,
    Manifest,
    ForeignName,
    Handover,
    Call,
    FormField,
    Finding,
    /// A row of [`FORMATS`].
    Format(u8),
}

impl Cue {
    pub(super) const KINDS: usize = 15;

    pub(super) fn kind(self) -> usize {
        match self {
            Cue::Escape => 0,
            Cue::Name => 1,
            Cue::Scheme => 2,
            Cue::Url => 3,
            Cue::Address => 4,
            Cue::Pem => 5,
            Cue::Command => 6,
            Cue::Manifest => 7,
            Cue::Sign => 8,
            Cue::ForeignName => 9,
            Cue::Handover => 10,
            Cue::Call => 11,
            Cue::FormField => 12,
            Cue::Finding => 13,
            Cue::Format(_) => 14,
        }
    }
}

/// These match in any case; a format's prefixes match exactly. Each has three bytes or more,
/// though a prefix may have two.
#[rustfmt::skip]
const CUES: &[(Cue, &[&str])] = &[
    (Cue::Name, &[
        "pass", "psw", "pword", "kennwort", "wachtwoord", "senha", "contrasena",
        "pwd", "pw=", "pw ", "pw:", "pw\"", "pw'", "_pw", "secret", "token", "key", "cred",
        "cookie", "auth", "bearer", "jwt", "psk", "_pat=", "_pat:", "_pat'", "_pat\"", "pin'", "session'", "session\"",
 "pin=", "pin:", "otp", "cvv",
        "cvc", "code=", "_code", "salt", "mnemonic", "phrase", "yanswer", "y_answer", "y-answer",
        "verifier=", "assertion=", "samlresp", "dockerconfig", "kubeconfig", "securevalue",
        "webhook", "sessid", "sessionid", "session_id", "session=", "sid=", "sig=", "signature",
        "hmac=", "nstring=", "appid=", "code: ", "id_rsa", "connect.sid", "signing=", "_seed", "securejson",
"pepper", "seed=", "_sk=", "license=", "code_extract",
    ]),
    (Cue::Scheme, &["bearer ", "basic "]),
    (Cue::Url, &["://"]),
    (Cue::Address, &["@tcp(", "@unix(", ":thin:", "sqlplus ", ":5432:"]),
    (Cue::Pem, &["private key", "private-lines:", "begin openvpn static"]),
    (Cue::Command, &[
        " -u", "--user", "curl ", "mysql", "mariadb", "mongo", "sshpass", "redis-cli", "sqlcmd",
        " login ", "identified by", "identified with", "twine ", "ldapsearch", "ldapadd", "ldapmodify",
        "ldapwhoami", "mosquitto_", "ipmitool", "snmpwalk", "snmpget", "zip -p", "7z ", "openssl ",
    ]),
    (Cue::ForeignName, FOREIGN_PASSWORDS),
    (Cue::Handover, handover::COMMANDS),
    (Cue::Call, handover::CALLS),
    (Cue::FormField, &["textbox ", "<input ", "<meta "]),
    (Cue::Finding, &["finding: "]),
    (Cue::Manifest, &["kind: secret"]),
    (Cue::Escape, &[
        "\\t/\\t", "\\u001b", "\\x1b", "\\033", "\\e[", "\\u002", "\\u003", "\\u004", "\\u005", "\\u006", "\\u007", "\\/\\/", ":\\\\/", ":\\\\\\",
        "%2d", "%2e", "%3a", "%40", "%5f", "%61", "%65", "%67", "%70", "%73", "%74",
    ]),
    (Cue::Sign, &["kty", "sensitive", "securestr", "detectorname", "break_type", "httponly", "secret_id",
        "kubernetes.io/tls", "kubernetes.io/docker", "'opaque'", "lease_duration", "datacrc32c",
        "accessorid", "ciphertextblob", "keyname", "bcrypt_hash", "'sig'", "'curl'", "textbox'", "'ssid'"]),
];

const CHAINS: usize = 1 << 12;
const CAPACITY: usize = 640;
/// Setting this bit makes a letter lower case.
const CASE: u8 = 0x20;

#[derive(Clone, Copy)]
struct Anchor {
    text: &'static str,
    cue: Cue,
    /// Where its hashed bytes start.
    offset: u8,
    /// The next anchor of its chain, or 0.
    next: u16,
}

struct Table {
    /// By hash, whether any anchor has it. This alone is read for every byte of text.
    filter: [bool; 1 << u16::BITS],
    /// By the low bits of the hash, the first anchor of a chain.
    chains: [u16; CHAINS],
    anchors: [Anchor; CAPACITY],
    count: u16,
}

static TABLE: Table = Table::build();

impl Table {
    const fn build() -> Table {
        let mut table = Table {
            filter: [false; 1 << u16::BITS],
            chains: [0; CHAINS],
            anchors: [Anchor { text: "", cue: Cue::Escape, offset: 0, next: 0 }; CAPACITY],
            count: 0,
        };
        let mut row = 0;
        while row < FORMATS.len() {
            table.add(FORMATS[row].prefixes, Cue::Format(row as u8));
            row += 1;
        }
        row = 0;
        while row < CUES.len() {
            table.add(CUES[row].1, CUES[row].0);
            row += 1;
        }
        table
    }

    const fn add(&mut self, mut texts: &[&'static str], cue: Cue) {
        while let [text, rest @ ..] = texts {
            if let [first, second] = *text.as_bytes() {
                // A prefix of two bytes is entered once for each letter or digit that may follow.
                let mut thirds = b"abcdefghijklmnopqrstuvwxyz0123456789".as_slice();
                while let [third, others @ ..] = thirds {
                    self.link(text, cue, 0, hash(&[first, second, *third], 0));
                    thirds = others;
                }
            } else {
                let at = rarest(text.as_bytes());
                self.link(text, cue, at, hash(text.as_bytes(), at));
            }
            texts = rest;
        }
    }

    const fn link(&mut self, text: &'static str, cue: Cue, offset: usize, hash: u16) {
        let head = &mut self.chains[hash as usize % CHAINS];
        self.filter[hash as usize] = true;
        self.count += 1;
        self.anchors[self.count as usize] = Anchor { text, cue, offset: offset as u8, next: *head };
        *head = self.count;
    }
}

/// Hashes the three bytes at `at`, ignoring case. Sixteen bits wide, so that it vectorizes.
#[inline]
const fn hash(text: &[u8], at: usize) -> u16 {
    let pair = ((text[at] | CASE) as u16) << 8 | (text[at + 1] | CASE) as u16;
    pair.wrapping_mul(0x9E3B).wrapping_add((text[at + 2] | CASE) as u16)
}

/// Where the three bytes start that ordinary text is least likely to have.
const fn rarest(text: &[u8]) -> usize {
    let (mut best, mut best_score, mut at) = (0, 0, 0);
    while at + 3 <= text.len() {
        let score = rarity(text[at]) + rarity(text[at + 1]) + rarity(text[at + 2]);
        let score = if IS_EVERYDAY[hash(text, at) as usize] { 1 } else { score };
        if score > best_score {
            (best, best_score) = (at, score);
        }
        at += 1;
    }
    best
}

/// By hash: some runs of rare letters are in words that are everywhere in JSON.
static IS_EVERYDAY: [bool; 1 << u16::BITS] = {
    const WORDS: &[u8] = b"id= log url key config kube workflow security current required monitor \
        long product active access develop looking get_ v1. 01. web by status_count design \
        name type user kubernetes docker create entry login curl _set value path under \
        windows add 512 1.0 as s t s \\u0 ku- er= verb string service its e s t c lo valid test http path_";
    let (mut table, mut at) = ([false; _], 0);
    while at + 3 <= WORDS.len() {
        table[hash(WORDS, at) as usize] = true;
        at += 1;
    }
    table
};

const fn rarity(byte: u8) -> usize {
    static RANKS: [usize; 256] = {
        const COMMONEST_FIRST: &[u8] = b"etaoisrnc /.l0pdmu-hgbf_:yvwkxjqz";
        let (mut ranks, mut rank) = ([COMMONEST_FIRST.len(); _], 0);
        while rank < COMMONEST_FIRST.len() {
            ranks[COMMONEST_FIRST[rank] as usize] = rank;
            rank += 1;
        }
        ranks
    };
    RANKS[byte.to_ascii_lowercase() as usize] + 1
}

/// How many places are filtered between two branches.
const BLOCK: usize = 64;

/// Inlined, this would be mixed with the look-ups and lose its vector instructions.
#[inline(never)]
fn hash_block(block: &[u8; BLOCK + 2], hashes: &mut [u16; BLOCK]) {
    for (at, slot) in hashes.iter_mut().enumerate() {
        *slot = hash(block, at);
    }
}

/// Which of the first places of `text` pass the filter. The first place is the lowest bit.
#[inline]
fn candidates(text: &[u8]) -> u64 {
    let push = |bits: u64, hash: u16| bits * 2 + u64::from(TABLE.filter[usize::from(hash)]);
    let Some(block) = text.first_chunk() else {
        return text.array_windows::<3>().rev().map(|three| hash(three, 0)).fold(0, push);
    };
    let mut hashes = [0; BLOCK];
    hash_block(block, &mut hashes);
    hashes.iter().rev().copied().fold(0, push)
}

/// Shows `visit` the start and cue of each anchor in `text`, until it returns true.
#[inline]
pub(super) fn find(text: &[u8], mut visit: impl FnMut(usize, Cue) -> bool) -> bool {
    for block in (0..text.len()).step_by(BLOCK) {
        let mut places = candidates(&text[block..]);
        while places != 0 {
            let at = block + places.trailing_zeros() as usize;
            places &= places - 1;
            let mut link = TABLE.chains[usize::from(hash(text, at)) % CHAINS];
            while link != 0 {
                let anchor = &TABLE.anchors[usize::from(link)];
                if anchor.start_in(text, at).is_some_and(|start| visit(start, anchor.cue)) {
                    return true;
                }
                link = anchor.next;
            }
        }
    }
    false
}

/// Whether `text` has an anchor that could lead to a secret. A URL cannot without an `@`.
#[inline]
pub(super) fn any_in(text: &[u8], has_at_sign: bool) -> bool {
    find(text, |_, cue| cue != Cue::Url || has_at_sign)
}

impl Anchor {
    #[inline]
    fn start_in(&self, text: &[u8], hashed_at: usize) -> Option<usize> {
        let start = hashed_at.checked_sub(self.offset.into())?;
        let found = text.get(start..start + self.text.len())?;
        let mut pairs = found.iter().zip(self.text.as_bytes());
        let matches = match self.cue {
            // So short a prefix ends many words, and starts few.
            Cue::Format(_) if found.len() == 2 && ends_word(&text[..start]) => false,
            Cue::Format(_) => pairs.all(|(found, wanted)| found == wanted),
            _ => pairs.all(|(found, wanted)| found.to_ascii_lowercase() == *wanted),
        };
        matches.then_some(start)
    }
}

/// The letter of an escape such as `\n` is no part of a word.
fn ends_word(text: &[u8]) -> bool {
    !matches!(text, [.., b'\\', _]) && text.last().is_some_and(u8::is_ascii_alphanumeric)
}
