use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::pin::pin;

use futures_util::future::{Either, select};
use futures_util::{FutureExt, StreamExt};
use zbus::message::Type;
use zbus::{Connection, MatchRule, Message, MessageStream};

/// Far more than arrive during one call. A full queue would hold up the connection's replies.
const QUEUE: NonZeroUsize = NonZeroUsize::new(4096).unwrap();

/// The signals of one interface, as one type.
pub trait Signal: Sized {
    /// The interface, which is also the name of the service that sends them.
    const INTERFACE: &'static str;

    /// Reads a signal. One that this version does not know gives `None`.
    fn parse(member: &str, message: &Message) -> Option<Self>;
}

/// Receives all the signals of an interface in the order in which they were sent.
///
/// A proxy's streams are one per signal, which loses that order.
pub struct Inbox<S> {
    stream: MessageStream,
    waiting: VecDeque<S>,
}

impl<S: Signal> Inbox<S> {
    /// Subscribes.
    pub async fn open(connection: &Connection) -> zbus::Result<Self> {
        let mut rule = MatchRule::builder().msg_type(Type::Signal).interface(S::INTERFACE);
        if connection.is_bus() {
            rule = rule.sender(S::INTERFACE);
        }
        let stream = MessageStream::for_match_rule(rule.build()?, connection, Some(QUEUE)).await?;
        Ok(Self { stream, waiting: VecDeque::new() })
    }

    /// The next signal, or `None` once the connection has closed. It is safe to cancel.
    pub async fn next(&mut self) -> Option<S> {
        match self.waiting.pop_front() {
            Some(signal) => Some(signal),
            None => self.receive().await,
        }
    }

    /// The next signal, if it is here already. Every signal sent before a reply is here once that reply is.
    pub fn try_next(&mut self) -> Option<S> {
        self.next().now_or_never().flatten()
    }

    /// Awaits a call that may take long, and keeps the signals that arrive meanwhile.
    pub async fn during<T>(&mut self, call: impl Future<Output = T>) -> T {
        let mut call = pin!(call);
        loop {
            let signal = match select(call.as_mut(), pin!(self.receive())).await {
                Either::Left((reply, _)) => return reply,
                Either::Right((signal, _)) => signal,
            };
            match signal {
                Some(signal) => self.waiting.push_back(signal),
                None => return call.await,
            }
        }
    }

    async fn receive(&mut self) -> Option<S> {
        loop {
            let message = self.stream.next().await?.ok()?;
            let header = message.header();
            // The services only broadcast. A signal addressed to this client alone bypassed the match on its sender.
            let member = header.member().filter(|_| header.destination().is_none());
            if let Some(signal) = member.and_then(|member| S::parse(member, &message)) {
                return Some(signal);
            }
        }
    }
}
