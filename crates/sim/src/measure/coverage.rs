//! Which of the floor's cells some robot's centre has visited.

use bevy::prelude::*;

use crate::{body::Pose, robot::SharedBuild, scene::CurrentScene};

const FINEST_CELL_M: f32 = 0.1;
/// About 5 kB, in every snapshot too.
const MOST_CELLS: f32 = 40_000.0;

/// No robot can sense this, so the state hash leaves it out.
#[derive(Resource, Clone, Default)]
pub(crate) struct Coverage {
    floor_m: Vec2,
    /// Columns and rows, which divide the floor evenly.
    cells: UVec2,
    cells_per_m: Vec2,
    /// A bit for each cell, row by row.
    visited: Vec<u32>,
    visited_count: u32,
}

impl Coverage {
    fn new(floor_m: Vec2) -> Self {
        let cell_m = (floor_m.element_product() / MOST_CELLS).sqrt().max(FINEST_CELL_M);
        let cells = (floor_m / cell_m + 0.5).as_uvec2().max(UVec2::ONE);
        let visited = vec![0; cells.element_product().div_ceil(u32::BITS) as usize];
        Self { floor_m, cells, cells_per_m: cells.as_vec2() / floor_m, visited, visited_count: 0 }
    }

    /// A floor of another size has other cells, and begins afresh.
    fn visit(&mut self, floor_m: Vec2, places: impl Iterator<Item = Vec2>) {
        if floor_m != self.floor_m {
            *self = Self::new(floor_m);
        }
        for at in places {
            let cell = (at * self.cells_per_m).as_uvec2().min(self.cells - 1);
            let index = cell.y * self.cells.x + cell.x;
            let (word, bit) = (&mut self.visited[(index / u32::BITS) as usize], 1 << (index % u32::BITS));
            if *word & bit == 0 {
                *word |= bit;
                self.visited_count += 1;
            }
        }
    }

    /// The share of cells visited, counting the places where robots now are.
    pub(super) fn share_with(&self, floor_m: Vec2, places: impl Iterator<Item = Vec2>) -> f64 {
        let mut now = self.clone();
        now.visit(floor_m, places);
        f64::from(now.visited_count) / f64::from(now.cells.element_product())
    }

    pub fn approximate_bytes(&self) -> usize {
        size_of_val(&self.visited[..])
    }
}

/// Runs before the bodies move, so that the place where a robot starts or is put down counts too.
pub(super) fn note(scene: Res<CurrentScene>, mut coverage: ResMut<Coverage>, robots: Query<&Pose, With<SharedBuild>>) {
    coverage.visit(scene.0.arena.size.vec(), robots.iter().map(|pose| pose.at));
}
