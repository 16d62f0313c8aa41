//! Where things start. Swarms go where nothing else is.

use std::f32::consts::TAU;

use bevy::{
    math::{IVec2, Rect, UVec2, Vec2},
    platform::collections::{HashMap, HashSet},
};
use rand::RngExt;

use super::{ItemKind, Layout, Origin, Problem, Scene, Stream, Swarm, WallIndex, limits};

#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub origin: Origin,
    pub at: Vec2,
    pub heading_rad: f32,
}

/// Free room between the members of a swarm.
const GAP_M: f32 = 0.001;
/// Random tries for one member before the swarm is packed in rows instead.
const TRIES: usize = 200;
/// The most places that packing looks at, so that a vast floor with no room is refused quickly.
const PACKED_PLACES: f32 = 4e6;

impl Scene {
    /// The point under a lamp at the start.
    pub fn lamp_start(&self, index: usize) -> Vec2 {
        let lamp = &self.lamps[index];
        let Some(draw) = self.draw(ItemKind::Lamp.at(index)) else { return lamp.at.vec() };
        let room = Rect::from_center_half_size(lamp.at.vec(), Vec2::splat(lamp.scatter)).intersect(self.floor());
        random_point(room, &mut Stream::LampPlace.generator(self.seed, u64::from(draw - 1)))
    }

    /// Places every body but those in `standing`, which are already in the world at these points.
    pub fn place(&self, standing: &[(Origin, Vec2)]) -> Result<Vec<Start>, Problem> {
        let present: HashSet<Origin> = standing.iter().map(|(origin, _)| *origin).collect();
        let mut floor = Floor { walls: WallIndex::new(&self.walls), bodies: Discs::new(0.125) };
        let mut lamps_by_cell_size = HashMap::new();
        for &(origin, at) in standing {
            floor.bodies.add(at, self.radius_m(origin));
        }

        let robots = self.robots.iter().enumerate().map(|(i, robot)| (Origin::Robot(i), robot.at, robot.heading_deg));
        let pucks = self.pucks.iter().enumerate().map(|(i, puck)| (Origin::Puck(i), puck.at, 0.0));
        let mut starts = Vec::new();
        for (origin, at, heading_deg) in robots.chain(pucks).filter(|(origin, ..)| !present.contains(origin)) {
            let (at, radius_m) = (at.vec(), self.radius_m(origin));
            if floor.bodies.touching(at, radius_m).nth(limits::STACKED - 1).is_some() {
                let cause = format!("this passes the limit of {} bodies on top of each other", limits::STACKED);
                return Err(Problem::new(cause).within("at").within_slot(origin.slot()));
            }
            floor.bodies.add(at, radius_m);
            starts.push(Start { origin, at, heading_rad: heading_deg.to_radians() });
        }

        for (index, swarm) in self.swarms.iter().enumerate() {
            let origin = |member| Origin::Member { swarm: index, member };
            let wanted: Vec<u32> = (0..swarm.count)
                .filter(|&member| swarm.has_member(member) && !present.contains(&origin(member)))
                .collect();
            let draw = self.draw(ItemKind::Swarm.at(index)).expect("the seed places every swarm");
            let generator =
                |member: u32| Stream::MemberPlace.generator(self.seed, u64::from(draw - 1) << 32 | u64::from(member));
            // Swarms with much the same clearance share an index.
            let eighths = ((8.0 * swarm.lamp_clearance).ceil() as u32).next_power_of_two();
            let lamps = (swarm.lamp_clearance > 0.0 && !wanted.is_empty())
                .then(|| &*lamps_by_cell_size.entry(eighths).or_insert_with(|| self.lamp_index(eighths as f32 / 8.0)));
            let places = self.place_swarm(swarm, &wanted, generator, &floor, lamps).map_err(|room| {
                Problem::new(format!(
                    "this swarm cannot fit: there is room for {room} of its {} robots; lower `count` or give it more floor",
                    wanted.len()
                ))
                .within("count")
                .within_slot(origin(0).slot())
            })?;
            for (&member, at) in wanted.iter().zip(places) {
                floor.bodies.add(at, swarm.hardware.radius_m());
                starts.push(Start { origin: origin(member), at, heading_rad: generator(member).random::<f32>() * TAU });
            }
        }
        Ok(starts)
    }

    fn lamp_index(&self, cell_m: f32) -> Discs {
        let mut lamps = Discs::new(cell_m);
        (0..self.lamps.len()).for_each(|lamp| lamps.add(self.lamp_start(lamp), 0.0));
        lamps
    }

