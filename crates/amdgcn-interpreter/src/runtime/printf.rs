//! The printf service: joins packets into messages, and formats those with the C library.

use std::collections::HashMap;
use std::ffi::{CStr, CString, c_char, c_int};

use anyhow::{Context, Result, ensure};

use super::hostcall::Slot;

unsafe extern "C" {
    fn snprintf(text: *mut c_char, size: usize, format: *const c_char, ...) -> c_int;
}

#[derive(Default)]
pub struct Messages {
    pub printed: [String; 2],
    /// The words so far, by each message's number.
    open: HashMap<u64, Vec<u64>>,
    count: u64,
}

impl Messages {
    /// The first word is a descriptor: flags for the first and the last packet, 3 reserved bits, 3 for the
    /// number of words that follow, and the message's number.
    pub fn receive(&mut self, slot: &mut Slot) -> Result<()> {
        let (is_first, is_last, length) = (slot[0] & 1 != 0, slot[0] & 2 != 0, slot[0] >> 5 & 7);
        ensure!(slot[0] & 0x1c == 0, "a descriptor has reserved bits: {:#x}", slot[0]);
        if is_first {
            self.count += 1;
            self.open.insert(self.count, Vec::new());
            slot[0] = self.count << 8 | slot[0] & 0xfe;
        }
        let number = slot[0] >> 8;
        let words =
            self.open.get_mut(&number).with_context(|| format!("no message {number} is open"))?;
        words.extend(&slot[1..][..length as usize]);
        if is_last {
            let (&stream, rest) = words.split_first().context("a message is empty")?;
            let text =
                format(&rest.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())?;
            *self.printed.get_mut(stream as usize).context("a message names no stream")? += &text;
            slot[0] = text.len() as u64;
            self.open.remove(&number);
        }
        Ok(())
    }

    pub fn check_ended(&self) -> Result<()> {
        ensure!(self.open.is_empty(), "{} messages have no end", self.open.len());
        Ok(())
    }
}

/// A string is padded to whole words.
fn take_string<'a>(bytes: &mut &'a [u8]) -> Result<&'a CStr> {
    let text = CStr::from_bytes_until_nul(bytes).context("a string has no end")?;
    *bytes = &bytes[(text.count_bytes() + 1).next_multiple_of(8)..];
    Ok(text)
}

fn take_word(bytes: &mut &[u8]) -> Result<u64> {
    let (word, rest) = bytes.split_first_chunk().context("an argument is missing")?;
    *bytes = rest;
    Ok(u64::from_le_bytes(*word))
}

/// The format comes first, and the arguments must use up the rest. There is no `*` or `%n`.
fn format(mut bytes: &[u8]) -> Result<String> {
    let (mut rest, mut text) = (take_string(&mut bytes)?.to_str()?, String::new());
    while let Some((literal, after)) = rest.split_once('%') {
        let end = after
            .find(|letter| !"-+ #.0123456789hlz".contains(letter))
            .context("a format is cut short")?;
        let conversion = CString::new(format!("%{}", &after[..=end]))?;
        let mut buffer = [0_u8; 1024];
        let (out, size, format) = (buffer.as_mut_ptr().cast(), buffer.len(), conversion.as_ptr());
        // SAFETY: the format has one conversion, and the argument has its class.
        unsafe {
            match after.as_bytes()[end] {
                b'%' => snprintf(out, size, format),
                b's' => snprintf(out, size, format, take_string(&mut bytes)?.as_ptr()),
                b'd' | b'i' | b'o' | b'u' | b'x' | b'X' | b'c' | b'p' => {
                    snprintf(out, size, format, take_word(&mut bytes)?)
                }
                letter => {
                    ensure!(
                        b"aefg".contains(&letter.to_ascii_lowercase()),
                        "{conversion:?} is not known"
                    );
                    snprintf(out, size, format, f64::from_bits(take_word(&mut bytes)?))
                }
            };
        }
        text.extend([literal, CStr::from_bytes_until_nul(&buffer)?.to_str()?]);
        rest = &after[end + 1..];
    }
    ensure!(bytes.is_empty(), "{} bytes follow the arguments", bytes.len());
    Ok(text + rest)
}
