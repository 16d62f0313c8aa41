//! `photovore serve` in a folder of its own.

use std::{
    fs::{self, File},
    net::SocketAddr,
    path::PathBuf,
    process::{Child, Command, ExitStatus},
};

use serde_json::{Value, json};
use tempfile::{NamedTempFile, TempDir};

use super::{
    cluster::Cluster,
    pooler::Pooler,
    wait_until,
    wire::{Reply, TOKEN, exchange, request},
};

pub const XML: &str = include_str!("learners.xml");
const PHOTOVORE: &str = env!("CARGO_BIN_EXE_photovore");

/// A folder that is also the user's home, with `learners.xml` in it, and perhaps a database.
pub struct Site {
    folder: TempDir,
    pooler: Option<Pooler>,
    pub cluster: Option<Cluster>,
}

impl Site {
    pub fn embedded() -> Self {
        // The temporary folder is often in memory, where waiting for the disk costs nothing.
        let site =
            Self { folder: tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), pooler: None, cluster: None };
        site.write("learners.xml", XML);
        site
    }

    pub fn postgres() -> Self {
        Self { cluster: Some(Cluster::new()), ..Self::embedded() }
    }

    /// A database that servers reach through PgBouncer.
    pub fn pooled() -> Self {
        let site = Self::postgres();
        Self { pooler: Some(Pooler::before(site.cluster())), ..site }
    }

    pub fn serializable() -> Self {
        let site = Self::postgres();
        site.cluster().sql("ALTER ROLE photovore SET default_transaction_isolation = serializable");
        site
    }

    /// Where servers reach the database.
    pub fn socket(&self) -> PathBuf {
        self.pooler.as_ref().map_or_else(|| self.cluster().socket(), |pooler| pooler.socket.clone())
    }

    pub fn url(&self) -> String {
        self.pooler.as_ref().map_or_else(|| self.cluster().url(), |pooler| pooler.url.clone())
    }

    pub fn cluster(&self) -> &Cluster {
        self.cluster.as_ref().unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Runs a script in the folder, where `$PHOTOVORE` is the binary.
    pub fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("bash");
        command.args(["-euo", "pipefail", "-c", script]).current_dir(&self.folder).env("HOME", self.folder.path());
        command.env_remove("XDG_CONFIG_HOME").env("PHOTOVORE", PHOTOVORE).env("PHOTOVORE_TOKEN", TOKEN);
        command
    }

    /// Serves from this site's store, unless the arguments name another. A busy machine must not look like an outage.
    pub fn command(&self, arguments: &str) -> Command {
        let cluster = self.cluster.as_ref().filter(|_| !arguments.contains("--store "));
        let store = cluster.map(|_| format!("--store '{}' --store-timeout-s 3600", self.url())).unwrap_or_default();
        self.shell(&format!("exec \"$PHOTOVORE\" serve {arguments} --listen 127.0.0.1:0 {store}"))
    }

    #[track_caller]
    pub fn serve(&self, flags: &str) -> Server {
        Server::start(&mut self.command(&format!("learners.xml {flags}")))
    }

    /// With the usual `--store-timeout-s`.
    #[track_caller]
    pub fn serve_from(&self, url: &str) -> Server {
        self.serve(&format!("--store '{url}'"))
    }

    #[track_caller]
    pub fn fails(&self, flags: &str) -> String {
        Server::fails(&mut self.command(&format!("learners.xml {flags}")))
    }
}

/// Killed with SIGKILL when dropped.
pub struct Server {
    child: Child,
    log: NamedTempFile,
    pub address: SocketAddr,
}

impl Server {
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        let (server, exit) = Self::launch(command);
        assert!(exit.is_none(), "it did not start:\n{}", server.log());
        server
    }

    /// The message of a server that must refuse to start, without a panic.
    #[track_caller]
    pub fn fails(command: &mut Command) -> String {
        let (server, exit) = Self::launch(command);
        assert!(matches!(exit.and_then(|exit| exit.code()), Some(1 | 2)), "{exit:?}:\n{}", server.log());
        server.log()
    }

    fn launch(command: &mut Command) -> (Self, Option<ExitStatus>) {
        let log = NamedTempFile::new().unwrap();
        let child = command.stderr(File::create(log.path()).unwrap()).spawn().unwrap();
        let (mut server, mut exit) = (Self { child, log, address: ([127, 0, 0, 1], 0).into() }, None);
        wait_until("the server listens or ends", || {
            exit = server.child.try_wait().unwrap();
            let log = server.log();
            let line = log.split_once("listening on http://").and_then(|(_, rest)| rest.split_once('\n'));
            line.inspect(|(address, _)| server.address = address.parse().unwrap()).is_some() || exit.is_some()
        });
        (server, exit)
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.log.path()).unwrap()
    }

    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process_id());
        assert!(Command::new("bash").args(["-c", &kill]).status().unwrap().success());
    }

    #[track_caller]
    pub fn ends_cleanly(mut self) {
        wait_until("the server ends", || self.child.try_wait().unwrap().is_some());
        assert!(self.child.wait().unwrap().success(), "{}", self.log());
    }

    pub fn call(&self, method: &str, path: &str, body: &str) -> Reply {
        exchange(self.address, request(method, path, body))
    }

    pub fn get(&self, path: &str) -> Reply {
        self.call("GET", path, "")
    }

    /// `more` holds the optional fields.
    pub fn send(&self, context: &str, robot: &str, event: u32, mut more: Value) -> Reply {
        (more["context"], more["robot"], more["event"]) = (context.into(), robot.into(), event.into());
        self.call("POST", "/v1/events", &more.to_string())
    }

    /// One update in `doors`.
    #[track_caller]
    pub fn teach(&self, robot: &str) {
        self.send("doors", robot, 1, json!({ "values": [0] })).ok();
        self.send("doors", robot, 2, json!({})).ok();
    }

    #[track_caller]
    pub fn report(&self, context: &str) -> Value {
        self.get(&format!("/v1/contexts/{context}")).ok()
    }

    #[track_caller]
    pub fn updates(&self, context: &str) -> u64 {
        self.report(context)["updates"].as_u64().unwrap()
    }

    #[track_caller]
    pub fn export(&self, context: &str) -> String {
        let reply = self.get(&format!("/v1/contexts/{context}/state"));
        reply.ok();
        reply.body
    }

    pub fn import(&self, context: &str, state: &str) -> Reply {
        self.call("PUT", &format!("/v1/contexts/{context}/state"), state)
    }

    #[track_caller]
    pub fn wait_for_log(&self, text: &str) {
        wait_until(&format!("the log says {text:?}"), || self.log().contains(text));
    }

    /// Waits out any 503.
    #[track_caller]
    pub fn wait_for_updates(&self, context: &str) -> u64 {
        retry(|| self.get(&format!("/v1/contexts/{context}")))["updates"].as_u64().unwrap()
    }

    #[track_caller]
    pub fn wait_for_health(&self, status: u16) {
        wait_until(&format!("/health answers {status}"), || self.get("/health").status == status);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Repeats a call for as long as a robot would.
#[track_caller]
pub fn retry(call: impl Fn() -> Reply) -> Value {
    let mut reply = None;
    wait_until("the call gets no 5xx", || reply.insert(call()).status < 500);
    reply.unwrap().ok()
}
