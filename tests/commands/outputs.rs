//! What an output may replace, and where else it can go.

use std::{
    fs,
    io::{Seek, Write},
    os::unix::fs::{PermissionsExt, symlink},
    path::Path,
};

use photovore_files::{Kind, Outputs, Source};

use crate::support::{Sandbox, assert_says, utf16};

const SCENE: &str = r#"(lamps: [(at: (1, 1))], robots: [(name: "Ada", brain: Script("a.rhai"), at: (0.5, 0.5))])"#;
const SCRIPT: &str = "left = 50; right = 50;";

fn with_scene() -> Sandbox {
    Sandbox::new().with("a.ron", SCENE).with("a.rhai", SCRIPT)
}

/// The rows that `run a.ron --seconds 2` writes to an ordinary file.
fn rows() -> String {
    let sandbox = with_scene();
    sandbox.succeeds("run a.ron --seconds 2 --csv a.csv");
    sandbox.read("a.csv")
}

#[test]
fn no_output_replaces_an_input_by_any_path() {
    let sandbox = with_scene().with("scene.csv", SCENE);
    symlink("a.ron", sandbox.path("soft.csv")).unwrap();
    symlink("a.rhai", sandbox.path("soft.run")).unwrap();
    symlink(".", sandbox.path("here")).unwrap();
    fs::hard_link(sandbox.path("a.rhai"), sandbox.path("hard.csv")).unwrap();
    fs::hard_link(sandbox.path("a.ron"), sandbox.path("hard.hex")).unwrap();
    for line in [
        "run a.ron --csv a.ron",
        "run a.ron --csv a.rhai",
        "run a.ron --csv soft.csv",
        "run a.ron --csv hard.csv",
        "run a.ron --save-run soft.run",
        "run scene.csv --csv here/./scene.csv",
        "run race --set robots.0.brain=Script(\"a.rhai\") --csv hard.csv",
        "firmware calibrate --scene a.ron --robot Ada --out hard.hex",
    ] {
        assert_says(&sandbox.fails(line), &["which is an input"]);
    }
    assert_says(&sandbox.shell_fails("photovore run a.ron --csv - >>a.ron"), &["which is an input"]);
    assert_eq!([sandbox.read("a.ron"), sandbox.read("scene.csv"), sandbox.read("a.rhai")], [SCENE, SCENE, SCRIPT]);
    assert_eq!(sandbox.file_count(), 8);
}

#[test]
fn two_outputs_cannot_share_a_file_but_can_share_a_device() {
    let sandbox = Sandbox::new();
    symlink("s.run", sandbox.path("dangling.csv")).unwrap();
    for options in ["--state s.json --csv ./s.json", "--save-run s.run --csv dangling.csv", "--save-run - --csv -"] {
        assert_says(&sandbox.fails(&format!("run pong --balls 5 {options}")), &["another output goes to"]);
    }
    sandbox.succeeds("run pong --balls 5 --save-run /dev/null --csv /dev/null");
    assert_eq!(sandbox.file_count(), 1);
}

#[test]
fn only_a_file_of_the_same_kind_is_replaced() {
    let sandbox = with_scene().with("other.ron", "()").with("notes.txt", "Mine").with("old.csv", "1").with("empty", "");
    symlink("other.ron", sandbox.path("other.hex")).unwrap();
    for line in ["run a.ron --csv other.ron", "run a.ron --csv notes.txt", "firmware merwol --out other.hex"] {
        assert_says(&sandbox.fails(line), &["holds something other than"]);
    }
    assert_eq!([sandbox.read("other.ron"), sandbox.read("notes.txt")], ["()", "Mine"]);
    for name in ["old.csv", "empty", "rows.dat", "rows.dat"] {
        sandbox.succeeds(&format!("run a.ron --seconds 2 --csv {name}"));
        assert_eq!(sandbox.read(name), rows());
    }
}

#[test]
fn a_run_can_be_saved_over_itself() {
    let sandbox = with_scene();
    sandbox.succeeds("run a.ron --seconds 1 --save-run a.run");
    sandbox.succeeds("run a.run --seconds 2 --save-run ./a.run");
    assert_eq!(sandbox.json("run a.run")["state_hash"], sandbox.json("run a.ron --seconds 2")["state_hash"]);
}

