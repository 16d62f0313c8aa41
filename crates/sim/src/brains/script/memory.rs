//! How big a script's values are, which it may keep between steps, and how those are hashed.

use rhai::{Array, Dynamic, ImmutableString, Map};

use crate::state_list::StateList;

/// In one value, counting what is nested in it.
pub(super) const ENTRIES: usize = 256;
pub(super) const SLOT_BYTES: usize = 16;
/// What an array or a map takes while it is still empty.
const CONTAINER_BYTES: usize = 48;

/// The size of `memory`, which must be plain data and within `share_bytes`.
pub(super) fn measure(memory: &Dynamic, share_bytes: usize) -> Result<usize, String> {
    if let Some(kind) = foreign_type(memory) {
        return Err(format!("`memory` can hold numbers, text, arrays and maps, but not a {kind}"));
    }
    match bytes(memory) {
        bytes if bytes <= share_bytes => Ok(bytes),
        bytes => Err(format!("`memory` holds {bytes} bytes, and this robot's share is {share_bytes}")),
    }
}

/// The engine's limits on arrays and maps bound the depth.
pub(super) fn bytes(value: &Dynamic) -> usize {
    let inside = if let Ok(array) = value.as_array_ref() {
        CONTAINER_BYTES + array.iter().map(bytes).sum::<usize>()
    } else if let Ok(map) = value.as_map_ref() {
        CONTAINER_BYTES + map.iter().map(|(key, value)| 2 * SLOT_BYTES + key.len() + bytes(value)).sum::<usize>()
    } else {
        value.as_immutable_string_ref().map_or(0, |text| text.len())
    };
    SLOT_BYTES + inside
}

fn foreign_type(value: &Dynamic) -> Option<&'static str> {
    if let Some(array) = value.read_lock::<Array>() {
        return array.iter().find_map(foreign_type);
    } else if let Some(map) = value.read_lock::<Map>() {
        return map.values().find_map(foreign_type);
    }
    let is_plain = value.is_int() || value.is_float() || value.is_bool() || value.is_char() || value.is_unit();
    (!is_plain && !value.is::<ImmutableString>()).then(|| value.type_name())
}

/// What the state hash calls each type.
#[derive(Clone, Copy)]
enum Type {
    Nothing = 0,
    Flag = 1,
    Whole = 2,
    Real = 3,
    Character = 4,
    Text = 5,
    Array = 6,
    Map = 7,
}

/// A value that [`measure`] accepts: its type, then its contents. A map's keys are in rising order.
pub(super) fn list_state(value: &Dynamic, list: &mut StateList) {
    if let Ok(flag) = value.as_bool() {
        list.whole(Type::Flag as u64).whole(flag);
    } else if let Ok(number) = value.as_int() {
        list.whole(Type::Whole as u64).signed(number);
    } else if let Ok(number) = value.as_float() {
        list.whole(Type::Real as u64).real(number);
    } else if let Ok(character) = value.as_char() {
        list.whole(Type::Character as u64).whole(character);
    } else if let Ok(text) = value.as_immutable_string_ref() {
        list.whole(Type::Text as u64).text(&text);
    } else if let Ok(array) = value.as_array_ref() {
        list.whole(Type::Array as u64).count(array.len());
        array.iter().for_each(|entry| list_state(entry, list));
    } else if let Ok(map) = value.as_map_ref() {
        list.whole(Type::Map as u64).count(map.len());
        map.iter().for_each(|(key, entry)| list_state(entry, list.text(key)));
    } else {
        list.whole(Type::Nothing as u64);
    }
}
