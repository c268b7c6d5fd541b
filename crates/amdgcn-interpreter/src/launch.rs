//! Launches a kernel as the runtime and the hardware do, by LLVM's "User Guide for AMDGPU Backend".

use anyhow::{Result, bail, ensure};

use crate::access::ADDS_LANE;
use crate::code_object::{Argument, CodeObject, Kernel};
use crate::estimate::Estimates;
use crate::memory::{IMAGE_BASE, LOCAL_APERTURE, Memory, PRIVATE_APERTURE, SCRATCH_BASE};
use crate::number::{little_endian, ones};
use crate::syntax::{EXEC, Place, TTMP};
use crate::turns::{Group, Order, Turns};
use crate::wave::{JUNK, Mode, Wave};

/// The scratch that a work-item gets beyond its fixed need, if the compiler cannot bound its stack.
const DYNAMIC_STACK: usize = 16 << 10;

/// How to run a kernel.
#[derive(Clone, Copy, Debug)]
pub struct Launch {
    /// 1, 2 or 3.
    pub dimensions: usize,
    /// The work-items in each dimension. The last work-group may be partial.
    pub global: [usize; 3],
    /// Those of a whole work-group.
    pub local: [usize; 3],
    /// The first global id.
    pub offset: [usize; 3],
    /// The order of the waves.
    pub order: Order,
    /// How good the approximating instructions are.
    pub estimates: Estimates,
    /// Whether the last buffer is the one for `printf`, and no argument.
    pub has_printf_buffer: bool,
}

impl Launch {
    /// One dimension with no offset.
    pub fn linear(global: usize, local: usize) -> Self {
        Self {
            dimensions: 1,
            global: [global, 1, 1],
            local: [local, 1, 1],
            offset: [0; 3],
            order: Order::default(),
            estimates: Estimates::default(),
            has_printf_buffer: false,
        }
    }

    pub(crate) fn group_counts(&self) -> [usize; 3] {
        [0, 1, 2].map(|axis| self.global[axis].div_ceil(self.local[axis]))
    }

    fn dispatch_packet(&self, kernel: &Kernel) -> [u8; 64] {
        let mut packet = [JUNK; 64];
        put(&mut packet, 2, 2, self.dimensions as u64);
        for axis in 0..3 {
            put(&mut packet, 4 + 2 * axis, 2, self.local[axis] as u64);
            put(&mut packet, 12 + 4 * axis, 4, self.global[axis] as u64);
        }
        put(&mut packet, 10, 2, 0);
        put(&mut packet, 24, 4, kernel.scratch as u64);
        put(&mut packet, 28, 4, kernel.local_memory as u64);
        packet
    }

    /// `None` for one that does not follow from the launch.
    fn hidden_argument(&self, kind: &str, queue: u64) -> Option<u64> {
        let per_axis = |name: &str, axis: usize| match name {
            "global_offset" => Some(self.offset[axis]),
            "block_count" => Some(self.global[axis] / self.local[axis]),
            "group_size" => Some(self.local[axis]),
            "remainder" => Some(self.global[axis] % self.local[axis]),
            _ => None,
        };
        match kind {
            "grid_dims" => Some(self.dimensions as u64),
            "private_base" => Some(PRIVATE_APERTURE >> 32),
            "shared_base" => Some(LOCAL_APERTURE >> 32),
            "queue_ptr" => Some(queue),
            "dynamic_lds_size" => Some(0),
            _ => {
                let (name, axis) = kind.rsplit_once('_')?;
                Some(per_axis(name, "xyz".find(axis)?)? as u64)
            }
        }
    }

