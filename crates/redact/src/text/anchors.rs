//! The literal prefilter: a hash table of each anchor's rarest three bytes.
//!
//! The compiler builds the table, so a process that redacts one small document pays nothing to
//! start.

use super::formats::FORMATS;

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
    /// A row of [`FORMATS`].
    Format(u8),
}

impl Cue {
    pub(super) const KINDS: usize = 10;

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
            Cue::Format(_) => 9,
        }
    }
}

/// These match in any case; a format's prefixes match exactly. Each has three bytes or more.
#[rustfmt::skip]
const CUES: &[(Cue, &[&str])] = &[
    (Cue::Name, &[
        "pass", "pswd", "pwd", "pw=", "pw:", "pw\"", "_pw", "secret", "token", "key", "cred",
        "cookie", "auth", "bearer", "jwt", "psk", "_pat=", "_pat:", "pin=", "pin:", "otp", "cvv",
        "cvc", "code=", "_code", "salt", "mnemonic", "phrase", "answer", "verifier=", "assertion=",
        "samlresp", "dockerconfig", "kubeconfig", "sessid",
        "sessionid=", "session=", "?sid=", "&sid=", "sig=",
        "signature=", "hmac=", "nstring=",
    ]),
    (Cue::Scheme, &["bearer ", "basic "]),
    (Cue::Url, &["://"]),
    (Cue::Address, &["@tcp(", "@unix(", ":thin:"]),
    (Cue::Pem, &["private key"]),
    (Cue::Command, &[
        " -u", "--user", "curl ", "mysql", "mariadb", "mongo", "sshpass", "redis-cli", "sqlcmd",
        " login ", "identified by",
    ]),
    (Cue::Manifest, &["kind: secret"]),
    (Cue::Escape, &[
        "\\u00", "\\/\\/", ":\\\\", "%2d", "%2e", "%3a", "%40", "%5f", "%61", "%65", "%67", "%70",
        "%73", "%74",
    ]),
    (Cue::Sign, &["kty", "sensitive", "securestr"]),
];

const FILTER_BITS: u32 = 15;
const CHAIN_BITS: u32 = 12;
const CAPACITY: usize = 512;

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
    filter: [bool; 1 << FILTER_BITS],
    /// By the top bits of the hash, the first anchor of a chain.
    chains: [u16; 1 << CHAIN_BITS],
    anchors: [Anchor; CAPACITY],
    count: u16,
}

static TABLE: Table = Table::build();

impl Table {
    const fn build() -> Table {
        let mut table = Table {
            filter: [false; 1 << FILTER_BITS],
            chains: [0; 1 << CHAIN_BITS],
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
            let (bytes, at) = (text.as_bytes(), rarest(text.as_bytes()));
            let hash = hash([bytes[at], bytes[at + 1], bytes[at + 2], 0]);
            let head = &mut self.chains[hash >> (FILTER_BITS - CHAIN_BITS)];
            self.filter[hash] = true;
            self.count += 1;
            self.anchors[self.count as usize] = Anchor { text, cue, offset: at as u8, next: *head };
            *head = self.count;
            texts = rest;
        }
    }
}

/// Hashes the first three bytes, ignoring case. The factor's low byte is zero, which shifts the
/// fourth byte out, so that a place costs one load.
#[inline]
const fn hash(bytes: [u8; 4]) -> usize {
    let folded = u32::from_le_bytes(bytes) | 0x0020_2020;
    (folded.wrapping_mul(0x9E37_7900) >> (32 - FILTER_BITS)) as usize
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
    const COMMONEST_FIRST: &[u8] = b"etaoisrnc /.l0pdmu-hgbf_:yvwkxjqz";
    let mut rank = 0;
    while rank < COMMONEST_FIRST.len() && COMMONEST_FIRST[rank] != byte.to_ascii_lowercase() {
        rank += 1;
    }
    rank + 1
}

/// How many places are filtered between two branches.
const BLOCK: usize = 64;

/// Which of the places from `start` on pass the filter. The first place is the highest bit.
#[inline]
fn candidates(text: &[u8], start: usize) -> u64 {
    let push = |bits: u64, bytes: [u8; 4]| bits * 2 + u64::from(TABLE.filter[hash(bytes)]);
    let push_all = |bytes: &[u8]| bytes.array_windows().fold(0, |bits, four| push(bits, *four));
    let rest = &text[start..];
    match (rest.first_chunk::<{ BLOCK + 3 }>(), rest.last_chunk()) {
        (Some(block), _) => push_all(block),
        (None, Some(&[a, b, c])) => push(push_all(rest), [a, b, c, 0]) << (BLOCK + 2 - rest.len()),
        (None, None) => 0,
    }
}

/// Shows `visit` the start and cue of each anchor in `text`, until it returns true.
#[inline]
pub(super) fn find(text: &[u8], mut visit: impl FnMut(usize, Cue) -> bool) -> bool {
    for block in (0..text.len()).step_by(BLOCK) {
        let mut places = candidates(text, block).reverse_bits();
        while places != 0 {
            let at = block + places.trailing_zeros() as usize;
            places &= places - 1;
            let hash = hash([text[at], text[at + 1], text[at + 2], 0]);
            let mut link = TABLE.chains[hash >> (FILTER_BITS - CHAIN_BITS)];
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

/// Whether `text` has an anchor that could lead to a secret. Most URLs cannot, having no `@`.
#[inline]
pub(super) fn any_in(text: &[u8]) -> bool {
    let mut has_at_sign = None;
    find(text, |_, cue| {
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
