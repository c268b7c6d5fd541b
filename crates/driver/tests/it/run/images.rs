//! Images and samplers as arguments.

use clbc::run::{
    Addressing, Arg, Buffer, ChannelOrder, ChannelType, Image, NdRange, Sampler, Vectorize,
};

use super::{BOTH, kernel, launch};

fn floats(size: &[usize]) -> Image {
    let values: Vec<f32> = (0..size.iter().product()).map(|index: usize| index as f32).collect();
    Image::from_slice(ChannelOrder::R, ChannelType::Float, size, &values).unwrap()
}

#[test]
fn each_image_type_gets_its_sizes_and_pitches() {
    let source = "kernel void k(global float *out, image1d_t a, image1d_array_t b, image2d_t c, image2d_array_t d, image3d_t e) {
        float all[] = {read_imagef(a, 3).x, read_imagef(b, (int2)(1, 2)).x, read_imagef(c, (int2)(1, 2)).x,
            read_imagef(d, (int4)(1, 2, 1, 0)).x, read_imagef(e, (int4)(1, 2, 1, 0)).x, get_image_width(a),
            get_image_array_size(b), get_image_height(c), get_image_array_size(d), get_image_depth(e)};
        out[get_global_id(0)] = all[get_global_id(0)];
    }";
    let (kernel, range, mut out) =
        (kernel(source, Vectorize::Auto), NdRange::new(&[10]), Buffer::zeroed(40).unwrap());
    let mut images = [&[4][..], &[4, 3], &[5, 6], &[4, 3, 2], &[2, 5, 7]].map(floats);
    let mut arguments: Vec<Arg> =
        [Arg::Buffer(&mut out)].into_iter().chain(images.iter_mut().map(Arg::Image)).collect();
    launch(&kernel, &range, &mut arguments).unwrap();
    arguments.swap(1, 2);
    let message = launch(&kernel, &range, &mut arguments).unwrap_err().to_string();
    assert!(message.contains("image1d_t a") && message.contains("[4, 3]"), "{message}");
    assert_eq!(out.as_slice::<f32>(), [3.0, 9.0, 11.0, 21.0, 15.0, 4.0, 3.0, 6.0, 2.0, 7.0]);
}

#[test]
fn one_kernel_follows_a_change_of_sampler_or_format() {
    let source = "kernel void k(global float *out, image2d_t in, sampler_t sampler) {
        out[get_global_id(0)] = read_imagef(in, sampler, (float2)(get_global_id(0) * 0.5f - 0.25f, 0.5f)).x;
    }";
    let sampler = |normalized, addressing, linear| Sampler { normalized, addressing, linear };
    let real =
        Image::from_slice(ChannelOrder::R, ChannelType::Float, &[2, 1], &[4.0_f32, 8.0]).unwrap();
    let bytes = Image::from_slice(
        ChannelOrder::Bgra,
        ChannelType::UnormInt8,
        &[2, 1],
        &[9_u8, 9, 0, 9, 9, 9, 255, 9],
    )
    .unwrap();
    let cases = [
        (&real, sampler(false, Addressing::ClampToEdge, false), [4.0, 4.0, 4.0, 8.0, 8.0, 8.0]),
        (&real, sampler(false, Addressing::Clamp, false), [0.0, 4.0, 4.0, 8.0, 8.0, 0.0]),
        (&real, sampler(false, Addressing::ClampToEdge, true), [4.0, 4.0, 5.0, 7.0, 8.0, 8.0]),
        (&real, sampler(true, Addressing::Repeat, false), [8.0, 4.0, 8.0, 4.0, 8.0, 4.0]),
        (&bytes, sampler(false, Addressing::ClampToEdge, false), [0.0, 0.0, 0.0, 1.0, 1.0, 1.0]),
    ];
    for vectorize in BOTH {
        let kernel = kernel(source, vectorize);
        for (image, sampler, expected) in cases {
            let (mut out, mut image) = (Buffer::zeroed(24).unwrap(), image.clone());
            launch(
                &kernel,
                &NdRange::new(&[6]),
                &mut [Arg::Buffer(&mut out), Arg::Image(&mut image), Arg::Sampler(sampler)],
            )
            .unwrap();
            assert_eq!(out.as_slice::<f32>(), expected, "{sampler:?}");
        }
    }
}

#[test]
fn a_filter_gives_the_same_pixels_in_lanes() {
    let source = "kernel void k(write_only image2d_t out, image2d_t in, sampler_t edge, sampler_t border) {
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        if (at.x >= get_image_width(out)) return;
        float4 sum = read_imagef(in, border, convert_float2(at) * 0.9f);
        for (int dx = -2; dx <= 2; dx++) sum += read_imagef(in, edge, at + (int2)(dx, 1)) + read_imagef(in, at);
        write_imagef(out, at, sum / 11);
    }";
    let kernels = BOTH.map(|vectorize| kernel(source, vectorize));
    let border = Sampler { normalized: false, addressing: Addressing::Clamp, linear: true };
    let formats = [
        (ChannelOrder::Rgba, ChannelType::Float),
        (ChannelOrder::Bgra, ChannelType::UnormInt8),
        (ChannelOrder::Rgba, ChannelType::HalfFloat),
        (ChannelOrder::Rg, ChannelType::SnormInt16),
        (ChannelOrder::R, ChannelType::Float),
    ];
    for (order, channel_type) in formats {
        let blank = Image::zeroed(order, channel_type, &[37, 5]).unwrap();
        let (mut input, mut random) = (blank.clone(), fastrand::Rng::with_seed(1));
        // No byte has the top bits that would make a float huge or NaN.
        input.pixels_mut().fill_with(|| random.u8(0x30..0x40));
        let [alone, together] = kernels.each_ref().map(|kernel| {
            let mut out = blank.clone();
            let arguments = &mut [
                Arg::Image(&mut out),
                Arg::Image(&mut input),
                Arg::Sampler(Sampler::default()),
                Arg::Sampler(border),
            ];
            launch(kernel, &NdRange::new(&[48, 5]), arguments).unwrap();
            out.pixels::<u8>().to_vec()
        });
        assert!(alone == together && alone != blank.pixels::<u8>(), "{order} {channel_type}");
    }
}

#[test]
fn impossible_images_are_refused() {
    for size in [&[][..], &[0], &[1, 1, 1, 1], &[1 << 31], &[1 << 30, 1 << 30, 1 << 30]] {
        assert!(Image::zeroed(ChannelOrder::R, ChannelType::Float, size).is_err(), "{size:?}");
    }
    let message = Image::from_slice(ChannelOrder::Rg, ChannelType::Float, &[2], &[0.0_f32; 3])
        .unwrap_err()
        .to_string();
    assert_eq!(message, "the image holds 16 bytes, but got 12");
}
