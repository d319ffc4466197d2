//! Who sits where, from one game to the next. A seat is its player's, and goes with them to the other side.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shakmaty::{ByColor, Color};

use super::{Deed, Lineup, Roster, Ruling, Seats, Sitter};
use crate::io::{Label, Origin, Source};
use crate::message::Refusal;
use crate::rules::Heading;
use crate::saved::Credit;
use crate::settings::{Choices, Name, Player, Settings};

/// After so long without a sign of its holder, a side can be freed.
const ABSENCE: Duration = Duration::from_mins(5);

#[derive(Clone, Copy)]
struct Hold {
    by: Source,
    /// When a page was last connected, or a headset last spoke. It is `None` while a page or a program is there.
    away_since: Option<Duration>,
}

/// The players and the level of one game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Cast {
    sitters: [Sitter; 2],
    level: u16,
}

/// What is kept of the people through a restart, besides the [`Roster`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PeopleRecord {
    pub settings: Choices,
    usual: Option<[Sitter; 2]>,
    cast: Option<Cast>,
    holders: [Option<Source>; 2],
    introduced: Option<Sitter>,
}

impl PeopleRecord {
    /// Format 1 has the players among its settings. `online` is the side that is played here against a server.
    pub fn of_first_format(settings: Choices, holders: [Option<Source>; 2], online: Option<Color>) -> Self {
        let mut people = People::restore(Self { settings, holders, ..Self::default() });
        online.into_iter().for_each(|own| people.seat_against_remote(own));
        people.record()
    }
}

#[derive(Clone, Default)]
pub struct People {
    pub(super) settings: Settings,
    pub roster: Roster,
    /// Who plays the next game, once that is no longer what the settings say.
    usual: Option<Lineup>,
    /// Who plays the game on the board. Until its first move, those are the usual players.
    cast: Option<Cast>,
    holds: ByColor<Option<Hold>>,
    /// Who has last said who they are.
    introduced: Option<Sitter>,
    /// Whom the board is talking with.
    pub(super) addressed: Option<Name>,
    /// Where the present input comes from.
    pub origin: Origin,
    /// Whose hand is on the pieces, if it is known, and when it last reached in.
    pub hand: Option<(Origin, Duration)>,
    pub engines_name: Option<Name>,
}

fn by_side<T>([white, black]: [T; 2]) -> ByColor<T> {
    ByColor { white, black }
}

fn in_order<T>(ByColor { white, black }: ByColor<T>) -> [T; 2] {
    [white, black]
}

/// How things stand.
impl People {
    pub fn restore(PeopleRecord { settings, usual, cast, holders, introduced }: PeopleRecord) -> Self {
        let holds = by_side(holders).map(|holder| holder.map(|by| Hold { by, away_since: Some(Duration::ZERO) }));
        let settings = Settings { spoken: settings, ..Settings::default() };
        Self { settings, usual: usual.map(by_side), cast, holds, introduced, ..Self::default() }
    }

    /// A program's name on the bus means nothing after a restart, so it says again what it holds.
    pub fn record(&self) -> PeopleRecord {
        let lasting = |holder: Option<Source>| holder.filter(|holder| !matches!(holder, Source::Program(_)));
        PeopleRecord {
            settings: self.settings.spoken.clone(),
            usual: self.usual.map(in_order),
            cast: self.cast,
            holders: in_order(self.seats().holders.map(lasting)),
            introduced: self.introduced,
        }
    }

    fn usual(&self) -> Lineup {
        self.usual.unwrap_or_else(|| lineup(self.settings.players(), self.settings.names()))
    }

    pub fn seats(&self) -> Seats {
        let sitters = self.cast.map_or_else(|| self.usual(), |cast| by_side(cast.sitters));
        Seats { sitters, holders: self.holds.map(|hold| hold.map(|hold| hold.by)) }
    }

    pub fn names(&self) -> ByColor<Option<Name>> {
        self.seats().sitters.map(Sitter::name)
    }

    pub fn players(&self) -> ByColor<Player> {
        self.seats().sitters.map(Sitter::player)
    }

    /// The person whose games against the engine set its level.
    pub(super) fn engines_opponent(&self) -> Option<Name> {
        self.seats().lone_person().map_or(self.addressed, |side| self.names()[side])
    }

