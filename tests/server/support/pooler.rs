//! PgBouncer with its default settings, on a socket in its database's folder.

use std::{
    fs,
    os::unix::net::UnixStream,
    path::{Path, PathBuf},
    process::{Child, Stdio},
};

use super::{
    cluster::{Cluster, PASSWORD},
    wait_until,
};

pub struct Pooler {
    child: Child,
    pub socket: PathBuf,
    pub url: String,
}

impl Pooler {
    pub fn before(cluster: &Cluster) -> Self {
        let folder = cluster.folder();
        let settings = format!(
            "[databases]\n* = host={0}\n[pgbouncer]\nunix_socket_dir = {0}\nauth_file = users\n",
            folder.display()
        );
        fs::write(folder.join("pgbouncer.ini"), settings).unwrap();
        fs::write(folder.join("users"), format!("\"photovore\" \"{PASSWORD}\"\n")).unwrap();
        // Debian keeps it off most users' PATH.
        let program = Some(Path::new("/usr/sbin/pgbouncer")).filter(|path| path.exists());
        let mut command = cluster.command(program.unwrap_or("pgbouncer".as_ref()));
        let child = command.arg("pgbouncer.ini").stderr(Stdio::null()).spawn().expect("is PgBouncer installed?");
        let pooler = Self { child, socket: folder.join(".s.PGSQL.6432"), url: cluster.url().replace(":5432", ":6432") };
        wait_until("PgBouncer listens", || UnixStream::connect(&pooler.socket).is_ok());
        pooler
    }
}

impl Drop for Pooler {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
