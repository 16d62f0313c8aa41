//! Imports point one way, as `docs/architecture.md` draws them.

mod imports;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::PathBuf,
};

use imports::Path;

fn repository(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Each module's source, from a crate's `src`.
fn sources(folder: PathBuf, module: &Path) -> BTreeMap<Path, String> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let child = [&module[..], std::slice::from_ref(&name)].concat();
        if path.is_dir() {
            found.extend(sources(path, &child));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let own = if name == "lib" || name == "mod" { module.clone() } else { child };
            found.insert(own, fs::read_to_string(path).unwrap());
        }
    }
    found
}

/// A folder counts as one module to those outside it. Only a parent and its own children may use each other.
fn circles(sources: &BTreeMap<Path, String>) -> Vec<String> {
    let (mut circles, mut arrows) = (Vec::new(), BTreeMap::new());
    for (user, used) in imports::uses(sources) {
        let shared = user.iter().zip(&used).take_while(|(a, b)| a == b).count();
        let why = format!("{} uses {}", user.join("::"), used.join("::"));
        if shared == used.len() && user.len() > shared + 1 {
            circles.push(format!("{why}, which is above its parent"));
        } else if shared < user.len().min(used.len()) {
            arrows.insert((user[..=shared].to_vec(), used[..=shared].to_vec()), why);
        }
    }
    // An arrow is in no circle if nothing leads to its start, or nothing leads on from its end.
    loop {
        let (starts, ends): (BTreeSet<Path>, BTreeSet<Path>) = arrows.keys().cloned().unzip();
        let before = arrows.len();
        arrows.retain(|(start, end), _| ends.contains(start) && starts.contains(end));
        if arrows.len() == before {
            return circles.into_iter().chain(arrows.into_values()).collect();
        }
    }
}

#[test]
fn no_two_modules_import_each_other() {
    let members = ["crates", "firmware"].into_iter().flat_map(|folder| fs::read_dir(repository(folder)).unwrap());
    let crates = members.map(|entry| entry.unwrap().path()).chain([repository("")]);
    let mut found = Vec::new();
    for folder in crates.map(|it| it.join("src")).filter(|it| it.is_dir()) {
        let circles = circles(&sources(folder.clone(), &Vec::new()));
        found.extend(circles.into_iter().map(|why| format!("{}: {why}", folder.display())));
    }
    assert!(found.is_empty(), "these imports are in circles:\n{}", found.join("\n"));
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let count = |files: &[(&str, &str)]| {
        let path = |name: &str| name.split_terminator('/').map(String::from).collect();
        circles(&files.iter().map(|&(name, source)| (path(name), source.to_owned())).collect()).len()
    };
    let root = ("", "mod a; mod b; mod c; pub use a::A as Alias; pub use self::b::{x::X, B}; struct Root;");
    let (b, c) = (("b", "mod x; struct B;"), ("c", "use super::a::A;"));
    assert_eq!(count(&[root, ("a", "use crate::{B, Root};"), b, ("b/x", "use super::B;"), c]), 0);
    assert_eq!(count(&[root, ("a", "use crate::{Root, X};"), b, ("b/x", "use crate::Alias;"), c]), 2);
    assert_eq!(count(&[root, ("a", "use crate::B;"), b, ("b/x", "m! { super::super::c::f() }"), c]), 3);
    assert_eq!(count(&[root, ("a", ""), b, ("b/x", "use crate::Root;"), c]), 1);
}

#[test]
fn no_folder_of_the_program_uses_a_later_one() {
    const LAYERS: [&str; 7] = ["remote", "view", "record", "platform", "model", "ui", "cli"];
    let layer = |path: &Path| LAYERS.iter().position(|layer| *layer == path[0]).expect("each folder is in LAYERS");
    for (user, used) in imports::uses(&sources(repository("src"), &Vec::new())) {
        assert!(layer(&user) >= layer(&used), "{user:?} uses {used:?}, which comes after it");
    }
}

#[test]
fn the_model_has_no_egui() {
    for (module, source) in sources(repository("src/model"), &Vec::new()) {
        assert!(!source.contains("egui"), "{module:?} does");
    }
}
