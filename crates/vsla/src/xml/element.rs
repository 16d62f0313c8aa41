//! Typed access to elements and attributes. Letter case is ignored, and an unknown name is an error.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use roxmltree::Node;

use super::{Diagnostic, Parsed};

#[derive(Clone, Copy)]
pub(super) struct Element<'a>(pub Node<'a, 'a>);

#[derive(Clone, Copy)]
pub(super) struct Attribute<'a> {
    element: Element<'a>,
    inner: roxmltree::Attribute<'a, 'a>,
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.0.tag_name().name()
    }

    pub fn is(self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    /// Points at the name in the opening tag.
    pub fn diagnostic(self, message: impl Into<String>) -> Diagnostic {
        let start = self.0.range().start + "<".len();
        let tag = &self.0.document().input_text()[start..];
        let length = tag.find([' ', '\t', '\r', '\n', '/', '>']).unwrap_or(0);
        self.diagnostic_at(start..start + length, message)
    }

    fn diagnostic_at(self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.0.document().input_text(), span, message)
    }

    /// Refuses text, repeated attributes, and any attribute or child that is not named here.
    pub fn allow(self, attributes: &[&str], children: &[&str]) -> Parsed<()> {
        let mut seen = Vec::new();
        for attribute in self.attributes() {
            let name = attribute.inner.name();
            let fault = |message| Err(self.diagnostic_at(attribute.inner.range_qname(), message));
            match attributes.iter().find(|known| known.eq_ignore_ascii_case(name)) {
                None => return fault(format!("`{}` has no attribute `{name}`{}", self.name(), hint(name, attributes))),
                Some(known) if seen.contains(&known) => return fault(format!("`{known}` is given twice")),
                Some(known) => seen.push(known),
            }
        }
        for node in self.0.children() {
            let child = Element(node);
            if node.is_element() && !children.iter().any(|known| child.is(known)) {
                let (parent, name) = (self.name(), child.name());
                return Err(child.diagnostic(format!("`{parent}` has no element `{name}`{}", hint(name, children))));
            }
            if node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty()) {
                let source = &self.0.document().input_text()[node.range()];
                let start = node.range().end - source.trim_start().len();
                let message = format!("`{}` holds no text; a comment goes between <!-- and -->", self.name());
                return Err(self.diagnostic_at(start..start + source.trim().len(), message));
            }
        }
        Ok(())
    }

    pub fn children(self, name: &str) -> impl Iterator<Item = Element<'a>> {
        self.0.children().filter(Node::is_element).map(Element).filter(move |child| child.is(name))
    }

    pub fn at_most(self, limit: usize, name: &str) -> Parsed<Vec<Element<'a>>> {
        match self.children(name).nth(limit) {
            Some(extra) => {
                Err(extra.diagnostic(format!("too many `{name}` elements: the limit in `{}` is {limit}", self.name())))
            }
            None => Ok(self.children(name).collect()),
        }
    }

    /// Between one and `limit` children of that name.
    pub fn some(self, limit: usize, name: &str) -> Parsed<Vec<Element<'a>>> {
        let children = self.at_most(limit, name)?;
        if children.is_empty() {
            return Err(self.diagnostic(format!("`{}` needs an `{name}` element", self.name())));
        }
        Ok(children)
    }

    /// Attributes in a namespace, such as `xsi:schemaLocation`, belong to other tools.
    fn attributes(self) -> impl Iterator<Item = Attribute<'a>> {
        let ours = self.0.attributes().filter(|attribute| attribute.namespace().is_none());
        ours.map(move |inner| Attribute { element: self, inner })
    }

    pub fn attribute(self, name: &str) -> Option<Attribute<'a>> {
        self.attributes().find(|attribute| attribute.inner.name().eq_ignore_ascii_case(name))
    }

    pub fn required(self, name: &str) -> Parsed<Attribute<'a>> {
        self.attribute(name).ok_or_else(|| self.diagnostic(format!("`{}` needs the attribute `{name}`", self.name())))
    }

    /// `None` if absent or blank.
    pub fn text(self, name: &str) -> Option<&'a str> {
        self.attribute(name).map(Attribute::text).filter(|text| !text.is_empty())
    }

    /// False if absent.
    pub fn flag(self, name: &str) -> Parsed<bool> {
        self.attribute(name).map_or(Ok(false), Attribute::boolean)
    }

    pub fn whole_or<T: Whole>(self, name: &str, range: RangeInclusive<T>, default: T) -> Parsed<T> {
        self.attribute(name).map_or(Ok(default), |attribute| attribute.whole(range))
    }
}

pub(super) trait Whole: FromStr + PartialOrd + Display {}
impl<T: FromStr + Ord + Display> Whole for T {}

impl<'a> Attribute<'a> {
    pub fn text(self) -> &'a str {
        self.inner.value().trim()
    }

    pub fn range(self) -> Range<usize> {
        self.inner.range()
    }

    /// Between the quotation marks. The parser's own answer is wrong after a long run of spaces.
    pub fn value_range(self) -> Range<usize> {
        let Range { start, end } = self.range();
        let opening = self.element.0.document().input_text()[start..end].find(['"', '\'']).unwrap_or(0);
        start + opening + 1..end - 1
    }

    pub fn diagnostic(self, message: impl Into<String>) -> Diagnostic {
        self.element.diagnostic_at(self.range(), message)
    }

    pub fn must_be(self, expected: impl Display) -> Diagnostic {
        self.diagnostic(format!("`{}` must be {expected}, not \"{}\"", self.inner.name(), self.text()))
    }

    pub fn boolean(self) -> Parsed<bool> {
        let spellings = [("true", true), ("false", false), ("1", true), ("0", false)];
        self.one_of(&spellings).map_err(|_| self.must_be("true or false"))
    }

    pub fn whole<T: Whole>(self, range: RangeInclusive<T>) -> Parsed<T> {
        let number = self.text().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.must_be(format!("a whole number from {} to {}", range.start(), range.end())))
    }

    pub fn number(self) -> Parsed<f64> {
        let number = self.text().parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| self.must_be("a number such as 0.5"))
    }

    /// `reward-penalty` and `Reward Penalty` are both `RewardPenalty`.
    pub fn one_of<T: Copy>(self, options: &[(&str, T)]) -> Parsed<T> {
        let words: Vec<&str> = self.text().split(['-', '_', ' ']).collect();
        let typed = if words.contains(&"") { self.text().to_owned() } else { words.concat() };
        let found = options.iter().find(|(name, _)| name.eq_ignore_ascii_case(&typed));
        found.map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<&str> = options.iter().map(|&(name, _)| name).collect();
            self.must_be(names.join(" or "))
        })
    }
}

/// The end of a message about an unknown name: the nearest known one, or all of them if none is near.
pub(super) fn hint(unknown: &str, known: &[&str]) -> String {
    const NEAR_ENOUGH: f64 = 0.75;
    let unknown = unknown.to_lowercase();
    let scored = known.iter().rev().map(|name| (strsim::jaro_winkler(&unknown, &name.to_lowercase()), name));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((score, nearest)) if score >= NEAR_ENOUGH => format!("; did you mean `{nearest}`?"),
        Some(_) => format!("; expected `{}`", known.join("`, `")),
        None => String::new(),
    }
}
