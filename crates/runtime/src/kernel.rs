//! Launching a kernel.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::arguments::{Packed, pack};
use super::buffer::ALIGNMENT;
use super::float_mode::in_default_mode;
use super::hooks::Printer;
use super::launch::Launch;
use super::lower::{Entry, Extents, Fit, Lowered, Variant, lower};
use super::program::Shared;
use super::range::{Units, product, whole_registers};
use super::signature::{Signature, widest_alignment};
use super::widen::MOST_REGISTERS;
use super::{
    Arg, Buffer, ChannelOrder, ChannelType, Kind, MAX_LOCAL_MEMORY, NdRange, Printed, RunError,
    Sampler, Vectorize, host, pool,
};

/// A shorter launch stays on the calling thread, since waking another and waiting for it takes a good part of this time.
const WORTH_SHARING: Duration = Duration::from_micros(100);

thread_local! {
    static ARGUMENTS: RefCell<Buffer> = RefCell::default();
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
    /// Whether a work-item ended while others of its group waited at a barrier. They went on without it.
    pub missed_barrier: bool,
}

/// A kernel's part of its program.
pub(super) struct State {
    pub signature: Signature,
    /// The variants compiled so far, as a list that launches read without a lock.
    first: OnceLock<Box<Code>>,
    compiling: Mutex<()>,
    alignment: OnceLock<usize>,
    /// The bits of the seconds of one core that a work-item last took.
    item_time: AtomicU32,
}

/// A compiled variant.
pub(super) struct Code {
    variant: Variant,
    pub entry: Entry,
    pub lowered: Lowered,
    next: OnceLock<Box<Code>>,
}

impl State {
    pub fn new(signature: Signature) -> Self {
        Self {
            signature,
            first: OnceLock::new(),
            compiling: Mutex::default(),
            alignment: OnceLock::new(),
            item_time: AtomicU32::new(0),
        }
    }

    fn compiled(&self) -> impl Iterator<Item = &Code> {
        std::iter::successors(self.first.get(), |code| code.next.get()).map(Box::as_ref)
    }
}

impl Kernel {
    /// Its name, parameters and attributes.
    pub fn metadata(&self) -> &clbc_compiler::Kernel {
        &self.state().signature.metadata
    }

    /// What each parameter takes.
    pub fn parameters(&self) -> impl Iterator<Item = Kind> {
        self.state().signature.slots.iter().map(|slot| slot.kind)
    }

    /// The alignment of the widest type that it accesses through a pointer. A kernel that casts its pointers needs this
    /// of an [`Arg::Pointer`]; every [`Buffer`] has it.
    pub fn alignment(&self) -> usize {
        let scan = || {
            let module = self.program.module().ok()?;
            Some(widest_alignment(&module, module.function(self.state().signature.name())?))
        };
        let once = || {
            Ok::<_, RunError>(*self.state().alignment.get_or_init(|| scan().unwrap_or(ALIGNMENT)))
        };
        host::with_llvm(once).unwrap_or(ALIGNMENT)
    }

    /// In how many dimensions it asks for ids, from 1 to 3; `None` if it computes the number of a dimension.
    pub fn dimensions(&self) -> Option<usize> {
        self.state().signature.dimensions
    }

    /// Whether the size of its work-groups must divide the global size, as it must before OpenCL C 2.0.
    pub fn needs_uniform_groups(&self) -> bool {
        self.state().signature.is_uniform
    }

    /// The most bytes of `private` variables that a work-item has. The optimiser removes many.
    pub fn private_memory(&self) -> usize {
        self.state().signature.footprint.private_bytes.min(super::MAX_PRIVATE_MEMORY)
    }

    /// Compiles what a launch with these arguments runs, so that the launch need not.
    pub fn prepare(&self, range: &NdRange, arguments: &mut [Arg]) -> Result<(), RunError> {
        let packed = pack(&self.state().signature, arguments, &mut Buffer::default())?;
        self.plan(range, &packed)?.try_for_each(|(_, variant)| self.compile(variant).map(drop))
    }

    /// Runs the kernel over `range` and waits for it. The first launch compiles it, and so does one with other image
    /// formats or samplers, whose width fits the vector lanes differently, or whose sizes call for more checks of local
    /// memory.
    ///
    /// # Safety
    /// The kernel runs in this process, and only its accesses of local memory are checked: it must stay inside its
    /// buffers, images and private arrays.
    pub unsafe fn launch(
        &self,
        range: &NdRange,
        arguments: &mut [Arg],
    ) -> Result<Report, RunError> {
        let launch = |block: &mut Buffer| {
            let packed = pack(&self.state().signature, arguments, block)?;
            let printer = Printer::new(self.program.settings.print_limit);
            let (mut lanes, mut missed_barrier) = (1, false);
            // Everything is compiled before anything runs.
            let mut parts = Vec::new();
            for (units, variant) in self.plan(range, &packed)? {
                let code = self.compile(variant)?;
                let group_size = product(units.first.local_size);
                lanes = lanes.max(code.lowered.lanes);
                parts.push((code, Launch::new(code, block, packed.locals, group_size)?, units));
            }
            for (code, launch, units) in &parts {
                // SAFETY: passed on to the caller.
                let run = || unsafe { self.run(launch, units, &printer) };
                missed_barrier |= host::with_stack(code.lowered.stack_bytes, run)?;
            }
            Ok(Report { printed: printer.finish(), lanes, missed_barrier })
        };
        in_default_mode(|| ARGUMENTS.with_borrow_mut(launch))
    }

