//! The registry, through its library and its command.

mod accuracy;
mod amd_listings;
mod clang_example;
mod command;
mod cut;
mod libdevice;
mod libm;
mod lists;
mod package;
mod prelude;
mod rocm_clang;
mod rocm_search;
mod rocm_stand_in;
mod signature;
mod stock_llvm;
mod support;
mod targets;
