//! What a budget keeps of a schema.

use std::cell::RefCell;

use insta::assert_snapshot;
use jsonfit_schema::{Profile, infer};
use jsonfit_tokens::{Encoding, Tokenizer};

use crate::{joined, list, read, schema_of, word};

fn tokens(text: &str) -> usize {
    "o200k".parse::<Encoding>().unwrap().count(text).0
}

fn jobs() -> String {
    let user = r#"{"login":"ci","id":1,"avatar_url":"https://example.com","admin":false}"#;
    let job = |n: usize| {
        let state = if n == 7 { "failed" } else { "ok" };
        format!(
            r#"{{"id":{n},"html_url":"https://example.com","owner":{user},"runner":{user},
            "limits":{{"cpu":{{"min":1,"max":2}},"disk":3}},"last_run":{{"ms":4,"state":"{state}"}}}}"#
        )
    };
    format!(r#"{{"jobs":{},"next_cursor":null}}"#, list(12, job))
}

#[test]
fn structure_sizes_and_states_are_kept_longest() {
    let schema = schema_of(jobs());
    let folds = [200, 64, 48, 30, 16, 0].map(|most| schema.folded(most, &tokens).to_string());
    assert_snapshot!(folds.join("\n"), @"
    {jobs:[{id:int,html_url:url,owner:User,runner:User,limits:{cpu:{min:int,max:int},disk:int},last_run:{ms:int,state:'ok'|'failed'}};12],next_cursor:null} User={login:'ci',id:int,avatar_url:url,admin:false}
    {jobs:[{id:int,html_url:url,owner:User,runner:User,limits:{cpu:{min:int,max:int},disk:int},last_run:{ms:int,state:'ok'|'failed'}};12],next_cursor:null} User={login:'ci',id:int,admin:false,…}
    {jobs:[{id:int,owner:{login:string,id:int,…},runner:{login:string,id:int,…},limits:…,last_run:{ms:int,state:'ok'|'failed'},…};12],next_cursor:null}
    {jobs:[{id:int,owner:…,last_run:{state:'ok'|'failed',…},…};12],next_cursor:null}
    {jobs:[{last_run:…,…};12],next_cursor:null}
    …
    ");
}

#[test]
fn a_name_is_given_only_where_the_notation_defines_it() {
    let text = jobs();
    let document = read(&text);
    let profile = Profile::of(document.root());
    let owner = profile.fields().find(|field| field.path().as_str() == "$.jobs[*].owner").unwrap();
    let schema = infer(&profile);
    assert_eq!(schema.notation().name_of(owner.id()), Some("User"));
    assert_eq!(schema.notation().name_of(profile.root().id()), None);
    assert_eq!(schema.folded(16, &tokens).name_of(owner.id()), None);
}

#[test]
fn a_huge_schema_fills_its_budget_in_a_few_short_counts() {
    let setting = |n: usize| format!(r#""{}":{}"#, word(n), ["1", "true"][n % 2]);
    let section = |n| {
        format!(
            r#""{}":[{{{}}}],"{}_on":true"#,
            word(n),
            joined(90, |k| setting(n * 90 + k)),
            word(n)
        )
    };
    let schema = schema_of(format!("{{{}}}", joined(100, section)));
    for most in [50, 400, 1300] {
        let counted = RefCell::new(Vec::new());
        let folded = schema.folded(most, &|text| *counted.borrow_mut().push_mut(tokens(text)));
        let counted = counted.into_inner();
        assert!((most * 8 / 10..=most).contains(&tokens(folded.as_str())), "{most}: {folded}");
        assert!(
            counted.len() <= 5 && counted.iter().all(|&count| count <= most * 3),
            "{counted:?}"
        );
    }
}
