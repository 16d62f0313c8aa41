use std::io::Write;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, write::ZlibEncoder};
use photovore_sim::scene::{Scene, built_in::SCENES, link};

use crate::support::{assert_says, built_in};

fn open(text: &str) -> Result<Scene, String> {
    link::read(text).and_then(|source| Scene::from_ron(&source.text)).map_err(|error| error.to_string())
}

fn link_holding(contents: &[u8]) -> String {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(contents).unwrap();
    let data = URL_SAFE_NO_PAD.encode(packer.finish().unwrap());
    format!("#v1.{}.{data}", data.len())
}

#[test]
fn every_built_in_scene_comes_back_with_its_seed_and_files() {
    for name in SCENES.iter().map(|scene| scene.name) {
        let scene = built_in(name, u64::MAX, &[]);
        let text = link::write("https://example.org/class/#old", &scene).unwrap();
        assert!(text.starts_with("https://example.org/class/#v1.") && text.len() < 2500, "{name}: {text}");
        assert_eq!(open(&text), Ok(scene));
    }
}

#[test]
fn a_link_survives_being_wrapped_and_quoted_in_a_mail() {
    let scene = built_in("maze", 2, &[]);
    let text = link::write("", &scene).unwrap();
    let (head, tail) = text.split_at(70);
    for mangled in [
        format!("{head}\r\n {tail}>."),
        format!("> <example.org/class/{head}\n> {tail}>"),
        format!("[maze](Https://example.org/{head}%0D%0A{tail})"),
        format!("localhost:8000/{}\u{200b}{tail}", head.replace('#', "%23")),
        text.replace('_', "\\_"),
    ] {
        assert_eq!(Scene::open(&mangled, &[]).map(|loaded| loaded.scene), Ok(scene.clone()), "{mangled}");
    }
}

#[test]
fn a_link_that_is_cut_or_altered_anywhere_never_gives_another_scene() {
    let scene = built_in("race", 1, &[]);
    let text = link::write("", &scene).unwrap();
    for at in 3..text.len() {
        assert_says(&open(&text[..at]).unwrap_err(), &["cut off"]);
        for stray in ["A", "é"] {
            let altered = open(&format!("{}{stray}{}", &text[..at], &text[at + 1..]));
            assert!(altered.ok().is_none_or(|altered| altered == scene), "at {at}");
        }
    }
}

#[test]
fn what_is_too_large_too_new_or_not_a_scene_is_refused() {
    for (text, cause) in [
        (format!("#v1.200000.{}", "A".repeat(200_000)), "limit of 100000 characters"),
        (link_holding(&vec![b' '; 8 << 20]), "limit of 4 MB"),
        (link_holding(b"\xff\x00"), "not UTF-8"),
        (link_holding(br#"(robots: [(brain: Script("a.rhai"), at: (1.0, 1.0))])"#), "no folder to look in"),
        ("#v2.1.A".into(), "later version"),
        ("https://example.org/".into(), "no Photovore scene"),
    ] {
        assert_says(&open(&text).unwrap_err(), &[cause]);
    }
    let about = (0..100_000_u64).map(|n| n.wrapping_mul(0x9e37_79b9_7f4a_7c15).to_string()).collect();
    assert_says(&link::write("", &Scene { about, ..Scene::default() }).unwrap_err().to_string(), &["too large"]);
}
