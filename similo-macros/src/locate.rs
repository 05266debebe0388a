//! `locate!(name)` and `locate!(name, by)`.

use proc_macro2::{TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Error, Expr, ExprLit, Lit, Token};

pub struct Call {
    library: TokenTree,
    name: Expr,
    by: Option<Expr>,
}

impl Parse for Call {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let library = input.parse()?;
        let mut arguments = Punctuated::<Expr, Token![,]>::parse_terminated(input)?.into_iter();
        let name = arguments.next().ok_or_else(|| {
            Error::new(
                proc_macro2::Span::call_site(),
                "`locate!` needs a name, as in `locate!(\"login-button\")`",
            )
        })?;
        let by = arguments.next();
        if let Some(extra) = arguments.next() {
            return Err(Error::new_spanned(
                extra,
                "`locate!` takes a name and at most one `By`; options are methods, such as `.timeout(..)`",
            ));
        }
        if let Some(name) = literal(&name).filter(|name| !matches!(name, Lit::Str(_))) {
            return Err(Error::new_spanned(
                name,
                "a locator's name is a string, as in `locate!(\"login-button\")`",
            ));
        }
        if let Some(by) = by.as_ref().and_then(literal) {
            return Err(Error::new_spanned(by, "the second argument is a `By`, as in `By::Css(\"#login\")`"));
        }
        Ok(Self { library, name, by })
    }
}

impl Call {
    pub fn expand(self) -> TokenStream {
        let Self { library, name, by } = self;
        // The rules for names live in the runtime alone, and run here as a constant.
        let check = literal(&name).map(|name| {
            quote_spanned! {name.span()=>
                const _: () = if let ::core::option::Option::Some(problem) = #library::__private::name_problem(#name) {
                    ::core::panic!("{}", problem)
                };
            }
        });
        let name = quote_spanned!(name.span()=> ::core::convert::AsRef::<str>::as_ref(&#name));
        let by =
            by.map_or(quote!(::core::option::Option::None), |by| quote!(::core::option::Option::Some(#by)));
        quote!({
            #check
            let locator = #library::Locator::__new(#name, #by, #library::__site!());
            locator
        })
    }
}

/// A literal that has passed through another macro arrives in an invisible group.
fn literal(expression: &Expr) -> Option<&Lit> {
    match expression {
        Expr::Lit(ExprLit { lit, .. }) => Some(lit),
        Expr::Group(group) => literal(&group.expr),
        _ => None,
    }
}
