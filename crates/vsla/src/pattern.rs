//! Patterns: the situations that a context tells apart.

use std::sync::Arc;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::EventId;

/// An event as the learner sees it: its id, and the bin of each of its values.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Observation {
    pub event: EventId,
    #[serde(default)]
    pub bins: Vec<u16>,
}

impl Observation {
    /// The event, the count of bins, and the bins.
    pub(crate) fn state(&self) -> impl Iterator<Item = u64> {
        [self.event.0.into(), self.bins.len() as u64].into_iter().chain(self.bins.iter().map(|&bin| bin.into()))
    }
}

/// Text leaves out empty bins. A binary format has no field names, so it needs every field.
impl Serialize for Observation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let writes_bins = !self.bins.is_empty() || !serializer.is_human_readable();
        let mut fields = serializer.serialize_struct("Observation", 1 + usize::from(writes_bins))?;
        fields.serialize_field("event", &self.event)?;
        if writes_bins {
            fields.serialize_field("bins", &self.bins)?;
        }
        fields.end()
    }
}

/// The last `EventDepth` events of a frame, oldest first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Pattern(Arc<[Observation]>);

impl Pattern {
    pub fn observations(&self) -> &[Observation] {
        &self.0
    }

    /// The count of observations, and each of them.
    pub(crate) fn state(&self) -> impl Iterator<Item = u64> {
        std::iter::once(self.0.len() as u64).chain(self.0.iter().flat_map(Observation::state))
    }

    /// This pattern with one value of one event in another bin.
    pub(crate) fn with_bin(&self, position: usize, value: usize, bin: u16) -> Self {
        let mut observations = self.0.to_vec();
        observations[position].bins[value] = bin;
        Self(observations.into())
    }
}

impl FromIterator<Observation> for Pattern {
    fn from_iter<I: IntoIterator<Item = Observation>>(observations: I) -> Self {
        Self(observations.into_iter().collect())
    }
}
