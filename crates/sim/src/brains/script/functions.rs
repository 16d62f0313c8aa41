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
    register_portable_maths(engine);
    register_collections(engine);
    register_for_scalar::<INT>(engine, meter);
    register_for_scalar::<FLOAT>(engine, meter);
    register_for_scalar::<bool>(engine, meter);
    register_for_entry::<ImmutableString>(engine);
    register_for_entry::<Array>(engine);
    register_for_entry::<Map>(engine);
}

/// The platform's own maths may differ in the last bit, and a run must not.
fn register_portable_maths(engine: &mut Engine) {
    let portable: [(&str, fn(FLOAT) -> FLOAT); 16] = [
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
    ];
    for (name, function) in portable {
        engine.register_fn(name, function);
    }
    engine
        .register_fn("atan", libm::atan2)
        .register_fn("hypot", libm::hypot)
        .register_fn("pow", libm::pow)
        .register_fn("log", |number: FLOAT, base: FLOAT| libm::log(number) / libm::log(base));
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
