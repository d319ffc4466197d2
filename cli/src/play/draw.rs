//! Draws the screen. It fits 80 x 24, and grows with the terminal.

use cyberchess_table::{Cell, Colour, Effect, Light};
use itertools::Itertools;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Wrap};

use super::Table;
use super::view::{Role, Screen};

const LIGHT_SQUARE: Colour = Colour(176, 148, 112);
const DARK_SQUARE: Colour = Colour(128, 96, 68);
const CAPTURE_CELL: Colour = Colour(96, 100, 106);
const PICKED: Light = Light { colour: Colour::CYAN, effect: Effect::Steady };
const CELL_SIZES: [Size; 3] = [Size::new(7, 3), Size::new(5, 2), Size::new(3, 1)];
const PANEL_WIDTH: u16 = 17;
/// The files' letters, an aside, the input, the keys and the page's address.
const OTHER_ROWS: u16 = 5;
/// So many are always kept for speech, lest the table change its size with each sentence.
const LEAST_SPEECH_ROWS: u16 = 3;
/// Wrapping leaves about so many columns of a row empty.
const RAGGED_EDGE: u16 = 8;

fn speech_rows(table: &Table, area: Rect) -> u16 {
    let row = area.width.saturating_sub(RAGGED_EDGE).max(1);
    let rows = table.dialogue.caption.chars().count().div_ceil(row.into());
    (rows.min(area.height.into()) as u16).max(LEAST_SPEECH_ROWS)
}

fn table_size(table: &Table, cell: Size) -> Size {
    let (columns, rows) = table.grid_size();
    Size::new(3 + cell.width * columns, cell.height * rows)
}

/// The largest that fits the terminal.
fn cell_size(table: &Table, area: Rect) -> Size {
    let fits = |cell: &Size| {
        let Size { width, height } = table_size(table, *cell);
        width + PANEL_WIDTH <= area.width && height + speech_rows(table, area) + OTHER_ROWS <= area.height
    };
    CELL_SIZES.into_iter().find(fits).unwrap_or(CELL_SIZES[2])
}

fn place_of(Screen { table, viewpoint, .. }: &Screen, cell: Cell, size: Size) -> Rect {
    let ((columns, rows), (column, row)) = (table.grid_size(), table.grid_place(cell));
    let (column, row) = viewpoint.fold_wb((column, row), (columns - 1 - column, rows - 1 - row));
    Rect::new(2 + column * size.width, row * size.height, size.width, size.height)
}

/// The square that is drawn at a point of a terminal of that size.
pub fn square_at(screen: &Screen, point: Position, area: Rect) -> Option<Cell> {
    let size = cell_size(&screen.table, area);
    Cell::all().find(|cell| cell.is_square() && place_of(screen, *cell, size).contains(point))
}

pub fn draw(frame: &mut Frame<'_>, screen: &Screen) {
    let area = frame.area();
    let cell_size = cell_size(&screen.table, area);
    let size = table_size(&screen.table, cell_size);
    // Where both do not fit, the table gives way to what was said.
    let [top, said, aside, input, keys] = area.layout(&Layout::vertical([
        Constraint::Max(size.height + 1),
        Constraint::Min(speech_rows(&screen.table, area)),
        Constraint::Length(1),
        Constraint::Length(1),
        Constraint::Length(1 + u16::from(screen.page.is_some())),
    ]));
    let [table, panel] = top.layout(&Layout::horizontal([Constraint::Length(size.width), Constraint::Fill(1)]));
    draw_table(frame, table, cell_size, screen);
    draw_panel(frame, panel, screen);

    let game = &screen.table.game;
    let dialogue = &screen.table.dialogue;
    frame.render_widget(Paragraph::new(dialogue.caption.as_str()).bold().wrap(Wrap { trim: true }), said);
    let note = if screen.aside.is_empty() { game.notices.join(" ") } else { screen.aside.clone() };
    frame.render_widget(Line::from(note).italic(), aside);
    if screen.role == Role::Player {
        let mut prompt = Line::from(format!("> {}", screen.input.text()));
        frame.set_cursor_position((input.x + prompt.width() as u16, input.y));
        if screen.input.text().is_empty() && !dialogue.choices.is_empty() {
            let labels = dialogue.choices.iter().map(|(_, label)| label).join(", ");
            prompt.push_span(format!(" Tab: {labels}").dim());
        }
        frame.render_widget(prompt, input);
    }
    let help = match game.state.as_str() {
        _ if screen.role == Role::Onlooker => "PgUp and PgDn scroll the moves.  Ctrl-F flips.  Q quits.",
        "reviewing" => "← back  → next  ↑ pause  ↓ go on  Or type \"play from here\".  Ctrl-C quits.",
        _ => "Say, type or click a move.  Esc stops.  Ctrl-F flips.  Ctrl-C quits.",
    };
    let page = screen.page.iter().map(|page| Line::from(format!("See the board at {page}")));
    frame.render_widget(Text::from_iter([Line::from(help).dim()].into_iter().chain(page)), keys);
}

