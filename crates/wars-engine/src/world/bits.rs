//! A set of small numbers, a bit for each.

const WORD: usize = u64::BITS as usize;

#[derive(Clone, Debug, Default)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    /// Makes room for the numbers up to this one.
    pub fn reach(&mut self, highest: usize) {
        self.0.resize(self.0.len().max(highest / WORD + 1), 0);
    }

    #[inline]
    pub fn insert(&mut self, number: usize) {
        self.insert_if(number, true);
    }

    /// Takes a condition, since a branch on it would often be mispredicted.
    #[inline]
    pub fn insert_if(&mut self, number: usize, condition: bool) {
        self.0[number / WORD] |= u64::from(condition) << (number % WORD);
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