    pub fn level(&self) -> u16 {
        let own = || self.roster.settings(self.engines_opponent()).and_then(|own| own.level);
        self.cast.map(|cast| cast.level).or_else(own).unwrap_or_else(|| self.settings.level())
    }

    pub(super) fn set_level_of_this_game(&mut self, level: u16) {
        self.cast = self.cast.map(|cast| Cast { level, ..cast });
    }

    /// Who is to be credited with a side's moves, unless a server names them.
    pub fn credit(&self, side: Color) -> Credit {
        match self.seats().sitters[side] {
            Sitter::Person(Some(name)) => Credit::Player(name.into()),
            Sitter::Engine => {
                let name = self.engines_name.as_ref().map_or("Computer", Name::as_str);
                Credit::Engine(Heading::engines_title(name, self.level()))
            }
            Sitter::Person(None) | Sitter::Remote => Credit::Guest,
        }
    }

    /// What the present input may do in the game.
    pub fn rule(&self, deed: Deed) -> Ruling {
        self.seats().rule(self.origin, deed)
    }

    pub fn require(&self, deed: Deed) -> Result<(), Refusal> {
        self.rule(deed).at_once()
    }

    pub fn speaks_for(&self, side: Color) -> bool {
        self.seats().speaks_for(self.origin, side)
    }

    /// The speaker's side, unless it could be either.
    pub fn own_side(&self) -> Option<Color> {
        self.seats().side_of(self.origin)
    }

    pub fn hand(&self) -> Origin {
        self.hand.map_or(Source::Hand.into(), |(origin, _)| origin)
    }
}

/// Whom "I" means.
impl People {
    pub fn addressed(&self) -> Option<Name> {
        self.addressed
    }

    /// Turns to the person who has that side, if one has.
    pub fn address(&mut self, side: Color) {
        if let Sitter::Person(name) = self.seats().sitters[side] {
            self.addressed = name;
        }
    }

    /// Turns to the likeliest speaker: in play the one whose move it is, and else whoever last gave their name.
    pub fn address_speaker(&mut self, mover_in_play: Option<Color>) {
        let seats = self.seats();
        let has_own_seat = self.origin.side.is_some() || seats.holds_a_side(self.origin.source);
        let side = self.own_side().filter(|_| has_own_seat || mover_in_play.is_some()).or(mover_in_play);
        let is_here = |sitter: &Sitter| seats.has(*sitter) || self.usual().iter().any(|usual| usual == sitter);
        self.addressed = match (side, self.introduced.filter(is_here)) {
            (Some(side), _) => self.names()[side],
            (None, Some(sitter)) => sitter.name(),
            (None, None) => self.names().into_iter().flatten().next(),
        };
    }

    /// Takes the person who is addressed for the speaker from now on, wherever no side tells.
    pub fn stay_with(&mut self, name: Option<Name>) {
        self.addressed = name;
        self.introduced = Some(Sitter::Person(name));
    }
}

/// Changing seats.
impl People {
    /// Makes players of those whom the settings name.
    pub fn enrol_usual(&mut self) {
        for name in in_order(self.usual()).into_iter().filter_map(Sitter::name) {
            if self.roster.find(name.as_str()).is_none() {
                self.roster.enrol(name);
            }
        }
    }

    /// Settles who plays the game on the board, whoever plays later ones.
    pub fn settle_cast(&mut self) {
        self.cast = Some(Cast { sitters: in_order(self.seats().sitters), level: self.level() });
    }

    /// Seats the players of a game that has its own, or else the usual ones.
    pub fn recast(&mut self, own: Option<(Lineup, u16)>) {
        let before = self.seats().sitters;
        self.cast = own.map(|(sitters, level)| Cast { sitters: in_order(sitters), level });
        self.let_holds_follow(before);
    }

    /// Gives one side to the player who is addressed, with whatever they hold it by, and the other to a server.
    pub fn seat_against_remote(&mut self, own: Color) {
        let (person, level) = (Sitter::Person(self.addressed), self.level());
        if self.holds[own].is_none() {
            self.holds.swap();
        }
        let sitters = ByColor::new_with(|side| if side == own { person } else { Sitter::Remote });
        self.cast = Some(Cast { sitters: in_order(sitters), level });
    }

