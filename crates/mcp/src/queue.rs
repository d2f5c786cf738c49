//! Lines on their way to one peer. A peer that does not read makes their sender wait.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::time::sleep;

use crate::departure::Departure;

/// The bytes that may wait for a peer, or be in the making.
const ROOM: usize = 8 << 20;
/// The least room that a line takes. Each may have a thread, and this allows 64 of them.
const LEAST: usize = ROOM / 64;
/// The most room that a line takes, so that a huge one leaves room for others to overtake it.
const MOST: usize = ROOM / 2;
/// A pipe's usual capacity: a peer that reads at all soon takes this much.
const CHUNK: usize = 64 << 10;
/// How long a peer may read nothing once the client has left.
const STALL: Duration = Duration::from_secs(3);

type Waiting = (Vec<u8>, Option<OwnedSemaphorePermit>);

#[derive(Clone)]
pub(crate) struct Queue {
    lines: mpsc::UnboundedSender<Waiting>,
    room: Arc<Semaphore>,
}

/// The right to send one line. It holds its room until that line is written.
pub(crate) struct Place {
    lines: mpsc::UnboundedSender<Waiting>,
    room: Option<OwnedSemaphorePermit>,
}

impl Queue {
    /// A queue, and the task that writes it out. That ends once every queue and place is dropped
    /// and all is written, or when the peer no longer reads.
    pub(crate) fn to(
        mut peer: impl AsyncWrite + Unpin,
        departure: Departure,
    ) -> (Queue, impl Future<Output = io::Result<()>>) {
        let (lines, mut waiting) = mpsc::unbounded_channel::<Waiting>();
        let writer = async move {
            while let Some((mut line, _room)) = waiting.recv().await {
                line.push(b'\n');
                for chunk in line.chunks(CHUNK) {
                    tokio::select! {
                        written = write(&mut peer, chunk) => written?,
                        stalled = stall(&departure) => return Err(stalled),
                    }
                }
            }
            Ok(())
        };
        (Queue { lines, room: Arc::new(Semaphore::new(ROOM)) }, writer)
    }

    /// Waits until there is room for a line of about this size.
    pub(crate) async fn reserve(&self, bytes: usize) -> Place {
        let room = Arc::clone(&self.room).acquire_many_owned(bytes.clamp(LEAST, MOST) as u32);
        Place { lines: self.lines.clone(), room: room.await.ok() }
    }

    /// As [`reserve`](Self::reserve), for the task that reads the client. Once the client has left
    /// there is no wait: what it still has to say is no more than its pipe holds.
    pub(crate) async fn reserve_until(&self, bytes: usize, departure: &Departure) -> Place {
        tokio::select! {
            place = self.reserve(bytes) => place,
            () = departure.wait() => Place { lines: self.lines.clone(), room: None },
        }
    }
}

impl Place {
    /// Sends these lines, which have no line feeds. A peer that has gone gets nothing.
    pub(crate) fn fill(mut self, lines: impl IntoIterator<Item = Vec<u8>>) {
        lines.into_iter().for_each(|line| drop(self.lines.send((line, self.room.take()))));
    }
}

async fn write(peer: &mut (impl AsyncWrite + Unpin), bytes: &[u8]) -> io::Result<()> {
    peer.write_all(bytes).await?;
    peer.flush().await
}

async fn stall(departure: &Departure) -> io::Error {
    departure.wait().await;
    sleep(STALL).await;
    io::ErrorKind::TimedOut.into()
}
