//! What bringing a saved run up to date must know of its scripts.

use std::sync::Arc;

use rhai::{Engine, Expr};

use super::{
    engine::new_engine,
    functions::takes_floats,
    meter::Meter,
    spelling::{self, UNCHECKED},
    uses::Uses,
};

/// Reads scripts that ran when no names were checked, and a function of floats refused a whole number.
pub(crate) struct OldScripts {
    engine: Engine,
    /// Whether any so far may have been stopped by such a refusal. No text can repeat that.
    pub may_go_further: bool,
}

impl OldScripts {
    pub fn new() -> Self {
        Self { engine: new_engine(&Meter::default()), may_go_further: false }
    }

    /// Exempts it from the check of names, if it would fail that.
    pub fn bring_up_to_date(&mut self, text: &mut Arc<str>) {
        let Ok(ast) = self.engine.compile(&**text) else { return };
        let uses = Uses::of(&ast);
        let mut calls = uses.calls.iter().filter(|it| takes_floats(&it.call.name));
        self.may_go_further |= calls.any(|it| it.is_method || !it.call.args.iter().all(is_surely_a_float));
        self.may_go_further |= uses.properties.iter().any(|name| takes_floats(name));
        if spelling::find_mistake(&self.engine, &ast, text).is_some() {
            *text = format!("{text}\n{UNCHECKED}\n").into();
        }
    }
}

fn is_surely_a_float(value: &Expr) -> bool {
    match value {
        Expr::FloatConstant(..) => true,
        Expr::FnCall(call, _) if call.op_token.is_some() => call.args.iter().any(is_surely_a_float),
        Expr::FnCall(call, _) | Expr::MethodCall(call, _) => {
            takes_floats(&call.name) || matches!(call.name.as_str(), "to_float" | "PI")
        }
        Expr::Dot(chain, ..) => is_surely_a_float(&chain.rhs),
        _ => false,
    }
}
