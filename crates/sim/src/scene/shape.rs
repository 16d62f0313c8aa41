//! Every field that a scene has, whether its text spells that out or leaves it at its default.

use std::sync::LazyLock;

use super::{
    Event, Lamp, Learner, Pong, Puck, Robot, SensorEntry, Setup, Swarm, Wall, Zone, syntax,
    table::{Field, Table, Value},
};

pub enum Shape {
    Table {
        fields: Vec<(&'static str, Shape)>,
        is_optional: bool,
    },
    List(Box<Shape>),
    /// Only its text says what parts it has. `default` is that text, for a value whose default has any.
    Plain {
        default: Option<String>,
        unit: &'static str,
    },
}

static UNKNOWN: Shape = Shape::Plain { default: None, unit: "" };

pub static SCENE: LazyLock<Shape> = LazyLock::new(|| {
    let mut fields = Shape::fields_of(&mut Setup::default());
    fields.extend([
        ("version", Shape::Plain { default: None, unit: "" }),
        ("lamps", Shape::list_of::<Lamp>()),
        ("walls", Shape::list_of::<Wall>()),
        ("pucks", Shape::list_of::<Puck>()),
        ("robots", Shape::list_of::<Robot>()),
        ("swarms", Shape::list_of::<Swarm>()),
        ("learners", Shape::list_of::<Learner>()),
        ("zones", Shape::list_of::<Zone>()),
        ("events", Shape::list_of::<Event>()),
        ("pong", Shape::table(&mut Pong::default(), true)),
        ("files", Shape::Plain { default: None, unit: "" }),
    ]);
    Shape::Table { fields, is_optional: false }
});

impl Shape {
    fn table(table: &mut dyn Table, is_optional: bool) -> Self {
        Self::Table { fields: Self::fields_of(table), is_optional }
    }

    fn list_of<T: Table + Default>() -> Self {
        Self::List(Box::new(Self::table(&mut T::default(), false)))
    }

    fn fields_of(table: &mut dyn Table) -> Vec<(&'static str, Self)> {
        table.fields().into_iter().map(|field| (field.name, Self::of_field(field))).collect()
    }

    fn of_field(Field { unit, value, .. }: Field) -> Self {
        let plain = |default| Self::Plain { default, unit };
        match value {
            Value::Table(table) => Self::table(table, false),
            Value::Optional(optional) => {
                optional.set_present(true);
                Self::table(optional.table().expect("it has just been made present"), true)
            }
            Value::Sensors(_) => Self::list_of::<SensorEntry>(),
            Value::Size(size) => plain(Some(syntax::write(size, 0))),
            Value::Valences(valences) => plain(Some(syntax::write(valences, 0))),
            Value::Points(_) | Value::Members(_) => plain(Some("[]".into())),
            Value::Params(_) => plain(Some("{}".into())),
            _ => plain(None),
        }
    }

    /// The text of a value that is left out, as far as its parts go.
    pub fn default_text(&self) -> &str {
        match self {
            Self::List(_) => "[]",
            Self::Plain { default: Some(text), .. } => text.trim_end(),
            Self::Table { .. } | Self::Plain { .. } => "()",
        }
    }

    /// None for a field that a table lacks.
    pub fn part(&self, step: &str) -> Option<&Self> {
        match self {
            Self::Table { fields, .. } => fields.iter().find(|(name, _)| *name == step).map(|(_, shape)| shape),
            Self::List(entry) => Some(entry),
            Self::Plain { .. } => Some(&UNKNOWN),
        }
    }

    /// That of the first field that the steps lead to.
    pub fn unit_at(&self, steps: &[&str]) -> Option<&'static str> {
        match (self, steps) {
            (Self::Plain { unit, .. }, _) => Some(*unit).filter(|unit| !unit.is_empty()),
            (Self::Table { fields, .. }, ["*", rest @ ..]) => fields
                .iter()
                .filter(|(_, shape)| rest.is_empty() || !matches!(shape, Self::Plain { .. }))
                .find_map(|(_, shape)| shape.unit_at(rest)),
            (_, [step, rest @ ..]) => self.part(step)?.unit_at(rest),
            (_, []) => None,
        }
    }
}
