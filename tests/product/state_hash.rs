//! The hash covers state, and only state.

use photovore_sim::StateHash;

use crate::support::{after, built_in, first, scene, world};

fn scripted(script: &str) -> StateHash {
    let text = format!(r#"(robots: [(brain: Script("a.rhai"), at: (1, 1))], files: {{"a.rhai": {script:?}}})"#);
    let world = after(scene(&text), 1.0);
    assert!(first(&world).brain().fault().is_none(), "{script}");
    world.state_hash()
}

#[test]
fn it_is_the_documented_list_of_values() {
    let (one, half) = (1_f64.to_bits(), 0.5_f64.to_bits());
    let clock = [1, 0, 1];
    let body = [2, 0, one, half, one, 0, 0, 0, 0, 0, 0];
    let bytes: Vec<u8> = clock.into_iter().chain(body).flat_map(u64::to_le_bytes).collect();
    assert_eq!(world("(pucks: [(at: (1, 0.5))])").state_hash().0, xxhash_rust::xxh3::xxh3_64(&bytes));
}

#[test]
fn names_and_settings_that_change_nothing_leave_it_alone() {
    let hash = |name, changes: &[&str]| after(built_in(name, 1, changes), 20.0).state_hash();
    let renamed = ["name=Other", "about=Other", "robots.*.name=Bo", "swarms.*.name=Moth", "paused=true"];
    assert_eq!(hash("welcome", &renamed), hash("welcome", &[]));
    assert_eq!(hash("merwol", &["robots.0.program.skip_first_scheme=true"]), hash("merwol", &[]));
    let renamed = ["learners.0.name=other", r#"swarms.0.brain=Bumper("other")"#];
    assert_eq!(hash("bumper", &renamed), hash("bumper", &[]));
}

#[test]
fn an_arrival_changes_it() {
    // The lamp is too dim to be sensed, so where it hangs changes nothing else.
    let [near, far] = [1.0, 1.9].map(|x| {
        let text = format!("(lamps: [(at: ({x}, 1), candela: 0.000001)], robots: [(brain: Merwol, at: (0.9, 1))])");
        after(scene(&text), 5.0)
    });
    assert!(first(&near).pose() == first(&far).pose());
    assert!(first(&near).arrived_s().is_some() && first(&far).arrived_s().is_none());
    assert_ne!(near.state_hash(), far.state_hash());
}

#[test]
fn a_scripts_memory_counts_by_value_and_type() {
    assert_eq!(
        scripted("memory.a = 1; memory.b = [2];"),
        scripted("memory.b = [1 + 1]; /* Reworded. */ memory.a = 1;")
    );
    let values = ["1", "1.0", "true", "'1'", r#""1""#, "[1]", "[[1]]", "[1, ()]", "#{b: 1}", "#{c: 1}", "()"];
    let hashes = values.map(|value| scripted(&format!("memory.a = {value};")));
    for (index, hash) in hashes.iter().enumerate() {
        assert!(!hashes[..index].contains(hash), "{}", values[index]);
    }
}
