//! What a reader is shown for each kind of document.

use insta::assert_snapshot;

use crate::{joined, list, notation_of, word};

fn is_map(members: &str) -> bool {
    notation_of(format!("{{{members}}}")).starts_with("{[string]:")
}

fn under(key: &str, members: &str) -> String {
    notation_of(format!(r#"{{"{key}":{{{members}}}}}"#))
}

#[test]
fn every_item_counts() {
    assert_snapshot!(notation_of(r#"[{"a":1,"b":[]},{"a":1.5,"c":null},{"a":"x","b":[1,2]}]"#), @"[{a:string|number,b?:[int;0..2],c?:null};3]");
    assert_snapshot!(notation_of(r#"[{"error":{}},{"error":{"message":"m","line":1}}]"#), @"[{error:{message:string,line:int}|{}};2]");
    assert_snapshot!(notation_of(r#"[NaN,1]"#), @"[number;2]");
    assert_snapshot!(notation_of(r#"{"a":"shadowed","a":1}"#), @"{a:int}");
}

#[test]
fn odd_keys_are_quoted_or_not_written() {
    assert_snapshot!(notation_of(r#"{"it's":1,"":true,"@t":null,"a b":"","c":[],"d\\":1}"#), @r#"{'it\'s':int,'':bool,@t:null,'a b':string,c:[],'d\\':int}"#);
    assert!(is_map(r#""a":1,"\ud800":2"#));
    assert!(is_map(r#""a":1,"line\nbreak":2"#));
}

#[test]
fn keys_that_are_data_make_a_map_however_small() {
    for key in [
        "17",
        "2024-01-31",
        "https://example.com",
        "src/lib.rs",
        "ann@example.com",
        "main.py",
        "CVE-2024-0001",
        "_0a1f",
    ] {
        assert!(is_map(&format!(r#""{key}":1"#)), "{key}");
    }
    assert!(is_map(r#""react":"^18.2.0","lodash":"~4.17""#));
    assert!(is_map(r#""ann":{"login":"ann"},"bo":{"login":"bo"}"#));
    assert!(is_map(r#""left-pad":{"v":1},"is-odd":{"v":2},"react":{"v":3}"#));
    assert!(is_map(r#""New York":1,"Le Havre":2,"São Paulo":3,"Oslo":4"#));
    assert!(is_map(r#""no-std":[],"serde-1":["a"],"with-io":[],"default":[]"#));
    assert!(is_map(r#""read":{},"write":{},"admin":{}"#));
    assert!(is_map(&joined(8, |n| format!(r#""{}":{{"size":1,"ok":true}}"#, word(n)))));
    assert!(is_map(&joined(200, |n| format!(r#""{}":1"#, word(n)))));
    assert_snapshot!(under("devDependencies", r#""react":"18""#), @"{devDependencies:{[string]:string;1}}");
    assert_snapshot!(under("properties", r#""age":{"type":"integer"}"#), @"{properties:{[string]:{type:string};1}}");
    assert_snapshot!(notation_of(list(40, |n| format!(r#"{{"{}":1}}"#, word(n)))), @"[{[string]:int;1};40]");
}

#[test]
fn keys_that_are_names_make_a_record_however_many() {
    for style in ["enable_", "editor.", "no-"] {
        assert!(!is_map(&joined(60, |n| format!(r#""{style}{}":true"#, word(n)))), "{style}");
    }
    assert!(!is_map(r#""cpu":{"min":1,"max":2},"memory":{"min":1,"max":2}"#));
    assert_snapshot!(under("properties", r#""name":"a","iso":"b""#), @"{properties:{name:string,iso:string}}");
    assert_snapshot!(notation_of(list(3, |_| r#"{"16x16":1,"32x32":2}"#.into())), @"[{16x16:int,32x32:int};3]");
}

#[test]
fn arrays_whose_places_are_columns_are_tuples() {
    assert_snapshot!(notation_of(r#"[[1700000000,"0.5"],[1700000060,"0.7"]]"#), @"[(int,string);2]");
    assert_snapshot!(notation_of(list(9, |n| format!("[170000000{n},0.{n}]"))), @"[(int,number);9]");
    assert_snapshot!(notation_of(list(9, |n| format!(r#"["2024-01-1{n}","{}"]"#, word(n)))), @"[(date,string);9]");
    assert_snapshot!(notation_of(list(9, |n| format!("[{n},{}]", n + 2))), @"[[int;2];9]");
    assert_snapshot!(notation_of(r#"[[1,"a"],[1,"a",2]]"#), @"[[string|int;2..3];2]");
}

#[test]
fn trees_are_recursive() {
    let reply = |inner: String| format!(r#"{{"id":1,"text":"t","replies":[{inner}]}}"#);
    let thread = (0..4).fold(String::new(), |inner, _| reply(inner));
    assert_snapshot!(notation_of(format!(r#"{{"comments":[{thread}]}}"#)), @"{comments:[Comment;1]} Comment={id:int,text:string,replies:[Comment;0..1]}");

    let leaf = r#"{"type":"Number","value":1}"#;
    let grow = |inner, depth| match depth % 2 {
        0 => format!(r#"{{"type":"Add","left":{inner},"right":{leaf}}}"#),
        _ => format!(r#"{{"type":"Negate","operand":{inner}}}"#),
    };
    assert_snapshot!(notation_of((0..6).fold(leaf.to_owned(), grow)), @"Node Node={type:'Negate',operand:Node}|{type:'Add',left:Node,right:Node}|{type:'Number',value:int}");
    assert_snapshot!(notation_of("[[[[[[[[1],2]]]]]]]"), @"Node Node=[Node;1..2]|int");
}

#[test]
fn nesting_alone_is_not_recursion() {
    assert_snapshot!(notation_of(r#"{"data":{"data":{"id":1}}}"#), @"{data:{data:{id:int}}}");
    assert_snapshot!(notation_of(r#"{"id":1,"name":"a","cities":[{"id":2,"name":"b","zip":3}]}"#), @"{id:int,name:string,cities:[{id:int,name:string,zip:int};1]}");
}

#[test]
fn a_tag_that_decides_the_payload_makes_a_union() {
    let event = |n: usize| {
        let (tag, payload) = [
            ("push", r#""ref":"main","commits":3"#),
            ("opened", r#""issue":7,"title":"t""#),
            ("closed", r#""issue":7,"title":"t""#),
        ][n % 3];
        format!(r#"{{"id":{n},"type":"{tag}","payload":{{{payload}}}}}"#)
    };
    assert_snapshot!(notation_of(list(3, event)), @"[{type:'push',id:int,payload:{ref:string,commits:int}}|{type:'opened'|'closed',id:int,payload:{issue:int,title:string}};3]");
    assert!(notation_of(list(900, event)).contains("}|{type:'opened'|'closed',"));
    let unrelated = |n: usize| format!(r#"{{"type":"{}","{}":1}}"#, word(n % 2), word(n % 3));
    assert_snapshot!(notation_of(list(12, unrelated)), @"[{type:'g'|'h',g?:int,h?:int,i?:int};12]");
}

#[test]
fn similar_records_share_a_name_that_suits_each_use() {
    let user = r#""login":"a","id":1,"admin":true,"avatar":"https://example.com/a""#;
    assert_snapshot!(notation_of(format!(r#"{{"author":{{{user}}},"assignees":[{{{user},"bio":""}}]}}"#)), @"{author:User,assignees:[User;1]} User={login:string,id:int,admin:bool,avatar:url,bio?:string}");
    let job = r#"[{"image":"a","port":1,"args":["x"],"env":null}]"#;
    assert_snapshot!(notation_of(format!(r#"{{"containers":{job},"initContainers":{job}}}"#)), @"{containers:[Container;1],initContainers:[Container;1]} Container={image:string,port:int,args:[string;1],env:null}");
    assert_snapshot!(notation_of(r#"{"from":{"x":1},"to":{"x":2}}"#), @"{from:{x:int},to:{x:int}}");
}

#[test]
fn few_values_are_literals() {
    let row = |n: usize| {
        let (state, code) = if n == 7 { ("preempted", 503) } else { ("ok", 200) };
        let (zone, name) = (["east", "west"][n % 2], word(n));
        format!(
            r#"{{"state":"{state}","statusCode":{code},"zone":"{zone}","name":"{name}","size":{code},"live":true}}"#
        )
    };
    assert_snapshot!(notation_of(list(20, row)), @"[{state:'ok'|'preempted',statusCode:200|503,zone:'east'|'west',name:string,size:int,live:true};20]");
    assert_snapshot!(notation_of(r#"[{"id":1},{"id":2,"reason":"OOMKilled"}]"#), @"[{id:int,reason?:'OOMKilled'};2]");
    assert_snapshot!(notation_of(list(4, |n| format!(r#"{{"status":{{"name":"{}"}}}}"#, word(n % 2)))), @"[{status:{name:'g'|'h'}};4]");
    assert_snapshot!(notation_of(list(9, |_| r#"{"status":"it's \"odd\""}"#.into())), @"[{status:string};9]");
}

#[test]
fn strings_are_named_by_format() {
    for (text, format) in [
        ("2024-01-31", "date"),
        ("2024-01-31T09:30:00.123456+01:00", "datetime"),
        ("2024-01-31 09:30", "datetime"),
        ("2024-01-31 09:30:00 started", "string"),
        ("2024-31-01", "string"),
        ("s3://bucket/key", "url"),
        (r"http:\/\/example.com", "url"),
        ("error: no such file", "string"),
        ("123e4567-e89b-12d3-a456-426614174000", "uuid"),
        (r#"{\"a\":[1]}"#, "json<{a:[int;1]}>"),
    ] {
        assert_eq!(notation_of(format!(r#""{text}""#)), format);
    }
    assert_snapshot!(notation_of(r#"["2024-01-31","2024-01-31T09:30"]"#), @"[date|datetime;2]");
    assert_snapshot!(notation_of(r#"["2024-01-31","never"]"#), @"[string;2]");
    assert_snapshot!(notation_of(r#"["[1]","plain"]"#), @"[json<[int;1]>|string;2]");
}
