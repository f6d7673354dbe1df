//! Small sets of numbered things: which gems are taken, which channels are on.

/// A set of numbers below [`BitSet::MOST`]. It is one word, so it costs nothing to copy, compare or hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(from = "Vec<usize>", into = "Vec<usize>")]
pub struct BitSet(u64);

impl BitSet {
    pub const MOST: usize = 64;

    pub fn contains(self, number: usize) -> bool {
        self.0 & bit(number) != 0
    }

    /// A number that is too large is left out.
    pub fn set(&mut self, number: usize, is_in: bool) {
        self.0 = if is_in { self.0 | bit(number) } else { self.0 & !bit(number) };
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn with(self, number: usize) -> Self {
        Self(self.0 | bit(number))
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// With the numbers of `other` put in if they were out, and taken out if they were in.
    pub fn flipped(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    /// Whether any number is in both.
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    }
}

fn bit(number: usize) -> u64 {
    if number < BitSet::MOST { 1 << number } else { 0 }
}

impl FromIterator<usize> for BitSet {
    fn from_iter<T: IntoIterator<Item = usize>>(numbers: T) -> Self {
        Self(numbers.into_iter().fold(0, |all, number| all | bit(number)))
    }
}

impl From<Vec<usize>> for BitSet {
    fn from(numbers: Vec<usize>) -> Self {
        numbers.into_iter().collect()
    }
}

impl From<BitSet> for Vec<usize> {
    fn from(set: BitSet) -> Self {
        set.iter().collect()
    }
}
