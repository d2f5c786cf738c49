//! Tells when the client has closed this process's input, even with lines still unread.

use tokio::sync::watch;

/// Clones share one state.
#[derive(Clone)]
pub(crate) struct Departure(watch::Sender<bool>);

impl Departure {
    /// Starts to watch standard input.
    pub(crate) fn watch() -> Self {
        let departure = Departure(watch::Sender::new(false));
        #[cfg(unix)]
        tokio::spawn(departure.clone().note_hangup());
        departure
    }

    /// For the reader that has come to the end of the input.
    pub(crate) fn note(&self) {
        self.0.send_replace(true);
    }

    pub(crate) async fn wait(&self) {
        drop(self.0.subscribe().wait_for(|has_left| *has_left).await);
    }

    /// Fails for an input that cannot hang up, such as a file.
    #[cfg(unix)]
    async fn note_hangup(self) -> std::io::Result<()> {
        use std::io::{ErrorKind, stdin};
        use std::os::fd::AsFd;
        use tokio::{io::Interest, net::unix::pipe::Receiver};

        // Unchecked, since it may be a socket, and must stay blocking for whoever reads it.
        let input = Receiver::from_owned_fd_unchecked(stdin().as_fd().try_clone_to_owned()?)?;
        while !input.ready(Interest::READABLE).await?.is_read_closed() {
            // This reads nothing, and makes the next wait last until there is news.
            let _ = input.try_io(|| Err::<(), _>(ErrorKind::WouldBlock.into()));
        }
        self.note();
        Ok(())
    }
}
