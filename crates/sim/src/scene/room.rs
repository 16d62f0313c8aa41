//! Whether the bodies have room in the arena. Those that don't would stand inside its walls, or each other, for good.
//!
//! This is apart from [`Scene::validate`] because a saved run must play as it was, whatever it holds.

use std::f32::consts::PI;

use bevy::math::Vec2;

use super::{Hardware, ItemKind, Problem, Scene};

impl Scene {
    /// Swarms are left to [`Scene::place`], which gives each member room or refuses them.
    pub fn check_room(&self) -> Result<(), Problem> {
        let robots = self.robots.iter().enumerate().map(|(index, robot)| {
            (ItemKind::Robot.at(index), "hardware", Outline::of_robot(&robot.hardware, robot.heading_deg))
        });
        let pucks = self
            .pucks
            .iter()
            .enumerate()
            .map(|(index, puck)| (ItemKind::Puck.at(index), "radius", Outline::disc(puck.radius)));

        let arena_m = self.arena.size.vec();
        let mut free_m2 = f64::from(arena_m.element_product());
        for (slot, field, Outline { span_m, area_m2 }) in robots.chain(pucks) {
            free_m2 -= f64::from(area_m2);
            let cause = if span_m.cmpgt(arena_m + ROUNDING_M).any() {
                format!(
                    "it needs {:.3} × {:.3} m, and the arena is {} × {} m",
                    span_m.x, span_m.y, arena_m.x, arena_m.y
                )
            } else if free_m2 < 0.0 {
                "with those before it, it covers more than the whole floor".into()
            } else {
                continue;
            };
            let problem = Problem::new(format!("this body cannot fit: {cause}; make it smaller, or the arena larger"));
            return Err(problem.within(field).within_slot(slot));
        }
        Ok(())
    }
}

/// Lets a body that is turned by a right angle fill the arena's width exactly.
const ROUNDING_M: f32 = 1e-5;

struct Outline {
    /// Along x and y.
    span_m: Vec2,
    area_m2: f32,
}

impl Outline {
    fn disc(radius_m: f32) -> Self {
        Self { span_m: Vec2::splat(2.0 * radius_m), area_m2: PI * radius_m * radius_m }
    }

    fn of_robot(&Hardware { round, length, width, .. }: &Hardware, heading_deg: f32) -> Self {
        if round {
            return Self::disc(length / 2.0);
        }
        let (sin, cos) = libm::sincosf(heading_deg.to_radians());
        let (along, across) = (Vec2::new(cos, sin).abs(), Vec2::new(sin, cos).abs());
        Self { span_m: length * along + width * across, area_m2: length * width }
    }
}
