//! The anchors that are no credential's prefix, and which rule each of them wakes.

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
    /// A row of the table in `formats`.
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
pub(super) const CUES: &[(Cue, &[&str])] = &[
    (Cue::Name, &[
        "pass", "psw", "pword", "kennwort", "wachtwoord", "senha", "contrasena",
        "pwd", "pw=", "pw ", "pw:", "pw\"", "pw'", "_pw", "secret", "token", "key", "cred",
        "cookie", "auth", "bearer", "jwt", "psk", "_pat=", "_pat ", "_pat:", "_pat'", "_pat\"", "pin'", "session'", "session\"",
        "pin=", "pin:", "otp", "cvv",
        "cvc", "code=", "_code", "salt", "mnemonic", "phrase", "yanswer", "y_answer", "y-answer",
        "verifier=", "assertion=", "samlresp", "dockerconfig", "kubeconfig", "securevalue",
        "webhook", "sessid", "sessionid", "session_id", "session=", "sid=", "sig=", "signature",
        "hmac=", "nstring=", "appid=", "code: ", "id_rsa", "connect.sid", "signing=", "_seed", "securejson",
        "encrypt", "pepper", "seed=", "_sk=", "license=", "code_extract",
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
        "accessorid", "ciphertextblob", "keyname", "bcrypt_hash", "'sig'", "'curl'", "textbox'", "'ssid'", "/versions/"]),
];
