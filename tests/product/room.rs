//! A body that has no room in the arena is refused.

use photovore_sim::{
    Input, Simulation,
    scene::{Edit, Hardware, Robot, Size},
};

use crate::support::{Sandbox, assert_says, replace, world};

fn tiny_arena(things: &str) -> Sandbox {
    Sandbox::new().with("a.ron", format!("(arena: (size: (0.4, 0.2)),\n{things})"))
}

fn robot(fields: &str) -> String {
    format!("robots: [(brain: Merwol, at: (0.2, 0.1), {fields})]")
}

#[test]
fn a_body_that_is_larger_than_the_arena_is_refused_with_its_place() {
    for things in [
        robot("hardware: (length: 1)"),
        robot("hardware: (width: 0.3)"),
        robot("hardware: (round: true, length: 0.21)"),
        robot("heading_deg: 90, hardware: (length: 0.3)"),
        robot("heading_deg: 45, hardware: (length: 0.19, width: 0.19)"),
        "pucks: [(at: (0.2, 0.1), radius: 0.11)]".into(),
        format!("pucks: [{}]", "(at: (0.2, 0.1), radius: 0.1),".repeat(3)),
    ] {
        for command in ["check", "run"] {
            assert_says(&tiny_arena(&things).fails(&format!("{command} a.ron")), &["a.ron:2:", "cannot fit"]);
        }
    }
    tiny_arena("swarms: [(brain: Merwol, count: 1, hardware: (length: 1))]").fails("run a.ron");
}

#[test]
fn one_that_just_fits_is_taken() {
    for fields in ["hardware: (length: 0.39, width: 0.2)", "heading_deg: 90, hardware: (length: 0.2, width: 0.39)"] {
        tiny_arena(&robot(fields)).succeeds("run a.ron --seconds 1");
    }
}

#[test]
fn an_edit_cannot_grow_a_body_or_shrink_the_arena_past_that() {
    let mut world = world(&format!("(arena: (size: (0.9, 0.9)), {})", robot("hardware: (length: 0.3)")));
    let refuse = |input: Input, world: &mut Simulation| {
        let before = world.scene().clone();
        assert_says(&world.apply(&input).unwrap_err().to_string(), &["cannot fit"]);
        assert_eq!(world.scene(), &before);
    };
    let hardware = Hardware { length: 1.0, ..Hardware::default() };
    refuse(replace(0, Robot { hardware, ..world.scene().robots[0].clone() }), &mut world);
    let mut setup = world.scene().setup();
    setup.arena.size = Size(0.25, 0.25);
    refuse(Input::Edits(vec![Edit::Setup(Box::new(setup))]), &mut world);
}
