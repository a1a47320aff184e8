//! A set of small numbers, a bit for each.

const WORD: usize = u64::BITS as usize;

#[derive(Clone, Debug, Default)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    /// Makes room for the numbers up to this one.
    pub fn reach(&mut self, highest: usize) {
        self.0.resize(self.0.len().max(highest / WORD + 1), 0);
    }

    /// Takes a condition, since a branch on it would often be mispredicted.
    #[inline]
    pub fn insert_if(&mut self, number: usize, condition: bool) {
        self.0[number / WORD] |= u64::from(condition) << (number % WORD);
    }

    /// Takes out the lowest number from `least` up.
    #[inline]
    pub fn pop_from(&mut self, least: usize) -> Option<usize> {
        let mut index = least / WORD;
        let mut word = self.0.get(index)? & u64::MAX << (least % WORD);
        while word == 0 {
            index += 1;
            word = *self.0.get(index)?;
        }
        let bit = word.trailing_zeros() as usize;
        self.0[index] &= !(1 << bit);
        Some(index * WORD + bit)
    }

    /// Takes out every number, ascending.
    #[inline]
    pub fn drain(&mut self, mut visit: impl FnMut(usize)) {
        for (index, word) in self.0.iter_mut().enumerate() {
            let mut bits = std::mem::take(word);
            while bits != 0 {
                visit(index * WORD + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}
