//! The enums of accuracies and capabilities, and the catalogue of math functions.

use super::{doc, variant};
use crate::manifest::Manifest;
use itertools::Itertools;
use proc_macro2::TokenStream;
use quote::quote;

pub fn accuracies(manifest: &Manifest) -> TokenStream {
    let variants = manifest.accuracies.keys().map(|name| variant(name));
    let docs = manifest.accuracies.values().map(|accuracy| doc(&accuracy.summary));
    let by_control = manifest.accuracies.values().map(|accuracy| accuracy.by_control);
    let needs = manifest.accuracies.values().map(|accuracy| {
        let capabilities = accuracy.needs.iter().map(|name| variant(name));
        quote!(&[#(Capability::#capabilities),*])
    });
    quote! {
        use crate::Capability;
        use strum::{Display, EnumIter, IntoStaticStr, VariantArray};

        /// What the math functions promise. It prints in lower case and parses in any.
        /// [`lib_descs`](crate::lib_descs) gives the default one.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash,
            Display, EnumIter, IntoStaticStr, VariantArray)]
        #[strum(serialize_all = "snake_case")]
        #[non_exhaustive]
        pub enum Accuracy { #[default] #(#docs #variants),* }

        /// Each accuracy's value of `__oclc_unsafe_math_opt`, in the order of the enum.
        pub const SETS_UNSAFE_MATH: &[bool] = &[#(#by_control),*];

        /// What each accuracy needs of a selector, likewise.
        pub const NEEDS: &[&[Capability]] = &[#(#needs),*];
    }
}

pub fn capabilities(manifest: &Manifest) -> TokenStream {
    let variants = manifest.capabilities.keys().map(|name| variant(name));
    let docs = manifest.capabilities.iter().map(|(name, extensions)| {
        doc(&[name].into_iter().chain(extensions).map(|name| format!("`{name}`")).join(", "))
    });
    let extensions = manifest.capabilities.values().map(|names| quote!(&[#(#names),*]));
    quote! {
        use strum::{Display, EnumIter, EnumString, IntoStaticStr, VariantArray};

        /// A group of builtins, or a property of them, that not every target has.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash,
            Display, EnumIter, EnumString, IntoStaticStr, VariantArray)]
        #[strum(serialize_all = "snake_case", ascii_case_insensitive)]
        #[strum(parse_err_ty = crate::Error, parse_err_fn = crate::capability::unknown)]
        #[non_exhaustive]
        pub enum Capability { #(#docs #variants),* }

        /// Each capability's OpenCL extensions and features, in the order of the enum.
        pub static EXTENSIONS: &[&[&str]] = &[#(#extensions),*];
    }
}

pub fn catalogue(manifest: &Manifest) -> TokenStream {
    let rows = manifest.math.iter().map(|(name, function)| {
        let shape = variant(&function.shape);
        let groups = function.groups.iter().map(|group| variant(group));
        quote!(MathFunction { name: #name, shape: #shape, groups: &[#(#groups),*] })
    });
    quote! {
        use crate::catalogue::Group::*;
        use crate::catalogue::MathFunction;
        use crate::catalogue::Shape::*;

        /// Every math function.
        pub static MATH: &[MathFunction] = &[#(#rows),*];
    }
}
