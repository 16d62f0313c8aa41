//! The most that a scene may hold.

use std::{fmt, marker::PhantomData};

use photovore_files::Limit;
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

/// A scene's whole file, which may carry learned state.
pub const SCENE: Limit = Limit {
    megabytes: SCENE_WITHOUT_STATE.megabytes + LEARNED_STATE.megabytes,
    kind: "a scene with its learned state",
};
pub const SCENE_WITHOUT_STATE: Limit = Limit { megabytes: 32, kind: "a scene" };
pub const XML: Limit = Limit { megabytes: 1, kind: "a learner's XML" };
/// Room for the most that `vsla::limits` lets a context learn, so that what is saved always loads.
pub const LEARNED_STATE: Limit = Limit { megabytes: 256, kind: "learned state" };
pub const ROBOTS: usize = 100_000;
/// Lamps and walls together, and pucks on their own.
pub const THINGS: usize = 100_000;
/// More than a list can have entries.
pub const DRAWS: u32 = 1_000_000;
/// On one robot.
pub const SENSORS: usize = 16;
pub const PARAMS: usize = 32;
/// Of a sensor, a parameter or a log.
pub const NAME_BYTES: usize = 32;
pub const ZONES: usize = 64;
pub const EVENTS: usize = 1000;
pub const LEARNERS: usize = 64;
pub const PATH_POINTS: usize = 1000;
/// Bodies that start on top of each other: contacts grow with the square of this.
pub const STACKED: usize = 32;
pub const NESTING: usize = 64;

/// Stops reading a list once it is too long, before it has taken much time or memory.
pub(super) fn bounded<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    struct Bounded<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Bounded<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Vec<T>, A::Error> {
            let mut list = Vec::new();
            while let Some(entry) = entries.next_element()? {
                if list.len() == THINGS {
                    return Err(A::Error::custom(format!("this list passes the limit of {THINGS} entries")));
                }
                list.push(entry);
            }
            Ok(list)
        }
    }

    deserializer.deserialize_seq(Bounded(PhantomData))
}
