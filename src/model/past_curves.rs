//! The learning curves of earlier tries, to compare with.

use photovore_sim::learners::{Curve, SharedLearner};
use vsla::Scheme;

const MOST_SHOWN: usize = 3;
/// For all learners together.
const MOST_KEPT: usize = 4 * MOST_SHOWN;

/// Newest first.
#[derive(Clone, Default)]
pub struct PastCurves(Vec<PastCurve>);

#[derive(Clone)]
pub struct PastCurve {
    learner: String,
    pub scheme: Scheme,
    pub curve: Curve,
}

impl PastCurves {
    pub fn of(&self, learner: &str) -> impl Iterator<Item = &PastCurve> {
        self.0.iter().filter(move |past| past.learner == learner).take(MOST_SHOWN)
    }

    pub(super) fn keep(&mut self, SharedLearner { name, context, curve, remote }: &SharedLearner) {
        if remote.is_none() && curve.points().nth(1).is_some() {
            self.0.insert(0, PastCurve { learner: name.clone(), scheme: context.scheme(), curve: curve.clone() });
            self.0.truncate(MOST_KEPT);
        }
    }
}
