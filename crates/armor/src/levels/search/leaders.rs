//! An index of items that finds those which are as good as another in every respect, 64 at a time.

/// The number of a respect, and how much an item has in it.
pub type Amount = (usize, u8);

const GROUP: usize = u64::BITS as usize;

pub struct Leaders {
    respects: usize,
    count: usize,
    /// For each group of items, each amount and each respect, a bit for every item that has at least that much.
    groups: Vec<Vec<u64>>,
}

impl Leaders {
    pub fn new(respects: usize) -> Self {
        Self { respects, count: 0, groups: Vec::new() }
    }

    /// Adds an item. Items are numbered from 0.
    pub fn push(&mut self, amounts: &[Amount]) {
        self.groups.resize_with(self.count / GROUP + 1, || vec![0; self.respects]);
        let group = &mut self.groups[self.count / GROUP];
        let bit = 1 << (self.count % GROUP);
        for members in &mut group[..self.respects] {
            *members |= bit;
        }
        for &(respect, amount) in amounts {
            let end = (usize::from(amount) + 1) * self.respects;
            group.resize(group.len().max(end), 0);
            for members in group[respect..end].iter_mut().step_by(self.respects) {
                *members |= bit;
            }
        }
        self.count += 1;
    }

    /// Whether at least `wanted` items have all of these amounts and pass a further test.
    pub fn has_matches(&self, amounts: &[Amount], mut wanted: usize, passes: impl Fn(usize) -> bool) -> bool {
        for (index, group) in self.groups.iter().enumerate() {
            let having = |&(respect, amount): &Amount| group.get(usize::from(amount) * self.respects + respect);
            let mut matches = amounts.iter().fold(group[0], |all, amount| all & having(amount).unwrap_or(&0));
            while matches != 0 && wanted > 0 {
                wanted -= usize::from(passes(index * GROUP + matches.trailing_zeros() as usize));
                matches &= matches - 1;
            }
            if wanted == 0 {
                return true;
            }
        }
        false
    }
}
