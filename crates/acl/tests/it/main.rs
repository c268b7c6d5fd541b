//! The container and the loaders.

mod container;
mod loaders;
