//! Where the first release took a URL to lead. A store that it made there is not left behind.

use super::{parameters::Parameters, target::Target, url::Url};

/// It read none of these, and each can lead to other tables.
const UNREAD: [&str; 6] =
    ["PGDATABASE", "PGUSER", "PGPORT", "PGHOSTADDR", "PGOPTIONS", "PGTARGETSESSIONATTRS"];

pub(super) struct Earlier {
    pub(super) target: Target,
    /// What now leads elsewhere.
    causes: Vec<&'static str>,
}

impl Earlier {
    /// `None` if the URL leads where it did, or led nowhere.
    pub(super) fn of(url: &Url, env: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let pairs = || url.address.iter().chain(&url.query);
        let without = |unread: &[&str]| {
            Parameters::new(pairs(), |name| env(name).filter(|_| !unread.contains(&name))).ok()
        };
        let now = without(&[]);
        let mut causes: Vec<_> =
            UNREAD.into_iter().filter(|name| without(&[name]) != now).collect();
        // It tried the address's host before that of `?host=`.
        let first_host = pairs().find(|(name, _)| name == "host")?;
        if pairs().rfind(|(name, _)| name == "host") != Some(first_host) {
            causes.push("?host=");
        }
        let read = |name: &str| env(name).filter(|_| !UNREAD.contains(&name));
        let target = Target::new(&Parameters::new(pairs().chain([first_host]), read).ok()?).ok()?;
        (!causes.is_empty()).then_some(Earlier { target, causes })
    }

    pub(super) fn notice(&self) -> String {
        format!(
            "using the store at {}, which was made without {}. To move, write in the URL alone \
             where the store should be",
            self.target.location(),
            self.causes.join(" and "),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_leads_elsewhere_is_named() {
        let env =
            |name: &str| ["PGPORT", "PGDATABASE", "PGHOST"].contains(&name).then(|| "6".into());
        let table = [
            ("a", Some("a:5432/, which was made without PGDATABASE and PGPORT.")),
            ("a/db", Some("a:5432/db, which was made without PGPORT.")),
            ("a:7/db?host=b", Some("a:7/db, which was made without ?host=.")),
            ("a:7/db", None),
            ("/db", None),
        ];
        for (url, said) in table {
            let earlier = Earlier::of(&Url::parse(&format!("postgres://{url}")).unwrap(), env);
            let notice = earlier.map(|earlier| earlier.notice());
            assert_eq!(notice.is_some(), said.is_some(), "{url}");
            assert!(notice.zip(said).is_none_or(|(notice, said)| notice.contains(said)), "{url}");
        }
    }
}
