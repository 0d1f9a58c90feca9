//! Dense typed ids, and the tables that turn names into them.

use std::marker::PhantomData;

use hashbrown::HashMap;

/// A position in one of the content's lists.
pub trait Id: Copy {
    /// The id of the item at `index`.
    fn new(index: usize) -> Self;
    /// The item's position in its list.
    fn index(self) -> usize;
}

macro_rules! dense_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        pub struct $name(u32);

        impl $crate::ids::Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use dense_id;

/// The names of one kind of thing, in the order in which the content lists them.
#[derive(Clone, Debug)]
pub struct Names<I> {
    kind: &'static str,
    names: Vec<String>,
    indices: HashMap<String, usize>,
    id: PhantomData<I>,
}

/// A name that the content does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} {name:?}{}", did_you_mean(.nearest.as_deref()))]
pub struct UnknownName {
    /// What was looked for, such as `plot point`.
    pub kind: &'static str,
    /// The name as given.
    pub name: String,
    /// The most similar known name, if any is close.
    pub nearest: Option<String>,
}

impl UnknownName {
    pub(crate) fn among<'a>(kind: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        // Edit distance is quadratic, and nobody misspells a name this long.
        const LONGEST_COMPARED: usize = 200;
        let wanted = name.to_lowercase();
        let nearest = known
            .into_iter()
            .filter(|candidate| candidate.len().max(name.len()) <= LONGEST_COMPARED)
            .map(|candidate| (strsim::osa_distance(&wanted, &candidate.to_lowercase()), candidate))
            .min_by_key(|&(distance, _)| distance)
            .filter(|&(distance, candidate)| 2 * distance <= candidate.chars().count().max(name.chars().count()))
            .map(|(_, candidate)| candidate.to_owned());
        Self { kind, name: name.chars().take(LONGEST_COMPARED).collect(), nearest }
    }
}

fn did_you_mean(nearest: Option<&str>) -> String {
    nearest.map(|name| format!("; did you mean {name:?}?")).unwrap_or_default()
}

impl<I: Id> Names<I> {
    pub(crate) fn new(kind: &'static str) -> Self {
        Self { kind, names: Vec::new(), indices: HashMap::new(), id: PhantomData }
    }

    /// The id of `name`, which is added if it is new.
    pub(crate) fn intern(&mut self, name: &str) -> I {
        I::new(*self.indices.entry_ref(name).or_insert_with(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        }))
    }

    pub(crate) fn kind(&self) -> &'static str {
        self.kind
    }

    /// The id of `name`, if the content has it.
    pub fn get(&self, name: &str) -> Option<I> {
        self.indices.get(name).map(|&index| I::new(index))
    }

    /// The id of `name`, or an error with the nearest match.
    pub fn find(&self, name: &str) -> Result<I, UnknownName> {
        self.get(name).ok_or_else(|| UnknownName::among(self.kind, name, self.names()))
    }

    /// The name of `id`.
    pub fn name(&self, id: I) -> &str {
        &self.names[id.index()]
    }

    /// Every name, in order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// Every id, in order.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = I> + DoubleEndedIterator + Clone + use<I> {
        (0..self.names.len()).map(I::new)
    }

    /// How many names there are.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}

/// The choice that is displayed as `name`, whatever its case and whether its words are joined by `-` or `_`.
pub(crate) fn choose<T: Clone + std::fmt::Display>(
    kind: &'static str,
    name: &str,
    choices: &[T],
) -> Result<T, UnknownName> {
    let names: Vec<String> = choices.iter().map(T::to_string).collect();
    let found = names.iter().position(|known| known.replace('_', "-").eq_ignore_ascii_case(&name.replace('_', "-")));
    found
        .map(|index| choices[index].clone())
        .ok_or_else(|| UnknownName::among(kind, name, names.iter().map(String::as_str)))
}

/// Writes named values as a map that keeps their order.
pub(crate) fn as_map<S: serde::Serializer>(
    pairs: &[(String, impl serde::Serialize)],
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}