    /// Changes the seats of later games only.
    pub fn reseat_later(&mut self, change: impl Fn(Lineup) -> Lineup) {
        self.usual = Some(change(self.usual()));
    }

    /// Changes the seats of this game and of later ones.
    pub fn reseat(&mut self, change: impl Fn(Lineup) -> Lineup) {
        let before = self.seats().sitters;
        self.reseat_later(&change);
        self.cast = self.cast.map(|cast| Cast { sitters: in_order(change(before)), ..cast });
        self.let_holds_follow(before);
    }

    pub fn swap_sides(&mut self) {
        let holds = self.holds;
        self.reseat(ByColor::into_swapped);
        self.holds = holds.into_swapped();
    }

    /// For two guests, who can be told apart only by what they hold their sides with.
    pub fn swap_holds(&mut self) {
        self.holds.swap();
    }

    fn let_holds_follow(&mut self, before: Lineup) {
        let after = self.seats().sitters;
        let is_held = |side: &Color| self.holds[*side].is_some() && matches!(before[*side], Sitter::Person(_));
        let has_crossed = |side: Color| after[!side] == before[side] && before[!side] != before[side];
        let mut held = Color::ALL.into_iter().filter(is_held);
        if held.clone().any(has_crossed) && held.all(|side| after[side] != before[side]) {
            self.holds.swap();
        }
        // Its wearer is free to take the other side.
        self.release(|side, hold| hold.by.is_worn() && !matches!(after[side], Sitter::Person(_)));
    }
}

/// Holding sides.
impl People {
    fn release(&mut self, is_over: impl Fn(Color, &Hold) -> bool) -> Vec<Color> {
        let sides = [Color::White, Color::Black].into_iter();
        sides.filter(|side| self.holds[*side].take_if(|hold| is_over(*side, hold)).is_some()).collect()
    }

    /// Has the present caller hold these sides and no others. It can take one over only from a holder who is gone.
    pub fn hold(&mut self, sides: ByColor<bool>, now: Duration) -> Result<(), Refusal> {
        let by = self.origin.source;
        self.release(|side, hold| sides[side] && hold.is_forsaken(now));
        let wanted = [Color::White, Color::Black].into_iter().filter(|side| sides[*side]);
        wanted.clone().try_for_each(|side| self.require(Deed::Claim(side)))?;
        self.release(|_, hold| hold.by == by);
        wanted.for_each(|side| self.holds[side] = Some(Hold { by, away_since: None }));
        Ok(())
    }

    /// A headset or a glove holds the side that it plays.
    pub fn note_wearer(&mut self, now: Duration) {
        if let Some(side) = self.own_side().filter(|_| self.origin.source.is_worn()) {
            self.holds[side] = Some(Hold { by: self.origin.source, away_since: Some(now) });
        }
    }

    pub fn note_pages(&mut self, present: &[Label], now: Duration) {
        for hold in self.holds.iter_mut().flatten() {
            if let Source::Page(page) = hold.by {
                hold.away_since = (!present.contains(&page)).then(|| hold.away_since.unwrap_or(now));
            }
        }
    }

    /// Frees the sides whose holders have been gone for long.
    pub fn free_forsaken(&mut self, now: Duration) -> Vec<Color> {
        self.release(|_, hold| hold.is_forsaken(now))
    }

    /// Frees the speaker's own sides, or if there are none those whose holders are gone.
    pub fn leave_seat(&mut self, now: Duration) -> Vec<Color> {
        let own = self.origin.source;
        if self.seats().holds_a_side(own) { self.release(|_, hold| hold.by == own) } else { self.free_forsaken(now) }
    }
}

impl Hold {
    fn is_forsaken(&self, now: Duration) -> bool {
        self.away_since.is_some_and(|since| now >= since + ABSENCE)
    }
}

/// Nobody plays themselves: of two equal names, the second is a guest's.
pub fn lineup(players: ByColor<Player>, names: ByColor<Option<Name>>) -> Lineup {
    let white = Sitter::of(players.white, names.white);
    ByColor { white, black: Sitter::of(players.black, names.black.filter(|name| Some(*name) != white.name())) }
}
