//! Captions and messages in other languages, on pages that do not say which.

use similo::prelude::*;

use crate::stage::*;

#[test]
fn a_failure_does_not_pass_for_a_success() {
    for (done, failed) in [
        ("Die Datei wurde gespeichert", "Die Datei wurde nicht gespeichert"),
        ("Commande envoyée", "Échec de la commande"),
        ("Заказ создан", "Не удалось создать заказ"),
        ("주문이 저장되었습니다", "주문이 저장되지 않았습니다"),
    ] {
        let message = |mark, text| format!("<h1>Depot</h1><p role=status id=note {mark}>{text}</p>");
        let found = Stage::new().carry(&message("data-old", done), &message("data-new", failed));
        assert!(found.is_err(), "{done} -> {failed}");
    }
}

#[test]
fn a_dialog_that_asks_about_another_thing_lends_no_button() {
    let dialog = |mark, title| format!("<div role=dialog><h2>{title}</h2><button {mark}>Ja</button></div>");
    let (old, new) = (dialog("data-old", "Projekt löschen?"), dialog("data-new", "Konto löschen?"));
    assert!(Stage::new().carry(&old, &new).is_err());
}

#[test]
fn a_control_that_the_test_has_toggled_is_found_again() {
    for (before, after) in [("Details anzeigen", "Details ausblenden"), ("Seguir", "Dejar de seguir")] {
        let page =
            format!("<h1>Depot</h1><button onclick='this.textContent = \"{after}\"'>{before}</button>");
        Stage::new().on(&page, async |_| {
            let toggle = || locate!("toggle", By::Tag("button")).timeout(ONE_LOOK);
            toggle().await?.click().await?;
            assert_eq!(toggle().await?.text().await?, after);
            Ok(())
        });
    }
}
