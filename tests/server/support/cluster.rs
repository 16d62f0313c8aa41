//! A throwaway PostgreSQL. Its only socket is in its own folder, so it meets no other.

use std::{
    fs,
    os::unix::{
        fs::{MetadataExt, chown},
        process::CommandExt,
    },
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

pub const PASSWORD: &str = "hunter2-secret";
/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

pub struct Cluster {
    folder: TempDir,
    runs_as_nobody: bool,
}

impl Cluster {
    pub fn new() -> Self {
        // Every user can reach this folder, it is on disk, and its path is short enough for a socket.
        let folder = tempfile::tempdir_in("/var/tmp").unwrap();
        fs::write(folder.path().join("password"), PASSWORD).unwrap();
        let runs_as_nobody = folder.path().metadata().unwrap().uid() == 0;
        if runs_as_nobody {
            for path in [folder.path(), &folder.path().join("password")] {
                chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
            }
        }
        let cluster = Self { folder, runs_as_nobody };
        let flags = "-D data -U photovore --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync";
        succeed(cluster.tool("initdb").args(flags.split(' ')));
        cluster.start();
        cluster
    }

    pub fn start(&self) {
        let settings = format!("-p 5432 -c listen_addresses='' -k {}", self.folder.path().display());
        succeed(self.tool("pg_ctl").args(["start", "-D", "data", "-l", "log", "-w", "-o", &settings]));
    }

    /// Stops it with no checkpoint, as a power cut would.
    pub fn crash(&self) {
        succeed(&mut self.stop());
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn socket(&self) -> PathBuf {
        self.folder.path().join(".s.PGSQL.5432")
    }

    pub fn url(&self) -> String {
        format!("postgres://photovore:{PASSWORD}@localhost:5432/postgres?host={}", self.folder.path().display())
    }

    pub fn sql(&self, statements: &str) -> String {
        succeed(self.tool("psql").args(["-XAt", "-d", &self.url(), "-c", statements])).trim().into()
    }

    /// Runs one of PostgreSQL's programs in its folder.
    pub fn run(&self, program: &str, arguments: &str) {
        let login = [("PGPORT", "5432"), ("PGUSER", "photovore"), ("PGPASSWORD", PASSWORD)];
        succeed(self.tool(program).args(arguments.split(' ')).env("PGHOST", self.folder()).envs(login));
    }

    /// A program that runs as the database's user, in its folder.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env("HOME", self.folder.path());
        if self.runs_as_nobody {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    fn stop(&self) -> Command {
        let mut command = self.tool("pg_ctl");
        command.args(["stop", "-D", "data", "-m", "immediate", "-w"]);
        command
    }

    /// Debian keeps these off the PATH.
    pub fn tool(&self, name: &str) -> Command {
        let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
        let newest = versions.map(|version| version.path().join("bin")).filter(|bin| bin.join("initdb").exists()).max();
        self.command(&newest.unwrap_or_default().join(name))
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        let _ = self.stop().output();
    }
}

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("is PostgreSQL installed? {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
