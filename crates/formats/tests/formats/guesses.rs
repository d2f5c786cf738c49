//! What `auto` takes a text for.

use jsonfit_formats::{Format, Reading, read};

#[test]
fn a_format_is_taken_only_where_it_is_clear() {
    let table = [
        ("{\"a\": 1, /* c */}\n{\"a\": 2}", "JSON"),
        ("kind: Pod\nmetadata:\n  name: web\n", "YAML"),
        ("db_host: x\ndb_port: 5432\n", "YAML"),
        ("- name: a\n  port: 1\n", "YAML"),
        ("```yaml\na:\n  b: 1\n```\n", "YAML"),
        ("id,name\n1,ann\n2,bob\n", "CSV"),
        ("id;name\n1;ann\n2;bob\n", "CSV"),
        ("id\tname\n1\tann\n2\tbob\n", "TSV"),
        ("id,name,born,city,zip,note\n1,ann,1990,Oslo\n2,bob,1991,Rome,7\n3,cy,1992,Bern\n", "CSV"),
        ("<a><b>1</b></a>", "XML"),
        ("", "text"),
        ("error: disk full\n", "text"),
        ("INFO: started\nINFO: stopped\n", "text"),
        ("Name:   web\nStatus: Running\n", "text"),
        ("- fix a typo\n- add a test\n", "text"),
        ("---\ntitle: x\n---\nSome prose.\n", "text"),
        ("all:\n\tcc a.c\n", "text"),
        ("Well, yes.\nNo, thanks.\n", "text"),
        ("1,2\n3,4\n5,6\n", "text"),
        ("2024-05-01 10:00:00,123 INFO up\n2024-05-01 10:00:01,456 INFO down\n", "text"),
        ("4\t./a\n8\t./b\n12\t.\n", "text"),
        ("<html><body><p>Hi</p></body></html>", "text"),
        ("<a><b>1</b>", "text"),
        ("<stdin>:1: error\n", "text"),
        ("@@ -0,0 +1 @@\n+{\"a\":1}\n", "text"),
        ("const a = {\"a\":1};\n", "text"),
        ("[3] done\n", "text"),
    ];
    let name = |text: &str| match read(text.into(), Format::Auto).unwrap() {
        Reading::Json(_) => "JSON",
        Reading::Converted(_, conversion) => conversion.name,
        Reading::Text(_) => "text",
    };
    let wrong = table.map(|(text, expected)| (text, expected, name(text)));
    assert_eq!(Vec::from_iter(wrong.iter().filter(|it| it.1 != it.2)), Vec::<&(_, _, _)>::new());
}
