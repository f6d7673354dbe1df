//! Tables of numbers that describe themselves, so that loading, validation, recordings and the tuning panel share one list.

/// One number of a table `T`.
pub struct Knob<T> {
    pub name: &'static str,
    /// Its purpose and unit, in one line.
    pub summary: &'static str,
    pub min: f64,
    pub max: f64,
    /// How much one nudge in the tuning panel changes it.
    pub step: f64,
    /// Whether only whole numbers make sense.
    pub whole: bool,
    pub get: fn(&T) -> f64,
    pub set: fn(&mut T, f64),
}

pub trait Knobs: Copy + Default + 'static {
    /// The name of the table in config.toml.
    const TABLE: &'static str;
    const KNOBS: &'static [Knob<Self>];
}

/// Declares a struct of numbers along with its defaults and its [`Knobs`].
macro_rules! knobs {
    (
        $(#[$meta:meta])*
        pub struct $table:ident in $name:literal {$(
            #[doc = $summary:literal]
            $field:ident: $type:ty = $default:literal, $min:literal..=$max:literal by $step:literal;
        )*}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $table {$(
            #[doc = $summary]
            pub $field: $type,
        )*}

        impl Default for $table {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        impl $crate::sim::Knobs for $table {
            const TABLE: &'static str = $name;
            const KNOBS: &'static [$crate::sim::Knob<Self>] = &[$($crate::sim::Knob {
                name: stringify!($field),
                summary: $summary.trim_ascii(),
                min: $min as f64,
                max: $max as f64,
                step: $step as f64,
                whole: 0.5 as $type == 0 as $type,
                get: |table| table.$field as f64,
                set: |table, value| table.$field = value as $type,
            }),*];
        }
    };
}
pub(crate) use knobs;