fn draw_panel(frame: &mut Frame<'_>, area: Rect, Screen { table, simulated, scrolled, .. }: &Screen) {
    let mut text = Text::from(vec![
        Line::from(table.headline()).bold(),
        Line::from(if *simulated { "Simulated board" } else { "Real board" }).dim(),
        Line::from(format!("Gantry {}", table.gantry)).dim(),
    ]);
    text.extend(table.clock_lines().into_iter().chain([String::new()]));
    let moves = table.numbered_moves();
    let room = usize::from(area.height).saturating_sub(text.height());
    let hidden = moves.len().saturating_sub(room + scrolled);
    text.extend(moves.into_iter().skip(hidden));
    frame.render_widget(text, area);
}

fn draw_table(frame: &mut Frame<'_>, area: Rect, size: Size, screen: &Screen) {
    let plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let above = usize::from(size.height - 1) / 2;
    let mut put = |widget: Paragraph<'_>, place: Rect| frame.render_widget(widget, place.intersection(area));
    let Screen { table, picking, .. } = screen;
    for cell in table.floor.cells().iter() {
        let place @ Rect { x, y, .. } = place_of(screen, cell, size);
        let (is_picked, is_target) = (picking.picked == Some(cell), picking.is_target(cell, table));
        let (piece, light) =
            (piece_at(cell, table), (is_picked || is_target).then_some(PICKED).or(table.lights.get(&cell).copied()));
        let (mark, style) = if plain { plain_cell(cell, piece) } else { coloured_cell(cell, piece, light, screen) };
        // Without colour, the dim tint of the mover's half would bracket everything.
        let is_bright = light.is_some_and(|light| light.colour.channels().iter().any(|level| *level > 127));
        let mark = match Some(cell) {
            here if here == picking.cursor => format!(">{mark}<"),
            _ if plain && is_bright => format!("[{mark}]"),
            here if here == table.carriage && table.gantry != "idle" => format!("({mark})"),
            here if here == table.floor.bin() => "bin".into(),
            _ => mark,
        };
        put(Paragraph::new("\n".repeat(above) + &mark).centered().style(style), place);
        if cell.file() == Some(0) {
            put(Paragraph::new((cell.row() + 1).to_string()).dim(), Rect::new(area.x, y + above as u16, 1, 1));
        }
        if let (0, Some(file)) = (cell.row(), cell.file()) {
            let letter = Paragraph::new(char::from(b'a' + file).to_string()).centered().dim();
            put(letter, Rect::new(x, table_size(table, size).height, size.width, 1));
        }
    }
}

/// A piece that is being dragged is drawn at the carriage.
fn piece_at(cell: Cell, table: &Table) -> Option<char> {
    let dragged = table.dragging.filter(|_| table.carriage == Some(cell));
    let standing = Some(cell).filter(|cell| Some(*cell) != table.dragging);
    standing.into_iter().chain(dragged).find_map(|cell| table.pieces.get(&cell).copied())
}

fn plain_cell(cell: Cell, piece: Option<char>) -> (String, Style) {
    (piece.unwrap_or(if cell.is_square() { '.' } else { ' ' }).to_string(), Style::new())
}

fn coloured_cell(cell: Cell, piece: Option<char>, light: Option<Light>, screen: &Screen) -> (String, Style) {
    let ground = match (cell.is_square(), (cell.column() + cell.row()) % 2) {
        (false, _) => CAPTURE_CELL,
        (true, 0) => DARK_SQUARE,
        (true, _) => LIGHT_SQUARE,
    };
    let on_the_beat = screen.started.elapsed().as_millis() % 1_000 < 500;
    let [red, green, blue] = light.map_or(ground.channels(), |light| {
        let strength = if light.effect == Effect::Steady || on_the_beat { 0.45 } else { 0.2 };
        std::array::from_fn(|channel| {
            let (ground, lamp) = (f32::from(ground.channels()[channel]), f32::from(light.colour.channels()[channel]));
            (ground * (1.0 - strength / 2.0) + lamp * strength).min(215.0) as u8
        })
    });
    let white = piece.is_some_and(|piece| piece.is_ascii_uppercase());
    let glyph =
        piece.and_then(|piece| "kqrbnp".find(piece.to_ascii_lowercase())).and_then(|kind| "♚♛♜♝♞♟".chars().nth(kind));
    let ink = if white { Color::Rgb(255, 255, 255) } else { Color::Rgb(0, 0, 0) };
    (glyph.or(piece).unwrap_or(' ').to_string(), Style::new().fg(ink).bg(Color::Rgb(red, green, blue)))
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::*;

    const SMALL: Rect = Rect::new(0, 0, 80, 24);

    fn screen() -> Screen {
        Screen::new(Role::Player, true, None)
    }

    #[test]
    fn a_long_answer_is_shown_whole_in_a_small_terminal() {
        let mut screen = Screen::new(Role::Player, true, Some("http://127.0.0.1:8064/".into()));
        let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        for sentences in 0..50 {
            screen.table.dialogue.caption = "A takeback: say take back. ".repeat(sentences) + "Finally.";
            terminal.draw(|frame| draw(frame, &screen)).unwrap();
            let shown = terminal.backend().to_string();
            assert!(["Finally.", "Ctrl-C quits.", ":8064/"].iter().all(|words| shown.contains(words)), "{shown}");
        }
    }

    #[test]
    fn from_blacks_side_h8_is_where_a1_was() {
        let mut screen = screen();
        let corner = place_of(&screen, "a1".parse().unwrap(), cell_size(&screen.table, SMALL)).as_position();
        screen.viewpoint = shakmaty::Color::Black;
        assert_eq!(square_at(&screen, corner, SMALL), "h8".parse().ok());
    }
}
