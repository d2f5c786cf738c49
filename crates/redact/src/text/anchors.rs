//! The literal prefilter: a hash table of each anchor's rarest three bytes.
//!
//! The compiler builds the table, so a process that redacts one small document pays nothing to
//! start.

use super::formats::FORMATS;

/// Which rule an anchor wakes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cue {
    /// None, but the text is worth unescaping and searching for JSON.
    Hint,
    Name,
    Scheme,
    Url,
    Address,
    Pem,
    Command,
    Manifest,
    /// A row of [`FORMATS`].
    Format(u8),
}

impl Cue {
    pub(super) const KINDS: usize = 9;

    pub(super) fn kind(self) -> usize {
        match self {
            Cue::Hint => 0,
            Cue::Name => 1,
            Cue::Scheme => 2,
            Cue::Url => 3,
            Cue::Address => 4,
            Cue::Pem => 5,
            Cue::Command => 6,
            Cue::Manifest => 7,
            Cue::Format(_) => 8,
        }
    }
}

/// These match in any case; a format's prefixes match exactly. An anchor of two bytes stands for
/// those two before any hexadecimal digit.
#[rustfmt::skip]
const CUES: &[(Cue, &[&str])] = &[
    (Cue::Name, &[
        "pass", "pswd", "pwd", "pw=", "pw:", "pw\"", "_pw", "secret", "token", "key",
        "cred", "cookie", "auth", "bearer", "jwt", "psk", "_pat=", "_pat:", "pin=", "pin:",
        "otp", "cvv", "cvc", "code=", "_code", "salt", "mnemonic", "phrase", "answer", "verifier",
        "assertion=", "samlresp", "dockerconfig", "kubeconfig", "sessid", "sessionid", "sid=",
        "sig=", "signature=", "hmac=", "connectionstr", "connection_str",
    ]),
    (Cue::Scheme, &["bearer ", "basic "]),
    (Cue::Url, &["://"]),
    (Cue::Address, &["@tcp(", "@unix(", ":thin:"]),
    (Cue::Pem, &["private key"]),
    (Cue::Command, &[
        " -u", "--user", "curl ", "mysql", "mariadb", "mongo", "sshpass", "redis-cli", "sqlcmd",
        " login ",
    ]),
    (Cue::Manifest, &["kind: secret"]),
    (Cue::Hint, &[
        "\\u00", "\\/\\/", ":\\\\", "%3a", "%2d", "%4", "%5", "%6", "%7", "kty",
        "sensitive", "securestr",
    ]),
];

const BITS: u32 = 15;
const CAPACITY: usize = 512;

#[derive(Clone, Copy)]
struct Anchor {
    text: &'static str,
    cue: Cue,
    /// Where its hashed bytes start.
    offset: u8,
    /// The next anchor with the same hash, or 0.
    next: u16,
}

struct Table {
    /// By hash, a chain's number, or 0. Bytes keep the hot table within the first-level cache.
    chains: [u8; 1 << BITS],
    heads: [u16; 256],
    anchors: [Anchor; CAPACITY],
    chain_count: u8,
    anchor_count: u16,
}

static TABLE: Table = Table::build();

impl Table {
    const fn build() -> Table {
        let none = Anchor { text: "", cue: Cue::Hint, offset: 0, next: 0 };
        let (chains, heads, anchors) = ([0; 1 << BITS], [0; 256], [none; CAPACITY]);
        let mut table = Table { chains, heads, anchors, chain_count: 0, anchor_count: 0 };
        let mut row = 0;
        while row < FORMATS.len() {
            table.add_all(FORMATS[row].prefixes, Cue::Format(row as u8));
            row += 1;
        }
        row = 0;
        while row < CUES.len() {
            table.add_all(CUES[row].1, CUES[row].0);
            row += 1;
        }
        table
    }

