//! Launching a kernel.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::arguments::pack;
use super::buffer::ALIGNMENT;
use super::hooks::{Printer, WorkItem};
use super::lower::{Entry, Fit, Lowered, Variant};
use super::program::Shared;
use super::range::{Units, product, whole_registers};
use super::signature::Signature;
use super::widen::MOST_REGISTERS;
use super::{
    Arg, Buffer, Kind, MAX_LOCAL_MEMORY, NdRange, Printed, RunError, Vectorize, pool, rare,
};

/// Waking another thread, and waiting for it, takes a good part of this.
const WORTH_SHARING: Duration = Duration::from_micros(100);
/// The most that the work-items of one group keep across barriers.
const MAX_CONTEXT_BYTES: usize = 1 << 30;

thread_local! {
    static ARGUMENTS: RefCell<Buffer> = RefCell::default();
    static SCRATCH: RefCell<Buffer> = RefCell::default();
}

/// A kernel of a [`Program`](super::Program). It is cheap to clone, and any thread may launch it.
#[derive(Clone)]
pub struct Kernel {
    pub(super) program: Arc<Shared>,
    pub(super) index: usize,
}

/// What a launch did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The output of `printf`.
    pub printed: Printed,
    /// How many work-items ran together in vector lanes; 1 if they ran one at a time.
    pub lanes: usize,
}

/// A kernel's part of its program.
pub(super) struct State {
    pub signature: Signature,
    compiled: Mutex<Vec<(Variant, Entry, Lowered)>>,
    /// The bits of the seconds of one core that a work-item last took.
    item_time: AtomicU32,
}

impl State {
    pub fn new(signature: Signature) -> Self {
        Self { signature, compiled: Mutex::default(), item_time: AtomicU32::new(0) }
    }
}

impl Kernel {
    /// Its name, parameters and attributes.
    pub fn metadata(&self) -> &crate::Kernel {
        &self.state().signature.metadata
    }

    /// What each parameter takes.
    pub fn parameters(&self) -> impl Iterator<Item = Kind> {
        self.state().signature.slots.iter().map(|slot| slot.kind)
    }

    /// The alignment of the widest type that it accesses through a pointer. A kernel that casts its pointers needs this
    /// of an [`Arg::Pointer`]; every [`Buffer`] has it.
    pub fn alignment(&self) -> usize {
        self.state().signature.alignment
    }

    /// Runs the kernel over `range` and waits for it. The first launch compiles it, and so does one with other image
    /// formats or samplers, or whose width fits the vector lanes differently.
    ///
    /// # Safety
    /// The kernel runs in this process and nothing checks its accesses: it must stay inside its arguments.
    pub unsafe fn launch(
        &self,
        range: &NdRange,
        arguments: &mut [Arg],
    ) -> Result<Report, RunError> {
        ARGUMENTS.with_borrow_mut(|block| {
            let packed = pack(&self.state().signature, arguments, block)?;
            let (first, units, variant) = self.plan(range, packed.constants)?;
            let (entry, lowered) = self.compile(variant)?;
            let local_bytes = packed.local_bytes + lowered.local_bytes.next_multiple_of(ALIGNMENT);
            let context_bytes = lowered.context_bytes.saturating_mul(product(first.local_size));
            RunError::check_limit("local memory", local_bytes, MAX_LOCAL_MEMORY)?;
            RunError::check_limit(
                "a work-group's private memory",
                context_bytes,
                MAX_CONTEXT_BYTES,
            )?;

            let (block, printer) =
                (block.as_slice::<u8>(), Printer::new(self.program.settings.print_limit));
            let run_portion = |portion: Range<usize>, scratch: &mut Buffer| {
                scratch.make_room(local_bytes + context_bytes)?;
                let [arguments, variables, context] = [0, packed.local_bytes, local_bytes]
                    .map(|offset| scratch.as_mut_ptr().wrapping_add(offset));
                // SAFETY: the block and the scratch memory have the layout that the entry was compiled for; the
                // caller answers for the kernel.
                let run_group = |state: &WorkItem| unsafe {
                    entry(block.as_ptr(), state, arguments, variables, context)
                };
                let mut run_groups = || units.for_each(portion.clone(), run_group);
                // SAFETY: neither those closures nor `for_each` own anything with a destructor.
                let outcome = printer.listen(|| unsafe { rare::stop_on_failure(&mut run_groups) });
                outcome.map_err(RunError::RarePath)
            };
            let failure = OnceLock::new();
            self.spread(&first, units.count, |portion| {
                if failure.get().is_none()
                    && let Err(error) =
                        SCRATCH.with_borrow_mut(|scratch| run_portion(portion, scratch))
                {
                    _ = failure.set(error);
                }
            });
            match failure.into_inner() {
                Some(error) => Err(error),
                None => Ok(Report { printed: printer.finish(), lanes: lowered.lanes }),
            }
        })
    }

