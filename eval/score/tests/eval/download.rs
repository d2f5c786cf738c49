use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    sync::mpsc::{Receiver, channel},
    thread,
};

use serde_json::json;
use tempfile::TempDir;

use crate::eval;

const BODY: &str = "hello\n";
const BLOB: &str = "ce013625030ba8dba906f756967f9e9ca394464a";

/// Answers [`BODY`] for any path but `gone`. Gives its address, and the paths that it is asked for.
fn serve() -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, (asked, paths)) = (format!("http://{}", listener.local_addr().unwrap()), channel());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let path = head[0].split(' ').nth(1).unwrap();
            let status = if path.ends_with("gone") { "404 Not Found" } else { "200 OK" };
            asked.send(path.to_owned()).unwrap();
            let reply =
                format!("HTTP/1.0 {status}\r\nContent-Length: {}\r\n\r\n{BODY}", BODY.len());
            stream.write_all(reply.as_bytes()).unwrap();
        }
    });
    (url, paths)
}

/// A set whose manifest has these files, paths and blobs.
fn set(entries: &[(&str, &str, &str)]) -> TempDir {
    let entry = |&(file, path, blob): &(&str, &str, &str)| json!({"file": file, "repo": "o/r", "commit": "c0", "path": path, "blob": blob});
    let (folder, manifest) =
        (TempDir::new().unwrap(), entries.iter().map(entry).collect::<Vec<_>>());
    fs::write(folder.path().join("manifest.json"), json!(manifest).to_string()).unwrap();
    fs::write(folder.path().join("needles.json"), "[]").unwrap();
    folder
}

#[test]
fn a_document_is_fetched_once_and_again_if_it_is_altered() {
    let ((url, paths), set) = (serve(), set(&[("a.txt", "x/é [1]#.txt", BLOB)]));
    let file = set.path().join("files/a.txt");
    let download = || {
        let (is_ok, said) = eval(set.path(), &[".", "--download", "--from", &url]);
        assert!(is_ok && said.ends_with(": 1 of 1 documents\n"), "{said}");
        assert_eq!(fs::read_to_string(&file).unwrap(), BODY);
        paths.try_iter().collect::<Vec<_>>()
    };
    assert_eq!(download(), ["/o/r/c0/x/%C3%A9%20%5B1%5D%23.txt"]);
    assert_eq!(download().len(), 0);
    fs::write(&file, "altered").unwrap();
    assert_eq!(download().len(), 1);
}

#[test]
fn a_faulty_entry_leaves_no_file_and_does_not_stop_the_others() {
    let (url, _paths) = serve();
    let set = set(&[("a", "gone", BLOB), ("b", "b", "00"), ("../c", "c", BLOB), ("d", "d", BLOB)]);
    let (is_ok, said) = eval(set.path(), &[".", "--download", "--from", &url]);
    assert!(!is_ok);
    for part in ["404", "is not the blob 00", "../c: that is not a plain", "1 of 4 documents"] {
        assert!(said.contains(part), "{said}");
    }
    let files = fs::read_dir(set.path().join("files")).unwrap();
    assert_eq!(files.map(|file| file.unwrap().file_name()).collect::<Vec<_>>(), ["d"]);
}
