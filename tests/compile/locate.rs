use similo::prelude::*;

fn main() {
    let _ = locate!();
    let _ = locate!(7);
    let _ = locate!("login", "#login");
    let _ = locate!("login", By::Id("login"), 5);
}
