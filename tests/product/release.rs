//! What a release asks of the systems that it is built on and runs on.

use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use crate::support::{Sandbox, assert_says, read, repository};

#[test]
fn the_windows_program_is_built_with_its_c_runtime_inside() {
    const WINDOWS: &str = "x86_64-pc-windows-msvc";
    let tools = Sandbox::new();
    for (tool, script) in [("rustc", format!("echo {WINDOWS}")), ("cargo", "echo \"$RUSTFLAGS\"; exit 1".into())] {
        fs::write(tools.path(tool), format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(tools.path(tool), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut release = Command::new("bash");
    release.arg(repository("scripts/release")).arg(tools.path("out")).env_remove("PHOTOVORE").env_remove("RUSTFLAGS");
    let path = format!("{}:{}", tools.path("").display(), std::env::var("PATH").unwrap());
    let flags = String::from_utf8(release.env("PATH", path).output().unwrap().stdout).unwrap();

    let is_static = |flags: &str| {
        let mut rustc = Command::new("rustc");
        let output = rustc.args(["--print", "cfg", "--target", WINDOWS]).args(flags.split_whitespace()).output();
        String::from_utf8(output.unwrap().stdout).unwrap().contains("crt-static")
    };
    assert_eq!([is_static(""), is_static(&flags)], [false, true]);
}

/// GitHub removes that runner in April 2027.
#[test]
fn the_linux_archive_gets_its_old_glibc_from_a_container() {
    let workflow = read(".github/workflows/ci.yml");
    assert!(!workflow.contains("ubuntu-22.04"));
    assert_says(&workflow, &["container: buildpack-deps:jammy"]);
}