    /// The LLVM IR that a launch with these arguments runs.
    pub fn ir(&self, range: &NdRange, arguments: &mut [Arg]) -> Result<String, RunError> {
        let packed = pack(&self.state().signature, arguments, &mut Buffer::default())?;
        let empty = || RunError::Range("it has no work-items".into());
        let (_, variant) = self.plan(range, &packed)?.next().ok_or_else(empty)?;
        host::with_llvm(|| {
            let mut module = self.program.module()?;
            lower(
                &mut module,
                &self.program.request(&self.state().signature, &variant, "work_group"),
            )?;
            Ok(module.to_ir()?)
        })
    }

    fn state(&self) -> &State {
        &self.program.kernels[self.index]
    }

    /// Compiles it now if that could fail for any launch.
    pub(super) fn check(&self) -> Result<(), RunError> {
        let signature = &self.state().signature;
        let local_bytes = signature.metadata.local_memory as usize;
        RunError::check_limit("local memory", local_bytes, MAX_LOCAL_MEMORY)?;
        if !signature.footprint.may_be_refused() {
            return Ok(());
        }
        let (mut constants, mut arguments) = (Vec::new(), Vec::new());
        for kind in self.parameters() {
            match kind {
                Kind::Image(_) => {
                    constants.extend([ChannelOrder::Rgba as u32, ChannelType::Float as u32])
                }
                Kind::Sampler => constants.push(Sampler::default().bits()),
                Kind::Local => arguments.push(0),
                Kind::Value(_) | Kind::Buffer => {}
            }
        }
        let extents = Extents { local_size: [1; 3], arguments };
        self.compile(Variant { fit: Fit::Single, small_ids: true, constants, extents }).map(drop)
    }

    /// The parts of a launch: one, or one for each size of work-group in a non-uniform range.
    fn plan(
        &self,
        range: &NdRange,
        packed: &Packed,
    ) -> Result<impl Iterator<Item = (Units, Variant)>, RunError> {
        let (signature, lanes) = (&self.state().signature, self.program.width.lanes);
        let required = signature
            .metadata
            .required_work_group_size
            .map(|size| size.map(|extent| extent as usize));
        let first = range.resolve(required, signature.is_uniform, lanes)?;
        let is_whole = |axis: usize| first.global_size[axis].is_multiple_of(first.local_size[axis]);
        let shapes = if signature.sees_groups && !(0..3).all(is_whole) { 8 } else { 1 };
        let parts = (0..shapes).filter_map(move |edges| match signature.sees_groups {
            true => Units::groups(first, edges),
            false => Some(Units::slices(
                first,
                lanes * MOST_REGISTERS,
                self.program.threads * pool::PORTIONS_PER_THREAD,
            )),
        });
        Ok(parts.map(move |units| {
            let variant = self.variant(&units, packed);
            (units, variant)
        }))
    }

    fn variant(&self, units: &Units, packed: &Packed) -> Variant {
        let (first, lanes) = (&units.first, self.program.width.lanes);
        let fit = match self.program.settings.vectorize {
            Vectorize::Never => Fit::Single,
            Vectorize::Auto if units.width() * 4 <= lanes => Fit::Single,
            _ => whole_registers(units.width(), lanes).map_or(Fit::Ragged, Fit::Whole),
        };
        let small_ids =
            (0..3).all(|axis| first.global_offset[axis] + first.global_size[axis] <= 1 << 31);
        let extents =
            Extents { local_size: first.local_size, arguments: packed.local_sizes.clone() };
        Variant { fit, small_ids, constants: packed.constants.clone(), extents }
    }

    fn compile(&self, variant: Variant) -> Result<&Code, RunError> {
        let state = self.state();
        let serves = |Code { variant: known, lowered, .. }: &&Code| {
            let fits = match (known.fit, variant.fit) {
                (Fit::Whole(_), Fit::Whole(_)) => {
                    lowered.lanes == variant.fit.lanes(self.program.width.lanes, lowered.registers)
                }
                // A kernel that was not widened when it could have been serves every width.
                (known, wanted) => known == wanted || known != Fit::Single && lowered.lanes == 1,
            };
            fits && known.small_ids == variant.small_ids
                && known.constants == variant.constants
                && lowered.bounds.cover(&variant.extents)
        };
        if let Some(code) = state.compiled().find(serves) {
            return Ok(code);
        }
        host::with_llvm(|| {
            let _alone = state.compiling.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(code) = state.compiled().find(serves) {
                return Ok(code);
            }
            let (entry, lowered) = self.program.load(&state.signature, &variant)?;
            let code = Code { variant: variant.clone(), entry, lowered, next: OnceLock::new() };
            let end = state.compiled().last().map_or(&state.first, |last| &last.next);
            Ok(&**end.get_or_init(|| code.into()))
        })
    }

    /// Runs one part of a launch, and returns whether a work-item missed a barrier.
    ///
    /// # Safety
    /// As for [`launch`](Self::launch).
    unsafe fn run(
        &self,
        launch: &Launch,
        units: &Units,
        printer: &Printer,
    ) -> Result<bool, RunError> {
        let (failure, missed_barrier) = (OnceLock::new(), AtomicBool::new(false));
        self.spread(units, |portion| {
            if failure.get().is_some() {
                return;
            }
            // SAFETY: passed on to the caller.
            match printer.listen(|| unsafe { launch.run(units, portion) }) {
                Ok(true) => missed_barrier.store(true, Ordering::Relaxed),
                Ok(false) => {}
                Err(error) => _ = failure.set(error),
            }
        });
        failure.into_inner().map_or(Ok(missed_barrier.into_inner()), Err)
    }

    /// Runs the units, on this thread alone if the last launch suggests that they are over before help arrives.
    fn spread(&self, units: &Units, work: impl Fn(Range<usize>) + Sync) {
        let (count, items, item_time) =
            (units.count, units.items() as f32, &self.state().item_time);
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
