//! `#[similo_test]`: parsed, validated and expanded in turn.

mod expand;
mod parse;
mod validate;

pub use expand::fallback;
use proc_macro2::TokenStream;
use syn::{Attribute, Ident, Path, Signature, Visibility};

pub struct Test {
    /// The name that the library goes by.
    library: Path,
    settings: Vec<Setting>,
    attributes: Vec<Attribute>,
    visibility: Visibility,
    signature: Signature,
    /// Left unparsed, so that rustc and editors report on it as usual.
    body: TokenStream,
}

struct Setting {
    key: Ident,
    json: String,
}
