//! The targets among which one actor chooses at random.

use crate::VehicleId;
use crate::random::Random;

/// The weights of the targets are laid end to end, by ascending id.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draw {
    /// Each target, with the end of its stretch. Those after the first `count` are stale.
    ends: Vec<(VehicleId, u64)>,
    count: usize,
}

impl Draw {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.count = 0;
    }

    #[inline]
    fn total(&self) -> u64 {
        self.ends[..self.count].last().map_or(0, |&(_, end)| end)
    }

    /// Adds targets of higher ids, each with its weight. A weight of 0 leaves a target out.
    #[inline]
    pub(super) fn extend(&mut self, at_most: usize, targets: impl Iterator<Item = (VehicleId, u32)>) {
        let mut total = self.total();
        let mut count = self.count;
        if self.ends.len() < count + at_most {
            self.ends.resize(count + at_most, (0, 0));
        }
        // Every target is written and only the wanted ones are counted, since a branch would often be mispredicted.
        for (target, weight) in targets {
            total += u64::from(weight);
            self.ends[count] = (target, total);
            count += usize::from(weight > 0);
        }
        self.count = count;
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = VehicleId> {
        self.ends[..self.count].iter().map(|&(target, _)| target)
    }

    /// Uses no chance if there is no target.
    #[inline]
    pub(super) fn choose(&self, random: &mut Random) -> Option<VehicleId> {
        let ends = &self.ends[..self.count];
        let point = random.below(ends.last()?.1);
        Some(ends[ends.partition_point(|&(_, end)| end <= point)].0)
    }
}
