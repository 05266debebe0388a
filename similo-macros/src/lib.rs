//! The macros of `similo-test`. Depend on that crate instead.

mod locate;
mod manual;
mod test;

use proc_macro::TokenStream;

/// Documented where `similo-test` exports it.
#[proc_macro_attribute]
pub fn similo_test(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let item = proc_macro2::TokenStream::from(item);
    match test::Test::parse(arguments.into(), item.clone()).and_then(test::Test::validate) {
        Ok(test) => test.expand(),
        Err(error) => test::fallback(item, &error),
    }
    .into()
}

/// What `locate!` expands to, with the path of the library first.
#[doc(hidden)]
#[proc_macro]
pub fn locate_in(input: TokenStream) -> TokenStream {
    syn::parse::<locate::Call>(input).map_or_else(syn::Error::into_compile_error, locate::Call::expand).into()
}

/// A module for each page of the calling package's manual.
#[doc(hidden)]
#[proc_macro]
pub fn manual_pages(_: TokenStream) -> TokenStream {
    let folder =
        std::path::Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("docs");
    let unreadable = |cause| {
        syn::Error::new(proc_macro2::Span::call_site(), format!("cannot read {}: {cause}", folder.display()))
    };
    manual::expand(&folder).map_err(unreadable).unwrap_or_else(syn::Error::into_compile_error).into()
}
