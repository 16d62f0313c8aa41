//! All that a script can call. Rhai's full library is left out: many of its functions do the work of hundreds of
//! operations for the price of one.

use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FLOAT, INT, ImmutableString, Map,
    packages::{ArithmeticPackage, BasicIteratorPackage, BasicMathPackage, LogicPackage, Package},
};

use super::{
    memory::{ENTRIES, SLOT_BYTES},
    meter::Meter,
};

pub(super) fn register(engine: &mut Engine, meter: &Meter) {
    ArithmeticPackage::new().register_into_engine(engine);
    LogicPackage::new().register_into_engine(engine);
    BasicMathPackage::new().register_into_engine(engine);
    BasicIteratorPackage::new().register_into_engine(engine);
    register_maths(engine);
    register_collections(engine);
    register_for_scalar::<INT>(engine, meter);
    register_for_scalar::<FLOAT>(engine, meter);
    register_for_scalar::<bool>(engine, meter);
    register_for_entry::<ImmutableString>(engine);
    register_for_entry::<Array>(engine);
    register_for_entry::<Map>(engine);
}

/// From `libm`: the platform's own maths may differ in the last bit, and a run must not.
const OF_ONE_FLOAT: [(&str, fn(FLOAT) -> FLOAT); 23] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("asinh", libm::asinh),
    ("acosh", libm::acosh),
    ("atanh", libm::atanh),
    ("exp", libm::exp),
    ("ln", libm::log),
    ("log", libm::log10),
    ("sqrt", libm::sqrt),
    ("floor", FLOAT::floor),
    ("ceiling", FLOAT::ceil),
    ("round", FLOAT::round),
    ("int", FLOAT::trunc),
    ("fraction", FLOAT::fract),
    ("to_radians", FLOAT::to_radians),
    ("to_degrees", FLOAT::to_degrees),
];
/// Those that Rhai also lets a float have as `x.floor`.
const PROPERTIES: [&str; 5] = ["floor", "ceiling", "round", "int", "fraction"];
const OF_TWO_FLOATS: [(&str, fn(FLOAT, FLOAT) -> FLOAT); 4] = [
    ("atan", libm::atan2),
    ("hypot", libm::hypot),
    ("pow", libm::pow),
    ("log", |number, base| libm::log(number) / libm::log(base)),
];
const TESTS_OF_A_FLOAT: [(&str, fn(FLOAT) -> bool); 3] =
    [("is_nan", FLOAT::is_nan), ("is_finite", FLOAT::is_finite), ("is_infinite", FLOAT::is_infinite)];

pub(super) fn takes_floats(function: &str) -> bool {
    let names = OF_ONE_FLOAT.iter().map(|it| it.0).chain(OF_TWO_FLOATS.iter().map(|it| it.0));
    names.chain(TESTS_OF_A_FLOAT.iter().map(|it| it.0)).any(|name| name == function)
}

/// A whole number counts as the float of the same value.
fn register_maths(engine: &mut Engine) {
    for (name, function) in OF_ONE_FLOAT {
        engine.register_fn(name, function).register_fn(name, move |x: INT| function(x as FLOAT));
        if PROPERTIES.contains(&name) {
            engine.register_get(name, move |x: &mut INT| function(*x as FLOAT));
        }
    }
    for (name, test) in TESTS_OF_A_FLOAT {
        engine.register_fn(name, move |x: INT| test(x as FLOAT));
        engine.register_get(name, move |x: &mut INT| test(*x as FLOAT));
    }
    for (name, function) in OF_TWO_FLOATS {
        engine
            .register_fn(name, function)
            .register_fn(name, move |x: INT, y: FLOAT| function(x as FLOAT, y))
            .register_fn(name, move |x: FLOAT, y: INT| function(x, y as FLOAT))
            .register_fn(name, move |x: INT, y: INT| function(x as FLOAT, y as FLOAT));
    }
}

fn register_collections(engine: &mut Engine) {
    engine
        .register_iterator::<Array>()
        .register_get("len", |array: &mut Array| array.len() as INT)
        .register_fn("len", |array: &mut Array| array.len() as INT)
        .register_fn("pop", |array: &mut Array| array.pop().unwrap_or_default())
        .register_fn("shift", |array: &mut Array| if array.is_empty() { Dynamic::UNIT } else { array.remove(0) })
        .register_fn("clear", Array::clear)
        .register_fn("len", |map: &mut Map| map.len() as INT)
        .register_fn("contains", |map: &mut Map, key: &str| map.contains_key(key))
        .register_fn("remove", |map: &mut Map, key: &str| map.remove(key).unwrap_or_default())
        .register_fn("clear", Map::clear);
}

/// One function for each type, because a `Dynamic` parameter makes Rhai search for every call that it can't match.
fn register_for_entry<T: Clone + Send + Sync + 'static>(engine: &mut Engine) {
    engine
        .register_fn("push", |array: &mut Array, entry: T| array.push(Dynamic::from(entry)))
        .register_fn("print", |_: T| "")
        .register_fn("sleep", |_: T| -> Result<(), Box<EvalAltResult>> {
            Err("a script cannot sleep; count `step`s instead".into())
        });
}

fn register_for_scalar<T: Copy + Send + Sync + 'static>(engine: &mut Engine, meter: &Meter) {
    register_for_entry::<T>(engine);
    let meter = meter.clone();
    engine
        .register_fn("to_string", |value: T| Dynamic::from(value).to_string())
        .register_fn("+", |text: &str, value: T| format!("{text}{}", Dynamic::from(value)))
        .register_fn("pad", move |array: &mut Array, length: INT, entry: T| {
            // One entry past the limit is enough for the engine to refuse the result.
            let length = length.clamp(array.len() as INT, ENTRIES.max(array.len()) as INT + 1) as usize;
            meter.charge_for_bytes(length * SLOT_BYTES);
            array.resize(length, Dynamic::from(entry));
        });
}
