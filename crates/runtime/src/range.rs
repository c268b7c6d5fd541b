//! The work-items of a launch.

use super::hooks::WorkItem;
use super::{MAX_WORK_GROUP_SIZE, RunError};

/// The size of the work-groups that the runtime picks, at most.
const DEFAULT_GROUP_SIZE: usize = 256;

/// The work-items of a launch.
///
/// ```
/// let range = clbc_runtime::NdRange::new(&[640, 480]).local(&[16, 16]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NdRange {
    global: Vec<usize>,
    local: Option<Vec<usize>>,
    offset: Option<Vec<usize>>,
}

impl NdRange {
    /// A range with this global size, in one to three dimensions.
    pub fn new(global: &[usize]) -> Self {
        Self { global: global.into(), local: None, offset: None }
    }

    /// Sets the size of a work-group, or else the runtime picks one. Before OpenCL C 2.0 it must divide the global size.
    pub fn local(self, size: &[usize]) -> Self {
        Self { local: Some(size.into()), ..self }
    }

    /// Sets the first global id.
    pub fn offset(self, offset: &[usize]) -> Self {
        Self { offset: Some(offset.into()), ..self }
    }

    /// The state of the first work-item, for a kernel that may have a `required` work-group size or need uniform groups.
    pub(super) fn resolve(
        &self,
        required: Option<[usize; 3]>,
        is_uniform: bool,
        lanes: usize,
    ) -> Result<WorkItem, RunError> {
        let (work_dim, fail) = (self.global.len(), |reason: String| Err(RunError::Range(reason)));
        if !(1..=3).contains(&work_dim) {
            return fail(format!("the global size has {work_dim} dimensions, not 1 to 3"));
        }
        for (name, list) in [("local size", &self.local), ("offset", &self.offset)] {
            if let Some(list) = list.as_ref().filter(|list| list.len() != work_dim) {
                return fail(format!(
                    "the {name} {list:?} and the global size {:?} differ in dimensions",
                    self.global
                ));
            }
        }
        let pad = |list: &[usize], filler| {
            [0, 1, 2].map(|dimension| list.get(dimension).copied().unwrap_or(filler))
        };
        let (global_size, global_offset) =
            (pad(&self.global, 1), pad(self.offset.as_deref().unwrap_or_default(), 0));
        let fits = |total: usize| total <= isize::MAX as usize;
        if !fits(product(global_size))
            || !(0..3).all(|axis| fits(global_size[axis].saturating_add(global_offset[axis])))
        {
            return fail("the ids or their number reach 2^63".into());
        }
        let given = self.local.as_deref().map(|local| pad(local, 1));
        if let (Some(given), Some(required)) = (given, required)
            && given != required
        {
            return fail(format!("the kernel requires the local size {required:?}, not {given:?}"));
        }
        let local_size =
            given.or(required).unwrap_or_else(|| [default_width(global_size[0], lanes), 1, 1]);
        if (0..3).any(|axis| {
            local_size[axis] == 0
                || is_uniform && !global_size[axis].is_multiple_of(local_size[axis])
        }) {
            return fail(format!(
                "the local size {local_size:?} does not divide the global size {global_size:?}"
            ));
        }
        RunError::check_limit("a work-group size", product(local_size), MAX_WORK_GROUP_SIZE)?;
        let num_groups = [0, 1, 2].map(|axis| global_size[axis].div_ceil(local_size[axis]));
        Ok(WorkItem {
            work_dim,
            global_offset,
            global_size,
            enqueued_size: local_size,
            local_size,
            num_groups,
            group_id: [0; 3],
            local_id: [0; 3],
        })
    }
}

pub(super) fn product(size: [usize; 3]) -> usize {
    size.into_iter().fold(1, usize::saturating_mul)
}

/// The largest divisor that is a whole number of lanes, if there is one.
fn default_width(global: usize, lanes: usize) -> usize {
    let step = [4 * lanes, 2 * lanes, lanes].into_iter().find(|&step| global.is_multiple_of(step));
    let step = step.unwrap_or(1);
    let widths = (1..=DEFAULT_GROUP_SIZE.min(global) / step).rev().map(|count| count * step);
    widths.into_iter().find(|&width| global.is_multiple_of(width)).unwrap_or(1)
}
