//! The host's side of ROCm's runtime: hostcalls, the heap and cooperative launches. It is written from the
//! runtime's protocol, and serves code that is linked with ROCm's libraries as well as with ours.

mod hostcall;
mod printf;

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use crate::code_object::CodeObject;
use crate::launch::{Dispatch, Launch, put};
use crate::memory::Memory;
use crate::turns::{Order, Turns};
use crate::wave::JUNK;
use hostcall::{Hostcalls, Slot};
use printf::Messages;

/// The address of the one function that a kernel may call on the host. It returns the sum of its seven
/// arguments, and the last of them.
pub const HOST_FUNCTION: u64 = 0x7f00_0000_1000;

const HEAP_BYTES: usize = 128 << 10;

/// Whether a launch is cooperative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cooperation {
    /// It is not.
    None,
    /// On one GPU.
    Grid,
    /// On so many, each with the same grid and arguments.
    Grids(usize),
}

/// A loaded code object, whose variables and memory last from launch to launch. All work-groups of a
/// launch run at once, in short random turns, and so does the host.
pub struct Runtime<'a> {
    code: &'a CodeObject,
    memory: Memory,
    hostcalls: Hostcalls,
    services: Services,
    heap: u64,
    /// The counters of the barrier across GPUs.
    all_grids: u64,
}

#[derive(Default)]
struct Services {
    messages: Messages,
    /// The size of each allocation that kernels hold.
    lent: HashMap<u64, usize>,
    memory_limit: usize,
}

impl Services {
    fn serve(&mut self, service: u64, slot: &mut Slot, memory: &mut Memory) -> Result<()> {
        match (service, slot[0]) {
            (1, HOST_FUNCTION) => [slot[0], slot[1]] = [slot[1..].iter().sum(), slot[7]],
            (2, _) => self.messages.receive(slot)?,
            (3, 0) => {
                let size = slot[1] as usize;
                ensure!(size != 0, "a kernel asked for 0 bytes");
                if size <= self.memory_limit - self.lent.values().sum::<usize>() {
                    slot[0] = memory.allocate(&vec![JUNK; size], true);
                    self.lent.insert(slot[0], size);
                }
            }
            (3, address) => {
                self.lent.remove(&address).with_context(|| format!("{address:#x} was not lent"))?;
                memory.free(address);
            }
            (_, first) => bail!("the host has no service {service} for {first:#x}"),
        }
        Ok(())
    }
}

impl<'a> Runtime<'a> {
    /// The host lends kernels at most `memory_limit` bytes.
    pub fn new(code: &'a CodeObject, memory_limit: usize) -> Self {
        let mut memory = Memory::default();
        memory.allocate(&code.image, true);
        Self {
            code,
            hostcalls: Hostcalls::new(&mut memory),
            services: Services { memory_limit, ..Services::default() },
            heap: memory.allocate(&vec![0; HEAP_BYTES], true),
            all_grids: memory.allocate(&[0; 8], true),
            memory,
        }
    }

    /// A new buffer's address.
    pub fn allocate(&mut self, contents: &[u8]) -> u64 {
        self.memory.allocate(contents, true)
    }

    /// The bytes at an address.
    pub fn read(&mut self, address: u64, size: usize) -> Result<&[u8]> {
        Ok(self.memory.global(address, size)?)
    }

    /// What kernels have printed to standard output and to standard error.
    pub fn printed(&self) -> &[String; 2] {
        &self.services.messages.printed
    }

    /// The bytes that kernels have from the host.
    pub fn lent(&self) -> usize {
        self.services.lent.values().sum()
    }

    /// The runtime's `MGSyncInfo` for one of a launch's grids, or 0.
    fn grid_sync(&mut self, launch: &Launch, cooperation: Cooperation, rank: usize) -> u64 {
        let (all_grids, grids) = match cooperation {
            Cooperation::None => return 0,
            Cooperation::Grid => (0, 0),
            Cooperation::Grids(grids) => (self.all_grids, grids),
        };
        let items: usize = launch.global.iter().product();
        let groups: usize = launch.group_counts().iter().product();
        let mut info = [0; 48];
        put(&mut info, 0, 8, all_grids);
        put(&mut info, 8, 4, rank as u64);
        put(&mut info, 12, 4, grids as u64);
        put(&mut info, 16, 8, (rank * items) as u64);
        put(&mut info, 24, 8, (grids * items) as u64);
        put(&mut info, 40, 4, groups as u64);
        self.allocate(&info)
    }

    /// Runs a kernel whose arguments are these addresses and numbers.
    pub fn launch(
        &mut self,
        kernel: &str,
        launch: &Launch,
        cooperation: Cooperation,
        arguments: &[u64],
    ) -> Result<()> {
        ensure!(
            matches!(launch.order, Order::Random(_)),
            "waves that wait for others need random turns"
        );
        let grids = if let Cooperation::Grids(grids) = cooperation { grids } else { 1 };
        let mut groups = Vec::new();
        for rank in 0..grids {
            let services = [
                ("hostcall_buffer", self.hostcalls.buffer),
                ("heap_v1", self.heap),
                ("multigrid_sync_arg", self.grid_sync(launch, cooperation, rank)),
            ];
            let dispatch =
                Dispatch::new(self.code, kernel, launch, arguments, &services, &mut self.memory)?;
            groups.extend(dispatch.groups());
        }
        let mut turns = Turns::new(launch.order);
        while turns.take(self.code, &mut groups, &mut self.memory)? {
            if turns.random.u8(..4) == 0 {
                self.hostcalls.answer(&mut self.memory, |service, slot, memory| {
                    self.services.serve(service, slot, memory)
                })?;
            }
        }
        self.services.messages.check_ended()?;
        self.hostcalls.check_all_free(&mut self.memory)
    }
}
