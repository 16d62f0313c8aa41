//! Writing a scheme into a learner's XML, with all other text left as it is.

use std::ops::Range;

use roxmltree::{Document, Node};

use super::element::Element;
use super::manager::{RATES, rates_of, read_scheme};
use super::{Diagnostic, Learners, Parsed, managers};
use crate::Scheme;

type Splice = (Range<usize>, String);

/// `text` with another scheme for the manager whose [`crate::Config::context_name`] is `context`.
pub fn with_scheme(text: &str, context: &str, scheme: Scheme) -> Parsed<String> {
    let refuse = |message: String| Diagnostic::new(text, 0..0, message);
    scheme.validate().map_err(|error| refuse(error.to_string()))?;
    let configs = Learners::parse(text)?.configs;
    let index = configs.iter().position(|config| config.context_name() == context);
    let index = index.ok_or_else(|| refuse(format!("there is no `{context}`")))?;
    if configs[index].scheme() == scheme {
        return Ok(text.to_owned());
    }

    let document = Document::parse(text).map_err(|error| Diagnostic::from_syntax(text, &error))?;
    let manager = managers(Element(document.root_element()))?[index];
    let mut splices = match manager.children("Learning").next() {
        Some(learning) => change_learning(text, learning, scheme)?,
        None => Vec::from_iter(manager.0.first_element_child().map(|first| add_learning(text, first, scheme))),
    };
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    let mut text = text.to_owned();
    for (range, with) in splices.into_iter().rev() {
        text.replace_range(range, &with);
    }
    Ok(text)
}

fn change_learning(text: &str, learning: Element, mut scheme: Scheme) -> Parsed<Vec<Splice>> {
    let (named, mut splices) = (learning.required("Scheme")?, Vec::new());
    if read_scheme(learning)?.name() != scheme.name() {
        splices.push((named.value_range(), scheme.name().to_owned()));
    }
    let (rates, end) = (rates_of(&mut scheme), named.range().end);
    for name in RATES {
        let wanted = rates.iter().find(|(own, _)| *own == name).map(|(_, rate)| **rate);
        match (learning.attribute(name), wanted) {
            (Some(written), Some(rate)) if written.number()? != rate => {
                splices.push((written.value_range(), rate.to_string()));
            }
            (Some(written), None) => {
                let Range { start, end } = written.range();
                splices.push((text[..start].trim_end().len()..end, String::new()));
            }
            (None, Some(rate)) => splices.push((end..end, attribute(name, rate))),
            _ => {}
        }
    }
    Ok(splices)
}

/// Before the manager's `first` element, and indented like it.
fn add_learning(text: &str, first: Node, mut scheme: Scheme) -> Splice {
    let start = first.range().start;
    let space = &text[text[..start].trim_end().len()..start];
    let line_start = space.rfind("\r\n").or_else(|| space.rfind('\n')).unwrap_or(0);
    let rates: String = rates_of(&mut scheme).into_iter().map(|(name, rate)| attribute(name, *rate)).collect();
    (start..start, format!("<Learning Scheme=\"{}\"{rates} />{}", scheme.name(), &space[line_start..]))
}

fn attribute(name: &str, rate: f64) -> String {
    format!(" {name}=\"{rate}\"")
}