    /// `services` are the hidden arguments that the runtime supplies, by their kind. The others stay junk.
    fn arguments(
        &self,
        kernel: &Kernel,
        values: &[u64],
        services: &[(&str, u64)],
        queue: u64,
    ) -> Result<Vec<u8>> {
        let Some(arguments) = &kernel.arguments else {
            // Mesa puts the dimensions and the offsets behind the explicit arguments.
            let hidden = [self.dimensions].into_iter().chain(self.offset);
            let explicit = values.iter().flat_map(|address| address.to_le_bytes());
            return Ok(explicit
                .chain(hidden.flat_map(|word| (word as u32).to_le_bytes()))
                .collect());
        };
        let explicit = kernel.buffers();
        ensure!(
            explicit == values.len(),
            "the kernel takes {explicit} arguments, not {}",
            values.len()
        );
        let mut bytes = vec![JUNK; arguments.last().map_or(0, |last| last.offset + last.size)];
        for (index, Argument { offset, size, kind }) in arguments.iter().enumerate() {
            let value = match kind.strip_prefix("hidden_") {
                Some(hidden) => (services.iter().find(|service| service.0 == hidden))
                    .map(|service| service.1)
                    .or_else(|| self.hidden_argument(hidden, queue)),
                None if kind == "global_buffer" || kind == "by_value" && *size <= 8 => {
                    Some(values[index])
                }
                None => bail!("argument {index} is no buffer or number, but {kind}"),
            };
            if let Some(value) = value {
                put(&mut bytes, *offset, *size, value);
            }
        }
        Ok(bytes)
    }
}

pub(crate) fn put(bytes: &mut [u8], at: usize, size: usize, value: u64) {
    bytes[at..at + size].copy_from_slice(&value.to_le_bytes()[..size]);
}

/// The place of a linear index in a box of that size.
fn coordinates(index: usize, size: [usize; 3]) -> [usize; 3] {
    [index % size[0], index / size[0] % size[1], index / size[0] / size[1]]
}

/// What all the waves of a launch start from.
pub(crate) struct Dispatch<'a> {
    code: &'a CodeObject,
    kernel: &'a Kernel,
    launch: &'a Launch,
    packet: u64,
    queue: u64,
    arguments: u64,
}

impl<'a> Dispatch<'a> {
    /// Writes the queue, the packet and the arguments into memory.
    pub fn new(
        code: &'a CodeObject,
        kernel: &str,
        launch: &'a Launch,
        values: &[u64],
        services: &[(&str, u64)],
        memory: &mut Memory,
    ) -> Result<Self> {
        let kernel = code.kernel(kernel)?;
        let (items, largest): (usize, _) = (launch.local.iter().product(), kernel.largest_group);
        ensure!(
            (1..=largest).contains(&items),
            "the kernel takes groups of 1 to {largest} work-items, not {items}"
        );
        let mut queue = [JUNK; 0x48];
        put(&mut queue, 0x40, 4, LOCAL_APERTURE >> 32);
        put(&mut queue, 0x44, 4, PRIVATE_APERTURE >> 32);
        let queue = memory.allocate(&queue, false);
        let packet = memory.allocate(&launch.dispatch_packet(kernel), false);
        let mut arguments = launch.arguments(kernel, values, services, queue)?;
        // The compiler widens its loads of them.
        arguments.extend([JUNK; 64]);
        let arguments = memory.allocate(&arguments, false);
        Ok(Self { code, kernel, launch, packet, queue, arguments })
    }

    /// Each work-group as it starts.
    pub fn groups(&self) -> impl Iterator<Item = Group> {
        let counts = self.launch.group_counts();
        (0..counts.iter().product()).map(move |index| Group {
            waves: self.waves(coordinates(index, counts)),
            local: vec![JUNK; self.kernel.local_memory],
        })
    }

