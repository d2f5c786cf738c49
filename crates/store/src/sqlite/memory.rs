//! The memory backend.

use std::sync::{Mutex, PoisonError};

use rusqlite::Connection;

use super::database::Database;
use crate::{
    backend::{Access, Backend, Work},
    error::Result,
};

#[derive(Default)]
pub(crate) struct Memory(Mutex<Option<Database>>);

impl Backend for Memory {
    fn location(&self) -> String {
        "memory".into()
    }

    fn transact<T: Send>(&self, access: Access, work: impl Work<T>) -> Result<T> {
        // A panic rolls its transaction back, so a poisoned lock guards nothing broken.
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let database = match &mut *slot {
            Some(database) => database,
            None => {
                let database = Database::new(Connection::open_in_memory(), self.location())?;
                database.run("PRAGMA secure_delete = ON; PRAGMA auto_vacuum = FULL")?;
                database.migrate()?;
                slot.insert(database)
            }
        };
        database.transact(access, work)
    }
}
