//! Makes entry points with C's signatures from plain functions, so that the compiler checks each against `opencl-sys`.
//!
//! An entry point converts each argument with [`Parameter`], catches panics, and returns the result in the way of its
//! kind. The function must capture nothing, since C has no place for a closure's data.

#![allow(non_snake_case, reason = "the macro names each argument after its type")]

use std::panic::{self, AssertUnwindSafe};
use std::ptr::null_mut;
use std::sync::Arc;

use opencl_sys::*;

use super::{Address, Info, Object, Out, Parameter, Raw, share};
use crate::Result;
use crate::queue::Events;

/// It returns a status.
pub trait Status<C, Parameters> {
    fn status(self) -> Option<C>;
}

/// It returns an object, and stores the status through its last argument.
pub trait Creation<C, Parameters> {
    fn creation(self) -> Option<C>;
}

/// Its last three arguments take an [`Info`].
pub trait Query<C, Parameters> {
    fn query(self) -> Option<C>;
}

/// Its last three arguments become [`Events`].
pub trait Command<C, Parameters> {
    fn command(self) -> Option<C>;
}

/// It has no way to report an error, and returns null or nothing.
pub trait Silent<C, Parameters> {
    fn silent(self) -> Option<C>;
}

/// What a [`Creation`] or a [`Silent`] function makes.
pub trait Made {
    /// C's type for it.
    type C;
    const NOTHING: Self::C;

    /// It, with the status.
    fn hand_over(self) -> (Self::C, cl_int);
}

impl<T: Object> Made for Arc<T> {
    type C = Raw;
    const NOTHING: Raw = null_mut();

    fn hand_over(self) -> (Raw, cl_int) {
        (share(&self), CL_SUCCESS)
    }
}

/// A failed link still returns a program, for its log.
impl<T: Object> Made for (Arc<T>, Result) {
    type C = Raw;
    const NOTHING: Raw = null_mut();

    fn hand_over(self) -> (Raw, cl_int) {
        (share(&self.0), code(self.1))
    }
}

impl Made for Raw {
    type C = Raw;
    const NOTHING: Raw = null_mut();

    fn hand_over(self) -> (Raw, cl_int) {
        (self, CL_SUCCESS)
    }
}

impl Made for () {
    type C = ();
    const NOTHING: () = ();

    fn hand_over(self) -> ((), cl_int) {
        ((), CL_SUCCESS)
    }
}

/// Calls `work`, and turns a panic into an error. The panic's own message is on stderr by then.
pub fn shielded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(CL_OUT_OF_RESOURCES))
}

fn code(result: Result) -> cl_int {
    result.err().unwrap_or(CL_SUCCESS)
}

fn made<M: Made>(work: impl FnOnce() -> Result<M>) -> (M::C, cl_int) {
    shielded(|| work().map(M::hand_over)).unwrap_or_else(|error| (M::NOTHING, error))
}

/// The only value of a function's type.
fn function<F: Copy>() -> F {
    const { assert!(size_of::<F>() == 0, "an entry point cannot capture anything") };
    // SAFETY: the type has no bytes, and is `Copy`; each caller was made from a value of it.
    unsafe { std::mem::zeroed() }
}

