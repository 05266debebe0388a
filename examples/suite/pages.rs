//! Page objects. `locate!` finds its browser by itself, so they need not hold one.

use similo::prelude::*;
use similo::{Locator, Result};

pub struct LoginPage;

impl LoginPage {
    pub async fn log_in(self, email: &str, password: &str) -> Result<TeamPage> {
        locate!("suite/login/email-field").fill(email).await?;
        locate!("suite/login/password-field").fill(password).await?;
        locate!("suite/login/login-button").click().await?;
        Ok(TeamPage)
    }
}

pub struct TeamPage;

impl TeamPage {
    pub fn rows(&self) -> Locator {
        locate!("suite/team/row", By::Css("tbody tr"))
    }

    pub fn toast(&self) -> Locator {
        locate!("suite/toast", By::Css(".toast")).any_text()
    }

    pub async fn add(&self, name: &str) -> Result<()> {
        locate!("suite/team/add-member-button").click().await?;
        locate!("suite/dialog/name-field").fill(name).await?;
        locate!("suite/dialog/save-button").click().await
    }

    pub async fn delete(&self, name: &str) -> Result<()> {
        let row = self.rows().containing(name);
        locate!("suite/team/delete-button").within(&row).click().await?;
        locate!("suite/dialog/confirm-button", By::Css("dialog [value=ok]")).click().await
    }
}
