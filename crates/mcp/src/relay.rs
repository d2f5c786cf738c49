//! Carries lines between this process's standard streams and a child's, through a [`Proxy`].

use std::io;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::sync::{mpsc, watch};
use tokio::time::{sleep, timeout};

use crate::child::{Child, Signals};
use crate::{Error, Proxy, Step};

/// The longest line, which is the largest document that is read by default.
const MAX_LINE: u64 = 512 << 20;
/// How long a server whose input has ended may take to finish by itself.
const GRACE: Duration = Duration::from_secs(3);
/// How long a dead server's output may stay open and silent: a process that it left can hold it.
const SILENCE: Duration = Duration::from_millis(500);
/// How long the last results may take to be fitted and read.
const LAST_RESULTS: Duration = Duration::from_secs(30);
/// Lines that may wait for a slow client before the server is made to wait.
const BACKLOG: usize = 64;

type ToClient = mpsc::Sender<Vec<u8>>;
/// Unbounded, so that a server that has stopped reading cannot hide the client's leaving.
type ToServer = mpsc::UnboundedSender<Vec<u8>>;

/// Relays until either side ends or a signal comes. Gives the server's status if it ended first.
pub(crate) async fn relay(proxy: Proxy, command: Command) -> Result<Option<ExitStatus>, Error> {
    let mut signals = Signals::new().map_err(Error::Io)?;
    let (mut child, input, output) = Child::spawn(command)?;
    let (to_client, for_client) = mpsc::channel(BACKLOG);
    let (to_server, for_server) = mpsc::unbounded_channel();
    let (has_died, died) = watch::channel(false);

    tokio::spawn(write_server(input, for_server));
    let mut writer = tokio::spawn(write_client(for_client));
    let mut client = tokio::spawn(read_client(proxy.clone(), to_server, to_client.clone()));
    let mut server = tokio::spawn(read_server(proxy, output, to_client, died));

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
    Ok(status)
}

async fn read_client(proxy: Proxy, to_server: ToServer, to_client: ToClient) {
    let mut input = BufReader::new(tokio::io::stdin());
    while let Some(line) = next_line(&mut input).await {
        for step in proxy.client_line(line) {
            match step {
                Step::ToServer(line) => drop(to_server.send(line)),
                // In a task, so that a client that is not reading can still be read.
                step => drop(tokio::spawn(deliver(step, to_client.clone()))),
            }
        }
    }
}

async fn read_server(
    proxy: Proxy,
    output: ChildStdout,
    to_client: ToClient,
    mut died: watch::Receiver<bool>,
) {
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
        deliver(proxy.server_line(line), to_client.clone()).await;
    }
}

/// Work goes to a thread of its own, so that later lines overtake it.
async fn deliver(step: Step, to_client: ToClient) {
    match step {
        Step::ToClient(line) => drop(to_client.send(line).await),
        Step::Work(work) => {
            tokio::task::spawn_blocking(move || to_client.blocking_send(work.run()));
        }
        Step::ToServer(_) => unreachable!("only the client's lines go to the server"),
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

async fn write_client(mut lines: mpsc::Receiver<Vec<u8>>) -> io::Result<()> {
    let mut output = tokio::io::stdout();
    while let Some(line) = lines.recv().await {
        write_line(&mut output, line).await?;
    }
    Ok(())
}

async fn write_server(
    mut input: ChildStdin,
    mut lines: mpsc::UnboundedReceiver<Vec<u8>>,
) -> io::Result<()> {
    while let Some(line) = lines.recv().await {
        write_line(&mut input, line).await?;
    }
    Ok(())
}

async fn write_line(output: &mut (impl AsyncWrite + Unpin), mut line: Vec<u8>) -> io::Result<()> {
    line.push(b'\n');
    output.write_all(&line).await?;
    output.flush().await
}
