//! Carries lines between this process's standard streams and a child's, through a [`Proxy`].

use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};
use tokio::process::ChildStdout;
use tokio::sync::watch;
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};

use crate::child::{Child, Pipes, Signals};
use crate::departure::Departure;
use crate::ledger::Ledger;
use crate::queue::{Place, Queue};
use crate::{Error, Proxy, Step, line, server_log};

/// The longest line, which is the largest document that is read by default.
const MAX_LINE: u64 = 512 << 20;
/// How long a server whose input has ended may take to finish by itself.
const GRACE: Duration = Duration::from_secs(3);
/// How long a dead server's output may stay open and silent: a process that it left can hold it.
const SILENCE: Duration = Duration::from_millis(500);
/// How long the last results may take to be fitted and read.
const LAST_RESULTS: Duration = Duration::from_secs(30);

/// What the readers of the two sides share.
#[derive(Clone)]
struct Relay {
    proxy: Proxy,
    ledger: Arc<Ledger>,
    to_client: Queue,
}

/// Relays until either side ends or a signal comes. Gives the server's status if it ended first.
pub(crate) async fn relay(proxy: Proxy, command: Command) -> Result<Option<ExitStatus>, Error> {
    let mut signals = Signals::new().map_err(Error::Io)?;
    let (mut child, Pipes { input, output, log }) = Child::spawn(command)?;
    let departure = Departure::watch();
    let (to_server, write_server) = Queue::to(input, departure.clone());
    let (to_client, write_client) = Queue::to(tokio::io::stdout(), departure.clone());
    let (has_died, died) = watch::channel(false);
    let relay = Relay { proxy: proxy.clone(), ledger: Arc::default(), to_client };

    tokio::spawn(write_server);
    let mut writer = tokio::spawn(write_client);
    let mut client = tokio::spawn(relay.clone().read_client(to_server, departure));
    let mut server = tokio::spawn(relay.read_server(output, died));
    let log = log.map(|log| {
        tokio::spawn(server_log::copy(log, tokio::io::stderr(), move |text| proxy.log(text)))
    });

    let first_end = async {
        let is_servers = tokio::select! {
            biased;
            _ = &mut client => false,
            _ = &mut server => true,
            _ = child.wait() => true,
        };
        // Dropping the client's reader closes the server's input.
        client.abort();
        timeout(GRACE, child.wait()).await.ok().flatten().filter(|_| is_servers)
    };
    let (status, has_results) = tokio::select! {
        biased;
        status = first_end => (status, true),
        () = signals.next() => (None, false),
        _ = &mut writer => (None, false),
    };
    child.end().await;
    has_died.send_replace(true);
    if has_results {
        tokio::select! {
            _ = timeout(LAST_RESULTS, writer) => {}
            () = signals.next() => {}
        }
    }
    if let Some(log) = log {
        let _ = timeout(SILENCE, log).await;
    }
    Ok(status)
}

impl Relay {
    async fn read_client(self, to_server: Queue, departure: Departure) {
        let mut input = BufReader::new(tokio::io::stdin());
        while let Some(line) = next_line(&mut input).await {
            let size = line.len();
            let (steps, finished) = self.take_from_client(line);
            if !finished.is_empty() {
                self.to_client.reserve_until(size, &departure).await.fill(finished);
            }
            for step in steps {
                match step {
                    Step::ToServer(line) => {
                        to_server.reserve_until(size, &departure).await.fill([line]);
                    }
                    step => {
                        self.deliver(step, self.to_client.reserve_until(size, &departure).await);
                    }
                }
            }
        }
        departure.note();
    }

    /// The steps for a line, and the replies of any batch that a cancellation in it has finished.
    fn take_from_client(&self, bytes: Vec<u8>) -> (Vec<Step>, Vec<Vec<u8>>) {
        let Some(line) = line::read(&bytes) else {
            return (vec![Step::ToServer(bytes)], Vec::new());
        };
        let (steps, messages) = (self.proxy.steps(bytes, &line), line::messages(&line));
        // The proxy answers a part of this batch and the server the rest.
        let is_split = steps.len() > 1;
        let opened = if is_split { self.ledger.open(&messages, Vec::new()) } else { Vec::new() };
        let noted = messages.into_iter().flat_map(|message| self.ledger.note(message));
        (steps, opened.into_iter().chain(noted).collect())
    }

    async fn read_server(self, output: ChildStdout, mut died: watch::Receiver<bool>) {
        let mut output = BufReader::new(output);
        loop {
            let silence = async {
                drop(died.wait_for(|has_died| *has_died).await);
                sleep(SILENCE).await;
            };
            let line = tokio::select! {
                biased;
                line = next_line(&mut output) => line,
                () = silence => None,
            };
            let Some(line) = line else { return };
            let (place, proxy) = (self.to_client.reserve(line.len()).await, self.proxy.clone());
            if let Ok(step) = spawn_blocking(move || proxy.server_line(line)).await {
                self.deliver(step, place);
            }
        }
    }

    /// Work goes to a thread of its own, so that later lines overtake it.
    fn deliver(&self, step: Step, place: Place) {
        let ledger = Arc::clone(&self.ledger);
        match step {
            Step::ToClient(line) => place.fill(ledger.settle(line)),
            Step::Work(work) => drop(spawn_blocking(move || place.fill(ledger.settle(work.run())))),
            Step::ToServer(_) => unreachable!("only the client's lines go to the server"),
        }
    }
}

/// The next line without its line feed, or `None` when this side has nothing more to say.
async fn next_line(input: &mut BufReader<impl AsyncRead + Unpin>) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    let length = input.take(MAX_LINE).read_until(b'\n', &mut line).await.ok()?;
    if line.pop_if(|last| *last == b'\n').is_none() && length as u64 == MAX_LINE {
        tracing::error!("a message is longer than 512 MiB, so the connection ends");
        return None;
    }
    (length > 0).then_some(line)
}
