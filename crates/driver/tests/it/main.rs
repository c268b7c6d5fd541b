//! The driver, through its library and its command.

mod asm;
