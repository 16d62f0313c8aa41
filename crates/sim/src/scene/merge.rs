//! An edit is made to the scene as it is written. This carries it over to the running world, which events have changed.
//!
//! A value that the edit changes is the edit's. Every other stays as the events left it.

use std::collections::BTreeSet;

use serde::{Serialize, de::DeserializeOwned};

use super::{
    Edit, Item, ItemKind, Scene,
    overrides::parts,
    shape::{SCENE, Shape},
    syntax,
};

impl Scene {
    /// `edits` are valid for `written`. Gives those that do the same to this scene.
    pub(crate) fn edits_like(&self, written: &Self, edits: &[Edit]) -> Vec<Edit> {
        let (mut running, mut written, mut carried) = (self.clone(), written.clone(), Vec::new());
        for edit in edits {
            // Once an event has made a list longer or shorter, its entries can't be matched. So the written list returns.
            let unmatched = lists_of(edit).into_iter().filter(|&kind| running.count(kind) != written.count(kind));
            let returning = Vec::from_iter(unmatched.flat_map(|kind| running.edits_to_list(kind, &written)));
            returning.iter().for_each(|edit| drop(running.apply(edit.clone())));
            carried.extend(returning);

            let like = running.edit_like(&written, edit).unwrap_or_else(|| edit.clone());
            written.apply(edit.clone());
            match running.apply(like.clone()) {
                Some(_) => carried.push(like),
                None => {
                    carried.extend(running.edits_toward(&written));
                    running = written.clone();
                }
            }
        }
        carried
    }

    /// None for an edit that needs no change.
    fn edit_like(&self, written: &Self, edit: &Edit) -> Option<Edit> {
        let entry_of = |kind: ItemKind| SCENE.part(kind.list_name())?.part("0");
        Some(match edit {
            Edit::Replace(index, edited) => {
                let slot = edited.kind().at(*index);
                let versions = [written.item(slot)?, self.item(slot)?, edited.clone()];
                Edit::Replace(
                    *index,
                    Item::read(slot.kind, &merged_text(versions.each_ref().map(Item::text), entry_of(slot.kind)?))?,
                )
            }
            &Edit::Detach { swarm, member, index, ref robot } => {
                let in_scene =
                    |scene: &Self| Some(scene.swarms.get(swarm)?.member(member, robot.at, robot.heading_deg));
                let robot = merged([&in_scene(written)?, &in_scene(self)?, robot], entry_of(ItemKind::Robot)?)?;
                Edit::Detach { swarm, member, index, robot: Box::new(robot) }
            }
            Edit::Setup(edited) => Edit::Setup(Box::new(merged([&written.setup(), &self.setup(), edited], &SCENE)?)),
            Edit::Pong(Some(edited)) => {
                Edit::Pong(Some(merged([written.pong.as_ref()?, self.pong.as_ref()?, edited], SCENE.part("pong")?)?))
            }
            _ => return None,
        })
    }
}

fn lists_of(edit: &Edit) -> Vec<ItemKind> {
    match edit {
        Edit::Insert(_, item) | Edit::Replace(_, item) => vec![item.kind()],
        Edit::Remove(slot) => vec![slot.kind],
        Edit::Detach { .. } | Edit::Rejoin { .. } => vec![ItemKind::Robot, ItemKind::Swarm],
        _ => Vec::new(),
    }
}

/// The versions are as written, as it runs, and as edited.
fn merged<T: Serialize + DeserializeOwned>(versions: [&T; 3], shape: &Shape) -> Option<T> {
    syntax::read(&merged_text(versions.map(|version| syntax::write(version, 0)), shape)).ok()
}

fn merged_text(versions: [String; 3], shape: &Shape) -> String {
    merge(versions.each_ref().map(|text| Some(text.trim())), shape).unwrap_or_default()
}

/// Tidy text leaves out what is at its default, which is None here.
fn merge(versions: [Option<&str>; 3], shape: &Shape) -> Option<String> {
    let [written, running, edited] = versions;
    if edited == written {
        return running.map(String::from);
    }
    let are_all_present = versions.iter().all(Option::is_some);
    let [in_written, in_running, in_edited] = versions.map(|text| parts(text.unwrap_or("()")));
    let part = |name: &str| {
        merge([&in_written, &in_running, &in_edited].map(|parts| parts.get(name).copied()), shape.part(name)?)
    };
    let names: BTreeSet<&String> = in_running.keys().chain(in_edited.keys()).collect();
    let fields = |quote: &str| {
        let field = |name: &&String| Some(format!("{quote}{name}{quote}: {}", part(name)?));
        Vec::from_iter(names.iter().filter_map(field)).join(", ")
    };
    match shape {
        _ if running == written => edited.map(String::from),
        Shape::Table { is_optional, .. } if are_all_present || !is_optional => Some(format!("({})", fields(""))),
        Shape::List(_) if in_written.len() == in_running.len() && in_written.len() == in_edited.len() => {
            let entries = (0..in_edited.len()).filter_map(|index| part(&index.to_string()));
            Some(format!("[{}]", Vec::from_iter(entries).join(", ")))
        }
        _ if shape.default_text() == "{}" => Some(format!("{{{}}}", fields("\""))),
        _ => edited.map(String::from),
    }
}
