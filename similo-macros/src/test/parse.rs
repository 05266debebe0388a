use proc_macro2::{Span, TokenStream};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, Expr, ExprLit, Ident, Lit, LitStr, Path, Result, Token};

use super::{Setting, Test};

impl Test {
    pub fn parse(arguments: TokenStream, item: TokenStream) -> Result<Self> {
        let function = |input: ParseStream| {
            let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
            let signature = input
                .parse()
                .map_err(|error| Error::new(error.span(), "#[similo_test] goes on an `async fn`"))?;
            // The prelude offers the library under this name even where the dependency is renamed.
            let library = Ident::new("similo", Span::call_site()).into();
            Ok(Self {
                library,
                settings: Vec::new(),
                attributes,
                visibility,
                signature,
                body: input.parse()?,
            })
        };
        let mut test = function.parse2(item)?;
        (|input: ParseStream| test.parse_arguments(input)).parse2(arguments)?;
        Ok(test)
    }

    fn parse_arguments(&mut self, input: ParseStream) -> Result<()> {
        while !input.is_empty() {
            let key = input.call(Ident::parse_any)?;
            if input.parse::<Option<Token![=]>>()?.is_none() {
                self.settings.push(Setting { key, json: "true".into() });
            } else if key == "crate" {
                self.library = if input.peek(LitStr) {
                    input.parse::<LitStr>()?.parse()?
                } else {
                    input.call(Path::parse_mod_style)?
                };
            } else {
                self.settings.push(Setting { key, json: json(&input.parse()?)? });
            }
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok(())
    }
}

fn json(value: &Expr) -> Result<String> {
    let escape =
        |c: char| if c < ' ' || c == '"' || c == '\\' { format!("\\u{:04x}", c as u32) } else { c.into() };
    match value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => {
            Ok(format!("\"{}\"", text.value().chars().map(escape).collect::<String>()))
        }
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) if number.suffix().is_empty() => {
            Ok(number.base10_digits().into())
        }
        Expr::Lit(ExprLit { lit: Lit::Float(number), .. }) if number.suffix().is_empty() => {
            Ok(number.base10_digits().trim_end_matches('.').into())
        }
        Expr::Lit(ExprLit { lit: Lit::Bool(switch), .. }) => Ok(switch.value.to_string()),
        Expr::Array(list) => {
            Ok(format!("[{}]", list.elems.iter().map(json).collect::<Result<Vec<_>>>()?.join(",")))
        }
        Expr::Group(group) => json(&group.expr),
        _ => Err(Error::new_spanned(
            value,
            "a setting's value is a literal or a list of them, as in `timeout = \"5s\"`",
        )),
    }
}
