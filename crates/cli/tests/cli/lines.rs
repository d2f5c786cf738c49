//! `jsonfit get --lines`, and `--find` in lines.

use crate::sandbox::Sandbox;

fn with_log() -> (Sandbox, String) {
    let line = |at| match at {
        700 | 703 => format!("\x1b[31mError\x1b[0m: disk {at} is full\n"),
        _ => format!("\tstep {at} é done \r\n"),
    };
    let (sandbox, log) = (Sandbox::new(), (1..=900).map(line).collect::<String>());
    sandbox.write("build.log", &log);
    (sandbox, log)
}

fn hint(output: &str) -> Option<&str> {
    Some(output.lines().next()?.split_once("Fetch: jsonfit ")?.1)
}

#[test]
fn lines_are_exact_in_any_format() {
    let (sandbox, _) = with_log();
    assert_eq!(
        sandbox.run("get build.log --lines 2:3").text(),
        "\tstep 2 é done \r\n\tstep 3 é done \r\n"
    );
    assert_eq!(sandbox.run("get build.log --lines 900:").text(), "\tstep 900 é done \r\n");
    sandbox.write("values.yaml", "# why\nreplicas: 3\nimage: web\nport: 80");
    assert_eq!(sandbox.run("get values.yaml --lines :2").text(), "# why\nreplicas: 3\n");
    assert_eq!(sandbox.run("get values.yaml --lines 4").text(), "port: 80");
    assert_eq!(sandbox.run("get values.yaml --lines 5").exits(0, "the text has 4").out, "");
}

#[test]
fn the_hint_of_a_view_fetches_the_lines_around_the_failure() {
    let (sandbox, _) = with_log();
    let view = sandbox.run("view build.log -t 200").text();
    assert!(view.contains("\n700: Error: disk 700 is full\n"), "{view}");
    let lines = sandbox.run(hint(&view).unwrap()).text();
    assert!(lines.contains("step 699 ") && lines.contains("step 701 "), "{lines}");
}

#[test]
fn pages_add_up_to_the_lines_even_if_one_is_longer_than_a_page() {
    let (sandbox, log) = with_log();
    let text = format!("{}{}\nlast\n", &log[..log.find("\tstep 60").unwrap()], "wörd ".repeat(500));
    sandbox.write("long.txt", &text);
    let (mut command, mut read) = ("get long.txt --lines 1:".to_owned(), String::new());
    loop {
        let page = sandbox.run(&format!("{command} --max-bytes 900")).text();
        assert!(page.len() <= 900);
        let Some(next) = hint(&page) else { break assert_eq!(read + &page, text) };
        let lines = page.split_once('\n').unwrap().1;
        read += if next.contains("--from") { lines.strip_suffix('\n').unwrap() } else { lines };
        command = next.to_owned();
    }
}

#[test]
fn find_gives_numbered_lines_with_their_context() {
    let (sandbox, _) = with_log();
    let found = sandbox.run("get build.log --find 'error: disk' -C 1 --limit 1").text();
    assert_eq!(
        found,
        "…\n699: \tstep 699 é done\n700: Error: disk 700 is full\n701: \tstep 701 é done\n…\n"
    );
    let later = sandbox.run("get build.log --find disk --lines 701:").text();
    assert_eq!(later, "…\n703: Error: disk 703 is full\n…\n");
    assert_eq!(sandbox.run("get build.log --find Disk -C 0").exits(0, "no line has").out, "");

    let many = sandbox.run("get build.log --find step -C 0 -t 150").text();
    assert!(many.contains("of 900 lines; 898 match; for more, add lines "), "{many}");
    let reference = &many["# jsonfit ".len()..][..16];
    assert_eq!(sandbox.run(&format!("get {reference} --find disk")).text().lines().count(), 5);
}

#[test]
fn a_secret_cannot_be_read_or_searched_for() {
    let (sandbox, secret) = (Sandbox::new(), ["hunter", "2-q8Zr41"].concat());
    sandbox.write("users.csv", format!("id,password,role\n1,{secret},admin\n2,{secret},guest\n"));
    assert_eq!(sandbox.run("get users.csv --lines 2").text(), "1,[REDACTED],admin\n");
    assert_eq!(sandbox.run("get users.csv --find hunter -C 1").text(), "");
}

#[test]
fn a_wrong_question_about_lines_is_refused() {
    let (sandbox, _) = with_log();
    for lines in ["0:3", "9:2", "a:b", "''", "1:2:3"] {
        sandbox.run(&format!("get build.log --lines {lines}")).exits(2, "must be A:B");
    }
    sandbox.run("get jobs.json .jobs --lines 1").exits(2, "`lines` and `path`");
}
