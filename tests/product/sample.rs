//! A figure measured with many seeds, and whether two such figures differ by more than chance would make them.

use std::fmt;

/// A normal deviate passes this once in a thousand times.
const ONE_IN_A_THOUSAND: f64 = 3.090;
/// And this once in 20,000 times, or once in 10,000 if both directions count.
pub const ONE_IN_20_000: f64 = 3.891;

/// One value for each seed.
#[derive(Clone)]
pub struct Sample(pub Vec<f64>);

impl Sample {
    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    pub fn standard_error(&self) -> f64 {
        let (mean, count) = (self.mean(), self.0.len() as f64);
        (self.0.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt()
    }

    /// How far apart the means of two samples of one size may be, if nothing but chance parts them. This is Welch's
    /// test, with the fewest degrees of freedom that it can have.
    pub fn tolerance(&self, other: &Self, deviate: f64) -> f64 {
        students_t(deviate, self.0.len() - 1) * self.standard_error().hypot(other.standard_error())
    }

    /// The least by which this mean is above the other's, with 99.9% confidence. Both samples have the same seeds, so
    /// each seed is compared with itself.
    pub fn sure_margin_over(&self, other: &Self) -> f64 {
        let gains = Self(self.0.iter().zip(&other.0).map(|(own, other)| own - other).collect());
        gains.mean() - students_t(ONE_IN_A_THOUSAND, gains.0.len() - 1) * gains.standard_error()
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.3} ± {:.3}", self.mean(), self.standard_error())
    }
}

/// The value of Student's t that is as rare as a normal `deviate`, by Fisher's series.
fn students_t(deviate: f64, degrees_of_freedom: usize) -> f64 {
    let (z, n) = (deviate, degrees_of_freedom as f64);
    z + (z.powi(3) + z) / (4.0 * n)
        + (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / (96.0 * n.powi(2))
        + (3.0 * z.powi(7) + 19.0 * z.powi(5) + 17.0 * z.powi(3) - 15.0 * z) / (384.0 * n.powi(3))
}

#[test]
fn students_t_matches_the_tables() {
    for (degrees_of_freedom, expected) in [(7, 4.785), (15, 3.733), (30, 3.385)] {
        crate::support::assert_near(students_t(ONE_IN_A_THOUSAND, degrees_of_freedom) as f32, expected, 0.005);
    }
}
