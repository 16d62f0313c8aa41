//! Numbers as people type them: with a decimal comma, a unit, or a mark between the thousands.

use std::ops::RangeInclusive;

/// A field's unit, another way to write one, and how many of the first that is.
const OTHER_UNITS: [(&str, &str, f64); 14] = [
    ("m", "cm", 0.01),
    ("m", "mm", 0.001),
    ("kg", "g", 0.001),
    ("s", "ms", 0.001),
    ("s", "min", 60.0),
    ("µs", "us", 1.0),
    ("µs", "\u{3bc}s", 1.0),
    ("µs", "ms", 1000.0),
    ("°", "deg", 1.0),
    ("°", "degrees", 1.0),
    ("lux", "lx", 1.0),
    ("Ω", "ohm", 1.0),
    ("Ω", "k", 1000.0),
    ("×", "x", 1.0),
];

/// What a field takes.
#[derive(Clone)]
pub struct NumberRule<'a> {
    pub unit: &'a str,
    pub range: RangeInclusive<f64>,
    pub is_whole: bool,
}

impl NumberRule<'_> {
    /// The error is a sentence that quotes `typed`.
    pub fn read(&self, typed: &str) -> Result<f64, String> {
        let text: String = typed.replace('−', "-").chars().filter(|c| !c.is_whitespace()).collect();
        let (digits, unit) = text.split_at(text.trim_end_matches(|c: char| !c.is_ascii_digit() && c != '.').len());
        let quoted = format!("“{}”", typed.trim().chars().take(40).collect::<String>());
        let parse = |digits: String| Some(digits.parse::<f64>().ok()? * self.factor_of(unit)?);

        let grouped = has_grouped_thousands(digits).then(|| digits.replace(',', ""));
        let readings: Vec<f64> = [digits.replace(',', ".")].into_iter().chain(grouped).filter_map(parse).collect();
        match readings.iter().filter_map(|&number| self.taken(number)).collect::<Vec<_>>()[..] {
            [number] => Ok(number),
            [small, large] => Err(format!("{quoted} could be {small} or {large}. Type one of those.")),
            _ if readings.is_empty() => Err(format!("{quoted} is not a number here. Type {}.", self.in_words())),
            _ => Err(format!("{quoted} can't be taken. Type {}.", self.in_words())),
        }
    }

    fn factor_of(&self, unit: &str) -> Option<f64> {
        let is_written = |other: &str| unit.to_lowercase() == other.to_lowercase().replace(' ', "");
        let other = OTHER_UNITS.iter().find(|(own, other, _)| *own == self.unit && is_written(other));
        other.map(|(.., factor)| *factor).or((unit.is_empty() || is_written(self.unit)).then_some(1.0))
    }

    fn taken(&self, number: f64) -> Option<f64> {
        let (least, most) = self.range.clone().into_inner();
        if self.is_whole {
            // Converting a unit leaves a trace of error.
            return Some(number.round()).filter(|whole| (whole - number).abs() < 1e-9 && self.range.contains(whole));
        }
        // Some limits are `f32`, which lie a little beside the number that they show as.
        let is_in_range = (least as f32..=most as f32).contains(&(number as f32)) && (number as f32).is_finite();
        is_in_range.then(|| number.clamp(least, most))
    }

    fn in_words(&self) -> String {
        let kind = if self.is_whole { "a whole number" } else { "a number" };
        let shown = |limit: f64| if self.is_whole { limit.to_string() } else { (limit as f32).to_string() };
        match self.range.clone().into_inner() {
            (f64::MIN, f64::MAX) => kind.into(),
            (least, most) => format!("{kind} from {} to {}{}", shown(least), shown(most), self.suffix()),
        }
    }

    /// The unit as it follows a number.
    pub fn suffix(&self) -> String {
        if matches!(self.unit, "" | "°" | "×") { self.unit.into() } else { format!(" {}", self.unit) }
    }
}

/// Such as `1,490` or `-12,000.5`.
fn has_grouped_thousands(digits: &str) -> bool {
    let whole = digits.trim_start_matches(['-', '+']).split('.').next().unwrap_or_default();
    let Some((first, others)) = whole.split_once(',') else { return false };
    (1..=3).contains(&first.len()) && !first.starts_with('0') && others.split(',').all(|group| group.len() == 3)
}
