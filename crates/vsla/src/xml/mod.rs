//! Reading a learner file: text to a tree, and each `EventManager` to a [`Config`].

mod actions;
mod diagnostic;
mod element;
mod entries;
mod events;
mod manager;
mod rewrite;
mod triggers;
mod warnings;

use std::sync::Arc;

use roxmltree::Document;

pub use self::diagnostic::Diagnostic;
use self::element::{Element, hint};
pub use self::rewrite::with_scheme;
use crate::config::DEFAULT_SESSION;
use crate::{Capacity, Config, limits};

type Parsed<T> = Result<T, Diagnostic>;

/// Every manager and session of one file. There is at least one.
#[derive(Clone, Debug)]
pub struct Learners {
    configs: Vec<Arc<Config>>,
    warnings: Vec<Diagnostic>,
}

impl Learners {
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        check_size(text.len())?;
        check_attribute_counts(text)?;
        let document = Document::parse(text).map_err(|error| Diagnostic::from_syntax(text, &error))?;
        check_nesting(&document)?;
        let mut learners = Self { configs: Vec::new(), warnings: Vec::new() };
        for element in managers(Element(document.root_element()))? {
            let config = manager::read(element)?;
            let name = config.context_name();
            if learners.configs.iter().any(|earlier| earlier.context_name() == name) {
                return Err(element.diagnostic(format!("`{name}` is defined twice: change the `Id` or the `Session`")));
            }
            learners.warnings.extend(warnings::find(element, &config));
            learners.configs.push(Arc::new(config));
        }
        Ok(learners)
    }

    /// In the file's order.
    pub fn configs(&self) -> &[Arc<Config>] {
        &self.configs
    }

    pub fn first(&self) -> &Arc<Config> {
        &self.configs[0]
    }

    /// Finds `Id:Session`. A bare `Id` means its default session, or its first if it has no default one.
    pub fn find(&self, context: &str) -> Option<&Arc<Config>> {
        let (id, session) = context.split_once(':').unwrap_or((context, DEFAULT_SESSION));
        let exact = self.configs.iter().find(|config| config.id() == id && config.session() == session);
        exact.or_else(|| self.configs.iter().find(|config| config.id() == context))
    }

    /// The first session of a manager whose strategies the client can hold.
    pub fn find_fitting(&self, id: &str, capacity: Capacity) -> Option<&Arc<Config>> {
        self.configs.iter().find(|config| config.id() == id && config.fits(capacity).is_ok())
    }

    /// Reasons why a valid configuration may learn nothing.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

fn managers(root: Element) -> Parsed<Vec<Element>> {
    if root.is("EventManager") {
        return Ok(vec![root]);
    }
    if !root.is("EventManagers") {
        let hint = hint(root.name(), &["EventManagers"]);
        return Err(root.diagnostic(format!("a learner file cannot start with `{}`{hint}", root.name())));
    }
    root.allow(&[], &["EventManager"])?;
    root.some(limits::MANAGERS, "EventManager")
}

fn check_size(bytes: usize) -> Parsed<()> {
    if bytes > limits::XML_BYTES {
        let message = format!("this file has {bytes} bytes, and the limit is {} MB of XML", limits::XML_BYTES >> 20);
        return Err(Diagnostic::new("", 0..0, message));
    }
    Ok(())
}

/// The XML parser takes quadratic time in one element's attributes, so count their quotation marks before it runs.
fn check_attribute_counts(text: &str) -> Parsed<()> {
    let limit = limits::ATTRIBUTES_PER_ELEMENT;
    let mut offset = 0;
    for tag in text.split('<') {
        if !tag.starts_with(['!', '?']) && tag.matches(['"', '\'']).count() > 2 * limit {
            return Err(Diagnostic::at(text, offset, format!("too many attributes: the limit is {limit}")));
        }
        offset += tag.len() + 1;
    }
    Ok(())
}

fn check_nesting(document: &Document) -> Parsed<()> {
    let limit = limits::XML_NESTING;
    // A node's ancestors include itself and the document.
    match document.descendants().find(|node| node.is_element() && node.ancestors().nth(limit + 1).is_some()) {
        Some(node) => Err(Element(node).diagnostic(format!("nesting is too deep: the limit is {limit}"))),
        None => Ok(()),
    }
}
