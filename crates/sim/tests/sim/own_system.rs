//! A system from another crate, and its state.

use photovore_sim::{Run, files::Source, prelude::*};

use crate::support::{assert_it_repeats, assert_says, first, saved_and_opened, start};

const SCENE: &str = "(lamps: [(at: (1.8, 1))], robots: [(brain: Merwol, at: (0.2, 1))])";

/// The wheels stop for good once it has run out.
#[derive(Resource, Clone)]
struct Fuel {
    ticks: u64,
}

impl SystemState for Fuel {
    fn list_state(&self, list: &mut StateList) {
        list.whole(self.ticks);
    }
}

fn burn(mut fuel: ResMut<Fuel>, mut all: Query<&mut Wheels>) {
    fuel.ticks = fuel.ticks.saturating_sub(1);
    all.iter_mut().filter(|_| fuel.ticks == 0).for_each(|mut wheels| wheels.speed_m_s = [0.0; 2]);
}

fn with_fuel(ticks: u64) -> Registry {
    Registry::default().with_system("fuel", Phase::Learn, Fuel { ticks }, burn)
}

#[test]
fn it_acts_on_the_world_and_its_state_rewinds_and_saves() {
    let mut playback = start(&with_fuel(400), SCENE);
    playback.seek(300);
    assert_it_repeats(&mut playback, 200);
    let stranded = first(&playback).pose();
    playback.seek(900);
    assert_eq!(first(&playback).pose(), stranded);
    playback.seek(260);
    assert_eq!(playback.simulation().state::<Fuel>().unwrap().ticks, 140);

    let mut control = start(&Registry::default(), SCENE);
    control.seek(900);
    assert!(first(&control).pose().at.x > stranded.at.x + 0.2);
    // A plain world takes the system along with the snapshot.
    let mut world = Simulation::from(&control.simulation().snapshot());
    world.restore(&playback.simulation().snapshot());
    world.run_for(20.0);
    assert_eq!(world.robots().next().unwrap().pose(), stranded);
}

#[test]
fn its_state_alone_changes_the_hash() {
    let [less, more] = [400, 401].map(|ticks| start(&with_fuel(ticks), SCENE).simulation().state_hash());
    assert_ne!(less, more);
}

#[test]
fn systems_of_one_phase_run_in_the_order_in_which_they_were_added() {
    let double = |mut fuel: ResMut<Fuel>| fuel.ticks *= 2;
    for phase in [Phase::Decide, Phase::Learn, Phase::Drive, Phase::Physics, Phase::Measure] {
        let full = Fuel { ticks: 10 };
        let registry =
            Registry::default().with_system("a", phase, full.clone(), burn).with_system("b", phase, full, double);
        let mut playback = start(&registry, SCENE);
        playback.step();
        assert_eq!(playback.simulation().state::<Fuel>().unwrap().ticks, (10 - 1) * 2);
    }
}

#[test]
fn a_saved_run_gets_exactly_the_systems_that_it_names() {
    let parse = |playback: &Playback| Run::parse(&Source::new("a.run", playback.to_run().to_ron())).unwrap();
    let (fuelled, plain) = (start(&with_fuel(5), SCENE), start(&Registry::default(), SCENE));
    assert!(saved_and_opened(&fuelled).simulation().state::<Fuel>().is_some());
    assert!(Playback::replay(parse(&plain), &with_fuel(5)).unwrap().simulation().state::<Fuel>().is_none());
    assert_says(Playback::replay(parse(&fuelled), &Registry::default()).err().unwrap(), &["needs the system `fuel`"]);
}
