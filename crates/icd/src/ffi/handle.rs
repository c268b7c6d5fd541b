//! Handles and their reference counts.
//!
//! A loader reads the first word behind a handle before we can check it. So that word is never freed, and a handle is
//! used again only after many others. Everything else is found through a table, and no stray pointer is followed.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::{Arc, LazyLock, Weak};

use foldhash::HashMap;
use opencl_sys::cl_icd::cl_icd_dispatch;
use opencl_sys::{cl_int, cl_uint};
use parking_lot::Mutex;

use super::{Info, Raw};
use crate::Result;
use crate::table::TABLE;

/// A released handle is recognised as such until this many others have been released.
const QUARANTINE: usize = 1 << 14;

/// What a handle points to.
#[repr(C)]
pub struct Header(&'static cl_icd_dispatch);

impl Header {
    pub fn leak() -> &'static Self {
        Box::leak(Box::new(Self(&TABLE)))
    }

    pub fn raw(&'static self) -> Raw {
        std::ptr::from_ref(self).cast_mut().cast()
    }
}

/// One of OpenCL's objects with a reference count.
pub trait Object: Any + Send + Sync {
    /// The error for a handle that names no such object.
    const INVALID: cl_int;

    fn handle(&self) -> &Handle;
}

/// An object's name, which stays valid while the host or another object holds on to it.
pub struct Handle(&'static Header);

struct Entry {
    object: Weak<dyn Any + Send + Sync>,
    /// The host's references, which together own `owned`.
    references: cl_uint,
    owned: Option<Arc<dyn Any + Send + Sync>>,
}

/// No object is dropped while this is locked.
#[derive(Default)]
struct Registry {
    entries: HashMap<usize, Entry>,
    released: VecDeque<&'static Header>,
}

static REGISTRY: LazyLock<Mutex<Registry>> = LazyLock::new(Mutex::default);

impl Default for Handle {
    fn default() -> Self {
        let released = &mut REGISTRY.lock().released;
        let reused = (released.len() > QUARANTINE).then(|| released.pop_front()).flatten();
        Self(reused.unwrap_or_else(Header::leak))
    }
}

impl Handle {
    pub fn raw(&self) -> Raw {
        self.0.raw()
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        let mut registry = REGISTRY.lock();
        registry.entries.remove(&self.raw().addr());
        registry.released.push_back(self.0);
    }
}

/// Makes an object's handle valid.
pub fn publish<T: Object>(object: T) -> Arc<T> {
    let object = Arc::new(object);
    let weak: Weak<T> = Arc::downgrade(&object);
    let entry = Entry { object: weak, references: 0, owned: None };
    REGISTRY.lock().entries.insert(object.handle().raw().addr(), entry);
    object
}

pub fn find<T: Object>(handle: Raw) -> Result<Arc<T>> {
    let found =
        REGISTRY.lock().entries.get(&handle.addr()).and_then(|entry| entry.object.upgrade());
    found.and_then(|object| object.downcast().ok()).ok_or(T::INVALID)
}

fn with_entry<T: Object, R>(object: &T, work: impl FnOnce(&mut Entry) -> R) -> R {
    let entries = &mut REGISTRY.lock().entries;
    work(entries.get_mut(&object.handle().raw().addr()).expect("the object was published"))
}

/// Gives the host a reference.
pub fn share<T: Object>(object: &Arc<T>) -> Raw {
    with_entry(&**object, |entry| {
        entry.references = entry.references.saturating_add(1);
        entry.owned.get_or_insert_with(|| object.clone());
    });
    object.handle().raw()
}

pub fn retain<T: Object>(object: Arc<T>) -> Result {
    share(&object);
    Ok(())
}

pub fn release<T: Object>(object: Arc<T>) -> Result {
    with_entry(&*object, |entry| {
        entry.references = entry.references.checked_sub(1).ok_or(T::INVALID)?;
        // `object` outlives the lock.
        entry.owned.take_if(|_| entry.references == 0);
        Ok(())
    })
}

/// The host's references to an object.
pub fn references<T: Object>(object: &Arc<T>) -> Info {
    Info::of(with_entry(&**object, |entry| entry.references))
}
