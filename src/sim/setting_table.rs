//! Structs that list their own [`Setting`]s, so that files, recordings and the tuning panel share one list.

use super::{Setting, Settings, Value};

/// One table of config.toml, such as `[physics]`.
pub trait SettingTable: Copy + Default + 'static {
    const NAME: &'static str;
    const SETTINGS: &'static [Setting];

    /// `None` also for a [`Derived`] or a [`DerivedFlag`] that has not been set.
    fn get(&self, name: &str) -> Option<Value>;

    /// Does nothing unless the table has such a setting, of that shape.
    fn set(&mut self, name: &str, value: &Value);

    /// Takes one setting from `other`, set or not.
    fn copy(&mut self, name: &str, other: &Self);

    fn setting(name: &str) -> Option<&'static Setting> {
        Self::SETTINGS.iter().find(|setting| setting.name == name)
    }

    fn values(&self) -> impl Iterator<Item = (&'static Setting, Value)> {
        Self::SETTINGS.iter().filter_map(|setting| Some((setting, self.get(setting.name)?)))
    }

    /// This table, with `chosen` laid over it.
    fn with(mut self, chosen: &Settings) -> Self {
        for (name, value) in chosen {
            self.set(name, value);
        }
        self
    }

    /// The values that `base` does not share.
    fn changes_from(&self, base: &Self) -> Settings {
        let mut changed = Settings::new();
        for (setting, value) in self.values() {
            if base.get(setting.name).as_ref() != Some(&value) {
                changed.insert(setting.name, value);
            }
        }
        changed
    }
}

/// What a field of a [`SettingTable`] can be.
pub trait Scalar: Copy {
    /// What its default is written as.
    type Literal;
    const WHOLE: bool = false;

    fn initial(default: Self::Literal) -> Self;
    fn value(self) -> Option<Value>;
    fn of(value: &Value) -> Option<Self>;
}

/// A number that follows from others until it is set. Its default is what it comes to when those are at theirs.
pub type Derived = Option<f64>;

/// The same for a flag.
pub type DerivedFlag = Option<bool>;

impl<T: Scalar> Scalar for Option<T> {
    type Literal = T::Literal;

    fn initial(_: T::Literal) -> Self {
        None
    }

    fn value(self) -> Option<Value> {
        self?.value()
    }

    fn of(value: &Value) -> Option<Self> {
        T::of(value).map(Some)
    }
}

impl Scalar for f64 {
    type Literal = Self;

    fn initial(default: Self) -> Self {
        default
    }

    fn value(self) -> Option<Value> {
        Some(Value::Number(self))
    }

    fn of(value: &Value) -> Option<Self> {
        value.number()
    }
}

impl Scalar for u32 {
    type Literal = Self;
    const WHOLE: bool = true;

    fn initial(default: Self) -> Self {
        default
    }

    fn value(self) -> Option<Value> {
        Some(Value::Number(self.into()))
    }

    fn of(value: &Value) -> Option<Self> {
        value.number().map(|number| number as u32)
    }
}

impl Scalar for bool {
    type Literal = Self;

    fn initial(default: Self) -> Self {
        default
    }

    fn value(self) -> Option<Value> {
        Some(Value::Flag(self))
    }

    fn of(value: &Value) -> Option<Self> {
        if let Value::Flag(flag) = *value { Some(flag) } else { None }
    }
}

/// Declares a struct of numbers and flags, with its defaults, as a [`SettingTable`].
macro_rules! setting_table {
    (
        $(#[$meta:meta])*
        pub struct $table:ident in $name:literal {$(
            #[doc = $summary:literal]
            $field:ident: $type:ident = $default:literal $(, $min:literal..=$max:literal by $step:literal)?;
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
                Self { $($field: <$type as $crate::sim::Scalar>::initial($default)),* }
            }
        }

        impl $crate::sim::SettingTable for $table {
            const NAME: &'static str = $name;
            const SETTINGS: &'static [$crate::sim::Setting] = &[$($crate::sim::Setting {
                role: $crate::sim::Role::Plain,
                name: stringify!($field),
                summary: $summary.trim_ascii(),
                shape: $crate::sim::setting_table!(@shape $type $default $($min, $max, $step)?),
            }),*];

            fn get(&self, name: &str) -> Option<$crate::sim::Value> {
                match name {
                    $(stringify!($field) => $crate::sim::Scalar::value(self.$field),)*
                    _ => None,
                }
            }

            fn set(&mut self, name: &str, value: &$crate::sim::Value) {
                match name {
                    $(stringify!($field) => self.$field = $crate::sim::Scalar::of(value).unwrap_or(self.$field),)*
                    _ => {}
                }
            }

            fn copy(&mut self, name: &str, other: &Self) {
                match name {
                    $(stringify!($field) => self.$field = other.$field,)*
                    _ => {}
                }
            }
        }
    };
    (@shape $type:ident $default:literal) => {
        $crate::sim::Shape::Flag { default: $default }
    };
    (@shape $type:ident $default:literal $min:literal, $max:literal, $step:literal) => {
        $crate::sim::Shape::Number {
            default: $default as f64,
            min: $min as f64,
            max: $max as f64,
            step: $step as f64,
            whole: <$type as $crate::sim::Scalar>::WHOLE,
        }
    };
}
pub(crate) use setting_table;
