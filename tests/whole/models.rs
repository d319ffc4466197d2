use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;

use cyberchess_speech::models::{self, Model};

use crate::support::{START, cess, record};

#[test]
fn a_download_with_the_wrong_checksum_is_not_kept() {
    let (folder, server) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let mirror = format!("http://{}", server.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut client, _) = server.accept().unwrap();
        BufReader::new(&client).lines().find(|line| line.as_ref().unwrap().is_empty());
        client.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 8\r\n\r\nno model").unwrap();
    });
    let run = cess(&["models", "fetch", "--from", &mirror, "--into", folder.path().to_str().unwrap()], "");
    assert!(run.status == 1 && run.errors.contains("checksum is wrong"), "{}", run.errors);
    assert_eq!(std::fs::read_dir(folder.path().join("onnx")).unwrap().count(), 0);
}

#[test]
fn without_its_model_pocketsphinx_works_alone_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let settings = folder.path().join("game.toml");
    std::fs::write(&settings, "speech.moonshine_model = '/nonexistent'").unwrap();
    let clip = record(folder.path(), "knight golf one to foxtrot three");
    let run = cess(&["hear", "--config", settings.to_str().unwrap()], format!("{}\t{START}", clip.display()));
    assert_eq!(run.output, "g1f3\n");
    assert!(run.errors.contains("listening without Moonshine"), "{}", run.errors);
}

/// A curl of the test's own writes the address into each file.
#[test]
fn the_prefetch_asks_for_the_files_that_cess_would() {
    let folder = tempfile::tempdir().unwrap();
    let script = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/prefetch-model")).unwrap();
    let script = script.replace("/var/lib", folder.path().to_str().unwrap());
    let curl = r#"curl() { shift $(($# - 2)); mkdir -p "${1%/*}"; echo "$2" >"$1"; }"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{curl}\n{script}"), "scripts/prefetch-model"]).env("XDG_DATA_HOME", folder.path());
    assert!(shell.status().unwrap().success());
    for Model { folder: own, source, files, .. } in models::ALL {
        for file in files {
            let asked = std::fs::read_to_string(folder.path().join("cyberchess").join(own).join(file.name));
            assert_eq!(asked.unwrap(), format!("{source}/{}\n", file.name));
        }
    }
}
