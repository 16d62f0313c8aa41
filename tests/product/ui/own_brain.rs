//! A brain that the playground has never heard of gets a place in its tools, its form and its inspector.

use bevy_egui::egui::accesskit::Role;
use photovore::model::{FileCommand, Opening};
use photovore_sim::prelude::*;

use super::User;
use crate::support::{Sandbox, first};

table! {
    pub struct TopSettings {
        /// How fast it spins.
        whirl: u8 = 40, "%" in 0..=100;
    }
}

#[derive(Clone)]
struct Top;

impl Brain for Top {
    fn decide(&mut self, io: &mut BrainIo) -> Option<Pulses> {
        let whirl = io.config.settings::<TopSettings>().whirl as i8;
        io.log("dizziness", 2.5);
        Some(io.driving(whirl, -whirl))
    }

    fn list_state(&self, _: &mut StateList) {}

    fn explain(&self, config: &BrainConfig) -> String {
        format!("It spins at {}%.", config.settings::<TopSettings>().whirl)
    }

    fn inspect(&self, _: &BrainConfig) -> Vec<Detail> {
        vec![Detail::Listing { title: "Plan", text: "Round and round".into() }, Detail::Figure(Box::new(()))]
    }
}

static TOP: BrainKind =
    BrainKind { takes: Takes::settings::<TopSettings>(), ..BrainKind::new("Top", |_| Box::new(Top)) };

#[test]
fn it_can_be_added_edited_inspected_and_saved() {
    let folder = Sandbox::new().with("a.ron", "()");
    let mut user = User::opens(&folder, "a.ron");
    let (path, registry) = (folder.path("a.ron"), Registry::default().with_brain(&TOP));
    user.model().send(FileCommand::Open(Box::new(Opening::open(&path, &[], &registry).unwrap())));
    user.settle();

    user.clicks("Robot");
    user.clicks("Top");
    user.clicks_at([1.0, 1.0, 0.0]);
    for text in ["It spins at 40%.", "Round and round", "dizziness: 2.5"] {
        user.must_see(text);
    }
    user.clicks("Edit");
    assert!(!user.sees("Valences"));
    user.types(Role::SpinButton, "Whirl", "75");
    user.clicks("Inspect");
    user.must_see("It spins at 75%.");

    user.clicks("File");
    user.clicks("Save");
    assert!(folder.read("a.ron").contains("brain: Top(whirl: 75)"));
    user.model().send(FileCommand::OpenPath(path));
    assert_eq!(first(user.world()).explain(), "It spins at 75%.");
}
