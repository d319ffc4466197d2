use crate::settings::Spelling;

/// Something that the board can say.
pub trait Message {
    /// Its sentences, with squares named in that way.
    fn words(&self, spelling: Spelling) -> String;

    /// How much they matter.
    fn importance(&self) -> Importance {
        Importance::Reply
    }
}

/// What may become of a line that has to wait for the voice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Importance {
    /// An answer, which is dropped once it is stale.
    Reply,
    /// A move, an ending or a fault, which is never dropped.
    Essential,
    /// The countdown or an entry of a menu, which goes before all others, and is dropped once it is stale.
    Urgent,
}
