//! The hostcall buffer: two stacks of packets, and a doorbell on which the host sleeps.

use anyhow::{Result, ensure};

use crate::launch::put;
use crate::memory::Memory;
use crate::number::little_endian;
use crate::wave::{JUNK, lanes_of};

/// One lane's arguments, and then its answer.
pub type Slot = [u64; 8];

/// The runtime has one for each wave that can run. With so few, each is reused often.
const PACKETS: u64 = 64;
const HEADER_BYTES: u64 = 24;
const PAYLOAD_BYTES: u64 = 64 * 64;
// In the buffer.
const FREE_STACK: u64 = 24;
const READY_STACK: u64 = 32;
// In a header, after the next packet.
const ACTIVE_LANES: u64 = 8;
const SERVICE: u64 = 16;
const CONTROL: u64 = 20;
// In the doorbell's `amd_signal_t`.
const VALUE: u64 = 8;
const EVENT: u32 = 0x5e7;

pub struct Hostcalls {
    pub buffer: u64,
    headers: u64,
    payloads: u64,
    doorbell: u64,
    mailbox: u64,
    /// The doorbell's value when the host last woke.
    last_seen: u64,
}

fn read(memory: &mut Memory, address: u64, size: usize) -> Result<u64> {
    Ok(little_endian(memory.global(address, size)?))
}

fn write(memory: &mut Memory, address: u64, size: usize, value: u64) -> Result<()> {
    put(memory.global(address, size)?, 0, size, value);
    Ok(())
}

fn allocate_words(memory: &mut Memory, words: &[u64]) -> u64 {
    memory.allocate(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>(), true)
}

impl Hostcalls {
    pub fn new(memory: &mut Memory) -> Self {
        // Each free packet leads to the one before. The first has a tag, since 0 ends a stack.
        let next =
            |index: u64| [0, PACKETS].get(index as usize).copied().unwrap_or_else(|| index - 1);
        let headers: Vec<_> = (0..PACKETS).flat_map(|index| [next(index), 0, 0]).collect();
        let headers = allocate_words(memory, &headers);
        let payloads = memory.allocate(&vec![JUNK; (PACKETS * PAYLOAD_BYTES) as usize], true);
        let mailbox = allocate_words(memory, &[u64::MAX]);
        let (user_signal, last_seen) = (1, 1);
        let doorbell =
            allocate_words(memory, &[user_signal, last_seen, mailbox, EVENT.into(), 0, 0, 0, 0]);
        let buffer =
            allocate_words(memory, &[headers, payloads, doorbell, PACKETS - 1, 0, PACKETS - 1]);
        Self { buffer, headers, payloads, doorbell, mailbox, last_seen }
    }

    fn header(&self, packet: u64) -> u64 {
        self.headers + packet % PACKETS * HEADER_BYTES
    }

    /// The host wakes only for an interrupt that names its event, and then only if the doorbell has moved.
    fn wakes(&mut self, memory: &mut Memory) -> Result<bool> {
        let interrupts = std::mem::take(&mut memory.interrupts);
        if interrupts.is_empty() {
            return Ok(false);
        }
        ensure!(
            interrupts.iter().all(|event| *event == EVENT),
            "interrupts for other events: {interrupts:x?}"
        );
        ensure!(
            read(memory, self.mailbox, 8)? == EVENT.into(),
            "an interrupt came before the mailbox was set"
        );
        let value = read(memory, self.doorbell + VALUE, 8)?;
        Ok(std::mem::replace(&mut self.last_seen, value) != value)
    }

    /// Serves each active lane of each ready packet, if the host wakes.
    pub fn answer(
        &mut self,
        memory: &mut Memory,
        mut serve: impl FnMut(u64, &mut Slot, &mut Memory) -> Result<()>,
    ) -> Result<()> {
        if !self.wakes(memory)? {
            return Ok(());
        }
        let mut packet = read(memory, self.buffer + READY_STACK, 8)?;
        write(memory, self.buffer + READY_STACK, 8, 0)?;
        while packet != 0 {
            let header = self.header(packet);
            ensure!(
                read(memory, header + CONTROL, 4)? == 1,
                "a packet on the ready stack is not marked ready"
            );
            let service = read(memory, header + SERVICE, 4)?;
            for lane in lanes_of(read(memory, header + ACTIVE_LANES, 8)?) {
                let address = self.payloads + packet % PACKETS * PAYLOAD_BYTES + 64 * lane as u64;
                let bytes = memory.global(address, 64)?;
                let mut slot = std::array::from_fn(|word| little_endian(&bytes[8 * word..][..8]));
                serve(service, &mut slot, memory)?;
                write(memory, address, 8, slot[0])?;
                write(memory, address + 8, 8, slot[1])?;
            }
            packet = read(memory, header, 8)?;
            write(memory, header + CONTROL, 4, 0)?;
        }
        Ok(())
    }

    /// Fails unless the free stack holds each packet once.
    pub fn check_all_free(&self, memory: &mut Memory) -> Result<()> {
        let (mut packet, mut free) = (read(memory, self.buffer + FREE_STACK, 8)?, 0);
        while packet != 0 && free <= PACKETS {
            packet = read(memory, self.header(packet), 8)?;
            free += 1;
        }
        ensure!(free == PACKETS, "the free stack has {free} packets of {PACKETS}");
        Ok(())
    }
}
