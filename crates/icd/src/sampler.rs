//! Samplers.

use std::sync::Arc;

use clbc_runtime::Addressing;
use opencl_sys::*;

use crate::context::Context;
use crate::ffi::{Handle, In, Info, Object, publish, references};
use crate::{Result, require};

pub struct Sampler {
    handle: Handle,
    pub context: Arc<Context>,
    pub state: clbc_runtime::Sampler,
    addressing: cl_addressing_mode,
    properties: Vec<cl_sampler_properties>,
}

impl Object for Sampler {
    const INVALID: cl_int = CL_INVALID_SAMPLER;

    fn handle(&self) -> &Handle {
        &self.handle
    }
}

impl Sampler {
    fn new(
        context: Arc<Context>,
        [normalized, addressing, filter]: [cl_uint; 3],
        properties: Vec<cl_sampler_properties>,
    ) -> Result<Arc<Self>> {
        let mode = match addressing {
            CL_ADDRESS_NONE => Addressing::None,
            CL_ADDRESS_CLAMP_TO_EDGE => Addressing::ClampToEdge,
            CL_ADDRESS_CLAMP => Addressing::Clamp,
            CL_ADDRESS_REPEAT => Addressing::Repeat,
            CL_ADDRESS_MIRRORED_REPEAT => Addressing::MirroredRepeat,
            _ => return Err(CL_INVALID_VALUE),
        };
        require(matches!(filter, CL_FILTER_NEAREST | CL_FILTER_LINEAR), CL_INVALID_VALUE)?;
        require(matches!(normalized, CL_FALSE | CL_TRUE), CL_INVALID_VALUE)?;
        let state = clbc_runtime::Sampler {
            normalized: normalized == CL_TRUE,
            addressing: mode,
            linear: filter == CL_FILTER_LINEAR,
        };
        Ok(publish(Self { handle: Handle::default(), context, state, addressing, properties }))
    }
}

pub fn create(
    context: Arc<Context>,
    normalized: cl_bool,
    addressing: cl_addressing_mode,
    filter: cl_filter_mode,
) -> Result<Arc<Sampler>> {
    Sampler::new(context, [normalized, addressing, filter], Vec::new())
}

pub fn create_with_properties(
    context: Arc<Context>,
    properties: In<cl_sampler_properties>,
) -> Result<Arc<Sampler>> {
    let pairs = properties.properties(CL_INVALID_VALUE)?;
    let [mut normalized, mut addressing, mut filter] =
        [CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST];
    for &[name, value] in &pairs {
        let field = match name.try_into() {
            Ok(CL_SAMPLER_NORMALIZED_COORDS) => &mut normalized,
            Ok(CL_SAMPLER_ADDRESSING_MODE) => &mut addressing,
            Ok(CL_SAMPLER_FILTER_MODE) => &mut filter,
            _ => return Err(CL_INVALID_VALUE),
        };
        *field = value.try_into().or(Err(CL_INVALID_VALUE))?;
    }
    Sampler::new(context, [normalized, addressing, filter], properties.echo(&pairs))
}

pub fn info(sampler: Arc<Sampler>, name: cl_sampler_info) -> Result<Info> {
    Ok(match name {
        CL_SAMPLER_REFERENCE_COUNT => references(&sampler),
        CL_SAMPLER_CONTEXT => Info::object(&*sampler.context),
        CL_SAMPLER_NORMALIZED_COORDS => Info::bool(sampler.state.normalized),
        CL_SAMPLER_ADDRESSING_MODE => Info::uint(sampler.addressing),
        CL_SAMPLER_FILTER_MODE if sampler.state.linear => Info::uint(CL_FILTER_LINEAR),
        CL_SAMPLER_FILTER_MODE => Info::uint(CL_FILTER_NEAREST),
        CL_SAMPLER_PROPERTIES => Info::list(&sampler.properties),
        _ => return Err(CL_INVALID_VALUE),
    })
}
