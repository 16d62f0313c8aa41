//! What a learner keeps when its XML, its scheme or its state changes.

use photovore_sim::{
    Input, Playback, Simulation,
    files::Source,
    pong::court::Side,
    scene::{Edit, Generator, ItemKind, Learner, Scene},
    ticks,
};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use vsla::Scheme;

use crate::support::{assert_it_repeats, assert_says, built_in};

const SCENES: [&str; 2] = ["bumper", "pong"];

fn trained(name: &str) -> Simulation {
    let mut world = Simulation::new(built_in(name, &[])).unwrap();
    world.run_for(60.0);
    assert!(world.learners()[0].context.patterns().len() > 1);
    world
}

fn twin(world: &Simulation) -> Simulation {
    Simulation::from(&world.snapshot())
}

fn apply(world: &mut Simulation, edits: Vec<Edit>) {
    world.apply(&Input::Edits(edits)).unwrap();
}

/// The edits of typing in the first learner's XML.
fn typing(scene: &Scene, from: &str, to: &str) -> Vec<Edit> {
    let name = &scene.learners[0].xml;
    assert!(scene.files[name].contains(from), "{from}");
    scene.edits_to_write_file(name, scene.files[name].replace(from, to).into())
}

fn loading(world: &Simulation, state: &str) -> Vec<Edit> {
    world.scene().learned_state_edits(0, &Source::new("state.json", state)).unwrap()
}

fn schemes(world: &Simulation) -> Vec<Scheme> {
    world.learners().iter().map(|learner| learner.context.scheme()).collect()
}

#[test]
fn a_free_edit_leaves_no_trace_in_the_run() {
    for name in SCENES {
        let (start, mut control) = (trained(name), trained(name));
        control.run_for(20.0);
        for (from, to) in [
            ("<Events ", "  <Events  "),
            ("</Actions>", "<!-- A note. --></Actions>"),
            ("<Action Id=\"1\" Name=\"", "<Action Id=\"1\" Name=\"First "),
            ("<EventManager ", "<EventManager Session=\"mine\" "),
            ("<Events ", "<Events MaxPatterns=\"1000\" "),
        ] {
            let (mut world, edits) = (twin(&start), typing(start.scene(), from, to));
            assert_eq!(world.learners_erased_by(&edits), [""; 0]);
            apply(&mut world, edits);
            world.run_for(20.0);
            assert_eq!(world.state_hash(), control.state_hash(), "{name}: {to}");
            assert_eq!(world.learners()[0].curve, control.learners()[0].curve);
        }
    }
}

#[test]
fn a_new_rate_or_name_in_the_xml_takes_effect_on_what_was_learned() {
    for name in SCENES {
        let mut world = trained(name);
        let before = world.state_hash();
        for (from, to) in [
            ("\"Pursuit\" Rate=\"0.9", "\"Pursuit\" Rate=\"0.2"),
            ("<Action Id=\"1\" Name=\"", "<Action Id=\"1\" Name=\"First "),
        ] {
            let edits = typing(world.scene(), from, to);
            apply(&mut world, edits);
        }
        assert_eq!(world.state_hash(), before);
        assert_eq!(schemes(&world), [Scheme::Pursuit { rate: if name == "pong" { 0.29 } else { 0.2 } }]);
        assert_says(&world.learners()[0].context.config().actions()[0].label, &["First "]);
    }
}

#[test]
fn an_edit_that_must_erase_is_known_beforehand() {
    for name in SCENES {
        let start = trained(name);
        let learner = [start.learners()[0].name.clone()];
        for (from, to) in [("EventDepth=\"1\"", "EventDepth=\"2\""), ("<Events ", "<Events MaxPatterns=\"1\" ")] {
            let (mut world, edits) = (twin(&start), typing(start.scene(), from, to));
            assert_eq!(world.learners_erased_by(&edits), learner);
            assert_eq!(world.state_hash(), start.state_hash());
            assert_eq!(Simulation::new(start.scene().clone()).unwrap().learners_erased_by(&edits), [""; 0]);
            apply(&mut world, edits);
            assert_eq!((world.learners()[0].context.updates(), world.learners()[0].curve.trials()), (0, 0));
        }
        for refused in [typing(start.scene(), "</Events>", ""), typing(start.scene(), "Id=\"2\"", "Id=\"22\"")] {
            assert_eq!(start.learners_erased_by(&refused), [""; 0]);
            assert!(twin(&start).apply(&Input::Edits(refused)).is_err());
        }
        let blank = Simulation::new(start.scene().clone()).unwrap().learners()[0].context.save();
        assert_eq!(start.learners_erased_by(&loading(&start, &blank)), learner);
    }
    let removal = [Edit::Pong(None), Edit::Remove(ItemKind::Learner.at(0))];
    assert_eq!(trained("pong").learners_erased_by(&removal), ["pong"]);
}

#[test]
fn a_learner_stays_on_its_server_unless_its_context_becomes_another() {
    for (to, stays) in [("<EventManager  ", true), ("<EventManager Session=\"b\" ", false)] {
        let mut world = trained("pong");
        world.apply(&Input::Remote { learner: 0, on: true }).unwrap();
        world.run_for(10.0);
        let edits = typing(world.scene(), "<EventManager ", to);
        apply(&mut world, edits);
        let learner = &world.learners()[0];
        assert_eq!((learner.remote.is_some(), learner.curve.trials() > 0), (stays, stays));
        assert!(learner.context.updates() > 0);
    }
}

