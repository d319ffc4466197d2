//! The carries that turn any layout into any position.
//!
//! Which pawn goes to which square, and in what order, is a travelling salesman's problem with an assignment inside
//! it. Simulated annealing gets close to the best in a few hundredths of a second. It is seeded, so it repeats.

use cyberchess_table::{Cell, CellSet};
use fastrand::Rng;
use itertools::Itertools;
use shakmaty::{Board, Piece};

use super::{Carry, Costs, Layout, Ways, capture_cells};

const TRIES_PER_PAIR_OF_CARRIES: usize = 150;
/// The time that a change may lose and still be likely to be kept, at first and at last, in shortest errands.
const FIRST_HEAT: f32 = 0.25;
const LAST_HEAT: f32 = 0.015;

/// The carries after which the squares show `board`, as far as the pieces go, and every other known piece is in a
/// capture cell or the bin.
pub fn plan_set_up(layout: &Layout, board: &Board, carriage: Cell, ways: &Ways) -> Vec<Carry> {
    ways.plan(layout.crowd(), carriage, &errands(layout, board, carriage, ways)).carries
}

/// Those carries of a set-up which must be made before `cells` are as on `board`.
pub fn plan_part_of_set_up(
    layout: &Layout,
    board: &Board,
    mut cells: CellSet,
    carriage: Cell,
    ways: &Ways,
) -> Vec<Carry> {
    let mut needed = Vec::new();
    for carry in errands(layout, board, carriage, ways).into_iter().rev() {
        if cells.contains(carry.from) || cells.contains(carry.to) {
            // Whatever brings this piece, or frees its cell, is needed too.
            cells = cells.with(carry.from).with(carry.to) & ways.costs.floor().standing_room();
            needed.insert(0, carry);
        }
    }
    ways.plan(layout.crowd(), carriage, &needed).carries
}

/// The carries of a set-up, without those that make way for them.
fn errands(layout: &Layout, board: &Board, carriage: Cell, ways: &Ways) -> Vec<Carry> {
    let costs = &ways.costs;
    let mut plan = Plan::first(layout, &layout.cast(board).0, costs.floor().bin());
    let (occupied, mut carries) = (layout.occupied(), Vec::new());
    let mut seconds = |plan: &Plan| {
        plan.spell_out(occupied, costs, &mut carries);
        costs.plan(carriage, &carries) + ways.guess_delay(occupied, &carries)
    };
    let mut random = Rng::with_seed(0);
    let (mut current, mut candidate) = (seconds(&plan), plan.clone());
    let mut best = (current, plan.clone());
    let tries = TRIES_PER_PAIR_OF_CARRIES * plan.errands.len().pow(2);
    let mut heat = FIRST_HEAT * costs.shortest_errand();
    let cooling = (LAST_HEAT / FIRST_HEAT).powf((tries as f32).recip());
    for _ in 0..tries {
        heat *= cooling;
        candidate.errands.clone_from(&plan.errands);
        candidate.options.clone_from(&plan.options);
        candidate.vary(&mut random);
        let bearable = current - heat * random.f32().ln();
        // Most changes are plainly worse, and are not worth spelling out.
        if candidate.hopeful_seconds(occupied, carriage, costs) > bearable {
            continue;
        }
        let tried = seconds(&candidate);
        if tried <= bearable {
            std::mem::swap(&mut plan, &mut candidate);
            current = tried;
            if current < best.0 {
                best = (current, plan.clone());
            }
        }
    }
    best.1.spell_out(occupied, costs, &mut carries);
    carries
}

/// The kind of piece that each capture cell is for. A piece stays wherever a hand has put it, and a kind that is
/// crowded out by that gets cells that others can spare.
fn allot_capture_cells(layout: &Layout, cast: &Layout) -> Layout {
    let usable = (!layout.strangers() - CellSet::SQUARES).iter();
    let owner = |cell| Some((cell, layout.at(cell).or(capture_cells::owner_of(cell))?));
    let mut owners: Layout = usable.filter_map(owner).collect();
    let room = |owners: &Layout, kind| (owners.count(kind) + cast.count(kind)) as isize - layout.count(kind) as isize;
    for (_, kind) in layout.pieces() {
        let spare = owners.pieces().find(|(cell, owner)| layout.at(*cell).is_none() && room(&owners, *owner) > 0);
        if let Some((cell, _)) = spare.filter(|_| room(&owners, kind) < 0) {
            owners.put(cell, Some(kind));
        }
    }
    owners
}

/// A piece that has to get somewhere.
#[derive(Clone, Copy)]
struct Errand {
    kind: Piece,
    carry: Carry,
}

/// A capture cell that the plan could use in the place of one that it does use.
#[derive(Clone, Copy)]
struct Unused {
    kind: Piece,
    cell: Cell,
    /// Whether it holds a spare piece to fetch. Otherwise it has room for one.
    is_source: bool,
}

#[derive(Clone)]
struct Plan {
    errands: Vec<Errand>,
    options: Vec<Unused>,
}

