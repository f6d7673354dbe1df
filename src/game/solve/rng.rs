//! Seeded random numbers, the same on every machine and in every run.

/// The SplitMix64 generator.
#[derive(Default)]
pub struct Rng(u64);

impl Rng {
    pub fn seeded(seed: u64) -> Self {
        Self(scramble(seed))
    }

    /// `choices` must not be empty.
    pub fn one_of<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.roll(choices.len() as u32) as usize]
    }

    /// From 0 up to, but not including, `sides`.
    pub fn roll(&mut self, sides: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (((scramble(self.0) >> 32) * u64::from(sides)) >> 32) as u32
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.roll(100) < percent
    }

    /// From 1 to `longest`, with the short ones likelier.
    pub fn duration(&mut self, longest: u32) -> u32 {
        let limit = 1 + self.roll(longest);
        1 + self.roll(limit)
    }

    /// One of `choices`, each as likely as its weight. The weights must not all be zero.
    pub fn pick<T: Copy>(&mut self, choices: &[(u32, T)]) -> T {
        let mut roll = self.roll(choices.iter().map(|(weight, _)| weight).sum());
        for &(weight, choice) in choices {
            match roll.checked_sub(weight) {
                Some(rest) => roll = rest,
                None => return choice,
            }
        }
        choices[0].1
    }
}

/// Spreads each bit of `value` over all of the result.
pub fn scramble(mut value: u64) -> u64 {
    value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
