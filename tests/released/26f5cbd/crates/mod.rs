//! A client that names every public item of `dbus/` and `table/`. It stops compiling when one goes or changes.
//!
//! Patterns end in `..` and matches in `_`, so that fields and variants may be added.

mod dbus;
mod proxies;
mod table;

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

const fn is_plain<T: Clone + Debug + PartialEq + Send + Sync>() {}
const fn is_small<T: Copy + Debug + Eq + Send + Sync>() {}
const fn is_hashed<T: Hash>() {}
const fn is_error<T: std::error::Error + Send + Sync>() {}

/// Each value is written as its word, and read from it.
fn assert_words<T>(words: &[(T, &str)])
where
    T: Copy + Debug + Eq + Display + FromStr<Err = strum::ParseError> + for<'a> TryFrom<&'a str>,
{
    for &(value, word) in words {
        assert_eq!(value.to_string(), word);
        assert_eq!(word.parse(), Ok(value));
    }
}
