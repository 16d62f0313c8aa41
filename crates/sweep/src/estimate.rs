//! Means over runs, with 95% confidence intervals. The run is the unit: robots that share an arena are not independent.

use photovore_sim::measure::{Quantity, Unit};

const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    /// None with one run.
    pub interval: Option<[f64; 2]>,
}

/// What values a measure can take.
#[derive(Clone, Copy, PartialEq)]
pub enum Range {
    Any,
    /// Never negative.
    Amount,
    Percent,
    Share,
    /// The share of a single robot.
    YesOrNo,
}

impl From<&Quantity> for Range {
    fn from(quantity: &Quantity) -> Self {
        match quantity {
            Quantity::Log(_) => Self::Any,
            Quantity::Charge => Self::Percent,
            _ if quantity.measure().is_some_and(|measure| measure.unit == Unit::Share) => Self::Share,
            _ => Self::Amount,
        }
    }
}

/// Welford's running mean and variance.
#[derive(Clone, Copy)]
pub struct Tally {
    pub runs: u32,
    mean: f64,
    squares: f64,
    range: Range,
}

impl Tally {
    pub fn new(range: Range) -> Self {
        Self { runs: 0, mean: 0.0, squares: 0.0, range }
    }

    pub fn add(&mut self, value: f64) {
        let step = value - self.mean;
        self.runs += 1;
        self.mean += step / f64::from(self.runs);
        self.squares += step * (value - self.mean);
    }

    /// Student's interval, cut to the range, or Wilson's for yes or no.
    pub fn estimate(&self) -> Estimate {
        let (n, mean) = (f64::from(self.runs), self.mean);
        let interval = (self.runs > 1).then(|| {
            let (centre, half) = if self.range == Range::YesOrNo {
                let spread = Z * (n * (mean * (1.0 - mean)).max(0.0) + Z * Z / 4.0).sqrt();
                ((n * mean + Z * Z / 2.0) / (n + Z * Z), spread / (n + Z * Z))
            } else {
                (mean, student(self.runs - 1) * (self.squares / (n - 1.0) / n).sqrt())
            };
            let (least, most) = match self.range {
                Range::Any => (f64::MIN, f64::MAX),
                Range::Amount => (0.0, f64::MAX),
                Range::Percent => (0.0, 100.0),
                Range::Share | Range::YesOrNo => (0.0, 1.0),
            };
            [centre - half, centre + half].map(|end| end.clamp(least, most))
        });
        Estimate { mean, interval }
    }
}

/// The 97.5th percentile of Student's t, to within 0.1%.
fn student(freedom: u32) -> f64 {
    const FEW: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];
    FEW.get(freedom as usize - 1).copied().unwrap_or_else(|| {
        // Fisher's series in 1 / freedom.
        [1.5895, 2.5558, 2.8225, 2.3723, Z].into_iter().fold(0.0, |sum, term| sum / f64::from(freedom) + term)
    })
}
