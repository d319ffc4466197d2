//! Gathers what some tokens say about one move, in whatever order they say it.

use shakmaty::{CastlingSide, Color, File, Rank, Role, Square};

use super::move_tokens::Token;
use super::vocabulary::Term;
use crate::rules::{Across, Aim, Along, Among, Length, MoveRequest, Mover, PieceMove, Step, home_files};

/// What the words are about for now.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum About {
    #[default]
    Mover,
    Victim,
    Target,
    Promotion,
}

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub request: PieceMove,
    pub castles: bool,
    /// How many words it cannot be sure of.
    pub doubts: usize,
    about: About,
    /// Each with what was being talked about when it was named.
    squares: Vec<(Square, About)>,
    /// The square after "from".
    origin: Option<Square>,
    /// Each with whether a square comes after it.
    numbers: Vec<(u32, bool)>,
    /// Whether the piece was "a pawn", as in "I am a pawn up".
    is_indefinite: bool,
}

/// A token's neighbours.
#[derive(Clone, Copy)]
struct Around<'a> {
    before: &'a [Token],
    after: &'a [Token],
}

impl Around<'_> {
    fn previous(self) -> Option<Token> {
        self.before.last().copied()
    }

    fn next(self) -> Option<Token> {
        self.after.first().copied()
    }

    fn follows_article(self) -> bool {
        matches!(self.previous(), Some(Token::Term(Term::The | Term::Own | Term::Their | Term::With)))
    }

    /// As "one" is in "the kingside one".
    fn is_in_place_of_a_piece(self) -> bool {
        matches!(self.before, [.., Token::Term(Term::The), Token::Term(_) | Token::Square(_)])
    }

    fn precedes_piece(self) -> bool {
        matches!(self.next(), Some(Token::Piece(_)))
    }
}

fn is_last_rank(square: Square) -> bool {
    matches!(square.rank(), Rank::First | Rank::Eighth)
}

impl Draft {
    /// `None` if the tokens contradict each other.
    pub fn of(tokens: &[Token]) -> Option<Self> {
        let mut draft = Self::default();
        for (place, token) in tokens.iter().enumerate() {
            draft.take(*token, Around { before: &tokens[..place], after: &tokens[place + 1..] })?;
        }
        draft.place_numbers()?;
        draft.place_squares()?;
        Some(draft)
    }

    fn take(&mut self, token: Token, around: Around<'_>) -> Option<()> {
        match token {
            Token::Square(square) if around.previous() == Some(Token::Term(Term::From)) => self.origin = Some(square),
            Token::Square(square) if self.squares.last().is_some_and(|(last, _)| *last == square) => {}
            Token::Square(square) => self.squares.push((square, self.about)),
            // "King's pawn" and "bishop pawn" are one piece, which is named by its last word.
            Token::Piece(role) if owns_next_piece(role, around) => {}
            Token::Piece(role) => self.take_piece(role, around)?,
            Token::File(file) => self.take_file(file),
            Token::A => self.take_a(around),
            Token::B => self.take_b(around)?,
            Token::Number(rank) if around.previous() == Some(Token::Term(Term::Rank)) => {
                self.take_rank(Rank::try_from(rank.checked_sub(1)?).ok()?);
            }
            Token::Number(count) if around.next() == Some(Token::Term(Term::Unit)) => {
                self.request.step.length = Some(Length::Squares(count));
            }
            Token::Number(1) if around.is_in_place_of_a_piece() => {}
            Token::Number(count) => {
                let precedes_square = around.after.iter().any(|token| matches!(token, Token::Square(_)));
                self.numbers.push((count, precedes_square));
            }
            Token::Ordinal(rank) if around.next() == Some(Token::Term(Term::Rank)) => self.take_rank(rank),
            Token::Ordinal(rank) if self.about == About::Target && around.follows_article() => self.take_rank(rank),
            Token::Ordinal(Rank::First) | Token::Break => {}
            Token::Term(term) => self.take_term(term, around)?,
            Token::Ordinal(_) | Token::Stray | Token::Talk => self.doubts += 1,
        }
        Some(())
    }

