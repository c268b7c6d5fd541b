//! Rows for functions that are no pure function of numbers. Each names the test that runs them.

/// Names, or prefixes followed by `*`, and the module of `tests/it` that tests them.
const ROWS: &[(&str, &str)] = &[
    (
        "get_work_dim get_global_* get_local_* get_group_id get_num_groups \
        get_enqueued_local_size __ockl_get_*",
        "device::work_items",
    ),
    (
        "barrier work_group_barrier mem_fence read_mem_fence write_mem_fence \
        async_work_group_* wait_group_events prefetch get_fence __to_* __ockl_is_*",
        "device::memory",
    ),
    ("atom_* atomic_* __atomic_work_item_fence __ockl_atomic_*", "device::atomics"),
    ("read_image* write_image* get_image_* __translate_sampler_initializer", "device::images"),
    ("printf __printf_alloc", "device::printf"),
    (
        "sub_group_* get_sub_group_* get_max_sub_group_size get_num_sub_groups \
        get_enqueued_num_sub_groups work_group_* __ockl_wf* __ockl_wgred_* __ockl_lane_u32 \
        __ockl_activelane_u32",
        "device::waves",
    ),
    (
        "__ockl_fdot2 __ockl_sdot* __ockl_udot* __ockl_cyclectr_u64 __ockl_steadyctr_u64",
        "device::ockl",
    ),
];

/// The test module that runs a function which has no [`Row`](super::Row).
pub fn tested_elsewhere(name: &str) -> Option<&'static str> {
    let lists = |patterns: &str| patterns.split(' ').any(|pattern| super::matches(pattern, name));
    ROWS.iter().find(|(patterns, _)| lists(patterns)).map(|&(_, module)| module)
}