    fn waves(&self, group: [usize; 3]) -> Vec<Wave> {
        let Self { code, kernel, launch, .. } = *self;
        let descriptor =
            |at: usize, size: usize| little_endian(&code.image[kernel.descriptor + at..][..size]);
        let (resources1, resources2, properties) =
            (descriptor(48, 4), descriptor(52, 4), descriptor(56, 2));
        let entry = (IMAGE_BASE + kernel.descriptor as u64).wrapping_add(descriptor(16, 8));
        let lanes = if properties >> 10 & 1 == 1 { 32 } else { 64 };
        let mode = Mode { register: (resources1 >> 12 & 0xff) as u32, estimates: launch.estimates };
        let has_dynamic_stack = kernel.has_dynamic_stack || kernel.arguments.is_none();
        let scratch =
            kernel.scratch.next_multiple_of(4) + if has_dynamic_stack { DYNAMIC_STACK } else { 0 };
        let size = [0, 1, 2].map(|axis| {
            launch.local[axis].min(launch.global[axis] - group[axis] * launch.local[axis])
        });
        let items: usize = size.iter().product();
        let packs_ids = code.generation >= 11
            || ["gfx90a", "gfx94", "gfx95"].iter().any(|start| code.gpu.starts_with(start));
        let wave = |first: usize| {
            let mut wave = Wave::new(lanes, entry, mode, scratch);
            let active = lanes.min(items - first);
            wave.write(Place::Scalar(EXEC, 2), 0, ones(active as u32));
            self.set_scalar_registers(&mut wave, properties, resources2, group);
            if code.generation >= 12 {
                wave.sgprs[TTMP + 7] = (group[2] << 16 | group[1]) as u32;
                wave.sgprs[TTMP + 8] = ((first / lanes) << 25) as u32;
                wave.sgprs[TTMP + 9] = group[0] as u32;
            }
            let axes = 1 + (resources2 >> 11 & 3) as usize;
            for lane in 0..active {
                let ids = coordinates(first + lane, size).into_iter().take(axes).enumerate();
                if packs_ids {
                    wave.vgprs[0][lane] = ids.map(|(axis, id)| (id as u32) << (10 * axis)).sum();
                } else {
                    ids.for_each(|(axis, id)| wave.vgprs[axis][lane] = id as u32);
                }
            }
            wave
        };
        (0..items).step_by(lanes).map(wave).collect()
    }

    fn set_scalar_registers(
        &self,
        wave: &mut Wave,
        properties: u64,
        resources2: u64,
        group: [usize; 3],
    ) {
        let words = |value: u64| vec![value as u32, (value >> 32) as u32];
        let scratch_resource = [words(SCRATCH_BASE), vec![u32::MAX, ADDS_LANE]].concat();
        let (dispatch_id, flat_scratch) = (words(0), words(SCRATCH_BASE));
        let user = [
            scratch_resource,
            words(self.packet),
            words(self.queue),
            words(self.arguments),
            dispatch_id,
            flat_scratch,
        ];
        let enabled = user.iter().enumerate().filter(|(bit, _)| properties >> bit & 1 == 1);
        for (register, word) in enabled.flat_map(|(_, words)| words).enumerate() {
            wave.sgprs[register] = *word;
        }
        // The group's ids follow, and last the wave's offset in scratch.
        let system = [(7, group[0]), (8, group[1]), (9, group[2]), (0, 0)];
        let enabled = system.into_iter().filter(|(bit, _)| resources2 >> bit & 1 == 1);
        for (register, (_, value)) in ((resources2 >> 1 & 31) as usize..).zip(enabled) {
            wave.sgprs[register] = value as u32;
        }
    }
}

impl CodeObject {
    /// Runs a kernel whose arguments are these buffers, and returns the mean instructions that a wave issued.
    /// Work-groups run in turn, and program-scope variables start afresh in each launch.
    pub fn launch(&self, kernel: &str, launch: &Launch, buffers: &mut [&mut [u8]]) -> Result<f64> {
        let mut memory = Memory::default();
        memory.allocate(&self.image, true);
        let addresses: Vec<_> =
            buffers.iter().map(|buffer| memory.allocate(buffer, true)).collect();
        let (values, services) = match addresses.split_last() {
            Some((&last, rest)) if launch.has_printf_buffer => {
                (rest, vec![("printf_buffer", last)])
            }
            _ => (&addresses[..], Vec::new()),
        };
        let dispatch = Dispatch::new(self, kernel, launch, values, &services, &mut memory)?;

        let (mut issued, mut wave_count) = (0, 0);
        for mut group in dispatch.groups() {
            let mut turns = Turns::new(launch.order);
            while turns.take(self, std::slice::from_mut(&mut group), &mut memory)? {}
            issued += group.waves.iter().map(|wave| wave.issued).sum::<u64>();
            wave_count += group.waves.len();
        }
        for (buffer, &address) in buffers.iter_mut().zip(&addresses) {
            buffer.copy_from_slice(memory.global(address, buffer.len())?);
        }
        Ok(issued as f64 / wave_count as f64)
    }
}
