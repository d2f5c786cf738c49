//! The server's standard streams. The SDK's own transport takes no batch, and leaves a request
//! that it cannot read unanswered.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;

use rmcp::RoleServer;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use tokio::sync::mpsc;

use crate::departure::Departure;
use crate::intake::{Intake, Taken};
use crate::ledger::Ledger;
use crate::queue::Queue;

pub(crate) struct Stdio {
    messages: mpsc::Receiver<Taken>,
    /// What is left of the last line.
    taken: Taken,
    ledger: Arc<Ledger>,
    departure: Departure,
    to_client: Queue,
}

impl Stdio {
    /// The transport, and the task that writes its replies. That ends after it is dropped.
    pub(crate) fn open() -> (Self, impl Future<Output = io::Result<()>>) {
        let (departure, ledger) = (Departure::watch(), Arc::new(Ledger::default()));
        let (to_client, writer) = Queue::to(tokio::io::stdout(), departure.clone());
        let (sender, messages) = mpsc::channel(1);
        let (shared, left) = (Arc::clone(&ledger), departure.clone());
        tokio::task::spawn_blocking(move || {
            let mut intake = Intake::new(io::stdin().lock());
            while intake.next(&shared).is_some_and(|taken| sender.blocking_send(taken).is_ok()) {}
            left.note();
        });
        (Stdio { messages, taken: Taken::default(), ledger, departure, to_client }, writer)
    }
}

impl rmcp::transport::Transport<RoleServer> for Stdio {
    type Error = Infallible;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = Result<(), Infallible>> + Send + 'static {
        let (ledger, to_client) = (Arc::clone(&self.ledger), self.to_client.clone());
        async move {
            let line = serde_json::to_vec(&message).expect("a message is plain JSON");
            to_client.reserve(line.len()).await.fill(ledger.settle(line));
            Ok(())
        }
    }

    /// The SDK may drop this future at any wait, so all that is pending stays in `self`.
    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            if !self.taken.replies.is_empty() {
                let place = self.to_client.reserve_until(0, &self.departure).await;
                place.fill(self.taken.replies.drain(..));
            }
            if let Some(message) = self.taken.messages.pop_front() {
                return Some(message);
            }
            self.taken = self.messages.recv().await?;
        }
    }

    async fn close(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
