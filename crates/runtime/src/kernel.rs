//! A kernel, and the variants of it that launches need.

use std::cell::RefCell;
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::arguments::{Packed, pack};
use super::buffer::ALIGNMENT;
use super::lower::{Entry, Extents, Fit, Lowered, Variant, lower};
use super::part::{MAX_CONTEXT_BYTES, Part};
use super::program::Shared;
use super::range::{Units, whole_registers};
use super::signature::{Signature, widest_alignment};
use super::widen::MOST_REGISTERS;
use super::{
    Arg, Buffer, ChannelOrder, ChannelType, Kind, Launch, MAX_LOCAL_MEMORY, NdRange, Report,
    RunError, Sampler, Vectorize, host, pool,
};

thread_local! {
    static ARGUMENTS: RefCell<Buffer> = RefCell::default();
}

/// A kernel of a [`Program`](super::Program). It is cheap to clone, and any thread may launch it.
#[derive(Clone)]
pub struct Kernel {
    pub(super) program: Arc<Shared>,
    pub(super) index: usize,
}

/// A kernel's part of its program.
pub(super) struct State {
    pub signature: Signature,
    /// The variants compiled so far, as a list that launches read without a lock.
    first: OnceLock<Arc<Code>>,
    compiling: Mutex<()>,
    alignment: OnceLock<usize>,
    /// The bits of the seconds of one core that a work-item last took.
    pub item_time: AtomicU32,
}

/// A compiled variant.
pub(super) struct Code {
    variant: Variant,
    pub entry: Entry,
    pub lowered: Lowered,
    next: OnceLock<Arc<Code>>,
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

    fn compiled(&self) -> impl Iterator<Item = &Arc<Code>> {
        std::iter::successors(self.first.get(), |code| code.next.get())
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

    /// The most work-items that a group can have without too much private memory, by a cautious estimate.
    pub fn largest_group(&self) -> usize {
        // Half is left for the values that live across barriers.
        let fitting = (MAX_CONTEXT_BYTES / 2).checked_div(self.private_memory());
        let limit = fitting.filter(|_| self.state().signature.sees_groups).unwrap_or(usize::MAX);
        1 << limit.min(super::MAX_WORK_GROUP_SIZE).ilog2()
    }

    /// Compiles what a launch with these arguments runs, so that the launch need not.
    pub fn prepare(&self, range: &NdRange, arguments: &mut [Arg]) -> Result<(), RunError> {
        self.bind(range, arguments).map(drop)
    }

    /// The same, and returns that launch, which can then run any number of times on any thread.
    pub fn bind(&self, range: &NdRange, arguments: &mut [Arg]) -> Result<Launch, RunError> {
        let mut block = Buffer::default();
        let parts = self.parts(range, arguments, &mut block)?;
        Ok(Launch { kernel: self.clone(), block, parts })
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
            let parts = self.parts(range, arguments, block)?;
            // SAFETY: passed on to the caller.
            unsafe { self.run(&parts, block) }
        };
        ARGUMENTS.with_borrow_mut(launch)
    }

    /// The LLVM IR that a launch with these arguments runs.
    pub fn ir(&self, range: &NdRange, arguments: &mut [Arg]) -> Result<String, RunError> {
        let packed = pack(&self.state().signature, arguments, &mut Buffer::default())?;
        let empty = || RunError::Range("it has no work-items".into());
        let (_, variant) = self.plan(range, &packed)?.next().ok_or_else(empty)?;
        host::with_llvm(|| {
            let mut module = self.program.module()?;
            let (draft, _) = lower(
                &mut module,
                &self.program.request(&self.state().signature, &variant, "work_group"),
            )?;
            draft.finish(&mut module, &self.program.compiler)?;
            Ok(module.to_ir()?)
        })
    }

    pub(super) fn state(&self) -> &State {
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

    /// Writes the arguments into `block`, and compiles all that the launch runs.
    fn parts(
        &self,
        range: &NdRange,
        arguments: &mut [Arg],
        block: &mut Buffer,
    ) -> Result<Vec<Part>, RunError> {
        let packed = pack(&self.state().signature, arguments, block)?;
        let part = |(units, variant)| Part::new(self.compile(variant)?, units, packed.locals);
        self.plan(range, &packed)?.map(part).collect()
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

    fn compile(&self, variant: Variant) -> Result<&Arc<Code>, RunError> {
        let state = self.state();
        let serves = |code: &&Arc<Code>| {
            let Code { variant: known, lowered, .. } = &***code;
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
            Ok(end.get_or_init(|| code.into()))
        })
    }
}
