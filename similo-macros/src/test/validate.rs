use syn::{Error, FnArg, Result, Type};

use super::{Test, is_one_of};

impl Test {
    pub fn validate(self) -> Result<Self> {
        let signature = &self.signature;
        if signature.asyncness.is_none() {
            return Err(Error::new_spanned(
                signature.fn_token,
                "a #[similo_test] is async: write `async fn`",
            ));
        }
        if !signature.generics.params.is_empty() {
            return Err(Error::new_spanned(&signature.generics, "a #[similo_test] cannot be generic"));
        }
        let stray =
            signature.inputs.iter().nth(1).or(signature.inputs.first().filter(|it| !may_be_driver(it)));
        if let Some(parameter) = stray.filter(|_| !self.is_parameterised()) {
            return Err(Error::new_spanned(
                parameter,
                "a #[similo_test] takes `driver: WebDriver`, or nothing; for more, put #[rstest] or #[test_case(..)] below it",
            ));
        }
        if let Some(second) = self.attributes.iter().find(|it| is_one_of(it, &["test", "similo_test"])) {
            return Err(Error::new_spanned(
                second,
                "#[similo_test] already makes this a test: remove this attribute",
            ));
        }
        for (at, setting) in self.settings.iter().enumerate() {
            if self.settings[..at].iter().any(|earlier| earlier.key == setting.key) {
                return Err(Error::new_spanned(&setting.key, format!("`{}` is set twice", setting.key)));
            }
        }
        Ok(self)
    }
}

/// The type may be an alias, so rustc has the last word.
fn may_be_driver(parameter: &FnArg) -> bool {
    matches!(parameter, FnArg::Typed(typed) if matches!(*typed.ty, Type::Path(_) | Type::Group(_)))
}
