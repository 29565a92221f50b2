//! The two macros that describe file data.

/// Declares a TOML table: its struct, its schema (doc comments become the help) and its reader.
///
/// Each field is `name: RustType = key`, where the key is built from the functions in [`schema`](super::schema).
/// `struct Name in Form` gives the table another [`Form`](super::schema::Form) than the plain one.
macro_rules! record {
    ($(
        $(#[doc = $help:literal])*
        pub struct $name:ident $(in $form:ident)? {
            $($(#[doc = $key_help:literal])* $field:ident: $ty:ty = $key:expr),* $(,)?
        }
    )*) => {$(
        $(#[doc = $help])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $key_help])* pub $field: $ty),*
        }

        impl $crate::data::schema::Described for $name {
            fn record() -> &'static $crate::data::Record {
                use $crate::data::schema::*;
                static RECORD: std::sync::LazyLock<Record> = std::sync::LazyLock::new(|| Record {
                    name: stringify!($name),
                    help: concat!($($help),*).trim().into(),
                    keys: vec![$($key.named(stringify!($field), concat!($($key_help),*))),*],
                    form: [$(Form::$form,)? Form::Plain][0],
                });
                &RECORD
            }
        }

        impl $crate::data::FromNode for $name {
            fn read(node: &$crate::data::Node, _: &$crate::data::Type, reader: &mut $crate::data::Reader) -> Option<Self> {
                let mut table = reader.table(node, <Self as $crate::data::schema::Described>::record())?;
                Some(Self { $($field: table.next_key()),* })
            }
        }

        impl Default for $name {
            fn default() -> Self {
                $crate::data::Reader::read_defaults()
            }
        }
    )*};
}

/// Declares an enum that files spell by name. The first variant is the default.
macro_rules! choices {
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident $(in $prefix:literal)? {
            $($(#[doc = $help:literal])* $variant:ident = $spelling:literal),* $(,)?
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[doc = $help])* #[serde(rename = $spelling)] $variant),*
        }

        impl $crate::data::schema::Choices for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),*];
            const PREFIX: &'static str = concat!($($prefix)?);

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $spelling),*
                }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                <Self as $crate::data::schema::Choices>::ALL[0]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::data::schema::Choices::name(*self))
            }
        }

        impl $crate::data::FromNode for $name {
            fn read(node: &$crate::data::Node, ty: &$crate::data::Type, reader: &mut $crate::data::Reader) -> Option<Self> {
                $crate::data::schema::Choices::parse(&<$crate::Name as $crate::data::FromNode>::read(node, ty, reader)?)
            }
        }
    )*};
}

pub(crate) use {choices, record};