impl Plan {
    /// Any plan that does the job. `cast` gives the physical piece for each square.
    fn first(layout: &Layout, cast: &Layout, bin: Option<Cell>) -> Self {
        let owners = if bin.is_some() { Layout::EMPTY } else { allot_capture_cells(layout, cast) };
        let belongs = |cell: Cell, piece| cast.at(cell).or(owners.at(cell)) == Some(piece);
        let mut plan = Self { errands: Vec::new(), options: Vec::new() };
        for kind in layout.pieces().map(|(_, piece)| piece).unique() {
            let misplaced = layout.pieces().filter(|(cell, piece)| *piece == kind && !belongs(*cell, kind));
            let unfilled = cast.pieces().filter(|(cell, piece)| *piece == kind && layout.at(*cell) != Some(kind));
            let (misplaced, unfilled) =
                (misplaced.map(|(cell, _)| cell).collect_vec(), unfilled.map(|(cell, _)| cell).collect_vec());
            let (spares, mut room): (Vec<Cell>, Vec<Cell>) =
                owners.spares(kind).partition(|cell| layout.at(*cell) == Some(kind));
            room.extend(misplaced.iter().filter_map(|_| bin));

            let count = misplaced.len().max(unfilled.len());
            let mut sources = misplaced.iter().chain(&spares).copied();
            let mut targets = unfilled.iter().chain(&room).copied();
            let carries = sources.by_ref().take(count).zip(targets.by_ref()).map(|(from, to)| Carry { from, to });
            plan.errands.extend(carries.map(|carry| Errand { kind, carry }));
            plan.options.extend(sources.map(|cell| Unused { kind, cell, is_source: true }));
            plan.options.extend(targets.map(|cell| Unused { kind, cell, is_source: false }));
        }
        plan
    }

    /// Changes the order, or who goes where.
    fn vary(&mut self, random: &mut Rng) {
        let count = self.errands.len();
        let (one, other) = (random.usize(..count), random.usize(..count));
        let kind = self.errands[one].kind;
        let alike = (other..count).chain(0..other).find(|index| *index != one && self.errands[*index].kind == kind);
        match (random.u8(..8), alike) {
            (0 | 1, Some(alike)) => {
                let (from, to) = (self.errands[one].carry.from, self.errands[one].carry.to);
                if random.bool() {
                    self.errands[one].carry.from = std::mem::replace(&mut self.errands[alike].carry.from, from);
                } else {
                    self.errands[one].carry.to = std::mem::replace(&mut self.errands[alike].carry.to, to);
                }
            }
            (2, _) => self.use_another_cell(one, random),
            (3, _) => self.errands.swap(one, other),
            _ => {
                let stretch = &mut self.errands[one.min(other)..=one.max(other)];
                let few = random.usize(1..=stretch.len().min(2));
                match random.u8(..3) {
                    0 => stretch.rotate_left(few),
                    1 => stretch.rotate_right(few),
                    _ => stretch.rotate_left(random.usize(..stretch.len())),
                }
            }
        }
    }

    fn use_another_cell(&mut self, errand: usize, random: &mut Rng) {
        let Errand { kind, carry } = &mut self.errands[errand];
        let options = self.options.iter_mut().filter(|option| option.kind == *kind);
        if let Some(option) = options.max_by_key(|_| random.u8(..)) {
            let end = if option.is_source { &mut carry.from } else { &mut carry.to };
            if capture_cells::owner_of(*end) == Some(*kind) {
                std::mem::swap(end, &mut option.cell);
            }
        }
    }

    /// The plan's time if setting a piece aside cost no more than taking hold of it and letting go.
    fn hopeful_seconds(&self, mut in_the_way: CellSet, carriage: Cell, costs: &Costs) -> f32 {
        let carries = self.errands.iter().map(|errand| &errand.carry);
        let blocked = carries.clone().filter(|carry| {
            in_the_way = in_the_way.without(carry.from);
            in_the_way.contains(carry.to)
        });
        costs.plan(carriage, carries) + blocked.count() as f32 * costs.swings()
    }

    /// Writes the plan as carries. A piece that is still in another's way is set aside first, which breaks cycles.
    fn spell_out(&self, occupied: CellSet, costs: &Costs, carries: &mut Vec<Carry>) {
        carries.clear();
        // Where each errand's piece stands, and which errand's piece waits in each cell.
        let (mut places, mut waiting) = ([None; Cell::COUNT], [None; Cell::COUNT]);
        for (index, errand) in self.errands.iter().enumerate() {
            places[index] = Some(errand.carry.from);
            waiting[errand.carry.from.index()] = Some(index as u8);
        }
        for (index, errand) in self.errands.iter().enumerate() {
            let (from, to) = (places[index].unwrap_or(errand.carry.from), errand.carry.to);
            if let Some(blocker) = waiting[to.index()].take().filter(|_| from != to) {
                let goal = self.errands[usize::from(blocker)].carry.to;
                let occupied = carries.iter().fold(occupied, |cells, done| cells.without(done.from).with(done.to));
                let detour =
                    |aside: Cell| costs.carry(to, aside) + costs.travel(aside, from) + costs.carry(aside, goal);
                let free = costs.floor().standing_room() - occupied;
                let cheapest = free.iter().map(|cell| (cell, detour(cell))).min_by(|a, b| a.1.total_cmp(&b.1));
                let Some((aside, _)) = cheapest else { continue };
                carries.push(Carry { from: to, to: aside });
                places[usize::from(blocker)] = Some(aside);
                waiting[aside.index()] = Some(blocker);
            }
            waiting[from.index()] = None;
            if from != to {
                carries.push(Carry { from, to });
            }
        }
    }
}
