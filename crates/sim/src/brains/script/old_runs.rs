//! What bringing a saved run up to date must know of its scripts.

use std::{collections::BTreeSet, sync::Arc};

use photovore_files::Source;
use rhai::{Engine, Expr};

use super::{
    engine::new_engine,
    extras,
    functions::takes_floats,
    meter::Meter,
    spelling::{self, UNCHECKED},
    uses::{Use, Uses},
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
        self.keep_unknown_names_unknown(text);
        let Ok(ast) = self.engine.compile(&**text) else { return };
        let uses = Uses::of(&ast);
        let mut calls = uses.calls.iter().filter(|it| takes_floats(&it.call.name));
        self.may_go_further |= calls.any(|it| it.is_method || !it.call.args.iter().all(is_surely_a_float));
        self.may_go_further |= uses.properties.iter().any(|name| takes_floats(name));
        if spelling::find_mistake(&self.engine, &ast, text).is_some() {
            *text = format!("{text}\n{UNCHECKED}\n").into();
        }
    }

    /// To name `lamp` with no `let` stopped a script. As `no_lamp` it still does.
    fn keep_unknown_names_unknown(&self, text: &mut Arc<str>) {
        let Ok(ast) = self.engine.compile(&**text) else { return };
        let (source, uses) = (Source::new("", &**text), Uses::of(&ast));
        let offset = |it: Use| Some(source.offset(it.position.line()?, it.position.position()?));
        let offsets: BTreeSet<usize> = extras::named(&ast, &uses).filter_map(offset).collect();
        let prefixed = |(offset, letter): (usize, char)| {
            if offsets.contains(&offset) { "no_" } else { "" }.chars().chain([letter])
        };
        *text = String::from_iter(text.char_indices().flat_map(prefixed)).into();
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
