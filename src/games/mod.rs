//! The bundled games' own rules, playable without a screen.

pub mod dungeon;
