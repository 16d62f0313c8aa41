use photovore_sim::pong::court::Side;

use super::*;

fn recent_share(user: &User) -> f64 {
    user.world().learners()[0].curve.points().next_back().unwrap().1
}

#[test]
fn pong_trains_and_then_a_person_plays_by_mouse_and_keys() {
    let folder = Sandbox::new();
    let mut user = User::opens(&folder, "pong");
    user.clicks("Train");
    assert!(user.world().pong_summary().unwrap().balls >= 3000 && recent_share(&user) > 0.9);
    user.must_see("chose Zone");

    user.clicks("Play against it");
    user.must_see("You 0");
    user.must_see("games 0 : 0");
    let paddle_y = |user: &User| user.world().pong().unwrap().paddle(Side::Left).y;
    for height_m in [0.6, 0.25] {
        user.harness.hover_at(user.on_screen([0.5, height_m, 0.0]));
        user.frames(40);
    }
    assert_eq!(paddle_y(&user), 100.0);
    user.harness.key_down(Key::ArrowUp);
    user.frames(5);
    user.harness.key_up(Key::ArrowUp);
    user.frames(40);
    assert!((140.0..250.0).contains(&paddle_y(&user)), "{}", paddle_y(&user));

    user.clicks("⏸ Pause");
    user.clicks("File");
    user.chooses("Save run…", folder.path("match.run"));
    assert_eq!(folder.json("run match.run")["state_hash"], user.world().state_hash().to_string());
}

#[test]
fn schemes_are_compared_by_their_curves() {
    let folder = Sandbox::new();
    let mut user = User::opens(&folder, "pong");
    user.clicks("Train");
    user.clicks("Forget");
    user.picks("Scheme", "Random choice");
    user.clicks("Train");
    user.must_see("Before: Pursuit");
    user.must_see("Now: Random choice");
    assert!(recent_share(&user) < 0.4);
}

#[test]
fn a_second_learner_can_take_the_left_paddle() {
    let folder = Sandbox::new();
    let mut user = User::opens(&folder, "pong");
    user.clicks("Rival");
    user.clicks("Train");
    assert!(user.world().learners()[1].curve.points().next_back().unwrap().1 > 0.8);
}

#[test]
fn learned_state_is_saved_and_loaded_but_never_across_configurations() {
    let folder = Sandbox::new();
    let mut user = User::opens(&folder, "bumper");
    user.clicks("Train");
    user.clicks("⏸ Pause");
    user.must_see("Chances after");
    user.chooses("Save learned…", folder.path("room.json"));
    let saved = folder.read("room.json");
    for _ in 0..2 {
        user.clicks("Forget");
        assert_eq!(user.world().learners()[0].context.updates(), 0);
        user.chooses("Load learned…", folder.path("room.json"));
        assert_eq!(user.world().learners()[0].context.save(), saved);
    }

    let mut user = User::opens(&folder, "pong");
    for button in ["Load learned…", "Save learned…"] {
        user.chooses(button, folder.path("room.json"));
        user.must_see("learned under another configuration");
        user.clicks("Close");
    }
    assert_eq!(folder.read("room.json"), saved);
}
