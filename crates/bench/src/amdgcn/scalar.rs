//! Branches, and the arithmetic of the scalar unit.

use super::parse::{EXEC, Instruction, Type};
use super::vector::{compare, integer_operation};
use super::wave::Wave;

impl Wave<'_> {
    /// `after` is the address 4 bytes on, to which branches are relative.
    pub fn scalar(&mut self, instruction: &Instruction, after: usize) -> Option<()> {
        let Instruction { name, source, operands, .. } = instruction;
        let read = |index| operands.get::<usize>(index).map_or(0, |&it| self.read(it, 0, *source));
        let ([first, a, b], target) = ([0, 1, 2].map(read), operands.first()?.place);
        if let Some(taken) = self.is_taken(name) {
            if taken {
                self.next = after.checked_add_signed(4 * isize::from(first as i16))?;
            }
            return Some(());
        } else if let Some(relation) = name.strip_prefix("cmp_") {
            self.scc = compare(relation, *source, first, a)?;
            return Some(());
        } else if let Some(operation) = name.strip_suffix("_saveexec") {
            let saved = self.exec();
            self.write(self.mask(EXEC), 0, integer_operation(operation, *source, [a, saved, 0])?);
            self.write(target, 0, saved);
            self.scc = self.exec() != 0;
            return Some(());
        }
        let result = match &**name {
            "setpc" | "swappc" => {
                self.next = read(operands.len() - 1) as usize;
                if name == "setpc" { first } else { after as u64 }
            }
            "getpc" => after as u64,
            "movk" => a as i16 as u64,
            "cselect" => [b, a][usize::from(self.scc)],
            "add" | "addc" => {
                let low = |bits| Type('u', 32).integer(bits) as u64;
                let sum = low(a) + low(b) + u64::from(name == "addc" && self.scc);
                self.scc = sum >> 32 != 0;
                sum
            }
            "mov" | "brev" | "mul" => integer_operation(name, *source, [a, b, 0])?,
            "and" | "or" | "xor" | "andn2" | "and_not1" | "orn2" | "or_not1" | "not" | "lshl"
            | "lshr" | "ashr" => {
                let result = integer_operation(name, *source, [a, b, 0])?;
                self.scc = source.integer(result) != 0;
                result
            }
            _ => return None,
        };
        self.write(target, 0, result);
        Some(())
    }

    fn is_taken(&self, branch: &str) -> Option<bool> {
        Some(match branch {
            "branch" => true,
            "cbranch_execz" => self.exec() == 0,
            "cbranch_execnz" => self.exec() != 0,
            "cbranch_vccz" => self.vcc() == 0,
            "cbranch_vccnz" => self.vcc() != 0,
            "cbranch_scc0" => !self.scc,
            "cbranch_scc1" => self.scc,
            _ => return None,
        })
    }
}
