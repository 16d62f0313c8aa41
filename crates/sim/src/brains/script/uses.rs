//! Every name that a script uses, and where.
//!
//! Rhai's own `walk` is no use here: it skips the value of a `break`, and visits a `switch` arm once for each number that
//! leads to it, which nesting makes exponential.

use std::collections::BTreeSet;

use rhai::{AST, ASTFlags, BinaryExpr, Expr, FlowControl, FnCallExpr, Position, ScriptFuncPayload, Stmt};

const MEMORY: &str = "memory";

#[derive(Clone, Copy)]
pub(super) struct Use<'a> {
    pub name: &'a str,
    pub position: Position,
}

pub(super) struct Call<'a> {
    pub call: &'a FnCallExpr,
    pub position: Position,
    /// Then its first argument is not in `call`.
    pub is_method: bool,
}

#[derive(Default)]
pub(super) struct Uses<'a> {
    /// By `let`, `const` or `for`, or as parameters.
    pub declared: BTreeSet<&'a str>,
    /// Variables with no declaration in sight, outside functions.
    pub undeclared: Vec<Use<'a>>,
    pub undeclared_in_functions: Vec<Use<'a>>,
    /// Operators are left out.
    pub calls: Vec<Call<'a>>,
    /// Of any value.
    pub properties: BTreeSet<&'a str>,
    /// The `b` of `a.b` or `a["b"]`, after the `a`, where that has no declaration in sight.
    pub entries: Vec<(&'a str, Use<'a>)>,
    pub keys_read: Vec<Use<'a>>,
    pub keys_assigned: BTreeSet<&'a str>,
    /// Whether `memory` may get keys that are not written out.
    pub computes_keys: bool,
}

impl<'a> Uses<'a> {
    pub fn of(ast: &'a AST) -> Self {
        let mut uses = Self::default();
        for function in ast.iter_fn_def() {
            let ScriptFuncPayload::Statements(body) = &function.body;
            uses.declared.extend(function.params.iter().map(|name| name.as_str()));
            uses.block(body.statements());
        }
        uses.undeclared_in_functions = std::mem::take(&mut uses.undeclared);
        uses.block(ast.statements());
        uses
    }

    fn block(&mut self, statements: &'a [Stmt]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn flow(&mut self, flow: &'a FlowControl) {
        self.expression(&flow.expr);
        self.block(flow.body.statements());
        self.block(flow.branch.statements());
    }