#[test]
fn a_read_only_file_is_refused_and_another_keeps_its_permissions() {
    let sandbox = with_scene().with("a.csv", "1");
    let set_mode = |mode| fs::set_permissions(sandbox.path("a.csv"), fs::Permissions::from_mode(mode)).unwrap();
    set_mode(0o444);
    assert_says(&sandbox.fails("run a.ron --csv a.csv"), &["a.csv", "read-only"]);
    assert_eq!(sandbox.read("a.csv"), "1");
    set_mode(0o640);
    sandbox.succeeds("run a.ron --seconds 2 --csv a.csv");
    assert_eq!(fs::metadata(sandbox.path("a.csv")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn links_are_followed_even_to_nothing() {
    let sandbox = with_scene();
    fs::create_dir(sandbox.path("data")).unwrap();
    symlink("data/next.csv", sandbox.path("a.csv")).unwrap();
    symlink("real.csv", sandbox.path("data/next.csv")).unwrap();
    sandbox.succeeds("run a.ron --seconds 2 --csv a.csv");
    assert!(sandbox.path("a.csv").is_symlink() && sandbox.path("data/next.csv").is_symlink());
    assert_eq!(sandbox.read("data/real.csv"), rows());

    symlink("circle.csv", sandbox.path("circle.csv")).unwrap();
    for (name, cause) in [("circle.csv", "circle"), ("data", "a folder"), ("new/", "a folder")] {
        assert_says(&sandbox.fails(&format!("run a.ron --csv {name}")), &[cause]);
    }
}

#[test]
fn rows_stream_to_stdout_pipes_and_descriptors() {
    for script in [
        "run - >>log",
        "run /dev/stdout >>log",
        "run /dev/stdout | cat >>log",
        "run /dev/fd/3 3>>log",
        "{ echo before; run /dev/stdout; } >log",
        "mkfifo pipe; cat pipe >>log & run pipe; wait; rm pipe",
    ] {
        let sandbox = with_scene().with("log", "before\n");
        sandbox.shell(&format!("run() {{ photovore run a.ron --seconds 2 --csv $1; }}; {script}"));
        assert_eq!((sandbox.read("log"), sandbox.file_count()), (format!("before\n{}", rows()), 3), "{script}");
    }
}

#[test]
fn runs_and_images_stream_too_but_learned_state_does_not() {
    let sandbox = with_scene();
    for (line, file) in [("run a.ron --seconds 1 --save-run", "a.run"), ("firmware merwol --out", "a.hex")] {
        sandbox.succeeds(&format!("{line} {file}"));
        assert_eq!(sandbox.succeeds(&format!("{line} -")).0, sandbox.read(file));
    }
    assert_says(&sandbox.fails("run pong --state -"), &["needs an ordinary file"]);
}

#[test]
fn a_closed_pipe_changes_no_outcome() {
    let sandbox = with_scene().with("bad.ron", "(");
    for (line, status) in [
        ("check bad.ron race merwol", 1),
        ("check race merwol", 0),
        ("firmware merwol --out a.hex", 0),
        ("link race", 0),
        ("sweep a.ron --seeds 2 --seconds 1 --out out", 0),
        ("run pong --set pong.crossing_s=0.02 --balls 3000 --csv - --save-run a.run", 0),
        // With no reader and no other output, it has no reason to go on.
        ("run a.ron --seconds 1e9 --every 0 --csv -", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = sandbox.command(line).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{line}");
    }
    assert!(sandbox.read("a.hex").ends_with(":00000001FF\n"));
    assert_eq!(sandbox.read("out/runs.csv").lines().count(), 3);
    assert_eq!(sandbox.json("run a.run")["pong"]["balls"], 3000);
}

#[cfg(target_os = "linux")]
#[test]
fn an_output_that_fails_is_reported_and_costs_no_other() {
    let sandbox = Sandbox::new();
    assert_says(&sandbox.fails("run pong --balls 20 --state a.json --csv /dev/full"), &["/dev/full", "No space"]);
    sandbox.succeeds("run pong --balls 20 --state b.json");
    assert_eq!(sandbox.read("a.json"), sandbox.read("b.json"));
    assert_says(&sandbox.shell_fails("photovore link race >/dev/full"), &["stdout cannot be written"]);
}

#[test]
fn a_caller_can_ask_for_a_file_to_seek_in() {
    let (sandbox, video) = (Sandbox::new(), Kind::new("a video", "mp4").seekable());
    let refusal = Outputs::default().create(Path::new("/dev/null"), video).err().unwrap();
    assert_says(&refusal.to_string(), &["a video needs an ordinary file"]);

    let mut out = Outputs::default().create(&sandbox.path("a.mp4"), video).unwrap();
    out.write_all(b"?ata").and_then(|()| out.rewind()).unwrap();
    assert!(!sandbox.path("a.mp4").exists());
    out.fill("d").unwrap();
    assert_eq!((sandbox.read("a.mp4").as_str(), sandbox.file_count()), ("data", 1));
}

#[test]
fn new_text_gets_the_encoding_of_the_old() {
    let big_endian = |text: &str| utf16(text).chunks(2).flat_map(|pair| [pair[1], pair[0]]).collect();
    let forms: [fn(&str) -> Vec<u8>; 4] =
        [|text| text.into(), |text| format!("\u{feff}{text}").into(), utf16, big_endian];
    for form in forms {
        assert_eq!(Source::decode("a.ron", &form("old")).unwrap().encode("Zoë 🤖"), form("Zoë 🤖"));
    }
}
