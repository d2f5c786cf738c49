//! Copies the proxied server's standard error to ours, without its secrets.

use std::io;
use std::time::Duration;

use memchr::{memmem, memrchr};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, timeout_at};

/// Lines that come this soon after another are redacted with it, since a secret may stand on the
/// line below its name.
const BURST: Duration = Duration::from_millis(50);
/// The most that is held, even of one line.
const MAX_HELD: usize = 1 << 20;
/// A key in PEM has fewer bytes than this. One that has begun is held until its end comes.
const MAX_KEY: usize = 16 << 10;

pub(crate) async fn copy(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    redact: impl Fn(Vec<u8>) -> Vec<u8>,
) -> io::Result<()> {
    let (mut held, mut is_open) = (Vec::new(), true);
    while is_open {
        is_open = from.read_buf(&mut held).await? > 0;
        let end = Instant::now() + BURST;
        while is_open && held.len() < MAX_HELD {
            let Ok(read) = timeout_at(end, from.read_buf(&mut held)).await else { break };
            is_open = read? > 0;
        }
        let rest = held.split_off(if is_open { ready(&held) } else { held.len() });
        // A host may close this stream. The server's must still be read, or it would fail.
        let _ = to.write_all(&redact(std::mem::replace(&mut held, rest))).await;
        let _ = to.flush().await;
    }
    Ok(())
}

/// How much of `held` can be judged without what follows: its whole lines, up to an unended key.
fn ready(held: &[u8]) -> usize {
    let is_unended =
        |&at: &usize| held.len() - at < MAX_KEY && memmem::find(&held[at..], b"-----END").is_none();
    let before_key = memmem::rfind(held, b"-----BEGIN").filter(is_unended).unwrap_or(held.len());
    match memrchr(b'\n', &held[..before_key]) {
        Some(last) => last + 1,
        None if held.len() >= MAX_HELD => held.len(),
        None => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holds_back_what_may_be_half_a_secret() {
        let table = [
            ("one\ntwo\n", ""),
            ("one\ntoken=ab", "token=ab"),
            ("one\nkey: -----BEGIN X-----\nab\n", "key: -----BEGIN X-----\nab\n"),
            ("-----BEGIN X-----\nab\n-----END X-----\n", ""),
            (&format!("-----BEGIN\n{}", "prose\n".repeat(MAX_KEY)), ""),
            (&"x".repeat(MAX_HELD), ""),
        ];
        for (held, kept) in table {
            assert_eq!(&held[ready(held.as_bytes())..], kept);
        }
    }
}
