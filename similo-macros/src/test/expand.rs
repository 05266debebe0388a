use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Meta};

use super::{Setting, Test};

impl Test {
    pub fn expand(self) -> TokenStream {
        let Self { library, settings, attributes, visibility, mut signature, body } = self;
        let name = std::mem::replace(&mut signature.ident, syn::parse_quote!(__similo_body));
        let checks = settings.iter().map(|Setting { key, .. }| {
            let (text, message) = (key.to_string(), format!("there is no setting `{key}`; see the list in the docs of #[similo_test]"));
            quote_spanned!(key.span()=> const _: () = ::core::assert!(#library::__private::is_setting(#text), #message);)
        });
        let pairs = settings.iter().map(|Setting { key, json }| {
            let key = key.to_string();
            quote!((#key, #json))
        });
        let expected_panic = match attributes.iter().find_map(expected_panic) {
            Some(text) => quote!(::core::option::Option::Some(#text)),
            None => quote!(::core::option::Option::None),
        };
        let start = match signature.inputs.first() {
            Some(parameter) => quote_spanned!(parameter.span()=> __similo_body),
            None => quote!(|_| __similo_body()),
        };
        let run = quote_spanned!(signature.output.span()=> #library::__private::run(test, #start));
        let test = quote_spanned!(signature.output.span()=> test);
        quote! {
            #(#checks)*
            #[::core::prelude::v1::test]
            #(#attributes)*
            #visibility fn #name() {
                #signature #body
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