    fn take_piece(&mut self, role: Role, around: Around<'_>) -> Option<()> {
        let last_square = self.squares.last().map(|(square, _)| *square);
        let ends_the_move = !around.after.iter().any(|token| {
            matches!(token, Token::Square(_) | Token::Number(_) | Token::Term(Term::Takes | Term::Forward))
        });
        // "The d5 pawn" is the piece on d5, and "e8 queen" a promotion.
        let is_on_the_square =
            matches!(around.before, [.., Token::Term(Term::The | Term::Own | Term::Their), Token::Square(_)]);
        let follows_target = last_square.is_some() && ends_the_move && !is_on_the_square && role != Role::Pawn;
        let follows_with = around.before.iter().rev().take(3).any(|token| *token == Token::Term(Term::With));
        let is_new_piece = match self.about {
            About::Promotion => role != Role::Pawn,
            About::Victim => self.request.victim.is_some() || (follows_target && last_square.is_some_and(is_last_rank)),
            About::Mover | About::Target => follows_target && !follows_with,
        };
        if is_new_piece {
            self.request.promotion.replace(role).is_none_or(|earlier| earlier == role).then_some(())
        } else if self.about == About::Victim {
            self.request.victim = Some(role);
            self.request.to_file = self.request.to_file.or(pawns_file(role, around).and_then(Result::ok));
            Some(())
        } else {
            self.name_mover(role, around)
        }
    }

    fn name_mover(&mut self, role: Role, around: Around<'_>) -> Option<()> {
        // "Knight to f3, next to the king" is more than this can follow.
        if self.request.mover != Mover::Unnamed && self.request.mover != Mover::Named(role) {
            return None;
        }
        self.request.mover = Mover::Named(role);
        match (pawns_file(role, around), around.previous()) {
            (Some(Ok(file)), _) => self.request.from_file = Some(file),
            (Some(Err(owner)), _) => self.request.among = Among::FilesOf(owner),
            (None, Some(Token::Piece(owner))) => self.request.among = Among::Wing(wing_of(owner)),
            (None, _) => {}
        }
        Some(())
    }

    fn take_file(&mut self, file: File) {
        match self.about {
            About::Victim | About::Target => self.request.to_file = Some(file),
            About::Mover | About::Promotion => self.request.from_file = Some(file),
        }
    }

    fn take_rank(&mut self, rank: Rank) {
        match self.about {
            About::Victim | About::Target => self.request.to_rank = Some(rank),
            About::Mover | About::Promotion => self.request.from_rank = Some(rank),
        }
    }

    fn take_a(&mut self, around: Around<'_>) {
        let is_before_the_rest = matches!(around.next(), Some(Token::Square(_) | Token::Term(Term::To | Term::Takes)));
        let is_file = around.next() == Some(Token::Term(Term::File))
            || matches!(around.previous(), Some(Token::Term(Term::The | Term::Own | Term::Their | Term::File)))
            || (is_before_the_rest && matches!(around.previous(), Some(Token::Piece(_))))
            || around.next() == Some(Token::Term(Term::Takes));
        if is_file {
            self.take_file(File::A);
        } else if around.before.is_empty() && around.precedes_piece() {
            self.request.among = Among::PerhapsFileA;
            self.is_indefinite = true;
        } else if self.about == About::Mover && around.precedes_piece() {
            self.is_indefinite = true;
        }
    }

    fn take_b(&mut self, around: Around<'_>) -> Option<()> {
        let is_at_the_start = self.about == About::Mover && self.squares.is_empty();
        let names_a_file =
            around.precedes_piece() || [around.previous(), around.next()].contains(&Some(Token::Term(Term::File)));
        if names_a_file || (is_at_the_start && self.request.mover != Mover::Unnamed) {
            self.take_file(File::B);
        } else if is_at_the_start {
            self.request.mover = Mover::B;
        } else {
            self.take_piece(Role::Bishop, around)?;
        }
        Some(())
    }

    fn take_term(&mut self, term: Term, around: Around<'_>) -> Option<()> {
        let is_a_rook = self.is_a_rook(around);
        let request = &mut self.request;
        match term {
            Term::Verb | Term::Pushes if around.previous() == Some(Token::Term(Term::To)) => self.about = About::Mover,
            Term::From | Term::With => self.about = About::Mover,
            Term::To if self.about == About::Promotion => {}
            Term::To => self.turn_to_target(),
            // "Take my knight to f3" takes nothing.
            Term::Own if self.about == About::Victim && request.victim.is_none() && request.mover == Mover::Unnamed => {
                request.takes = false;
                self.about = About::Mover;
            }
            Term::Their if self.about != About::Victim => self.doubts += 1,
            Term::Takes | Term::Recaptures => {
                request.takes = true;
                request.aim = request.aim.or((term == Term::Recaptures).then_some(Aim::Recapture));
                self.about = About::Victim;
            }
            Term::It if self.about == About::Victim => request.aim = request.aim.or(Some(Aim::TakeIt)),
            Term::Castles if is_a_rook => self.take_piece(Role::Rook, around)?,
            Term::Castles => self.castles = true,
            Term::Promotes | Term::Becomes => {
                request.aim = request.aim.or((term == Term::Promotes).then_some(Aim::Promote));
                self.about = About::Promotion;
            }
            // "Takes the queens" has no other piece after it, as "takes the queen's knight" has.
            Term::QueensOwn if around.precedes_piece() || self.castles => {}
            Term::QueensOwn if self.about == About::Victim && request.victim.is_none() && self.squares.is_empty() => {
                request.victim = Some(Role::Queen);
                return Some(());
            }
            Term::QueensOwn if around.follows_article() => {}
            Term::Queens | Term::QueensOwn => {
                request.promotion = Some(Role::Queen);
                return Some(());
            }
            Term::InPassing => request.aim = Some(Aim::EnPassant),
            Term::Blocks => request.aim = Some(Aim::Block),
            // "Check h3" asks what is there.
            Term::Checks if around.before.is_empty() && matches!(around.after, [Token::Square(_)]) => self.doubts += 1,
            Term::Checks => request.aim = request.aim.or(Some(Aim::Check)),
            Term::Mates => request.aim = request.aim.or(Some(Aim::Mate)),
            _ => {}
        }
        self.describe_piece(term, around);
        self.describe_step(term, around);
        Some(())
    }

