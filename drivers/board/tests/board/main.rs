//! The real drivers on the simulator's wires, driven over D-Bus in virtual time.

mod analog;
mod builds;
mod carrying;
mod controller;
mod lights;
mod rig;
mod safety;
mod stopping;
mod trinamic;
