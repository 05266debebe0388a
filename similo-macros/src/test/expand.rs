use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, FnArg, Meta, Type};

use super::{Setting, Test, is_one_of};

impl Test {
    pub fn expand(self) -> TokenStream {
        let is_parameterised = self.is_parameterised();
        let Self { library, settings, attributes, visibility, signature, body } = self;
        let (name, output) = (&signature.ident, &signature.output);
        let checks = settings.iter().map(|Setting { key, .. }| {
            let (text, message) = (key.to_string(), format!("there is no setting `{key}`; see the list in `similo::manual::settings`"));
            quote_spanned!(key.span()=> const _: () = ::core::assert!(#library::__private::is_setting(#text), #message);)
        });
        let pairs = settings.iter().map(|Setting { key, json }| {
            let key = key.to_string();
            quote!((#key, #json))
        });
        // rstest gives an attribute above a `#[case]` to that case alone.
        let mut for_every_case =
            attributes.iter().rev().take_while(|attribute| !is_one_of(attribute, &["case"]));
        let expected_panic = match for_every_case.find_map(expected_panic) {
            Some(text) => quote!(::core::option::Option::Some(#text)),
            None => quote!(::core::option::Option::None),
        };
        let (drivers, cases): (Vec<_>, Vec<_>) =
            signature.inputs.iter().partition(|parameter| !is_parameterised || is_driver(parameter));
        // The other macro makes the tests, and passes them their arguments.
        let (harness, definition, start) = if is_parameterised {
            let driver = if drivers.is_empty() { quote!(_) } else { quote!(#(#drivers),*) };
            (None, quote!(let __similo_body = async move |#driver| #output #body;), quote!(__similo_body))
        } else {
            let start = match drivers.first() {
                Some(parameter) => quote_spanned!(parameter.span()=> __similo_body),
                None => quote!(|_| __similo_body()),
            };
            let inner = syn::Signature { ident: syn::parse_quote!(__similo_body), ..signature.clone() };
            (Some(quote!(#[::core::prelude::v1::test])), quote!(#inner #body), start)
        };
        let run = quote_spanned!(signature.output.span()=> #library::__private::run(test, #start));
        let test = quote_spanned!(signature.output.span()=> test);
        quote! {
            #(#checks)*
            #harness
            #(#attributes)*
            #visibility fn #name(#(#cases),*) {
                #definition
                let #test = #library::__private::Test {
                    name: ::core::concat!(::core::module_path!(), "::", ::core::stringify!(#name)),
                    site: #library::__site!(),
                    settings: &[#(#pairs),*],
                    expected_panic: #expected_panic,
                };
                #run
            }
        }
    }
}

/// Among the parameters of cases and fixtures, only its type tells it.
fn is_driver(parameter: &FnArg) -> bool {
    let FnArg::Typed(typed) = parameter else { return false };
    let mut kind = &*typed.ty;
    while let Type::Group(group) = kind {
        kind = &group.elem;
    }
    matches!(kind, Type::Path(path) if path.path.segments.last().is_some_and(|last| last.ident == "WebDriver"))
}

/// The text that `#[should_panic]` expects, which is empty if any will do.
fn expected_panic(attribute: &Attribute) -> Option<TokenStream> {
    let value = match Some(&attribute.meta).filter(|meta| meta.path().is_ident("should_panic"))? {
        Meta::Path(_) => None,
        Meta::NameValue(pair) => Some(pair.value.clone()),
        Meta::List(list) => list.parse_args::<syn::MetaNameValue>().ok().map(|pair| pair.value),
    };
    Some(value.map_or(quote!(""), |value| quote!(#value)))
}

/// The item stays, so that editors can still complete and navigate in it.
pub fn fallback(item: TokenStream, error: &syn::Error) -> TokenStream {
    let error = error.to_compile_error();
    quote!(#error #[allow(dead_code)] #item)
}
