//! Each form of the language, and each fault.

use jsonfit_recipe::{Choice, Recipe};

use crate::{array, read, recipe, rows, with_screen};

fn listing(keys: &str) -> Recipe {
    let recipe = recipe(&format!("[[list]]\n{keys}"));
    assert_eq!(crate::recipe(&recipe.to_string()), recipe);
    recipe
}

fn cell(field: &str, item: &str) -> String {
    let recipe = listing(&format!("items = 'all[*]'\nfields = [\"{field}\"]"));
    rows(&recipe, &format!(r#"{{"file":"a.js","users":{{"u1":{{"nick":"ann"}}}},"all":[{item}]}}"#))
        .concat()
}

#[test]
fn each_kind_of_column_has_its_value() {
    for (field, item, value) in [
        ("@", "7", "7"),
        ("a.b", r#"{"a":"{\"b\":1}"}"#, "1"),
        ("['a b']", r#"{"a b":1}"#, "1"),
        ("a[*]", r#"{"a":[1,2]}"#, "1, 2"),
        ("a[-1]", r#"{"a":[1,2]}"#, "2"),
        ("V=a[?@.k=='x, y ?? z'].v", r#"{"a":[{"k":"w","v":1},{"k":"x, y ?? z","v":2}]}"#, "2"),
        ("../file", "1", "a.js"),
        ("a ?? b ?? c", r#"{"a":null,"b":"","c":3}"#, "3"),
        ("a if @.b>1", r#"{"a":1,"b":1},{"a":2,"b":2}"#, "2"),
        ("len(a)", r#"{"a":[5,6,7]}"#, "3"),
        ("count(a[?@>5])", r#"{"a":[5,6,7]}"#, "2"),
        ("sum(a[*])", r#"{"a":[5,"6",7]}"#, "18"),
        (
            "duration(a, b)",
            r#"{"a":"2025-01-01T10:00:00+01:00","b":"2025-01-01 09:01:12"}"#,
            "1m 12s",
        ),
        ("duration(a, b)", r#"{"a":"1700000000000000001","b":"1700000000000001501"}"#, "1.5us"),
        ("duration(a, b)", r#"{"a":1700000000000,"b":1700000000212}"#, "212ms"),
        ("duration(a, b)", r#"{"a":"2025-01-01T10:00:00Z","b":"0001-01-01T00:00:00Z"}"#, ""),
        ("duration(a, b, ms)", r#"{"a":100,"b":1600}"#, "1.5s"),
        ("duration(a, s)", r#"{"a":183600}"#, "2d 3h"),
        (
            "changed(a, b)",
            r#"{"a":{"n":1,"t":{"x":null,"y":2}},"b":{"n":2,"t":{"y":2,"z":3}}}"#,
            "n: 1 -> 2; t.z: (none) -> 3",
        ),
        ("changed(a, b)", r#"{"a":null,"b":{"n":2}}"#, ""),
        ("lookup(../users, by, nick)", r#"{"by":"u1"}"#, "ann"),
        ("lookup(a, i, @)", r#"{"a":[5,6],"i":1.0}"#, "6"),
        (
            "lines(o, t) if @.end",
            r#"{"t":1,"o":"a\n"},{"t":2,"o":"x"},{"t":1,"o":"b"},{"t":1,"end":1}"#,
            r"a\nb",
        ),
    ] {
        assert_eq!(cell(field, item), value, "{field}");
    }
}

#[test]
fn a_tree_is_one_list_with_depths() {
    let recipe = listing("items = '..kids[*]'\nname = 'n'\nfields = 'depth()'");
    let json = r#"{"kids":[{"n":"a","kids":[{"n":"b","kids":[{"n":"c"}]}]},{"n":"d"}]}"#;
    assert_eq!(rows(&recipe, json), ["a | 0", "b | 1", "c | 2", "d | 0"]);
}

#[test]
fn a_header_names_columns_in_words_that_are_no_notation() {
    let recipe = listing("items = 'rows[*]'\nfields = 'header(cells, columns[*])'");
    let report = recipe
        .check(read(r#"{"columns":["Name","a | b\n## c"],"rows":[{"cells":["x",1]}]}"#).root());
    assert!(
        report.to_string().contains("field Name=cells[0]: 1\n  field a_b_c=cells[1]: 1\n"),
        "{report}"
    );
}

#[test]
fn a_filter_that_always_picks_one_place_becomes_that_path() {
    let recipe = listing("items = '[*]'\nfields = \"Ready=c[?@.t=='Ready'].s\"");
    let report = |json| recipe.check(read(json).root()).to_string();
    assert!(
        report(r#"[{"c":[{"t":"Up"},{"t":"Ready","s":1}]},{"c":[]}]"#).contains("Ready=c[1].s: 1")
    );
    assert!(
        report(r#"[{"c":[{"t":"Ready","s":1}]},{"c":[{"t":"Up","s":2}]}]"#).contains(" =Ready: 1")
    );
}

#[test]
fn each_order_sorts() {
    for (order, json, expected) in [
        ("last", "[1,3,2]", "2 3 1"),
        ("-@", r#"[2,null,"n/a","10",3]"#, "10 3 2 n/a null"),
        ("@", r#"[2,null,"n/a","10",3]"#, "2 3 10 n/a null"),
        (
            "-version(@)",
            r#"["1.9","1.10.0-rc.2","v1.10","1.10.0-rc.10"]"#,
            "v1.10 1.10.0-rc.10 1.10.0-rc.2 1.9",
        ),
        (
            "newest: -@",
            r#"["2025-01-01T10:00+05:00","2025-01-01T09:00Z"]"#,
            "2025-01-01T09:00Z 2025-01-01T10:00+05:00",
        ),
        ("-version(key())", r#"{"1.9":1,"1.10":2}"#, "1.10: 2 1.9: 1"),
    ] {
        let recipe = listing(&format!("items = '[*]'\nname = '@'\norder = '{order}'"));
        assert_eq!(rows(&recipe, json).join(" "), expected, "{order}");
    }
}

#[test]
fn the_best_rows_are_the_start_of_a_full_sort() {
    let recipe =
        listing("items = '[*]'\nname = '@'\nfirst = ['none: @<0', 'small: @<3']\norder = '-@'");
    let json = array(1000, |at| (at * 37 % 1000).to_string());
    with_screen(&json, &Choice::from(recipe), 5, |screen| {
        let list = &screen.lists[0];
        let rows = Vec::from_iter(list.rows.iter().map(|row| (row.item.spelling(), row.tier)));
        assert_eq!(
            rows,
            [("2", Some(0)), ("1", Some(0)), ("0", Some(0)), ("999", None), ("998", None)]
        );
        assert_eq!((&*list.tiers[0].label, list.tiers[0].count, list.tiers.len()), ("small", 3, 1));
    });
}

#[test]
fn items_that_differ_in_anything_that_a_filter_reads_get_their_own_tier() {
    let json = r#"[{"a":1},{"a":1,"b":null},{"a":2,"b":[1]},{"a":2,"b":[0,1]},{"a":2,"b":[1,0]}]"#;
    for (filter, count) in [
        ("@.a==1 && !@.b", 1),
        ("b", 4),
        ("length(@.b)>1", 2),
        ("@.b[-1]==1", 2),
        ("@.b[?@==0]", 2),
        ("@.a==$[0].a", 2),
        ("count(@.b[*])==1", 1),
    ] {
        let recipe = listing(&format!("items = '[*]'\nname = 'a'\nfirst = 'it: {filter}'"));
        assert_eq!(
            rows(&recipe, json).iter().filter(|row| row.starts_with("[it]")).count(),
            count,
            "{filter}"
        );
    }
}

#[test]
fn a_tier_can_test_a_column() {
    let recipe = listing(
        "items = 'hits[*]'\nname = 'r'\nfirst = \"bad: @=='on error' on lookup(../rules, r, @)\"",
    );
    let json = r#"{"rules":["note","on error"],"hits":[{"r":0},{"r":1}]}"#;
    assert_eq!(rows(&recipe, json), ["[bad] 1", "0"]);
}

#[test]
fn a_side_list_with_nothing_urgent_is_left_out() {
    let list = |key| {
        format!("[[list]]\nitems = '{key}[*]'\nname = '@'\nfirst = 'bad: @<0'\nrest = false\n")
    };
    let toml = format!("summary = 'n ?? len(a)'\n{}{}", list("a"), list("b"));
    with_screen(r#"{"a":[1,2],"b":[3,4]}"#, &recipe(&toml).into(), 9, |screen| {
        assert!(
            screen.lists.len() == 1 && screen.lists[0].wants_rest && screen.summary[0].is_length
        );
    });
}

#[test]
fn equal_rows_are_said_once() {
    let recipe = listing("items = '[*]'\nname = 'm'\nonce = true");
    assert_eq!(rows(&recipe, r#"[{"m":"a","t":1},{"m":"b"},{"m":"a","t":2}]"#), ["×2 a", "b"]);
}

#[test]
fn a_fault_is_told_with_its_file_and_line() {
    let deep = format!("summary = '{}a{}'", "len(".repeat(5000), ")".repeat(5000));
    for (toml, line, words) in [
        ("about = 'a'\nsummary = [", 2, "not valid TOML"),
        ("\r\n\r\nrun = 'ls'", 3, "unknown key \"run\""),
        ("about = 3", 1, "expected a string"),
        ("about = 'a'", 1, "missing `summary` or a [[list]]"),
        ("summary = [\n'a',\n'a[',\n]", 3, "at character 3"),
        ("summary = 'sum(a)'", 1, "a path or len(PATH)"),
        ("match = \"kind=='Pod'\"", 1, "a filter looks like"),
        ("[list]\nitems = 'a'", 1, "expected [[list]]"),
        ("\n[[list]]\nname = 'a'", 2, "missing `items`"),
        ("[[list]]\nitems = 'a[?@.b]'", 2, "choose among the items with `first`"),
        ("[[list]]\nfirst = '@.ok==false'", 2, "a label and a filter"),
        ("[[list]]\nfields = 'duration(a)'", 2, "duration(LENGTH, UNIT)"),
        ("[[list]]\nrest = 'no'", 2, "true or false"),
        (&deep, 1, "at most 8 functions"),
    ] {
        let message = Recipe::parse("dir/mine.toml", toml).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("dir/mine.toml:{line}: ")) && message.contains(words),
            "{message}"
        );
    }
}
