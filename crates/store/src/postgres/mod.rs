//! The PostgreSQL backend: when to connect, and when to connect again.

mod connect;
mod earlier;
mod parameters;
mod session;
mod target;
mod tls;
mod url;

use std::{
    io::{self, Write},
    panic,
    sync::{Mutex, OnceLock, PoisonError},
    thread,
};

use self::{earlier::Earlier, parameters::Parameters, session::Session, target::Target, url::Url};
use crate::{
    backend::{Access, Backend, Work},
    error::Result,
    unusable::Unusable,
};

pub(crate) struct Postgres {
    target: Target,
    earlier: Option<Earlier>,
    /// Settled by the first connection, so that one process never uses both places.
    uses_earlier: OnceLock<bool>,
    session: Mutex<Option<Session>>,
}

impl Postgres {
    pub(crate) fn new(url: &str) -> Result<Self, Unusable> {
        Self::with_env(url, |name| std::env::var(name).ok())
    }

    pub(crate) fn with_env(
        url: &str,
        env: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, Unusable> {
        let url = Url::parse(url)?;
        let target = Target::new(&Parameters::new(url.address.iter().chain(&url.query), &env)?)?;
        let earlier = Earlier::of(&url, env);
        Ok(Self { target, earlier, uses_earlier: OnceLock::new(), session: Mutex::default() })
    }

    fn target(&self) -> &Target {
        match (&self.earlier, self.uses_earlier.get()) {
            (Some(earlier), Some(true)) => &earlier.target,
            _ => &self.target,
        }
    }

    /// The earlier place is tried only while the present one shows no store.
    fn connect(&self) -> Result<Session> {
        let present = Session::connect(self.target());
        let unsettled = self.earlier.as_ref().filter(|_| self.uses_earlier.get().is_none());
        let Some(earlier) = unsettled else { return present };
        let has_store = |session: &Session| session.has_store().unwrap_or(false);
        if !present.as_ref().is_ok_and(has_store)
            && let Some(session) = Session::connect(&earlier.target).ok().filter(has_store)
        {
            // Where libpq puts its own warnings, and the one place that every front end shows.
            let _ = writeln!(io::stderr(), "jsonfit: {}", earlier.notice());
            let _ = self.uses_earlier.set(true);
            return Ok(session);
        }
        present.inspect(|_| _ = self.uses_earlier.set(false))
    }

    /// Runs `action`, and once more on a new connection if the one that was open is lost.
    fn connected<T: Send>(&self, action: impl Fn(&mut Session) -> Result<T> + Sync) -> Result<T> {
        let run = || {
            let mut slot = self.session.lock().unwrap_or_else(PoisonError::into_inner);
            // The session is out of its slot while it works, so a panic discards it.
            if let Some(mut session) = slot.take().and_then(Session::unless_inherited) {
                let outcome = action(&mut session);
                if !session.is_lost() {
                    *slot = Some(session);
                    return outcome;
                }
            }
            let mut session = self.connect()?;
            let outcome = action(&mut session);
            *slot = Some(session).filter(|session| !session.is_lost());
            outcome
        };
        // Tokio panics if a thread that is running the caller's runtime blocks on ours.
        thread::scope(|scope| scope.spawn(run).join())
            .unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}

impl Backend for Postgres {
    fn location(&self) -> String {
        self.target().location()
    }

    fn is_missing(&self) -> bool {
        matches!(self.connected(|session| session.has_store()), Ok(false))
    }

    fn transact<T: Send>(&self, access: Access, work: impl Work<T>) -> Result<T> {
        self.connected(|session| session.transact(access, &work))
    }
}
