//! Branches, barriers, the mask of active lanes and the hardware's own registers.

use anyhow::{bail, ensure};

use crate::instruction::{Action, Context, on_wave};
use crate::integer::bitwise;
use crate::memory::{LOCAL_APERTURE, PRIVATE_APERTURE};
use crate::number::ones;
use crate::syntax::{EXEC, M0, Place, Syntax, integer};
use crate::wave::{State, Wave};

/// Both clocks count the wave's instructions, the steady one from here on.
pub const STEADY_CLOCK_START: u64 = 1 << 40;

pub fn decode(syntax: &Syntax, context: Context) -> Option<Action> {
    if syntax.unit != "s" {
        return None;
    }
    if let Some(is_taken) = branch_condition(&syntax.name) {
        let distance = 4 * i64::from(context.immediate as i16);
        return on_wave(move |wave| {
            if is_taken(wave) {
                wave.next = wave.next.wrapping_add_signed(distance);
            }
        });
    }
    match (&*syntax.name, &syntax.places()[..]) {
        ("endpgm", _) => on_wave(|wave| wave.state = State::Ended),
        ("barrier" | "barrier_wait", _) => on_wave(|wave| wave.state = State::AtBarrier),
        ("trap", _) => Some(Box::new(|_, _| bail!("the kernel trapped"))),
        ("getpc", &[result]) => on_wave(move |wave| wave.write(result, 0, wave.next)),
        ("setpc", &[target]) => on_wave(move |wave| wave.next = wave.read(target, 0)),
        ("swappc", &[link, target]) => on_wave(move |wave| {
            let target = wave.read(target, 0);
            wave.write(link, 0, wave.next);
            wave.next = target;
        }),
        ("memtime", &[result]) => on_wave(move |wave| wave.write(result, 0, wave.issued)),
        ("memrealtime", &[result]) => steady_clock(result),
        ("sendmsg_rtn", &[result]) if syntax.has("sendmsg(MSG_RTN_GET_REALTIME)") => {
            steady_clock(result)
        }
        ("sendmsg", _) if syntax.has("sendmsg(MSG_INTERRUPT)") => Some(Box::new(|wave, memory| {
            memory.interrupts.push(wave.sgprs[M0]);
            Ok(())
        })),
        ("denorm_mode", &[value]) => set_mode(4, 4, value),
        ("round_mode", &[value]) => set_mode(0, 4, value),
        ("setreg" | "setreg_imm32", &[value]) => match hardware_field(syntax)? {
            ("MODE" | "WAVE_MODE", shift, width) => set_mode(shift, width, value),
            ("FLAT_SCR_LO" | "FLAT_SCR_HI", ..) => on_wave(|_| {}),
            _ => None,
        },
        ("getreg", &[result]) => {
            let (name, shift, width) = hardware_field(syntax)?;
            let register: fn(&Wave) -> u64 = match name {
                "MODE" | "WAVE_MODE" => |wave| wave.mode.register.into(),
                "SH_MEM_BASES" => |_| LOCAL_APERTURE >> 32 | PRIVATE_APERTURE >> 48,
                "SHADER_CYCLES" | "SHADER_CYCLES_LO" => |wave| wave.issued,
                "SHADER_CYCLES_HI" => |wave| wave.issued >> 32,
                _ => return None,
            };
            on_wave(move |wave| wave.write(result, 0, register(wave) >> shift & ones(width)))
        }
        ("set_gpr_idx_on", &[index]) => {
            let indexed = syntax.arguments("gpr_idx")?;
            let indexed = ["SRC0", "SRC1", "SRC2", "DST"].map(|role| indexed.contains(&role));
            on_wave(move |wave| {
                let offset = wave.read(index, 0) as u8 as usize;
                wave.register_offsets = indexed.map(|is_indexed| offset * usize::from(is_indexed));
            })
        }
        ("set_gpr_idx_off", _) => on_wave(|wave| wave.register_offsets = [0; 4]),
        (name, &[saved, source]) => {
            // The first kind saves the old mask, and the second the new one.
            let saves_old = name.ends_with("_saveexec");
            let combine =
                bitwise(name.strip_suffix(if saves_old { "_saveexec" } else { "_wrexec" })?)?;
            let exec = Place::Scalar(EXEC, saved.registers());
            on_wave(move |wave| {
                let old = wave.read(exec, 0);
                let new = combine(wave.read(source, 0), old);
                wave.write(exec, 0, new);
                wave.write(saved, 0, if saves_old { old } else { new });
                wave.scc = wave.read(exec, 0) != 0;
            })
        }
        _ => None,
    }
}

fn branch_condition(name: &str) -> Option<fn(&Wave) -> bool> {
    Some(match name {
        "branch" => |_| true,
        "cbranch_execz" => |wave| wave.exec() == 0,
        "cbranch_execnz" => |wave| wave.exec() != 0,
        "cbranch_vccz" => |wave| wave.vcc() == 0,
        "cbranch_vccnz" => |wave| wave.vcc() != 0,
        "cbranch_scc0" => |wave| !wave.scc,
        "cbranch_scc1" => |wave| wave.scc,
        _ => return None,
    })
}

fn steady_clock(result: Place) -> Option<Action> {
    on_wave(move |wave| wave.write(result, 0, STEADY_CLOCK_START + wave.issued))
}

/// The register, first bit and width of `hwreg(...)`.
fn hardware_field<'a>(syntax: &Syntax<'a>) -> Option<(&'a str, u32, u32)> {
    let arguments = syntax.arguments("hwreg")?;
    let number = |index: usize| Some(integer(arguments.get(index)?)? as u32);
    Some((arguments[0].strip_prefix("HW_REG_")?, number(1).unwrap_or(0), number(2).unwrap_or(32)))
}

fn set_mode(shift: u32, width: u32, value: Place) -> Option<Action> {
    let mask = (ones(width) << shift) as u32;
    Some(Box::new(move |wave, _| {
        let field = (wave.read(value, 0) << shift) as u32 & mask;
        wave.mode.register = wave.mode.register & !mask | field;
        ensure!(wave.mode.register & 0xf == 0, "directed rounding is not modelled");
        Ok(())
    }))
}
