use cyberchess_table::Cell;
use serde::Deserialize;
use smart_default::SmartDefault;

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    #[default = 63.5]
    pub pitch_mm: f64,
    pub clearance_mm: Option<f64>,
    pub margin_mm: f64,
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Gantry {
    pub kinematics: Drive,
    #[default = 26.7347]
    pub steps_per_mm: f64,
    pub reverse_x: bool,
    pub reverse_y: bool,
    pub origin_mm: [f64; 2],
    pub drag_speed: Option<f64>,
    pub drag_acceleration: Option<f64>,
    pub travel_speed: Option<f64>,
    pub travel_acceleration: Option<f64>,
    pub homing_speed: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Drive {
    #[default]
    Cartesian,
    Corexy,
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Magnet {
    pub swing_s: Option<f64>,
    #[default = 1_000]
    pub lowered_us: u16,
    #[default = 2_000]
    pub raised_us: u16,
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Reeds {
    #[default = 100.0]
    pub scan_hz: f64,
    #[default = 3]
    pub equal_scans: u8,
    #[default = 1.5]
    pub raised_mask_cells: f64,
    pub lowered_mask_cells: f64,
    #[default = 0.1]
    pub mask_after_s: f64,
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Leds {
    pub order: LedOrder,
    pub first_corner: Corner,
    #[default = 20.0]
    pub channel_ma: f64,
    #[default = 2_000.0]
    pub current_cap_ma: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LedOrder {
    #[default]
    Rows,
    SnakingRows,
    Columns,
    SnakingColumns,
}

/// As White sees the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Corner {
    #[default]
    NearLeft,
    NearRight,
    FarLeft,
    FarRight,
}

impl Leds {
    /// The place in the chain of the LED under `cell`.
    pub fn index_of(&self, cell: Cell) -> usize {
        let mirror = |flip: bool, place: u8, count: u8| if flip { count - 1 - place } else { place };
        let column =
            mirror(matches!(self.first_corner, Corner::NearRight | Corner::FarRight), cell.column(), Cell::COLUMNS);
        let row = mirror(matches!(self.first_corner, Corner::FarLeft | Corner::FarRight), cell.row(), Cell::ROWS);
        let (line, along, length) = match self.order {
            LedOrder::Rows | LedOrder::SnakingRows => (row, column, Cell::COLUMNS),
            LedOrder::Columns | LedOrder::SnakingColumns => (column, row, Cell::ROWS),
        };
        let turned_back = matches!(self.order, LedOrder::SnakingRows | LedOrder::SnakingColumns) && line % 2 == 1;
        usize::from(line * length + mirror(turned_back, along, length))
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Simulator {
    pub seed: u64,
    pub origin_mm: Option<[f64; 2]>,
    pub slip_speed: Option<f64>,
}
