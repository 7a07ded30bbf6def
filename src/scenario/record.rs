//! Describes a table's keys once, for the reader, the writer, the controls and the reference.

use super::time::{DURATION_MAX, Micros};
use super::{BrokerKind, Feature, Scenario};
use crate::words::Entry;

/// The number that stands for an `Option` with nothing in it.
pub const UNSET: u64 = u64::MAX;

/// One value of a choice: what a file says, and what a control shows.
#[derive(Clone, Copy)]
pub struct Word {
    pub word: &'static str,
    pub words: &'static Entry,
}

impl Word {
    pub fn label(&self) -> &'static str {
        self.words.text()
    }
}

/// What a key accepts.
#[derive(Clone, Copy)]
pub enum Shape {
    Flag,
    Choice(&'static [Word]),
    Count {
        min: u64,
        max: u64,
    },
    /// One of these few numbers, smallest first.
    Counts(&'static [u64]),
    Duration {
        min: Micros,
    },
    Text,
    List,
    Table,
    Tables,
}

impl Shape {
    pub const DURATION: Shape = Shape::Duration { min: 0 };
    pub const TIMEOUT: Shape = Shape::Duration { min: 1 };

    /// Every number that it takes, if they are few enough to choose from.
    pub fn choices(self) -> Option<Vec<u64>> {
        match self {
            Shape::Flag => Some(vec![0, 1]),
            Shape::Choice(words) => Some((0..words.len() as u64).collect()),
            Shape::Counts(counts) => Some(counts.to_vec()),
            _ => None,
        }
    }

    /// The smallest and largest number that a count or a duration takes.
    pub fn range(self) -> Option<(u64, u64)> {
        match self {
            Shape::Count { min, max } => Some((min, max)),
            Shape::Duration { min } => Some((min, DURATION_MAX)),
            _ => None,
        }
    }
}

/// What a key describes. That decides whether it is a setting, whether code can set it, and whether a fix may change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// No setting: a name, a part of an action, what the lab shows.
    Content,
    /// What no program chooses, such as latency.
    World,
    /// What the programs are there to do, such as how many messages they send.
    Purpose,
    /// Where messages are sent. A mistake in it is found by hearing of it, so a fix changes it last.
    Address,
    /// A choice that makes the programs more or less safe.
    Safety,
}

/// One key of a table.
#[derive(Clone, Copy)]
pub struct Field {
    pub key: &'static str,
    pub words: &'static Entry,
    pub shape: Shape,
    /// Words that a count or duration takes beside numbers, such as "none".
    pub names: &'static [(&'static str, u64)],
    pub role: Role,
    /// What a broker must have for the key to exist.
    pub needs: Option<Feature>,
    /// Whether a file with `[[service]]` tables has the key on any broker.
    pub serves_services: bool,
    /// Whether it describes the one work queue, which `[[queue]]` tables take the place of.
    pub of_work_queue: bool,
    /// Whether it can change a run, given the other settings.
    pub matters: fn(&Scenario) -> bool,
    pub required: bool,
}

pub const fn field(key: &'static str, words: &'static Entry, shape: Shape) -> Field {
    setting(key, words, shape, Role::Content)
}

pub const fn setting(key: &'static str, words: &'static Entry, shape: Shape, role: Role) -> Field {
    assert!(words.has("help"), "a key needs its help");
    Field {
        key,
        words,
        shape,
        names: &[],
        role,
        needs: None,
        serves_services: false,
        of_work_queue: false,
        matters: |_| true,
        required: false,
    }
}

impl Field {
    pub fn label(&self) -> &'static str {
        self.words.text()
    }

    pub fn help(&self) -> &'static str {
        self.words.attribute("help")
    }

    pub fn exists_on(&self, kind: BrokerKind) -> bool {
        self.needs.is_none_or(|feature| kind.has(feature))
    }

    pub const fn needs(self, feature: Feature) -> Field {
        Field { needs: Some(feature), ..self }
    }

    pub const fn or_services(self) -> Field {
        Field { serves_services: true, ..self }
    }

    pub const fn of_work_queue(self) -> Field {
        Field { of_work_queue: true, ..self }
    }

    pub const fn matters_if(self, matters: fn(&Scenario) -> bool) -> Field {
        Field { matters, ..self }
    }

    pub const fn or(self, names: &'static [(&'static str, u64)]) -> Field {
        Field { names, ..self }
    }

    pub const fn or_none(self) -> Field {
        self.or(&[("none", UNSET)])
    }

    pub const fn required(self) -> Field {
        Field { required: true, ..self }
    }
}

/// A key's value with its Rust type erased. Flags, choices and durations are numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Number(u64),
    Text(String),
    List(Vec<String>),
    /// A service leaves this key to `[consumer]`.
    Inherited,
}

/// Where a key's value is kept.
pub trait Slot {
    fn get(&self) -> Value {
        Value::Number(UNSET)
    }

    /// Takes a value that has been checked against the key's [`Shape`].
    fn set(&mut self, _value: Value) {}

    /// The tables under this key.
    fn tables(&self) -> Vec<&dyn Record> {
        Vec::new()
    }

    /// The table to fill next: this one, or a new last one of an array.
    fn open(&mut self) -> Option<&mut dyn Record> {
        None
    }
}