    /// "Take the knight to f3" moves it.
    fn turn_to_target(&mut self) {
        if let (Mover::Unnamed, Some(role), []) = (self.request.mover, self.request.victim, &self.squares[..]) {
            self.request =
                PieceMove { mover: Mover::Named(role), from_file: self.request.to_file, ..PieceMove::default() };
        }
        self.about = About::Target;
    }

    /// Many call a rook a castle.
    fn is_a_rook(&self, around: Around<'_>) -> bool {
        let goes_elsewhere = around.after.iter().any(|token| match token {
            Token::Square(square) => !is_last_rank(*square) || !matches!(square.file(), File::C | File::G),
            other => matches!(other, Token::Term(Term::Takes) | Token::Number(_)),
        });
        goes_elsewhere || around.follows_article() || self.about == About::Victim
    }

    fn describe_piece(&mut self, term: Term, around: Around<'_>) {
        let among = match term {
            Term::Kingside | Term::Kings => Among::Wing(CastlingSide::KingSide),
            Term::Queenside | Term::QueensOwn => Among::Wing(CastlingSide::QueenSide),
            Term::LeftHand => Among::Hand(Across::Left),
            Term::RightHand => Among::Hand(Across::Right),
            Term::Left if around.follows_article() => Among::Hand(Across::Left),
            Term::Right if around.follows_article() => Among::Hand(Across::Right),
            Term::Light => Among::Shade(Color::White),
            Term::Dark => Among::Shade(Color::Black),
            Term::Corner => Among::Corner,
            Term::BackRank => Among::BackRank,
            _ => return,
        };
        let names_a_pawn =
            matches!(term, Term::Kings | Term::QueensOwn) && around.next() == Some(Token::Piece(Role::Pawn));
        if self.about == About::Mover || self.castles {
            self.request.among = among;
        } else if !names_a_pawn {
            // Only the piece that moves can be singled out so.
            self.doubts += 1;
        }
    }

    fn describe_step(&mut self, term: Term, around: Around<'_>) {
        // Before the piece, "right" is a way to begin.
        let is_a_direction = !around.follows_article() && around.before.iter().any(|token| token.is_telling());
        let step = &mut self.request.step;
        match term {
            Term::Forward | Term::Pushes => step.along = Some(Along::Forward),
            Term::Backward => step.along = Some(Along::Backward),
            Term::Down => step.along = step.along.or(Some(Along::Either)),
            Term::Left if is_a_direction => step.across = Some(Across::Left),
            Term::Right if is_a_direction => step.across = Some(Across::Right),
            Term::Sideways => step.across = step.across.or(Some(Across::Either)),
            Term::Diagonal => step.is_diagonal = true,
            Term::Double => step.length = Some(Length::Squares(2)),
            Term::Single => step.length = Some(Length::Squares(1)),
            Term::Furthest => step.length = Some(Length::Furthest),
            _ => {}
        }
    }

    /// Before a square, a number is the rank that the piece stands on. Otherwise it is how far it goes.
    fn place_numbers(&mut self) -> Option<()> {
        let has_direction = self.request.step != Step::default();
        match self.numbers[..] {
            [] => {}
            [(rank, true)] if !has_direction => {
                self.request.from_rank = Some(Rank::try_from(rank.checked_sub(1)?).ok()?)
            }
            [(count @ 1..=7, _)] if has_direction || self.squares.is_empty() => {
                self.request.step.length = Some(Length::Squares(count));
            }
            _ => return None,
        }
        Some(())
    }

