//! Content is kept as chunks, each one zstd frame, so that its size never sets the memory used.

use std::cell::RefCell;

use zstd::zstd_safe::{self, CCtx, DCtx};

/// The content in every chunk but the last. Part of the format.
const CHUNK_BYTES: usize = 1 << 20;
const ZSTD_LEVEL: i32 = 1;

thread_local! {
    // Making a context costs more than coding a small chunk.
    static COMPRESSOR: RefCell<CCtx<'static>> = RefCell::new(CCtx::create());
    static DECOMPRESSOR: RefCell<DCtx<'static>> = RefCell::new(DCtx::create());
}

/// How many chunks hold this many bytes. Empty content has one too.
pub(crate) fn count(bytes: usize) -> usize {
    bytes.div_ceil(CHUNK_BYTES).max(1)
}

/// The content of each chunk.
pub(crate) fn split(content: &[u8]) -> impl Iterator<Item = &[u8]> {
    content.chunks(CHUNK_BYTES).chain(content.is_empty().then_some(content))
}

pub(crate) fn compress(content: &[u8]) -> Vec<u8> {
    let mut frame = Vec::with_capacity(zstd_safe::compress_bound(content.len()));
    COMPRESSOR
        .with_borrow_mut(|context| context.compress(&mut frame, content, ZSTD_LEVEL))
        .expect("the buffer holds zstd's worst case");
    frame.shrink_to_fit();
    frame
}

/// Replaces `content` with the frame's. False if the frame is damaged.
pub(crate) fn decompress(frame: &[u8], content: &mut Vec<u8>) -> bool {
    content.clear();
    content.reserve(CHUNK_BYTES);
    DECOMPRESSOR.with_borrow_mut(|context| context.decompress(content, frame)).is_ok()
}
