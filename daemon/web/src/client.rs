//! Whom a call is from.

use serde::Deserialize;
use sha2::{Digest, Sha256};

/// In hexadecimal digits. Seats1 takes up to 40.
const NAME_LENGTH: usize = 32;

/// A caller, made from the secret that it sends as `client`. Anyone can read who holds a side, so the game is told only
/// a hash of that.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(from = "String")]
pub struct Client(String);

impl Client {
    pub fn name(&self) -> &str {
        &self.0
    }
}

impl From<String> for Client {
    fn from(secret: String) -> Self {
        Self(format!("{:x}", Sha256::digest(secret))[..NAME_LENGTH].into())
    }
}

/// All who send no secret are one visitor.
impl Default for Client {
    fn default() -> Self {
        String::new().into()
    }
}

#[derive(Deserialize)]
pub struct Caller {
    #[serde(default)]
    pub client: Client,
}
