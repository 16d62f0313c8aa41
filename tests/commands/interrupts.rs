//! Signals, and two programs at once.

use std::{
    fs,
    os::unix::process::ExitStatusExt,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use crate::support::{Process, Sandbox, assert_says};

const ENDLESS: &str = "run pong --set pong.crossing_s=0.02 --balls 100000000 --state s.json";
const SIGNALS: [(&str, i32); 3] = [("HUP", 1), ("INT", 2), ("TERM", 15)];

/// `hup` is how `env` should leave that signal, whatever started the tests.
fn start(sandbox: &Sandbox, hup: &str, line: &str) -> Process {
    let mut command = Command::new("env");
    command.arg(format!("--{hup}-signal=HUP")).arg(env!("CARGO_BIN_EXE_photovore")).args(line.split(' '));
    Process(command.current_dir(sandbox.path("")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
}

impl Process {
    fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        while !holds(self) {
            assert_eq!(self.0.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(2));
        }
    }

    /// The size of the largest file that it has open in the sandbox, with a name or not.
    fn bytes_written(&self, sandbox: &Sandbox) -> u64 {
        let open =
            fs::read_dir(format!("/proc/{}/fd", self.0.id())).into_iter().flatten().flatten().map(|it| it.path());
        let ours = open.filter(|file| fs::read_link(file).is_ok_and(|path| path.starts_with(sandbox.path(""))));
        ours.filter_map(|file| Some(fs::metadata(file).ok()?.len())).max().unwrap_or(0)
    }

    fn send(&self, signal: &str) {
        assert!(
            Command::new("sh").args(["-c", &format!("kill -{signal} {}", self.0.id())]).status().unwrap().success()
        );
    }

    /// Gives the signal that it ended by.
    fn end_with(mut self, signal: &str) -> Option<i32> {
        self.send(signal);
        self.0.wait().unwrap().signal()
    }
}

#[test]
fn an_interrupted_run_keeps_what_a_shorter_one_would() {
    for (signal, number) in SIGNALS {
        let sandbox = Sandbox::new();
        let mut run = start(&sandbox, "default", &format!("{ENDLESS} --csv s.csv --save-run s.run"));
        run.wait_until(|run| run.bytes_written(&sandbox) > 0);
        assert_eq!((run.end_with(signal), sandbox.file_count()), (Some(number), 3));

        let seconds = &sandbox.json("run s.run")["seconds"];
        sandbox.succeeds(&format!(
            "run pong --set pong.crossing_s=0.02 --seconds {seconds} --state whole.json --csv whole.csv"
        ));
        assert!(sandbox.read("s.csv").lines().count() > 100);
        assert!(
            sandbox.read("s.csv") == sandbox.read("whole.csv") && sandbox.read("s.json") == sandbox.read("whole.json")
        );
    }
}

#[test]
fn under_nohup_a_run_goes_on() {
    let sandbox = Sandbox::new();
    let mut run = start(&sandbox, "ignore", &format!("{ENDLESS} --csv s.csv"));
    run.wait_until(|run| run.bytes_written(&sandbox) > 0);
    run.send("HUP");
    let before = run.bytes_written(&sandbox);
    run.wait_until(|run| run.bytes_written(&sandbox) > before + 20_000);
    assert_eq!(run.end_with("TERM"), Some(15));
}

#[test]
fn a_reader_that_has_stalled_does_not_hold_up_an_interrupt() {
    let sandbox = Sandbox::new().with("a.ron", format!("(swarms: [(name: \"{}\", brain: Merwol)])", "x".repeat(200)));
    let mut run = start(&sandbox, "default", "run a.ron --seconds 1e9 --every 0 --csv - --save-run a.run");
    // Once the first byte has come, it sleeps only when the pipe is full.
    std::io::Read::read_exact(run.0.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    run.wait_until(|run| fs::read_to_string(format!("/proc/{}/stat", run.0.id())).unwrap().contains(") S "));
    assert_eq!(run.end_with("TERM"), Some(15));
    assert!(sandbox.json("run a.run")["seconds"].as_f64().unwrap() > 0.0);
}

#[test]
fn learned_state_has_one_user_at_a_time_and_a_killed_one_frees_it() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink("s.json", sandbox.path("link.json")).unwrap();
    let mut first = start(&sandbox, "default", &format!("{ENDLESS} --csv s.csv"));
    first.wait_until(|run| run.bytes_written(&sandbox) > 0);
    for name in ["s.json", "link.json"] {
        assert_says(&sandbox.fails(&format!("run pong --state {name}")), &[name, "another program is using it"]);
    }
    assert_eq!(first.end_with("KILL"), Some(9));
    sandbox.succeeds("run pong --balls 5 --state s.json");
    assert!(sandbox.path("s.json").is_file() && !sandbox.path(".s.json.lock").exists());
}

#[test]
fn an_interrupted_sweep_reports_on_the_runs_that_it_has_finished() {
    for (signal, number) in SIGNALS {
        let sandbox = Sandbox::new();
        let mut sweep = start(&sandbox, "default", "sweep merwol --seeds 100000 --seconds 1 --threads 1 --out out");
        sweep.wait_until(|_| fs::read_dir(sandbox.path("out/results")).is_ok_and(|mut files| files.next().is_some()));
        assert_eq!(sweep.end_with(signal), Some(number));
        let rows = sandbox.read("out/runs.csv").lines().count() - 1;
        assert!(rows > 0);
        assert_says(&sandbox.read("out/report.html"), &[&format!("covers {rows} of the 100000 runs")]);
        sandbox.shell("test -z \"$(find out -name '.*')\"");
    }
}
