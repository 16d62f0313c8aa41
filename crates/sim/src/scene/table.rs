//! `table!` declares a struct of the scene file once, with each field's default, unit, range and help.
//!
//! Parsing, tidy saving, validation and the editor's forms all follow from that declaration.

use std::ops::RangeInclusive;

use super::{Colour, Layout, Named, Opponent, Params, Point, SensorEntry, Size};

pub trait Table {
    fn fields(&mut self) -> Vec<Field<'_>>;
}

pub struct Field<'a> {
    pub name: &'static str,
    pub help: &'static str,
    pub unit: &'static str,
    /// Holds for every number in the value.
    pub range: RangeInclusive<f64>,
    pub value: Value<'a>,
}

pub enum Value<'a> {
    Real(&'a mut f32),
    Whole(&'a mut dyn Whole),
    Seed(&'a mut u64),
    Flag(&'a mut bool),
    Text(&'a mut String),
    /// Must lie in the arena.
    Point(&'a mut Point),
    Points(&'a mut Vec<Point>),
    Size(&'a mut Size),
    Valences(&'a mut [i8; 4]),
    Members(&'a mut Vec<u32>),
    /// A brain, or a kind of sensor.
    Named(&'a mut Named),
    Layout(&'a mut Layout),
    Opponent(&'a mut Opponent),
    Scheme(&'a mut Option<vsla::Scheme>),
    Sensors(&'a mut Vec<SensorEntry>),
    Params(&'a mut Params),
    Colour(&'a mut Option<Colour>),
    Table(&'a mut dyn Table),
    Optional(&'a mut dyn OptionalTable),
}

pub trait Exposed {
    fn expose(&mut self) -> Value<'_>;
}

macro_rules! exposed {
    ($($type:ty => $variant:ident),* $(,)?) => {
        $(impl Exposed for $type {
            fn expose(&mut self) -> Value<'_> {
                Value::$variant(self)
            }
        })*
    };
}

exposed! {
    f32 => Real, u8 => Whole, u16 => Whole, u32 => Whole, u64 => Seed, bool => Flag, String => Text,
    Point => Point, Vec<Point> => Points, Size => Size, [i8; 4] => Valences, Vec<u32> => Members,
    Named => Named, Layout => Layout, Opponent => Opponent, Option<vsla::Scheme> => Scheme,
    Vec<SensorEntry> => Sensors, Params => Params, Option<Colour> => Colour,
}

pub trait Whole {
    fn get(&self) -> u32;
    /// Ignores a number that the type can't hold.
    fn set(&mut self, number: u32);
}

impl<T: Copy + Into<u32> + TryFrom<u32>> Whole for T {
    fn get(&self) -> u32 {
        (*self).into()
    }

    fn set(&mut self, number: u32) {
        *self = T::try_from(number).unwrap_or(*self);
    }
}

pub trait OptionalTable {
    fn table(&mut self) -> Option<&mut dyn Table>;
    fn set_present(&mut self, present: bool);
}

impl<T: Table + Default> OptionalTable for Option<T> {
    fn table(&mut self) -> Option<&mut dyn Table> {
        self.as_mut().map(|table| table as &mut dyn Table)
    }

    fn set_present(&mut self, present: bool) {
        *self = present.then(T::default);
    }
}

impl<T: Table + Default> Exposed for Option<T> {
    fn expose(&mut self) -> Value<'_> {
        Value::Optional(self)
    }
}

pub fn as_reals<T: Into<f64>>(range: RangeInclusive<T>) -> RangeInclusive<f64> {
    let (least, most) = range.into_inner();
    least.into()..=most.into()
}

/// The first expression if there are two, else the only one.
#[doc(hidden)]
#[macro_export]
macro_rules! first {
    ($first:expr $(, $second:expr)?) => {
        $first
    };
}

/// Each row is `name: Type = default, "unit" in range;`. A row with no default is required.
#[macro_export]
macro_rules! table {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[doc = $help:literal])+ $field:ident: $type:ty $(= $default:expr)? $(, $unit:literal in $range:expr)?;)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $help])+ pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $crate::scene::table::first!($($default,)? Default::default()),)* }
            }
        }

        impl $crate::scene::table::Table for $name {
            fn fields(&mut self) -> Vec<$crate::scene::table::Field<'_>> {
                use $crate::scene::table as table;
                vec![$(table::Field {
                    name: stringify!($field),
                    help: concat!($($help),+).trim_ascii(),
                    unit: $crate::scene::table::first!($($unit,)? ""),
                    range: table::as_reals($crate::scene::table::first!($($range,)? f64::MIN..=f64::MAX)),
                    value: table::Exposed::expose(&mut self.$field),
                },)*]
            }
        }

        impl $crate::scene::table::Exposed for $name {
            fn expose(&mut self) -> $crate::scene::table::Value<'_> {
                $crate::scene::table::Value::Table(self)
            }
        }

        impl $crate::serde::Serialize for $name {
            /// Leaves out what is at its default.
            fn serialize<S: $crate::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use $crate::serde::ser::SerializeStruct;
                let mut out = serializer.serialize_struct(stringify!($name), [$(stringify!($field)),*].len())?;
                $(
                    let default: Option<$type> = $crate::scene::table::first!($(Some($default),)? None);
                    if default.as_ref() != Some(&self.$field) {
                        out.serialize_field(stringify!($field), &self.$field)?;
                    }
                )*
                out.end()
            }
        }

        impl<'de> $crate::serde::Deserialize<'de> for $name {
            fn deserialize<D: $crate::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                use $crate::serde;
                #[derive(serde::Deserialize)]
                #[serde(crate = "serde", deny_unknown_fields)]
                struct $name {
                    $($field: Option<$type>,)*
                }
                let given = $name::deserialize(deserializer)?;
                Ok(Self {
                    $($field: match given.$field {
                        Some(value) => value,
                        None => $crate::scene::table::first!(
                            $($default,)? return Err(serde::de::Error::missing_field(stringify!($field)))
                        ),
                    },)*
                })
            }
        }
    };
}

#[doc(hidden)]
pub use first;
pub use table;
