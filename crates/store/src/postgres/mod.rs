//! The PostgreSQL backend: when to connect, and when to connect again.

mod session;
mod tls;
mod url;

use std::{
    panic,
    sync::{Mutex, PoisonError},
    thread,
};

use self::{session::Session, url::Url};
use crate::{
    backend::{Access, Backend, Work},
    error::Result,
    unusable::Unusable,
};

pub(crate) struct Postgres {
    url: Url,
    session: Mutex<Option<Session>>,
}

impl Postgres {
    pub(crate) fn new(url: &str) -> Result<Self, Unusable> {
        let url = Url::parse(url, |name| std::env::var(name).ok())?;
        Ok(Self { url, session: Mutex::default() })
    }

    fn transact_here<T: Send>(&self, access: Access, work: impl Work<T>) -> Result<T> {
        let mut slot = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        // The session is out of its slot while it works, so a panic discards it.
        if let Some(mut session) = slot.take().and_then(Session::unless_inherited) {
            let outcome = session.transact(access, &work);
            if !session.is_lost() {
                *slot = Some(session);
                return outcome;
            }
        }
        let mut session = Session::connect(&self.url)?;
        let outcome = session.transact(access, &work);
        *slot = Some(session).filter(|session| !session.is_lost());
        outcome
    }
}

impl Backend for Postgres {
    fn location(&self) -> String {
        self.url.location()
    }

    fn transact<T: Send>(&self, access: Access, work: impl Work<T>) -> Result<T> {
        // Tokio panics if a thread that is running the caller's runtime blocks on ours.
        thread::scope(|scope| scope.spawn(|| self.transact_here(access, &work)).join())
            .unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}
