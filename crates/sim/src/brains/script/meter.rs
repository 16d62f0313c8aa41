use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering::Relaxed},
};

/// Naming a variable may copy or walk all of it, so that costs in proportion.
const BYTES_PER_OPERATION: usize = 64;

/// Counts the operations left in one step, where Rhai alone would count a copy of a whole array as one.
#[derive(Clone, Default)]
pub(super) struct Meter(Arc<AtomicI64>);

impl Meter {
    pub fn allow(&self, operations: usize) {
        self.0.store(operations as i64, Relaxed);
    }

    pub fn charge_for_bytes(&self, bytes: usize) {
        self.0.fetch_sub((bytes / BYTES_PER_OPERATION) as i64, Relaxed);
    }

    pub fn is_spent_after(&self, operations: u64) -> bool {
        operations as i64 > self.0.load(Relaxed)
    }
}
