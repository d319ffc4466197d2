//! What the words of a sentence have said, as keys and values that belong to no language.

use std::str::FromStr;

use arrayvec::ArrayString;

/// One thing that has been said: `to.file` is `e`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fact {
    pub key: ArrayString<32>,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Text(ArrayString<48>),
    Number(f64),
}

impl Value {
    /// A number if it is one.
    pub fn of(text: &str) -> Option<Self> {
        text.parse().ok().map(Self::Number).or_else(|| Self::text(text))
    }

    /// `None` if it is too long to be a name.
    pub fn text(text: &str) -> Option<Self> {
        ArrayString::from(text).ok().map(Self::Text)
    }

    fn read<T>(self, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        match self {
            Self::Text(text) => read(&text),
            Self::Number(number) => read(&number.to_string()),
        }
    }
}

impl Fact {
    pub fn new(key: &str, value: Value) -> Self {
        Self { key: ArrayString::new(), value }.under(key)
    }

    /// With its key as a part of that one. A key that gets too long is cut short, so that nothing can take it.
    pub(super) fn under(self, outer: &str) -> Self {
        let mut key = ArrayString::new();
        let dot = if self.key.is_empty() || outer.is_empty() { "" } else { "." };
        if [outer, dot, &self.key].into_iter().any(|part| key.try_push_str(part).is_err()) {
            key.clear();
        }
        Self { key, ..self }
    }
}

/// The facts that have not been used yet. A reading counts only if all are used, so none is matched and then dropped.
#[derive(Clone)]
pub struct Facts(Vec<Fact>);

impl Facts {
    pub fn of(facts: &[Fact]) -> Self {
        Self(facts.to_vec())
    }

    /// Uses the first value of a key, however often it was said. Any other contradicts it, and is left.
    pub fn take<T: FromStr>(&mut self, key: &str) -> Option<T> {
        self.take_with(key, |text| text.parse().ok())
    }

    /// Like [`Self::take`], for a value that `read` makes sense of.
    pub fn take_with<T>(&mut self, key: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let first = *self.0.iter().find(|fact| fact.key.as_str() == key)?;
        let value = first.value.read(read)?;
        self.0.retain(|fact| *fact != first);
        Some(value)
    }

    /// Uses every value of a key, in order.
    pub fn take_all<T: FromStr>(&mut self, key: &str) -> Vec<T> {
        let read = |fact: &Fact| (fact.key.as_str() == key).then(|| fact.value.read(|text| text.parse().ok()))?;
        self.0.extract_if(.., |fact| read(fact).is_some()).filter_map(|fact| read(&fact)).collect()
    }

    /// Uses just this fact, and returns whether it was there.
    pub fn remove(&mut self, key: &str, value: &str) -> bool {
        self.0.extract_if(.., |fact| fact.key.as_str() == key && Some(fact.value) == Value::text(value)).count() > 0
    }

    /// Uses a fact that has no key, and returns whether it was there.
    pub fn flag(&mut self, name: &str) -> bool {
        self.remove("", name)
    }

    /// Uses all that are left, and returns whether there were any.
    pub fn take_rest(&mut self) -> bool {
        self.0.drain(..).count() > 0
    }

    /// Has `read` use the facts under `outer`. `None` if there are none, or if it cannot use them all.
    pub fn within<T>(&mut self, outer: &str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let inner_key = |fact: &Fact| {
            let rest = fact.key.strip_prefix(outer)?;
            ArrayString::from(if rest.is_empty() { rest } else { rest.strip_prefix('.')? }).ok()
        };
        let mut inner = Self(self.0.iter().filter_map(|fact| Some(Fact { key: inner_key(fact)?, ..*fact })).collect());
        let value = (!inner.are_used()).then(|| read(&mut inner))?.filter(|_| inner.are_used())?;
        self.0.retain(|fact| inner_key(fact).is_none());
        Some(value)
    }

    pub fn are_used(&self) -> bool {
        self.0.is_empty()
    }
}
