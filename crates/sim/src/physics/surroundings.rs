//! What sensors ask of the physics: what presses on a body, and what a ray meets.

use std::cell::OnceCell;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier2d::{
    parry::{
        bounding_volume::Aabb,
        partitioning::{Bvh, BvhBuildStrategy},
    },
    plugin::context::{RapierContextColliders, RapierContextSimulation, RapierRigidBodySet},
    rapier::prelude::{Collider, ColliderSet, Pose as RapierPose, QueryFilter, Ray, RigidBodySet},
};

use super::{Fixtures, bodies, part};
use crate::body::Body;

/// A collider holds this as its user data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Wall = 0,
    Robot = 1,
    Puck = 2,
}

impl Thing {
    fn of(collider: &Collider) -> Self {
        [Self::Robot, Self::Puck].into_iter().find(|&thing| thing as u128 == collider.user_data).unwrap_or(Self::Wall)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub thing: Thing,
    pub distance_m: f32,
}

/// How a system gets at the [`Surroundings`].
#[derive(SystemParam)]
pub(crate) struct PhysicsView<'w, 's> {
    context: Single<
        'w,
        's,
        (&'static RapierContextSimulation, &'static RapierRigidBodySet, &'static RapierContextColliders),
    >,
    fixtures: Res<'w, Fixtures>,
}

impl PhysicsView<'_, '_> {
    pub fn surroundings(&self) -> Surroundings<'_> {
        let (simulation, bodies, colliders) = *self.context;
        Surroundings::new(simulation, &bodies.bodies, &colliders.colliders, &self.fixtures)
    }
}

pub(crate) struct Surroundings<'w> {
    simulation: &'w RapierContextSimulation,
    bodies: &'w RigidBodySet,
    colliders: &'w ColliderSet,
    /// Rapier's own tree learns of an edit only in its next step. Until then, rays need another.
    own_tree: Option<OnceCell<Bvh>>,
}

impl<'w> Surroundings<'w> {
    pub fn of(world: &'w World) -> Self {
        Self::new(part(world), bodies(world), &part::<RapierContextColliders>(world).colliders, world.resource())
    }

    fn new(
        simulation: &'w RapierContextSimulation,
        bodies: &'w RigidBodySet,
        colliders: &'w ColliderSet,
        fixtures: &Fixtures,
    ) -> Self {
        Self { simulation, bodies, colliders, own_tree: fixtures.edited.then(OnceCell::new) }
    }

    /// A unit vector toward each thing that presses on the body.
    pub fn presses(&self, body: Body) -> impl Iterator<Item = Vec2> {
        let collider = self.bodies[body.0].colliders()[0];
        let pairs = self.simulation.narrow_phase.contact_pairs_with(collider);
        pairs.filter(|pair| pair.has_any_active_contact()).filter_map(move |pair| {
            // Force, not distance: things have a contact before they touch.
            let (impulse, normal) = pair.max_impulse();
            (impulse > 0.0).then_some(if pair.collider1 == collider { normal } else { -normal })
        })
    }

    /// The first thing but `own` on a ray, whose `way` is a unit vector. From inside a thing, the distance is 0.
    pub fn cast(&self, own: Body, from: Vec2, way: Vec2, reach_m: f32) -> Option<Hit> {
        let (index, distance_m) = self.tree().cast_ray(&Ray::new(from, way), reach_m, |index, nearest_m| {
            self.distance_m(self.other_than(own, index)?, from, way).filter(|&distance_m| distance_m <= nearest_m)
        })?;
        Some(Hit { thing: Thing::of(self.other_than(own, index)?), distance_m })
    }

    /// The first thing but `own` on a short line. For that, to test boxes is quicker than to follow a ray through them.
    pub fn between(&self, own: Body, from: Vec2, to: Vec2) -> Option<Thing> {
        let (way, bounds) = ((to - from).try_normalize()?, Aabb::new(from.min(to), from.max(to)));
        let near = self.tree().intersect_aabb(&bounds).filter_map(|index| self.other_than(own, index));
        let met = near.filter_map(|collider| Some((collider, self.distance_m(collider, from, way)?)));
        let first = met.filter(|(_, distance_m)| *distance_m <= from.distance(to)).min_by(|a, b| a.1.total_cmp(&b.1));
        first.map(|(collider, _)| Thing::of(collider))
    }

    /// `index` is that of a leaf of the tree.
    fn other_than(&self, own: Body, index: u32) -> Option<&Collider> {
        let (collider, _) = self.colliders.get_unknown_gen(index)?;
        (collider.parent() != Some(own.0)).then_some(collider)
    }

    fn distance_m(&self, collider: &Collider, from: Vec2, way: Vec2) -> Option<f32> {
        let pose = self.pose_of(collider);
        // The formula for a disc loses it in rounding from tens of metres away, so the ray starts just before it.
        let skipped_m =
            collider.shape().as_ball().map_or(0.0, |ball| way.dot(pose.translation - from) - 2.0 * ball.radius);
        let skipped_m = skipped_m.max(0.0);
        let distance_m = collider.shape().cast_ray(pose, &Ray::new(from + way * skipped_m, way), f32::MAX, true)?;
        Some(skipped_m + distance_m)
    }

    /// A body's collider follows it only in a step.
    fn pose_of<'a>(&'a self, collider: &'a Collider) -> &'a RapierPose {
        collider.parent().map_or(collider.position(), |body| self.bodies[body].position())
    }

    fn tree(&self) -> &Bvh {
        let Some(own_tree) = &self.own_tree else {
            let (dispatcher, all) = (self.simulation.narrow_phase.query_dispatcher(), QueryFilter::default());
            return self.simulation.broad_phase.as_query_pipeline(dispatcher, self.bodies, self.colliders, all).bvh;
        };
        own_tree.get_or_init(|| {
            let leaves = self.colliders.iter().map(|(handle, collider)| {
                (handle.into_raw_parts().0 as usize, collider.shape().compute_aabb(self.pose_of(collider)))
            });
            Bvh::from_iter(BvhBuildStrategy::Binned, leaves)
        })
    }
}
