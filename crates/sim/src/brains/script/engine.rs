//! Rhai with no way out: no files, clock or sleep, and a budget that all of a scene's scripts share.

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use rhai::{AST, Dynamic, Engine, EvalAltResult, OptimizationLevel, Position, Scope};

use super::{
    extras::Extras,
    functions,
    memory::{self, ENTRIES},
    meter::Meter,
    spelling,
};
use crate::brains::{Fault, FileNames};

/// For one tick, split evenly. One robot gets at most the second figure and at least the third.
const OPERATIONS: [usize; 3] = [200_000, 50_000, 100];
const MEMORY_BYTES: [usize; 3] = [16 << 20, 16 << 10, 256];
const TEXT_BYTES: usize = 256;
const VARIABLES: usize = 128;

fn fault_at(position: Position, cause: String) -> Fault {
    Fault { line: position.line(), column: position.position().unwrap_or(1), cause }
}

pub(super) fn find_fault(text: &str) -> Option<Fault> {
    compile(&new_engine(&Meter::default()), text).err()
}

pub(super) fn names(text: &str) -> FileNames {
    new_engine(&Meter::default()).compile(text).map_or_else(|_| FileNames::default(), |ast| Extras::of(&ast).names)
}

fn compile(engine: &Engine, text: &str) -> Result<AST, Fault> {
    let ast = engine.compile(text).map_err(|error| fault_at(error.position(), error.err_type().to_string()))?;
    spelling::find_mistake(engine, &ast, text).map_or(Ok(ast), |(position, cause)| Err(fault_at(position, cause)))
}

pub(super) struct Compiled {
    ast: AST,
    price: usize,
    pub extras: Extras,
}

/// Rhai counts a whole map literal or `switch` as one operation, so a script that may hold a big one pays more for all.
fn price_of_an_operation(text: &str) -> usize {
    1 + text.len() / 4096 + text.matches(':').count() / 32
}

#[derive(Default)]
pub(super) struct Scripts {
    /// Most scenes never need one.
    engine: Option<Engine>,
    meter: Meter,
    /// By the address of the text, which is kept so that it is not used again.
    compiled: HashMap<usize, (Result<Arc<Compiled>, Fault>, Arc<str>)>,
    robots: usize,
}

impl Scripts {
    /// Call when the scene or its robots may have changed.
    pub fn prepare(&mut self, scripted_robots: usize) {
        self.compiled.clear();
        self.robots = scripted_robots;
    }

    fn share(&self, [total, most, least]: [usize; 3]) -> usize {
        (total / self.robots.max(1)).clamp(least, most)
    }

    pub(super) fn memory_share_bytes(&self) -> usize {
        self.share(MEMORY_BYTES)
    }

    pub(super) fn compiled(&mut self, text: &Arc<str>) -> Result<Arc<Compiled>, Fault> {
        let engine = self.engine.get_or_insert_with(|| new_engine(&self.meter));
        let (compiled, _) = self.compiled.entry(text.as_ptr().addr()).or_insert_with(|| {
            let price = price_of_an_operation(text);
            (compile(engine, text).map(|ast| Arc::new(Compiled { extras: Extras::of(&ast), ast, price })), text.clone())
        });
        compiled.clone()
    }

    pub(super) fn run(&mut self, Compiled { ast, price, .. }: &Compiled, scope: &mut Scope) -> Result<(), Fault> {
        let operations = self.share(OPERATIONS) / price;
        let engine = self.engine.get_or_insert_with(|| new_engine(&self.meter));
        self.meter.allow(operations);
        engine.run_ast_with_scope(scope, ast).map_err(|mut error| {
            let outer = error.take_position();
            let inner = error.unwrap_inner();
            let cause = match inner {
                EvalAltResult::ErrorTerminated(..) => {
                    format!("it took more than its {operations} operations for one step; is a loop endless?")
                }
                EvalAltResult::ErrorDataTooLarge(..) => {
                    format!("a value grew past the limit of {ENTRIES} entries or {TEXT_BYTES} bytes of text")
                }
                EvalAltResult::ErrorTooManyVariables(_) => format!("it passed the limit of {VARIABLES} variables"),
                other => other.to_string(),
            };
            fault_at(inner.position().or_else(outer), cause)
        })
    }
}

pub(super) fn new_engine(meter: &Meter) -> Engine {
    let mut engine = Engine::new_raw();
    functions::register(&mut engine, meter);
    let (for_variables, for_progress) = (meter.clone(), meter.clone());
    engine
        // Folding would make a long literal cost one operation.
        .set_optimization_level(OptimizationLevel::None)
        .set_max_array_size(ENTRIES)
        .set_max_map_size(ENTRIES)
        .set_max_string_size(TEXT_BYTES)
        .set_max_variables(VARIABLES)
        .set_max_call_levels(16)
        .set_max_expr_depths(64, 32)
        .disable_symbol("eval")
        // These two reach values that are not counted.
        .disable_symbol("curry")
        .disable_symbol("this")
        .on_var(move |name, _, context| {
            for_variables.charge_for_bytes(context.scope().get(name).map_or(0, memory::bytes));
            Ok(None)
        })
        .on_progress(move |operations| for_progress.is_spent_after(operations).then_some(Dynamic::UNIT));
    engine
}
