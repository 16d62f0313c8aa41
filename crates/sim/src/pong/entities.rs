//! Where a world keeps its ball and paddles, and a look at them.

use bevy::prelude::*;

use super::{Ball, Paddle, Scripted, court::Side};
use crate::{learners::LearnerLink, scene::Problem};

/// Only a world with Pong has this, and a `Referee`.
#[derive(Resource, Clone, Copy)]
pub(super) struct Pieces {
    pub ball: Entity,
    /// The left, then the right.
    pub paddles: [Entity; 2],
}

pub(crate) fn aim_persons_paddle(world: &mut World, height: f64) -> Result<(), Problem> {
    let pong = PongRef::of(world).filter(|pong| pong.has_person());
    let entity = pong.ok_or_else(|| Problem::new("no person is playing"))?.pieces.paddles[Side::Left as usize];
    world.get_mut::<Paddle>(entity).expect("a game has both paddles").aim(height);
    Ok(())
}

/// A read-only look at a world's Pong.
#[derive(Clone, Copy)]
pub struct PongRef<'a> {
    world: &'a World,
    pub(super) pieces: Pieces,
}

impl<'a> PongRef<'a> {
    pub(crate) fn of(world: &'a World) -> Option<Self> {
        Some(Self { world, pieces: *world.get_resource()? })
    }

    pub fn ball(self) -> Ball {
        *self.world.get(self.pieces.ball).expect("a game has a ball")
    }

    pub fn paddle(self, side: Side) -> Paddle {
        *self.world.get(self.pieces.paddles[side as usize]).expect("a game has both paddles")
    }

    /// If a learner plays on that side.
    pub fn learner(self, side: Side) -> Option<&'a LearnerLink> {
        self.world.get(self.pieces.paddles[side as usize])
    }

    pub fn has_person(self) -> bool {
        let left = self.world.entity(self.pieces.paddles[Side::Left as usize]);
        !left.contains::<Scripted>() && !left.contains::<LearnerLink>()
    }
}