    /// The LLVM IR that a launch with these arguments runs.
    pub fn ir(&self, range: &NdRange, arguments: &mut [Arg]) -> Result<String, RunError> {
        let packed = pack(&self.state().signature, arguments, &mut Buffer::default())?;
        let (_, _, variant) = self.plan(range, packed.constants)?;
        let (module, _) = self.program.lower(&self.state().signature, &variant, "work_group")?;
        Ok(module.to_ir()?)
    }

    fn state(&self) -> &State {
        &self.program.kernels[self.index]
    }

    fn plan(
        &self,
        range: &NdRange,
        constants: Vec<u32>,
    ) -> Result<(WorkItem, Units, Variant), RunError> {
        let (signature, lanes) = (&self.state().signature, self.program.width.lanes);
        let required = signature
            .metadata
            .required_work_group_size
            .map(|size| size.map(|extent| extent as usize));
        let first = range.resolve(required, lanes)?;
        let units = match signature.sees_groups {
            true => Units::groups(first),
            false => Units::slices(
                first,
                lanes * MOST_REGISTERS,
                self.program.threads * pool::PORTIONS_PER_THREAD,
            ),
        };
        let fit = match self.program.settings.vectorize {
            Vectorize::Never => Fit::Single,
            Vectorize::Auto if units.width() * 4 <= lanes => Fit::Single,
            _ => whole_registers(units.width(), lanes).map_or(Fit::Ragged, Fit::Whole),
        };
        let small_ids =
            (0..3).all(|axis| first.global_offset[axis] + first.global_size[axis] <= 1 << 31);
        Ok((first, units, Variant { fit, small_ids, constants }))
    }

    fn compile(&self, variant: Variant) -> Result<(Entry, Lowered), RunError> {
        let mut compiled = self.state().compiled.lock().unwrap_or_else(PoisonError::into_inner);
        let serves = |(known, _, lowered): &&(Variant, Entry, Lowered)| {
            let fits = match (known.fit, variant.fit) {
                (Fit::Whole(_), Fit::Whole(_)) => {
                    lowered.lanes == variant.fit.lanes(self.program.width.lanes, lowered.registers)
                }
                // A kernel that was not widened when it could have been serves every width.
                (known, wanted) => known == wanted || known != Fit::Single && lowered.lanes == 1,
            };
            fits && known.small_ids == variant.small_ids && known.constants == variant.constants
        };
        if let Some(&(_, entry, lowered)) = compiled.iter().find(serves) {
            return Ok((entry, lowered));
        }
        let (entry, lowered) = self.program.load(&self.state().signature, &variant)?;
        compiled.push((variant, entry, lowered));
        Ok((entry, lowered))
    }

    /// Runs `count` units, on this thread alone if the last launch suggests that they are over before help arrives.
    fn spread(&self, first: &WorkItem, count: usize, work: impl Fn(Range<usize>) + Sync) {
        let (items, item_time) = (product(first.global_size) as f32, &self.state().item_time);
        if items == 0.0 {
            return;
        } else if count == 1 || self.program.threads == 1 {
            return work(0..count);
        }
        let expected = items * f32::from_bits(item_time.load(Ordering::Relaxed));
        let is_short = expected > 0.0 && expected < WORTH_SHARING.as_secs_f32();
        let busy = AtomicU64::new(0);
        pool::share(count, if is_short { 1 } else { self.program.threads }, |range| {
            let start = Instant::now();
            work(range);
            busy.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
        });
        item_time.store((busy.into_inner() as f32 * 1e-9 / items).to_bits(), Ordering::Relaxed);
    }
}
