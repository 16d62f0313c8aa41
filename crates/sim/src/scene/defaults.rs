//! How to write a value that has gone back to its default, where the author had spelt that field out.

use super::{
    Event, ItemKind, Lamp, Learner, Pong, Puck, Robot, SensorEntry, Setup, Step, Swarm, Wall, Zone, syntax,
    table::{Table, Value},
};

/// None for a field that has no default, or that no table of the scene declares.
pub(super) fn text(path: &[Step]) -> Option<String> {
    let Step::Field(_) = path.last()? else { return None };
    let names = path.iter().filter_map(|step| if let Step::Field(name) = step { Some(name.as_str()) } else { None });
    let names: Vec<&str> = names.collect();
    match names[..] {
        ["files"] => Some("{}".into()),
        ["pong"] => Some("None".into()),
        [list] if ItemKind::of_list(list).is_some() => Some("[]".into()),
        ["lamps", ref rest @ ..] => find(&mut Lamp::default(), rest),
        ["walls", ref rest @ ..] => find(&mut Wall::default(), rest),
        ["pucks", ref rest @ ..] => find(&mut Puck::default(), rest),
        ["robots" | "swarms", "sensors", ref rest @ ..] if !rest.is_empty() => find(&mut SensorEntry::default(), rest),
        ["robots", ref rest @ ..] => find(&mut Robot::default(), rest),
        ["swarms", ref rest @ ..] => find(&mut Swarm::default(), rest),
        ["learners", ref rest @ ..] => find(&mut Learner::default(), rest),
        ["zones", ref rest @ ..] => find(&mut Zone::default(), rest),
        ["events", ref rest @ ..] => find(&mut Event::default(), rest),
        ["pong", ref rest @ ..] => find(&mut Pong::default(), rest),
        _ => find(&mut Setup::default(), &names),
    }
}

fn find(table: &mut dyn Table, names: &[&str]) -> Option<String> {
    let (name, rest) = names.split_first()?;
    let value = table.fields().into_iter().find(|field| field.name == *name)?.value;
    let text = match (value, rest) {
        (Value::Table(_), []) => "()".into(),
        (Value::Table(inner), _) => find(inner, rest)?,
        (Value::Optional(_) | Value::Scheme(_) | Value::Colour(_), []) => "None".into(),
        (Value::Params(_), []) => "{}".into(),
        (Value::Optional(optional), _) => {
            optional.set_present(true);
            find(optional.table()?, rest)?
        }
        (Value::Points(_) | Value::Members(_) | Value::Sensors(_), []) => "[]".into(),
        (Value::Real(number), []) => syntax::write(number, 0),
        (Value::Whole(number), []) => number.get().to_string(),
        (Value::Flag(flag), []) => flag.to_string(),
        (Value::Text(text), []) => syntax::write(text, 0),
        (Value::Size(size), []) => syntax::write(size, 0),
        (Value::Valences(valences), []) => syntax::write(valences, 0),
        (Value::Layout(layout), []) => syntax::write(layout, 0),
        (Value::Opponent(opponent), []) => syntax::write(opponent, 0),
        _ => return None,
    };
    Some(text.trim_end().to_owned())
}
