//! A game and its players: how they come from a scene, and how they go into a world and a snapshot.

use bevy::prelude::*;
use rand::Rng;

use super::{
    Game, Referee, Scripted,
    court::{BallSpeed, Side},
    entities::{Pieces, PongRef},
    vocabulary,
};
use crate::{
    learners::{LearnerLink, SharedLearners, remote::Asker},
    scene::{Opponent, Problem, Scene, Stream},
    state_list::StateList,
};

/// A copy of all of Pong's state.
#[derive(Clone)]
pub(crate) struct Lineup {
    game: Game,
    /// The left, then the right.
    players: [Player; 2],
}

#[derive(Clone)]
enum Player {
    Person,
    Scripted(Scripted),
    Learner(LearnerLink),
}

impl Lineup {
    /// That of `new`. It carries on from the world's, with a new match and new players if they have changed.
    pub fn carried_over(world: &World, old: &Scene, new: &Scene, new_learners: &[bool]) -> Option<Self> {
        let mut fresh = Self::from_scene(new)?;
        let Some(mut before) = Self::copied_from(world) else { return Some(fresh) };
        before.game.referee.speed = fresh.game.referee.speed;
        before.game.referee.mixes_rallies = fresh.game.referee.mixes_rallies;
        if have_the_same_players(old, new) && !new_learners.contains(&true) {
            return Some(before);
        }
        fresh.game = before.game;
        fresh.game.referee.start_new_match(fresh.game.paddles.each_mut());
        Some(fresh)
    }

    fn from_scene(scene: &Scene) -> Option<Self> {
        let pong = scene.pong.as_ref()?;
        let mut seeds = Stream::Pong.generator(scene.seed, 0);
        let [court_seed, left_seed, right_seed] = [(); 3].map(|()| seeds.next_u64());
        let learner = |name: &str, side: Side, seed: u64| {
            let (learner, client) = (scene.learner_named(name).ok()?.0, vsla::Client::new(seed));
            Some(Player::Learner(LearnerLink { learner, asker: side as Asker, client, counts_rewards: false }))
        };
        let left = match &pong.opponent {
            Opponent::Scripted => Player::Scripted(Scripted::new(left_seed)),
            Opponent::Person => Player::Person,
            Opponent::Learner(name) => learner(name, Side::Left, left_seed)?,
        };
        let mut game = Game::new(court_seed, BallSpeed::from_crossing_s(pong.crossing_s.into())?);
        game.referee.mixes_rallies = pong.mixed_rallies && matches!(left, Player::Learner(_));
        Some(Self { game, players: [left, learner(&pong.learner, Side::Right, right_seed)?] })
    }

    pub fn copied_from(world: &World) -> Option<Self> {
        let pong = PongRef::of(world)?;
        let player = |paddle: Entity| match (world.get::<Scripted>(paddle), world.get::<LearnerLink>(paddle)) {
            (Some(scripted), _) => Player::Scripted(scripted.clone()),
            (_, Some(link)) => Player::Learner(link.clone()),
            (None, None) => Player::Person,
        };
        let paddles = [Side::Left, Side::Right].map(|side| pong.paddle(side));
        let game = Game { referee: world.resource::<Referee>().clone(), ball: pong.ball(), paddles };
        Some(Self { game, players: pong.pieces.paddles.map(player) })
    }

    /// Takes the place of any Pong that the world has.
    pub fn put_in(lineup: Option<Self>, world: &mut World) {
        if let Some(Pieces { ball, paddles: [left, right] }) = world.remove_resource() {
            world.remove_resource::<Referee>();
            for entity in [ball, left, right] {
                world.despawn(entity);
            }
        }
        let Some(Self { game, players: [left, right] }) = lineup else { return };
        let paddles = [(Side::Left, left), (Side::Right, right)].map(|(side, player)| {
            let paddle = *game.paddle(side);
            match player {
                Player::Person => world.spawn(paddle).id(),
                Player::Scripted(scripted) => world.spawn((paddle, scripted)).id(),
                Player::Learner(link) => world.spawn((paddle, link)).id(),
            }
        });
        let ball = world.spawn(game.ball).id();
        world.insert_resource(Pieces { ball, paddles });
        world.insert_resource(game.referee);
    }

    pub fn list_state(&self, list: &mut StateList) {
        self.game.list_state(list);
        for player in &self.players {
            match player {
                Player::Person => {}
                Player::Scripted(scripted) => scripted.list_state(list),
                Player::Learner(link) => {
                    list.wholes(link.client.state());
                }
            }
        }
    }
}

fn have_the_same_players(old: &Scene, new: &Scene) -> bool {
    let sides = |scene: &Scene| scene.pong.as_ref().map(|pong| (pong.learner.clone(), pong.opponent.clone()));
    sides(old) == sides(new) && old.learners.iter().map(|it| &it.name).eq(new.learners.iter().map(|it| &it.name))
}

/// Whether each learner that plays has the events and actions for it.
pub(crate) fn check_learners_fit(scene: &Scene, learners: &SharedLearners) -> Result<(), Problem> {
    for (field, name) in scene.pong.iter().flat_map(|pong| pong.learners()) {
        vocabulary::check_fit(learners.config_of(scene, name)?)
            .map_err(|cause| Problem::new(cause).within(field).within("pong"))?;
    }
    Ok(())
}
