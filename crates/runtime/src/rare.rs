//! The library's paths for rare arguments, such as the sine of a huge number.
//!
//! They are over half of a typical kernel's code. So they skip the optimiser, and another thread generates their code.

use clbc_compiler::{Compiler, RARE_PATH, Result};
use clbc_llvm::{Context, Function, Module, Value};

use crate::add_function;

/// The rare paths of one work-group function.
pub struct RarePaths {
    bitcode: Vec<u8>,
    /// What the symbols of their entries start with.
    prefix: String,
}

impl RarePaths {
    /// Makes the module call its rare paths in another object, under names that start with `symbol`.
    pub fn detach<'m>(module: &'m Module, symbol: &str) -> Result<Option<Self>> {
        let usual_calls = |function: Function<'m>| -> Vec<Value<'m>> {
            function
                .calls()
                .into_iter()
                .filter(|call| call.block().function().attribute(RARE_PATH).is_none())
                .collect()
        };
        let mut entries = module.functions();
        entries.retain(|&function| {
            function.attribute(RARE_PATH).is_some() && !usual_calls(function).is_empty()
        });
        if entries.is_empty() {
            return Ok(None);
        }
        let prefix = format!("{symbol}.rare.");
        for (index, entry) in entries.iter().enumerate() {
            entry.rename(&format!("{prefix}{index}"));
        }
        let bitcode = module.to_bitcode()?;
        for entry in entries {
            let name = entry.name();
            entry.rename("clbc.detached");
            let declaration = add_function(module, &name, entry.content_type());
            declaration.set_convention(entry.convention());
            declaration.set_switch("cold", true);
            usual_calls(entry).into_iter().for_each(|call| call.set_called(declaration.value()));
        }
        Ok(Some(Self { bitcode, prefix }))
    }

    /// Their object file.
    pub fn compile(&self, compiler: &Compiler) -> Result<Vec<u8>> {
        let mut module = Module::parse(&Context::new(), "rare paths", &self.bitcode)?;
        for function in module.functions().into_iter().filter(|function| function.is_defined()) {
            function.set_exported(function.name().starts_with(&self.prefix));
        }
        let machine = compiler.machine()?;
        machine.run_passes(&mut module, "globaldce,always-inline")?;
        machine.emit_in_order(module)
    }
}