    const fn add_all(&mut self, mut texts: &[&'static str], cue: Cue) {
        while let [text, rest @ ..] = texts {
            let bytes = text.as_bytes();
            if let [first, second] = *bytes {
                self.add_before_digits(text, cue, [first, second]);
            } else {
                let at = rarest(bytes);
                let slot = slot([bytes[at], bytes[at + 1], bytes[at + 2], 0]);
                self.add(slot, Anchor { text, cue, offset: at as u8, next: 0 });
            }
            texts = rest;
        }
    }

    /// The sixteen slots share one chain, unless one already has its own.
    const fn add_before_digits(&mut self, text: &'static str, cue: Cue, [first, second]: [u8; 2]) {
        let (mut digits, mut shared) = (b"0123456789abcdef".as_slice(), 0);
        while let [digit, rest @ ..] = digits {
            let slot = slot([first, second, *digit, 0]);
            let is_free = self.chains[slot] == 0;
            if is_free && shared != 0 {
                self.chains[slot] = shared;
            } else {
                self.add(slot, Anchor { text, cue, offset: 0, next: 0 });
                shared = if is_free { self.chains[slot] } else { shared };
            }
            digits = rest;
        }
    }

    const fn add(&mut self, slot: usize, anchor: Anchor) {
        if self.chains[slot] == 0 {
            self.chain_count = self.chain_count.checked_add(1).expect("at most 255 chains");
            self.chains[slot] = self.chain_count;
        }
        let head = &mut self.heads[self.chains[slot] as usize];
        self.anchor_count += 1;
        self.anchors[self.anchor_count as usize] = Anchor { next: *head, ..anchor };
        *head = self.anchor_count;
    }
}

/// Hashes the first three bytes, ignoring case.
#[inline]
const fn slot(bytes: [u8; 4]) -> usize {
    // The factor's low byte is zero, which shifts the fourth byte out.
    ((u32::from_le_bytes(bytes) | 0x0020_2020).wrapping_mul(0x9E37_7900) >> (32 - BITS)) as usize
}

/// Where the three bytes start that ordinary text is least likely to have.
const fn rarest(text: &[u8]) -> usize {
    let (mut best, mut best_score, mut at) = (0, 0, 0);
    while at + 3 <= text.len() {
        let score = rarity(text[at]) + rarity(text[at + 1]) + rarity(text[at + 2]);
        if score > best_score {
            (best, best_score) = (at, score);
        }
        at += 1;
    }
    best
}

const fn rarity(byte: u8) -> usize {
    const COMMONEST_FIRST: &[u8] = b"etaoisrn /.cl0pdmu-hgbf_:yvwkxjqz";
    let mut rank = 0;
    while rank < COMMONEST_FIRST.len() && COMMONEST_FIRST[rank] != byte.to_ascii_lowercase() {
        rank += 1;
    }
    rank + 1
}

#[inline]
fn chain(bytes: [u8; 4]) -> u8 {
    TABLE.chains[slot(bytes)]
}

/// The first place from `at` on whose three bytes have a chain, and that chain.
#[inline]
fn next_candidate(text: &[u8], mut at: usize) -> Option<(usize, u8)> {
    // Eight places share one branch.
    while let Some(block) = text.get(at..).and_then(<[u8]>::first_chunk::<11>) {
        let chain_at = |i: usize| chain([block[i], block[i + 1], block[i + 2], block[i + 3]]);
        if (0..8).fold(0, |any, i| any | chain_at(i)) != 0 {
            break;
        }
        at += 8;
    }
    let windows = text.get(at..)?.windows(3).map(|w| chain([w[0], w[1], w[2], 0]));
    (at..).zip(windows).find(|&(_, chain)| chain != 0)
}

/// Each anchor in `text`, as its start and its cue.
#[inline]
pub(super) fn find(text: &[u8]) -> impl Iterator<Item = (usize, Cue)> {
    let (mut from, mut link) = (0, 0);
    std::iter::from_fn(move || {
        loop {
            if link == 0 {
                let (at, chain) = next_candidate(text, from)?;
                (from, link) = (at + 1, TABLE.heads[usize::from(chain)]);
            }
            let anchor = &TABLE.anchors[usize::from(link)];
            link = anchor.next;
            if let Some(start) = anchor.start_in(text, from - 1) {
                return Some((start, anchor.cue));
            }
        }
    })
}

/// Whether `text` has an anchor that could lead to a secret. Most URLs cannot, having no `@`.
#[inline]
pub(super) fn any_in(text: &[u8]) -> bool {
    let mut has_at_sign = None;
    find(text).any(|(_, cue)| {
        cue != Cue::Url || *has_at_sign.get_or_insert_with(|| memchr::memchr(b'@', text).is_some())
    })
}

impl Anchor {
    #[inline]
    fn start_in(&self, text: &[u8], hashed_at: usize) -> Option<usize> {
        let start = hashed_at.checked_sub(self.offset.into())?;
        let found = text.get(start..start + self.text.len())?;
        let mut pairs = found.iter().zip(self.text.as_bytes());
        let matches = match self.cue {
            Cue::Format(_) => pairs.all(|(found, wanted)| found == wanted),
            _ => pairs.all(|(found, wanted)| found.to_ascii_lowercase() == *wanted),
        };
        matches.then_some(start)
    }
}
