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

/// Attributes that make several tests of one function.
const PARAMETERISERS: [&str; 3] = ["rstest", "test_case", "test_matrix"];

impl Test {
    fn is_parameterised(&self) -> bool {
        self.attributes.iter().any(|attribute| is_one_of(attribute, &PARAMETERISERS))
    }
}

fn is_one_of(attribute: &Attribute, names: &[&str]) -> bool {
    attribute.path().segments.last().is_some_and(|last| names.iter().any(|name| last.ident == name))
}

struct Setting {
    key: Ident,
    json: String,
}
