//! Rows for functions that are no pure function of numbers. Each names the test that runs them.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Names, with alternatives in braces as in a shell, and the module of `tests/it` that tests them.
/// There are no wildcards, so that a new export has no row until it has a test.
const ROWS: &[(&str, &str)] = &[
    (
        "{,__ockl_}get_{work_dim,group_id,num_groups,enqueued_local_size} \
        {,__ockl_}get_{global,local}_{id,linear_id,size} {,__ockl_}get_global_offset \
        __ockl_get_local_linear_size",
        "device::work_items",
    ),
    (
        "barrier work_group_barrier {,read_,write_}mem_fence async_work_group_{,strided_}copy \
        wait_group_events prefetch get_fence __to_{global,local,private} \
        __ockl_is_{local,private}_addr",
        "device::memory",
    ),
    (
        "{atom,atomic}_{add,sub,inc,dec,and,or,xor,min,max,xchg,cmpxchg} atomic_init \
        atomic_fetch_{add,sub,and,or,xor,min,max}{,_explicit} \
        atomic_{load,store,exchange,flag_clear,flag_test_and_set}{,_explicit} \
        atomic_compare_exchange_{strong,weak}{,_explicit} {,__}atomic_work_item_fence \
        __ockl_atomic_add_noret_f32",
        "device::atomics",
    ),
    (
        "{read,write}_image{f,h,i,ui} __translate_sampler_initializer \
        get_image_{width,height,depth,dim,array_size,channel_data_type,channel_order}",
        "device::images",
    ),
    ("printf __printf_alloc", "device::printf"),
    (
        "{sub,work}_group_{all,any,broadcast} sub_group_barrier \
        {sub,work}_group_{reduce,scan_exclusive,scan_inclusive}_{add,min,max} \
        get_sub_group_{id,local_id,size} get_max_sub_group_size get_{,enqueued_}num_sub_groups \
        __ockl_wf{all,any,same}_i32 __ockl_wfbcast_{u32,u64} __ockl_wgred_{add,and,or}_i32 \
        __ockl_wf{red,scan}_{add,min,max,and,or,xor}_{i32,i64,u32,u64} \
        __ockl_wf{red,scan}_{add,min,max}_{f16,f32,f64} __ockl_{,active}lane_u32",
        "device::waves",
    ),
    (
        "__ockl_fdot2 __ockl_{s,u}dot{2,4,8} __ockl_{cycle,steady}ctr_u64 __ockl_rtcwait_u32 \
        __ockl_alisa_u32 __ockl_readuplane_{i32,i64} __ockl_to_{global,local,private} \
        __ocml_remquo2_{f16,2f16,f32,f64}",
        "device::ockl",
    ),
    (
        "__ockl_hostcall_{internal,preview} __ockl_call_host_function __ockl_hsa_signal_add \
        __ockl_printf_begin __ockl_fprintf_{stdout,stderr}_begin \
        __ockl_{,f}printf_append_{args,string_n} __ockl_devmem_request \
        __ockl_dm_{alloc,dealloc,init_v1,trim} __ockl_{,multi_}grid_{is_valid,sync} \
        __ockl_multi_grid_{num_grids,grid_rank,size,thread_rank} __ockl_gws_{init,barrier}",
        "device::hip",
    ),
    (
        "__ockl_image_{load,store,sample}{,h}{,_lod}_{1D,1Da,2D,2Da,3D,CM,CMa} \
        __ockl_image_{load,store,sample}{,_lod}_{2Dd,2Dad} __ockl_image_{load,store}{,h}_1Db \
        __ockl_image_sample{,h}_grad_{1D,1Da,2D,2Da,3D} __ockl_image_sample_grad_{2Dd,2Dad} \
        __ockl_image_gather4{r,g,b,a}_2D __ockl_image_array_size_{1Da,2Da,2Dad,CMa} \
        __ockl_image_{channel_data_type,channel_order,width}_{1D,1Da,1Db,2D,2Da,2Dd,2Dad,3D,CM,CMa} \
        __ockl_image_num_mip_levels_{1D,1Da,2D,2Da,2Dd,2Dad,3D,CM,CMa} \
        __ockl_image_height_{2D,2Da,2Dd,2Dad,3D,CM,CMa} __ockl_image_depth_3D",
        "device::textures",
    ),
    ("__nv_{,r}norm{,f} __nv_nan{,f}", "device::libdevice"),
];

/// The names that a word stands for.
fn expand(word: &str) -> Vec<String> {
    let Some((head, rest)) = word.split_once('{') else { return vec![word.into()] };
    let (choices, tail) = rest.split_once('}').expect("the brace is closed");
    choices.split(',').flat_map(|choice| expand(&[head, choice, tail].concat())).collect()
}

/// The test module that runs a function which has no [`Row`](super::Row).
pub fn tested_elsewhere(name: &str) -> Option<&'static str> {
    static MODULES: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
        let row = |&(words, module): &(&'static str, &'static str)| {
            words.split(' ').flat_map(expand).map(move |name| (name, module))
        };
        ROWS.iter().flat_map(row).collect()
    });
    MODULES.get(name).copied()
}