/// A table of a scenario file.
pub trait Record {
    fn fields(&self) -> &'static [Field];
    fn slot(&self, index: usize) -> &dyn Slot;
    fn slot_mut(&mut self, index: usize) -> &mut dyn Slot;
    /// A table of this kind with every key omitted.
    fn blank(&self) -> Box<dyn Record>;
}

/// A type that a [`Value::Number`] holds whole.
pub trait Numeric: Copy {
    fn to_number(self) -> u64;
    fn from_number(number: u64) -> Self;
}

impl Numeric for u64 {
    fn to_number(self) -> u64 {
        self
    }
    fn from_number(number: u64) -> Self {
        number
    }
}

impl Numeric for u32 {
    fn to_number(self) -> u64 {
        self.into()
    }
    fn from_number(number: u64) -> Self {
        number as u32
    }
}

impl Numeric for bool {
    fn to_number(self) -> u64 {
        self.into()
    }
    fn from_number(number: u64) -> Self {
        number != 0
    }
}

impl<T: Numeric> Numeric for Option<T> {
    fn to_number(self) -> u64 {
        self.map_or(UNSET, T::to_number)
    }
    fn from_number(number: u64) -> Self {
        (number != UNSET).then(|| T::from_number(number))
    }
}

impl<T: Numeric> Slot for T {
    fn get(&self) -> Value {
        Value::Number(self.to_number())
    }
    fn set(&mut self, value: Value) {
        if let Value::Number(number) = value {
            *self = T::from_number(number);
        }
    }
}

impl<T: Record + Default> Slot for Vec<T> {
    fn tables(&self) -> Vec<&dyn Record> {
        self.iter().map(|table| table as &dyn Record).collect()
    }

    fn open(&mut self) -> Option<&mut dyn Record> {
        self.push(T::default());
        self.last_mut().map(|table| table as &mut dyn Record)
    }
}

impl Slot for Value {
    fn get(&self) -> Value {
        self.clone()
    }

    fn set(&mut self, value: Value) {
        *self = value;
    }
}

/// Implements [`Slot`] for a type that one variant of [`Value`] holds, and for its `Option`.
macro_rules! owned_slot {
    ($type:ty, $variant:ident) => {
        impl Slot for $type {
            fn get(&self) -> Value {
                Value::$variant(self.clone())
            }
            fn set(&mut self, value: Value) {
                if let Value::$variant(inner) = value {
                    *self = inner;
                }
            }
        }

        impl Slot for Option<$type> {
            fn get(&self) -> Value {
                self.as_ref().map_or(Value::Number(UNSET), Slot::get)
            }
            fn set(&mut self, value: Value) {
                *self = if let Value::$variant(inner) = value { Some(inner) } else { None };
            }
        }
    };
}

owned_slot!(String, Text);
owned_slot!(Vec<String>, List);

/// Defines a table: `name: Type = default => field(..)` for each key.
macro_rules! record {
    ($(#[$doc:meta])* pub struct $name:ident {
        $($member:ident: $type:ty = $default:expr => $field:expr,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $name {
            $(pub $member: $type,)*
        }

        impl $name {
            pub const FIELDS: &'static [$crate::scenario::record::Field] = &[$($field,)*];
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($member: $default,)* }
            }
        }

        const _: () = {
            use $crate::scenario::record::{Field, Record, Slot};

            impl Record for $name {
                fn fields(&self) -> &'static [Field] {
                    Self::FIELDS
                }
                fn slot(&self, index: usize) -> &dyn Slot {
                    [$(&self.$member as &dyn Slot,)*][index]
                }
                fn slot_mut(&mut self, index: usize) -> &mut dyn Slot {
                    let slots = [$(&mut self.$member as &mut dyn Slot,)*];
                    slots.into_iter().nth(index).expect("an index into FIELDS")
                }
                fn blank(&self) -> Box<dyn Record> {
                    Box::new(Self::default())
                }
            }

            impl Slot for $name {
                fn tables(&self) -> Vec<&dyn Record> {
                    vec![self]
                }
                fn open(&mut self) -> Option<&mut dyn Record> {
                    Some(self)
                }
            }


        };
    };
}

/// Defines a choice: `Variant = "word", id_of_its_label;` for each value.
macro_rules! choice {
    ($(#[$doc:meta])* pub enum $name:ident { $($variant:ident = $word:literal, $label:ident;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($variant,)*
        }

        impl $name {
            pub const ALL: &'static [Self] = &[$(Self::$variant,)*];
            pub const WORDS: &'static [$crate::scenario::record::Word] =
                &[$($crate::scenario::record::Word { word: $word, words: $crate::words::ids::$label },)*];
            pub const SHAPE: $crate::scenario::record::Shape =
                $crate::scenario::record::Shape::Choice(Self::WORDS);

            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize].word
            }

            pub fn label(self) -> &'static str {
                Self::WORDS[self as usize].label()
            }

            pub fn from_word(word: &str) -> Option<Self> {
                $crate::scenario::spelling::position(Self::WORDS, word).map(|index| Self::ALL[index])
            }
        }

        impl $crate::scenario::record::Numeric for $name {
            fn to_number(self) -> u64 {
                self as u64
            }
            fn from_number(number: u64) -> Self {
                Self::ALL[number as usize]
            }
        }
    };
}

pub(crate) use {choice, record};
