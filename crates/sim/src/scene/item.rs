//! An entry of any of the scene's lists, so that one piece of code can check or edit them all.

use serde::{Deserialize, Serialize};

use super::{Event, ItemKind, Lamp, Learner, Puck, Robot, Scene, Slot, Swarm, Wall, Zone, syntax, table::Table};

macro_rules! lists {
    ($($kind:ident in $list:ident),*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Item {
            $($kind(Box<$kind>)),*
        }

        $(impl From<$kind> for Item {
            fn from(item: $kind) -> Self {
                Self::$kind(Box::new(item))
            }
        })*

        impl Item {
            pub fn kind(&self) -> ItemKind {
                match self {
                    $(Self::$kind(_) => ItemKind::$kind),*
                }
            }

            /// As an entry of its list in a tidy file.
            pub(crate) fn text(&self) -> String {
                match self {
                    $(Self::$kind(item) => syntax::write(item, 0)),*
                }
            }

            pub(super) fn read(kind: ItemKind, text: &str) -> Option<Self> {
                match kind {
                    $(ItemKind::$kind => syntax::read::<$kind>(text).ok().map(Self::from)),*
                }
            }

            pub fn table(&mut self) -> &mut dyn Table {
                match self {
                    $(Self::$kind(item) => &mut **item),*
                }
            }
        }

        impl Scene {
            pub fn count(&self, kind: ItemKind) -> usize {
                match kind {
                    $(ItemKind::$kind => self.$list.len()),*
                }
            }

            pub fn item(&self, slot: Slot) -> Option<Item> {
                match slot.kind {
                    $(ItemKind::$kind => self.$list.get(slot.index).cloned().map(Item::from)),*
                }
            }

            /// Takes `removed` entries out of a list at `slot`, and puts `item` there.
            pub(super) fn splice(&mut self, slot: Slot, removed: usize, item: Option<Item>) {
                let range = slot.index..slot.index + removed;
                match (slot.kind, item) {
                    $((_, Some(Item::$kind(item))) => drop(self.$list.splice(range, [*item])),)*
                    $((ItemKind::$kind, None) => drop(self.$list.drain(range)),)*
                }
            }
        }
    };
}

lists!(Lamp in lamps, Wall in walls, Puck in pucks, Robot in robots, Swarm in swarms, Learner in learners, Zone in zones, Event in events);