    /// A place for each wanted member, or else how many there is room for.
    fn place_swarm(
        &self,
        swarm: &Swarm,
        wanted: &[u32],
        generator: impl Fn(u32) -> super::Generator,
        floor: &Floor,
        lamps: Option<&Discs>,
    ) -> Result<Vec<Vec2>, usize> {
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let radius_m = swarm.hardware.radius_m() + GAP_M;
        let region =
            swarm.region.as_ref().map_or(self.floor(), |region| Rect::from_corners(region.from.vec(), region.to.vec()));
        let inside = Rect { min: Vec2::splat(radius_m), max: self.floor().max - radius_m };
        let centres = Rect { min: region.min.max(inside.min), max: region.max.min(inside.max) };
        if centres.min.cmpgt(centres.max).any() {
            return Err(0);
        }
        let is_by_a_lamp = |at| lamps.is_some_and(|lamps| lamps.touching(at, swarm.lamp_clearance).next().is_some());
        let is_free = |at| centres.contains(at) && floor.is_free(at, radius_m) && !is_by_a_lamp(at);

        let mut siblings = Discs::new(2.0 * radius_m);
        let preferred = wanted.iter().map(|&member| {
            let mut generator = generator(member);
            let _heading: f32 = generator.random();
            let on_grid = (swarm.layout == Layout::Grid).then(|| grid_point(region, swarm.count, member));
            let scattered = std::iter::repeat_with(|| random_point(centres, &mut generator)).take(TRIES);
            let mut tries = on_grid.into_iter().chain(scattered);
            let at = tries.find(|&at| is_free(at) && siblings.touching(at, radius_m).next().is_none())?;
            siblings.add(at, radius_m);
            Some(at)
        });
        if let Some(places) = preferred.collect() {
            return Ok(places);
        }

        let pitch_m = (2.0 * radius_m).max((centres.size().element_product() / PACKED_PLACES).sqrt());
        let cells = (centres.size() / pitch_m).as_uvec2() + 1;
        let packed = (0..cells.y).flat_map(|row| (0..cells.x).map(move |column| UVec2::new(column, row)));
        let packed = packed.map(|cell| centres.min + cell.as_vec2() * pitch_m);
        let places: Vec<Vec2> = packed.filter(|&at| is_free(at)).take(wanted.len()).collect();
        if places.len() == wanted.len() { Ok(places) } else { Err(places.len()) }
    }

    pub fn radius_m(&self, origin: Origin) -> f32 {
        match origin {
            Origin::Robot(index) => self.robots[index].hardware.radius_m(),
            Origin::Member { swarm, .. } => self.swarms[swarm].hardware.radius_m(),
            Origin::Puck(index) => self.pucks[index].radius,
        }
    }
}

fn random_point(within: Rect, generator: &mut super::Generator) -> Vec2 {
    within.min + within.size() * Vec2::new(generator.random(), generator.random())
}

/// The middle of a member's cell, in a grid whose cells are as square as they can be.
fn grid_point(region: Rect, count: u32, member: u32) -> Vec2 {
    let aspect = region.width() / region.height().max(1e-3);
    let columns = ((count as f32 * aspect).sqrt().ceil() as u32).clamp(1, count);
    let rows = count.div_ceil(columns).max(((columns as f32 / aspect).round() as u32).min(count));
    let cell = UVec2::new(member % columns, member / columns).as_vec2() + 0.5;
    region.min + region.size() * cell / UVec2::new(columns, rows).as_vec2()
}

struct Floor {
    walls: WallIndex,
    bodies: Discs,
}

impl Floor {
    fn is_free(&self, at: Vec2, radius_m: f32) -> bool {
        self.bodies.touching(at, radius_m).next().is_none() && !self.walls.touches_disc(at, radius_m)
    }
}

/// Discs, filed under the cell that holds their centre.
struct Discs {
    cell_m: f32,
    largest_m: f32,
    cells: HashMap<IVec2, Vec<(Vec2, f32)>>,
}

impl Discs {
    fn new(cell_m: f32) -> Self {
        Self { cell_m, largest_m: 0.0, cells: HashMap::default() }
    }

    fn cell(&self, at: Vec2) -> IVec2 {
        (at / self.cell_m).floor().as_ivec2()
    }

    fn add(&mut self, at: Vec2, radius_m: f32) {
        self.largest_m = self.largest_m.max(radius_m);
        self.cells.entry(self.cell(at)).or_default().push((at, radius_m));
    }

    fn touching(&self, at: Vec2, radius_m: f32) -> impl Iterator {
        let reach_m = radius_m + self.largest_m;
        let (low, high) = (self.cell(at - reach_m), self.cell(at + reach_m));
        (low.y..=high.y)
            .flat_map(move |y| (low.x..=high.x).filter_map(move |x| self.cells.get(&IVec2::new(x, y))))
            .flatten()
            .filter(move |(other, other_radius_m)| at.distance(*other) < radius_m + other_radius_m)
    }
}
