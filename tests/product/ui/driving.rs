//! A person drives a robot.

use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, vec2};
use photovore::model::PlayCommand;

use super::{User, pair};

fn steering(user: &User) -> Option<[i8; 2]> {
    user.world().robots().next().unwrap().steering()
}

fn holds(user: &mut User, key: Key, frames: usize) {
    user.harness.key_down(key);
    user.frames(frames);
    user.harness.key_up(key);
    user.settle();
}

#[test]
fn the_keys_drive_it_and_that_rewinds_and_then_its_brain_has_it_back() {
    let (_folder, mut user) = pair();
    let scene = user.scene();
    user.clicks("Drive it yourself");
    user.must_see("You are Ada");
    holds(&mut user, Key::ArrowUp, 100);
    let pose = user.world().robots().next().unwrap().pose();
    assert!((pose.at.x - (1.5 + 2.0 * 0.094)).abs() < 0.01 && pose.at.y == 0.5, "{pose:?}");

    let before = user.world().tick();
    holds(&mut user, Key::ArrowLeft, 30);
    assert!(user.world().tick() > before, "the key doesn't rewind");
    assert!((30.0..90.0).contains(&user.world().robots().next().unwrap().pose().heading_deg()));
    user.presses(Modifiers::NONE, Key::T);
    assert_eq!((steering(&user), user.scene()), (None, scene));

    user.waits(2);
    let (end, hash) = (user.world().tick(), user.world().state_hash());
    user.model().send(PlayCommand::Seek(50));
    user.settle();
    user.must_see("Here a person drove Ada");
    assert_eq!(steering(&user), Some([100, 100]));
    user.drags([1.0, 1.0, 0.0], [1.2, 1.2, 0.0]);
    user.model().send(PlayCommand::Seek(end));
    user.settle();
    assert_eq!((user.world().state_hash(), user.model().playback().last_tick()), (hash, end));
}

#[test]
fn the_pointer_is_a_stick_that_moves_no_lamp_and_the_room_can_be_hidden() {
    let (_folder, mut user) = pair();
    let scene = user.scene();
    user.clicks("Drive it yourself");
    let base = user.on_screen([0.5, 1.5, 0.15]);
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    user.harness.event(Event::PointerMoved(base));
    user.harness.event(button(base, true));
    for (push, expected) in [(vec2(0.0, -30.0), [50, 50]), (vec2(200.0, 0.0), [60, -60])] {
        user.harness.event(Event::PointerMoved(base + push));
        user.settle();
        assert_eq!(steering(&user), Some(expected));
    }
    user.harness.event(button(base, false));
    user.settle();
    assert_eq!((steering(&user), user.scene()), (Some([0, 0]), scene));

    user.clicks("Hide the room");
    user.must_see("This is all that it senses");
    user.clicks("Give it back");
    assert!(!user.sees("This is all that it senses"));
}
