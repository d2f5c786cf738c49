//! Answers a host's event. The host's own module reads it, and [`Hook`] decides.

mod blocks;
mod call;
mod guard;
mod treat;

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use jsonfit::core::{Kind, Node, Reader};
use jsonfit::{Fitter, Options};
use serde_json::Value;

pub(crate) use self::blocks::Blocks;
pub(crate) use self::call::{Call, Tool};
pub(crate) use self::treat::{Output, Room};
use crate::{Config, Host, Places};

/// What the hook says to its host.
#[derive(Debug)]
#[non_exhaustive]
pub struct Answer {
    /// JSON for standard output. `{}` changes nothing.
    pub reply: String,
    /// A sentence for each thing that failed on the way, for the host's log.
    pub troubles: Vec<String>,
}

/// Answers one event of `host`. It does not fail, and no reply approves a call.
///
/// `given` overrides the config files. Each result's size is added to the user's
/// [`Usage`](crate::Usage).
pub fn hook(host: Host, event: &[u8], places: &Places, given: &Options) -> Answer {
    let unchanged = |trouble| Answer { reply: "{}".into(), troubles: vec![trouble] };
    // A host may cut a text within a surrogate pair, which serde_json would refuse.
    let event = match Reader::new().allow_duplicates(true).read(event) {
        Ok(document) => value_of(document.root()),
        Err(error) => return unchanged(format!("the event is not JSON: {error}")),
    };
    let folder = [&event["cwd"], &event["workspace_roots"][0]].into_iter().find_map(Value::as_str);
    let places = folder.map_or_else(|| places.clone(), |it| places.working_in(Path::new(it)));
    match Hook::new(places, given) {
        Ok(hook) => {
            let reply = (host.profile().answer)(&event, &hook);
            let reply = reply.map_or_else(|| "{}".into(), |reply| reply.to_string());
            Answer { reply, troubles: hook.troubles.into_inner() }
        }
        Err(error) => unchanged(error.to_string()),
    }
}

/// What is the same for every host.
pub(crate) struct Hook {
    places: Places,
    config: Config,
    fitter: Fitter,
    /// Without a store, nothing is cut.
    has_store: bool,
    troubles: RefCell<Vec<String>>,
}

impl Hook {
    fn new(places: Places, given: &Options) -> Result<Self, jsonfit::Error> {
        let (config, errors) = Config::read(&places);
        let mut troubles = Vec::from_iter(errors.iter().map(ToString::to_string));
        let options = config.under(given);
        let usual = Fitter::new(options.clone());
        let has_store = usual.is_ok();
        // A mistyped variable of the store's must not stop redaction. These override them all.
        let fitter = usual.or_else(|error| {
            troubles.push(error.to_string());
            Fitter::new(options.namespace("unused").store_ttl(Duration::MAX).store_cap(u64::MAX))
        })?;
        Ok(Hook { places, config, fitter, has_store, troubles: troubles.into() })
    }

    /// Why `call` must not be made, if it would save a mask or a marker over real content.
    pub(crate) fn refusal(&self, call: &Call<'_>) -> Option<String> {
        if self.config.allows_write_back() { None } else { guard::refusal(self, call) }
    }

    fn note(&self, trouble: impl ToString) {
        self.troubles.borrow_mut().push(trouble.to_string());
    }
}

/// The reader has bounded the depth.
fn value_of(node: Node<'_>) -> Value {
    let member = |child: Node<'_>| Some((child.key()?.name().to_string(), value_of(child)));
    match node.kind() {
        Kind::Object => Value::Object(node.children().filter_map(member).collect()),
        Kind::Array => node.children().map(value_of).collect(),
        Kind::String => node.as_str().into(),
        _ => node.spelling().parse().unwrap_or_default(),
    }
}
