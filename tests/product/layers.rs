//! Imports point one way, as `docs/architecture.md` draws them.

use std::{fs, path::Path};

use crate::support::repository;

/// Each may use only those before it.
const LAYERS: [&str; 5] = ["remote", "view", "record", "ui", "cli"];

/// The top-level modules that paths from `crate::` name.
fn roots(source: &str) -> Vec<&str> {
    fn word(text: &str) -> &str {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let mut roots = Vec::new();
    for path in source.split("crate::").skip(1) {
        let Some(list) = path.strip_prefix('{') else {
            roots.push(word(path));
            continue;
        };
        let mut depth = 0;
        let is_a_top_comma = |c: char| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            c == ',' && depth == 0
        };
        roots.extend(list.split(';').next().unwrap().split(is_a_top_comma).map(word));
    }
    roots
}

fn check(path: &Path, later: &[&str]) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| check(&entry.unwrap().path(), later));
    }
    for root in roots(&fs::read_to_string(path).unwrap()) {
        assert!(!later.contains(&root), "{} uses `{root}`, which comes after it", path.display());
    }
}

#[test]
fn no_folder_uses_a_later_one() {
    assert_eq!(roots("use crate::{a::{b, c}, d}; crate::e::f()"), ["a", "d", "e"]);
    let folders = fs::read_dir(repository("src")).unwrap().map(|entry| entry.unwrap().path());
    for folder in folders.filter(|path| path.is_dir()) {
        let place = LAYERS.iter().position(|layer| folder.ends_with(layer)).expect("each folder is in LAYERS");
        check(&folder, &LAYERS[place + 1..]);
    }
}