/// Implements the traits for functions of some parameters, each `C`'s type and ours, and for all with fewer.
macro_rules! entry_points {
    () => { entry_points!(@one); };
    ($first_c:ident $first:ident $($C:ident $P:ident)*) => {
        entry_points!(@one $first_c $first $($C $P)*);
        entry_points!($($C $P)*);
    };
    (@one $($C:ident $P:ident)*) => {
        impl<F, $($C, $P: Parameter<$C>),*> Status<unsafe extern "C" fn($($C),*) -> cl_int, ($($P,)*)> for F
        where
            F: Copy + Fn($($P),*) -> Result,
        {
            fn status(self) -> Option<unsafe extern "C" fn($($C),*) -> cl_int> {
                unsafe extern "C" fn entry<F, $($C, $P: Parameter<$C>),*>($($C: $C),*) -> cl_int
                where
                    F: Copy + Fn($($P),*) -> Result,
                {
                    // SAFETY: the caller passes what OpenCL asks for.
                    code(shielded(|| function::<F>()($(unsafe { $P::receive($C)? }),*)))
                }
                Some(entry::<F, $($C, $P),*>)
            }
        }

        impl<F, M: Made, $($C, $P: Parameter<$C>),*> Silent<unsafe extern "C" fn($($C),*) -> M::C, (M, $($P,)*)> for F
        where
            F: Copy + Fn($($P),*) -> Result<M>,
        {
            fn silent(self) -> Option<unsafe extern "C" fn($($C),*) -> M::C> {
                unsafe extern "C" fn entry<F, M: Made, $($C, $P: Parameter<$C>),*>($($C: $C),*) -> M::C
                where
                    F: Copy + Fn($($P),*) -> Result<M>,
                {
                    // SAFETY: the caller passes what OpenCL asks for.
                    made(|| function::<F>()($(unsafe { $P::receive($C)? }),*)).0
                }
                Some(entry::<F, M, $($C, $P),*>)
            }
        }

        impl<F, M: Made<C = Raw>, $($C, $P: Parameter<$C>),*> Creation<unsafe extern "C" fn($($C,)* *mut cl_int) -> Raw, (M, $($P,)*)> for F
        where
            F: Copy + Fn($($P),*) -> Result<M>,
        {
            fn creation(self) -> Option<unsafe extern "C" fn($($C,)* *mut cl_int) -> Raw> {
                unsafe extern "C" fn entry<F, M: Made<C = Raw>, $($C, $P: Parameter<$C>),*>($($C: $C,)* status: *mut cl_int) -> Raw
                where
                    F: Copy + Fn($($P),*) -> Result<M>,
                {
                    // SAFETY: the caller passes what OpenCL asks for.
                    unsafe {
                        let (object, code) = made(|| function::<F>()($($P::receive($C)?),*));
                        status.as_mut().into_iter().for_each(|status| *status = code);
                        object
                    }
                }
                Some(entry::<F, M, $($C, $P),*>)
            }
        }

        impl<F, $($C, $P: Parameter<$C>),*> Query<unsafe extern "C" fn($($C,)* usize, Raw, *mut usize) -> cl_int, ($($P,)*)> for F
        where
            F: Copy + Fn($($P),*) -> Result<Info>,
        {
            fn query(self) -> Option<unsafe extern "C" fn($($C,)* usize, Raw, *mut usize) -> cl_int> {
                unsafe extern "C" fn entry<F, $($C, $P: Parameter<$C>),*>($($C: $C,)* room: usize, value: Raw, size: *mut usize) -> cl_int
                where
                    F: Copy + Fn($($P),*) -> Result<Info>,
                {
                    // SAFETY: the caller passes what OpenCL asks for.
                    code(shielded(|| unsafe {
                        let info = function::<F>()($($P::receive($C)?),*)?;
                        info.deliver(room, Address::receive(value)?, Out::receive(size)?)
                    }))
                }
                Some(entry::<F, $($C, $P),*>)
            }
        }

        impl<F, $($C, $P: Parameter<$C>),*> Command<unsafe extern "C" fn($($C,)* cl_uint, *const Raw, *mut Raw) -> cl_int, ($($P,)*)> for F
        where
            F: Copy + Fn($($P,)* Events) -> Result,
        {
            fn command(self) -> Option<unsafe extern "C" fn($($C,)* cl_uint, *const Raw, *mut Raw) -> cl_int> {
                unsafe extern "C" fn entry<F, $($C, $P: Parameter<$C>),*>($($C: $C,)* count: cl_uint, list: *const Raw, event: *mut Raw) -> cl_int
                where
                    F: Copy + Fn($($P,)* Events) -> Result,
                {
                    // SAFETY: the caller passes what OpenCL asks for.
                    code(shielded(|| unsafe {
                        let events = Events { count, list: Parameter::receive(list)?, event: Parameter::receive(event)? };
                        function::<F>()($($P::receive($C)?,)* events)
                    }))
                }
                Some(entry::<F, $($C, $P),*>)
            }
        }

        impl<$($C),*> Refused for unsafe extern "C" fn($($C),*) -> cl_int {
            fn refused<const ERROR: cl_int>() -> Self {
                extern "C" fn entry<const ERROR: cl_int, $($C),*>($(_: $C),*) -> cl_int {
                    ERROR
                }
                entry::<ERROR, $($C),*>
            }
        }

        impl<$($C),*> Refused for unsafe extern "C" fn($($C,)* *mut cl_int) -> Raw {
            fn refused<const ERROR: cl_int>() -> Self {
                let refuse = |$(_: $C),*| Err::<Raw, _>(ERROR);
                Creation::<Self, (Raw, $($C,)*)>::creation(refuse).expect("it is always there")
            }
        }
    };
}

entry_points!(C0 P0 C1 P1 C2 P2 C3 P3 C4 P4 C5 P5 C6 P6 C7 P7 C8 P8 C9 P9 C10 P10);

/// The type of an entry point that can fail without looking at its arguments.
pub trait Refused {
    fn refused<const ERROR: cl_int>() -> Self;
}

/// An entry point of an extension that the platform lacks.
pub fn refused<const ERROR: cl_int, C: Refused>() -> Option<C> {
    Some(C::refused::<ERROR>())
}
