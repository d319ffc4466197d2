//! The geometry of a gantry, from the places at which some sensors were found.

use glam::{DAffine2, DMat2, DVec2};

/// The map that takes each first point closest to its second, by least squares.
pub fn best_map(pairs: &[(DVec2, DVec2)]) -> DAffine2 {
    let mean = |point: fn(&(DVec2, DVec2)) -> DVec2| pairs.iter().map(point).sum::<DVec2>() / pairs.len() as f64;
    let (from, to) = (mean(|pair| pair.0), mean(|pair| pair.1));
    let outer = |a: DVec2, b: DVec2| DMat2::from_cols(a * b.x, a * b.y);
    let across: DMat2 = pairs.iter().map(|pair| outer(pair.1 - to, pair.0 - from)).sum();
    let spread: DMat2 = pairs.iter().map(|pair| outer(pair.0 - from, pair.0 - from)).sum();
    let matrix = across * spread.inverse();
    DAffine2::from_mat2_translation(matrix, to - matrix * from)
}

/// The settings that describe two rails. Angles are anticlockwise, in radians.
pub struct Rails {
    pub scale: DVec2,
    /// Of the x rail, from the ranks.
    pub turn: f64,
    /// Of the y rail, from a right angle to the x rail.
    pub skew: f64,
}

impl Rails {
    /// From the carriage's way for a millimetre of steps along each.
    pub fn of(DMat2 { x_axis, y_axis }: DMat2) -> Self {
        let turn = x_axis.to_angle();
        Self { scale: DVec2::new(x_axis.length(), y_axis.length()), turn, skew: (-y_axis.perp()).to_angle() - turn }
    }
}