#[test]
fn state_that_an_edit_outdates_goes_with_it_and_comes_back_with_undo() {
    let (state, mut world) = (trained("pong").learners()[0].context.save(), trained("pong"));
    let edits = loading(&world, &state);
    apply(&mut world, edits);
    let before = world.scene().clone();
    assert_eq!(typing(&before, "<Events ", "<Events  ").len(), 1);

    let edits = typing(&before, "Bins=\"16\"", "Bins=\"8\"");
    assert_eq!(world.learners_erased_by(&edits), ["pong"]);
    let undo = world.apply(&Input::Edits(edits)).unwrap();
    assert_eq!((world.scene().files.len(), world.learners()[0].context.updates()), (1, 0));
    apply(&mut world, undo);
    assert_eq!((world.scene(), world.learners()[0].context.save()), (&before, state));
}

#[test]
fn the_scheme_has_one_value_whether_it_is_set_or_typed() {
    let scene = built_in("pong", &["learners.0.scheme=Random"]);
    let (file, mut world) = (scene.learners[0].xml.clone(), Simulation::new(scene.clone()).unwrap());
    apply(&mut world, scene.edits_to_set_scheme(0, Scheme::Pursuit { rate: 0.5 }).unwrap());
    assert_eq!(*world.scene().files[&file], *scene.files[&file].replace("Rate=\"0.99\"", "Rate=\"0.5\""));
    assert_eq!((world.scene().learners[0].scheme, schemes(&world)), (None, vec![Scheme::Pursuit { rate: 0.5 }]));

    let mut world = Simulation::new(scene.clone()).unwrap();
    apply(&mut world, typing(&scene, "<Events ", "<Events  "));
    assert_eq!(schemes(&world), [Scheme::Random]);
    apply(&mut world, typing(&scene, "Rate=\"0.99\"", "Rate=\"0.3\""));
    assert_eq!(schemes(&world), [Scheme::Pursuit { rate: 0.3 }]);

    assert_says(scene.edits_to_set_scheme(0, Scheme::Pursuit { rate: 2.0 }).unwrap_err(), &["at most 1, not 2"]);
    assert_says(scene.edits_to_set_scheme(1, Scheme::Random).unwrap_err(), &["no such learner"]);
}

#[test]
fn of_learners_that_share_an_xml_only_the_one_that_is_set_changes() {
    let mut world = trained("pong");
    for name in ["rival", "spare"] {
        let twin = Learner { name: name.into(), ..world.scene().learners[0].clone() };
        apply(&mut world, vec![Edit::Insert(1, twin.into())]);
    }
    let (mut expected, before, mut random) = (schemes(&world), world.state_hash(), Generator::seed_from_u64(1));
    for _ in 0..30 {
        let index = random.random_range(0..3);
        expected[index] = *Scheme::ALL.choose(&mut random).unwrap();
        let edits = world.scene().edits_to_set_scheme(index, expected[index]).unwrap();
        apply(&mut world, edits);
        assert_eq!((schemes(&world), world.state_hash()), (expected.clone(), before));
    }
    assert_eq!(world.scene().files.len(), 3);
}

/// Steps until the first robot, or the right paddle, has a choice that awaits its outcome.
fn await_a_choice(world: &mut Simulation) {
    while pending(world).is_none() {
        world.step();
    }
}

fn pending(world: &Simulation) -> Option<vsla::Choice> {
    let paddle = world.pong().and_then(|pong| pong.learner(Side::Right));
    paddle.or_else(|| world.robots().next()?.learner())?.client.pending().cloned()
}

#[test]
fn a_pending_choice_is_not_credited_after_forget_or_load() {
    for (name, changes) in [("bumper", &["swarms.0.count=1"][..]), ("pong", &[])] {
        let mut start = Simulation::new(built_in(name, changes)).unwrap();
        start.run_for(60.0);
        let earlier = start.learners()[0].context.save();
        start.run_for(60.0);
        let updates = |world: &Simulation| world.learners()[0].context.updates();
        // The tick before a choice is credited.
        let start = loop {
            await_a_choice(&mut start);
            let before = start.snapshot();
            let updates_before = updates(&start);
            start.step();
            if updates(&start) > updates_before {
                break Simulation::from(&before);
            }
        };
        for input in [Input::Forget(0), Input::Edits(loading(&start, &earlier))] {
            let credited = |further: &[Input]| {
                let mut world = twin(&start);
                world.apply(&input).unwrap();
                assert_eq!(world.learners()[0].curve.trials(), 0);
                further.iter().for_each(|input| drop(world.apply(input).unwrap()));
                let before = updates(&world);
                world.step();
                updates(&world) - before
            };
            assert_eq!((credited(&[]), credited(&[Input::CarryOn(0)])), (0, 1), "{name}");
        }
    }
}

#[test]
fn loading_what_it_already_knows_changes_nothing() {
    for name in SCENES {
        let (mut world, control) = (trained(name), trained(name));
        let edits = loading(&world, &world.learners()[0].context.save());
        assert_eq!(world.learners_erased_by(&edits), [""; 0]);
        apply(&mut world, edits);
        assert_eq!(
            (world.state_hash(), &world.learners()[0].curve),
            (control.state_hash(), &control.learners()[0].curve)
        );
    }
}

#[test]
fn a_load_survives_a_snapshot_and_a_saved_run() {
    let mut playback = Playback::new(built_in("pong", &[])).unwrap();
    playback.seek(ticks(10.0));
    playback.send(Input::Edits(loading(playback.simulation(), &trained("pong").learners()[0].context.save()))).unwrap();
    assert_it_repeats(&mut playback, 200);
}
