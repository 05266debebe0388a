use similo::prelude::*;

fn main() {
    let _ = locate!("");
    let _ = locate!("../login");
    let _ = locate!("login?");
    let _ = locate!("cart/aux");
}
