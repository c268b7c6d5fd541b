//! A kernel, and the variants of it that launches need.

use std::cell::RefCell;
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::arguments::{Packed, pack};
use super::buffer::ALIGNMENT;
use super::lower::{Entry, Extents, Grouping, Ids, Lowered, SMALL, Variant, lower};
use super::part::{MAX_CONTEXT_BYTES, Part};
use super::program::Shared;
use super::signature::{Signature, widest_alignment};
use super::tile::LARGEST_TILE;
use super::units::Units;
use super::{
    Arg, Buffer, ChannelOrder, ChannelType, Kind, Launch, MAX_LOCAL_MEMORY, NdRange, Report,
    RunError, Sampler, host, pool,
};

/// How many variants a kernel has before its code is no longer made for one size of work-group or its arguments'
/// values. A program that tries many would spend its time compiling.
const MOST_SPECIAL_VARIANTS: usize = 6;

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

    /// Runs the kernel over `range` and waits for it. The first launch compiles it, and so may one with other sizes, image
    /// formats or samplers, or whose buffers overlap differently.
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

    /// Which work-items run together in a launch with these arguments and why, as lines for a person to read.
    pub fn explain(&self, range: &NdRange, arguments: &mut [Arg]) -> Result<String, RunError> {
        let parts = self.bind(range, arguments)?.parts;
        Ok(parts.iter().map(|part| &*part.code.lowered.choice.reasons).collect())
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
        let (grouping, ids) = (Grouping::Any, Ids::Small);
        self.compile(Variant {
            grouping,
            ids,
            constants,
            separate_buffers: 0,
            equal_to: [0; 2],
            extents,
        })
        .map(drop)
    }

    /// Writes the arguments into `block`, and compiles all that the launch runs.
    fn parts(
        &self,
        range: &NdRange,
        arguments: &mut [Arg],
        block: &mut Buffer,
    ) -> Result<Vec<Part>, RunError> {
        let packed = pack(&self.state().signature, arguments, block)?;
        let part = |(units, variant): (Units, Variant)| {
            let in_slices = variant.grouping.runs_in_slices();
            let code = self.compile(variant)?;
            let (choice, wanted) =
                (&code.lowered.choice, self.program.threads * pool::PORTIONS_PER_THREAD);
            let units = match in_slices {
                true => Units::slices(units.first, choice.tile, choice.is_scattered, wanted),
                false => units,
            };
            Part::new(code, units, packed.locals)
        };
        self.plan(range, &packed)?.map(part).collect()
    }

    /// The parts of a launch: one, or one for each size of work-group in a non-uniform range. A range that runs in slices
    /// is one group so far.
    fn plan(
        &self,
        range: &NdRange,
        packed: &Packed,
    ) -> Result<impl Iterator<Item = (Units, Variant)>, RunError> {
        let signature = &self.state().signature;
        let required = signature
            .metadata
            .required_work_group_size
            .map(|size| size.map(|extent| extent as usize));
        let mut first =
            range.resolve(required, signature.is_uniform, self.program.registers.lanes())?;
        let ids = match (0..3)
            .all(|axis| first.global_offset[axis] + first.global_size[axis] <= SMALL as usize)
        {
            true if first.global_offset == [0; 3] => Ids::FromZero,
            true => Ids::Small,
            false => Ids::Any,
        };
        let is_whole =
            (0..3).all(|axis| first.global_size[axis].is_multiple_of(first.local_size[axis]));
        let grouping = self.grouping(first.local_size, is_whole && ids == Ids::FromZero);
        if grouping.runs_in_slices() {
            first.enqueued_size = first.global_size.map(|size| size.max(1));
            first.local_size = first.global_size;
        }
        let shapes = if is_whole || grouping.runs_in_slices() { 1 } else { 8 };
        let part = move |edges: usize| {
            let units = Units::groups(first, edges)?;
            let variant = Variant {
                grouping: if edges == 0 { grouping } else { Grouping::Any },
                ids,
                constants: packed.constants.clone(),
                separate_buffers: packed.separate_buffers,
                equal_to: packed.equal_to,
                extents: Extents {
                    local_size: units.first.local_size,
                    arguments: packed.local_sizes.clone(),
                },
            };
            Some((units, variant))
        };
        Ok((0..shapes).filter_map(part))
    }

    /// `may_merge` says that the groups' ids follow from the global ones.
    fn grouping(&self, size: [usize; 3], may_merge: bool) -> Grouping {
        let signature = &self.state().signature;
        if !signature.sees_groups {
            return Grouping::Unseen;
        }
        let is_narrow = size[0] < LARGEST_TILE && size[0].is_power_of_two();
        let special = match may_merge && signature.sees_only_ids && is_narrow {
            true => Grouping::Merged(size),
            false => Grouping::Fixed(size),
        };
        let known = || self.state().compiled().map(|code| code.variant.grouping);
        let is_affordable =
            known().any(|it| it == special) || known().count() < MOST_SPECIAL_VARIANTS;
        if is_affordable { special } else { Grouping::Any }
    }

    fn compile(&self, variant: Variant) -> Result<&Arc<Code>, RunError> {
        let state = self.state();
        let serves = |code: &&Arc<Code>| code.variant.serves(&code.lowered, &variant);
        if let Some(code) = state.compiled().find(serves) {
            return Ok(code);
        } else if variant.equal_to != [0; 2] && state.compiled().count() >= MOST_SPECIAL_VARIANTS {
            return self.compile(Variant { equal_to: [0; 2], ..variant });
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