    fn both(&mut self, pair: &'a BinaryExpr) {
        self.expression(&pair.lhs);
        self.expression(&pair.rhs);
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => self.flow(flow),
            Stmt::For(parts, _) => {
                self.declared.insert(&parts.0.name);
                self.flow(&parts.2);
            }
            // Its `expr` only names the error.
            Stmt::TryCatch(flow, _) => [&flow.body, &flow.branch].iter().for_each(|it| self.block(it.statements())),
            Stmt::Switch(parts, _) => {
                self.expression(&parts.0);
                parts.1.expressions.iter().for_each(|arm| self.both(arm));
            }
            Stmt::Var(parts, ..) => {
                self.declared.insert(&parts.0.name);
                if parts.0.name == MEMORY {
                    self.memory_becomes(&parts.1);
                }
                self.expression(&parts.1);
            }
            Stmt::Assignment(parts) => {
                self.assignment(&parts.1, parts.0.is_op_assignment());
                self.both(&parts.1);
            }
            Stmt::FnCall(call, position) => self.call(call, *position, false),
            Stmt::Block(block) => self.block(block.statements()),
            Stmt::Expr(value) | Stmt::BreakLoop(Some(value), ..) | Stmt::Return(Some(value), ..) => {
                self.expression(value);
            }
            _ => {}
        }
    }

    fn expression(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Variable(parts, _, position) if parts.0.is_none() => {
                self.undeclared.push(Use { name: &parts.1, position: *position });
            }
            Expr::Property(parts, _) => drop(self.properties.insert(&parts.2)),
            Expr::Dot(pair, ..) | Expr::Index(pair, ..) => {
                if let Some((key, _)) = first_link(expression).filter(|_| is_the_robots_memory(&pair.lhs)) {
                    match key {
                        Expr::MethodCall(call, _) => self.lookup(call, call.args.first()),
                        key => self.keys_read.extend(written_key(key)),
                    }
                }
                let key = first_link(expression).and_then(|(key, _)| written_key(key));
                self.entries.extend(undeclared_variable(&pair.lhs).zip(key));
                self.both(pair);
            }
            Expr::FnCall(call, position) => self.call(call, *position, false),
            Expr::MethodCall(call, position) => self.call(call, *position, true),
            Expr::Stmt(block) => self.block(block.statements()),
            Expr::Array(entries, _) | Expr::InterpolatedString(entries, _) => {
                entries.iter().for_each(|entry| self.expression(entry));
            }
            Expr::And(terms, _) | Expr::Or(terms, _) | Expr::Coalesce(terms, _) => {
                terms.iter().for_each(|term| self.expression(term));
            }
            Expr::Map(parts, _) => {
                self.properties.extend(parts.1.keys().map(|key| key.as_str()));
                parts.0.iter().for_each(|(_, value)| self.expression(value));
            }
            _ => {}
        }
    }

    fn call(&mut self, call: &'a FnCallExpr, position: Position, is_method: bool) {
        if let [first, key] = &call.args[..]
            && is_the_robots_memory(first)
        {
            self.lookup(call, Some(key));
        }
        if call.op_token.is_none() {
            self.calls.push(Call { call, position, is_method });
        }
        call.args.iter().for_each(|argument| self.expression(argument));
    }

    /// A call on `memory`. `"key" in memory` is one of `contains`.
    fn lookup(&mut self, call: &FnCallExpr, key: Option<&'a Expr>) {
        if matches!(call.name.as_str(), "contains" | "remove") {
            self.keys_read.extend(key.and_then(written_key));
        }
    }

    fn assignment(&mut self, BinaryExpr { lhs, rhs }: &'a BinaryExpr, is_compound: bool) {
        match lhs {
            Expr::Variable(parts, ..) if parts.1 == MEMORY => self.memory_becomes(rhs),
            Expr::Dot(pair, ..) | Expr::Index(pair, ..) if variable(&pair.lhs) == Some(MEMORY) => {
                // `+= 1` needs the key to be there already, and only text can be added to nothing.
                let only_counts = is_compound && matches!(rhs, Expr::IntegerConstant(..) | Expr::FloatConstant(..));
                if let Some((key, true)) = first_link(lhs).filter(|_| !only_counts) {
                    self.keys_assigned.extend(written_key(key).map(|key| key.name));
                    self.computes_keys |= written_key(key).is_none();
                }
            }
            _ => {}
        }
    }

    fn memory_becomes(&mut self, value: &'a Expr) {
        match value {
            Expr::Map(parts, _) => self.keys_assigned.extend(parts.1.keys().map(|key| key.as_str())),
            _ => self.computes_keys = true,
        }
    }
}

fn variable(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Variable(parts, ..) => Some(&parts.1),
        _ => None,
    }
}

/// As against a parameter or a `let`.
fn undeclared_variable(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Variable(parts, ..) if parts.0.is_none() => Some(&parts.1),
        _ => None,
    }
}

fn is_the_robots_memory(expression: &Expr) -> bool {
    undeclared_variable(expression) == Some(MEMORY)
}

/// The `a` of `x.a[0].b`, and whether the chain ends there. Rhai nests chains to the right.
fn first_link(chain: &Expr) -> Option<(&Expr, bool)> {
    let (Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _)) = chain else { return None };
    Some(match &pair.rhs {
        Expr::Dot(rest, ..) | Expr::Index(rest, ..) if !flags.contains(ASTFlags::BREAK) => (&rest.lhs, false),
        last => (last, true),
    })
}

fn written_key(key: &Expr) -> Option<Use<'_>> {
    match key {
        Expr::Property(parts, position) => Some(Use { name: &parts.2, position: *position }),
        Expr::StringConstant(name, position) => Some(Use { name, position: *position }),
        _ => None,
    }
}