    fn place_squares(&mut self) -> Option<()> {
        let request = &mut self.request;
        let says_more = request.takes || request.step != Step::default() || request.aim == Some(Aim::Block);
        let is_a_promotion = request.aim == Some(Aim::Promote);
        let (from, to) = match (self.origin, &self.squares[..]) {
            (from, []) => (from, None),
            (None, &[(square, About::Mover | About::Promotion)])
                if says_more || (is_a_promotion && !is_last_rank(square)) =>
            {
                request.from_or_to = Some(square);
                (None, None)
            }
            (from, &[(to, _)]) => (from, Some(to)),
            (None, &[(to, About::Victim | About::Target), (from, About::Mover)]) | (None, &[(from, _), (to, _)]) => {
                (Some(from), Some(to))
            }
            _ => return None,
        };
        request.from_file = from.map(Square::file).or(request.from_file);
        request.from_rank = from.map(Square::rank).or(request.from_rank);
        request.to = to;
        Some(())
    }

    /// Whether it says what is to be done, and not just with which piece.
    pub fn has_action(&self) -> bool {
        let request = self.request;
        let names_a_piece =
            request.mover != Mover::Unnamed || request.from_file.is_some() || request.from_or_to.is_some();
        let needs_no_piece = request.takes || !matches!(request.aim, None | Some(Aim::Check | Aim::Mate));
        let says_where = request.to_file.is_some() || request.to_rank.is_some() || request.step != Step::default();
        self.castles
            || request.to.is_some()
            || request.promotion.is_some()
            || needs_no_piece
            || (names_a_piece && (says_where || request.aim.is_some()))
    }

    pub fn is_doubtful(&self) -> bool {
        let is_vague = self.is_indefinite && self.request.to.is_none() && self.request.step != Step::default();
        // Which wing is on the left depends on who asks.
        let castles_by_hand = self.castles && self.request.step.across.is_some();
        self.doubts > 0 || is_vague || castles_by_hand
    }

    pub fn finish(&self) -> MoveRequest {
        if self.castles {
            return MoveRequest::Castle(self.wing());
        }
        let mut request = self.request;
        if request.aim == Some(Aim::EnPassant) {
            // The square may be the victim's or the one behind it. The file is the same.
            request.takes = true;
            if let Some(victim) = request.to.take_if(|to| matches!(to.rank(), Rank::Fourth | Rank::Fifth)) {
                request.to_file = Some(victim.file());
            }
        }
        if request.to.is_some() {
            // A square says it all. "Back", "up" and "check" are then just a manner of speaking.
            request.step = Step::default();
            request.aim = request.aim.filter(|aim| *aim == Aim::Block);
        }
        if request.mover == Mover::Unnamed && request.aim == Some(Aim::Block) {
            request.mover = Mover::Any;
        }
        if request.from_file.is_some() && request.mover == Mover::Named(Role::Pawn) {
            request.among = Among::All;
        }
        MoveRequest::Piece(request)
    }

    fn wing(&self) -> Option<CastlingSide> {
        let file = self.request.to.map(Square::file).or(self.request.from_file).or(self.request.to_file);
        match self.request.among {
            Among::Wing(wing) => Some(wing),
            _ => file.filter(|file| *file != File::E).map(|file| CastlingSide::from_king_side(file > File::E)),
        }
    }
}

fn wing_of(royal: Role) -> CastlingSide {
    CastlingSide::from_king_side(royal == Role::King)
}

/// The file of "king's pawn" or "queen's rook's pawn". "Rook's pawn" has two, and gives the rook.
fn pawns_file(role: Role, around: Around<'_>) -> Option<Result<File, Role>> {
    let owner = |token: &Token| match token {
        Token::Term(Term::Kings) => Some(Role::King),
        Token::Term(Term::QueensOwn) => Some(Role::Queen),
        Token::Piece(owner) => Some(*owner),
        _ => None,
    };
    let mut owners = around.before.iter().rev().map_while(owner).filter(|_| role == Role::Pawn);
    let owner = owners.next()?;
    Some(match (home_files(owner), owners.next()) {
        ([only], _) => Ok(*only),
        ([queenside, kingside], Some(royal)) => Ok(if royal == Role::King { *kingside } else { *queenside }),
        _ => Err(owner),
    })
}

fn owns_next_piece(role: Role, around: Around<'_>) -> bool {
    match around.next() {
        Some(Token::Piece(Role::Pawn)) => role != Role::Pawn,
        Some(Token::Piece(Role::Rook | Role::Knight | Role::Bishop)) => matches!(role, Role::King | Role::Queen),
        _ => false,
    }
}
