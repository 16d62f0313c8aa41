//! Pong in the world: each tick the court plays on, and whoever holds a paddle answers its events.

pub mod court;
pub mod players;

use bevy::prelude::*;
use court::{BallSpeed, Court, Event, Side};
use rand::Rng;

use super::{
    Clock, Phase, StateList,
    learners::{Learners, SharedLearner},
};
use crate::scene::{Opponent, Scene, Stream};

pub(super) fn plugin(world: &mut World, tick: &mut Schedule) {
    world.init_resource::<PongGame>();
    tick.add_systems(play.in_set(Phase::Drive));
}

#[derive(Resource, Clone, Default)]
pub(super) struct PongGame(pub Option<Game>);

#[derive(Clone)]
pub struct Game {
    pub court: Court,
    /// The left, then the right.
    players: [Player; 2],
}

#[derive(Clone)]
enum Player {
    Person,
    Scripted(players::Scripted),
    Learner { index: usize, paddle: players::Learner },
}

impl Game {
    /// The game of `new`. It carries on from `before`, with a new score and new players if they have changed.
    pub(super) fn carried_over(before: Option<&Self>, old: &Scene, new: &Scene) -> Option<Self> {
        let pong = new.pong.as_ref()?;
        let mut seeds = Stream::Pong.generator(new.seed, 0);
        let [court_seed, left_seed, right_seed] = [(); 3].map(|()| seeds.next_u64());
        let learner = |name: &str, side, seed| {
            Some(Player::Learner { index: new.learner_named(name).ok()?.0, paddle: players::Learner::new(side, seed) })
        };
        let left = match &pong.opponent {
            Opponent::Scripted => Player::Scripted(players::Scripted::new(Side::Left, left_seed)),
            Opponent::Person => Player::Person,
            Opponent::Learner(name) => learner(name, Side::Left, left_seed)?,
        };
        let speed = BallSpeed::from_crossing_s(pong.crossing_s.into())?;
        let mut game = Self {
            court: Court::new(court_seed, speed),
            players: [left, learner(&pong.learner, Side::Right, right_seed)?],
        };

        if let Some(before) = before {
            game.court = before.court.clone();
            game.court.set_speed(speed);
            let lineup = |scene: &Scene| {
                let learners = scene
                    .learners
                    .iter()
                    .map(|it| (it.name.clone(), scene.files.get(&it.xml).cloned(), it.context.clone()));
                (
                    scene.pong.as_ref().map(|pong| (pong.learner.clone(), pong.opponent.clone())),
                    learners.collect::<Vec<_>>(),
                )
            };
            if lineup(old) == lineup(new) {
                game.players = before.players.clone();
            } else {
                game.court.start_new_game();
            }
        }
        Some(game)
    }

    /// The learner on a side, if one plays there: its place in the scene's list, and its frame.
    pub fn learner(&self, side: Side) -> Option<(usize, &vsla::Client)> {
        match &self.players[usize::from(side == Side::Right)] {
            Player::Learner { index, paddle } => Some((*index, &paddle.robot)),
            _ => None,
        }
    }

    pub fn has_person(&self) -> bool {
        matches!(self.players[0], Player::Person)
    }

    pub(super) fn list_state(&self, list: &mut StateList) {
        self.court.list_state(list);
        for player in &self.players {
            match player {
                Player::Person => {}
                Player::Scripted(scripted) => scripted.list_state(list),
                Player::Learner { paddle, .. } => {
                    list.wholes(paddle.robot.state());
                }
            }
        }
    }
}

fn play(clock: Res<Clock>, mut game: ResMut<PongGame>, mut learners: ResMut<Learners>) {
    let Some(Game { court, players }) = &mut game.0 else { return };
    for player in players.iter_mut() {
        if let Player::Learner { index, paddle } = player {
            let SharedLearner { context, remote, .. } = &mut learners.0[*index];
            match remote {
                Some(remote) => paddle.obey_server(remote, context.config(), court, clock.0),
                None => drop(paddle.advance(context, court)),
            }
        }
    }
    while let Some(event) = court.step() {
        for player in players.iter_mut() {
            match player {
                Player::Person => {}
                Player::Scripted(scripted) => scripted.answer(court, event),
                Player::Learner { index, paddle } => {
                    let SharedLearner { context, remote, curve, .. } = &mut learners.0[*index];
                    match remote {
                        Some(remote) => paddle.ask_server(remote, context.config(), court, clock.0, event),
                        None => drop(paddle.answer(context, court, event).expect("the XML was checked to fit Pong")),
                    }
                    if event == Event::Hit(paddle.side) || event == Event::Miss(paddle.side) {
                        curve.add(event == Event::Hit(paddle.side));
                    }
                }
            }
        }
    }
}
