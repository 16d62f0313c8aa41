//! Members that links join into chains: a union-find that knows its largest set.

pub(super) struct Chains {
    /// Another member of the same chain, nearer to its root. A root names itself.
    parents: Vec<usize>,
    /// At a root, how many members its chain has.
    sizes: Vec<usize>,
}

impl Chains {
    pub fn new(members: usize) -> Self {
        Self { parents: (0..members).collect(), sizes: vec![1; members] }
    }

    pub fn link(&mut self, first: usize, second: usize) {
        let (first, second) = (self.root(first), self.root(second));
        if first != second {
            // The smaller goes under the larger, which keeps the ways to a root short.
            let (smaller, larger) =
                if self.sizes[first] < self.sizes[second] { (first, second) } else { (second, first) };
            self.parents[smaller] = larger;
            self.sizes[larger] += self.sizes[smaller];
        }
    }

    pub fn largest(&self) -> usize {
        self.sizes.iter().copied().max().unwrap_or(0)
    }

    fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }
}
