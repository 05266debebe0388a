//! What the judge makes of a button whose caption has changed while its id and its place have not.

use similo_runtime::fingerprint::Property::*;
use similo_runtime::fingerprint::{Flags, Page, Rect, Values};
use similo_runtime::matching::Rarity;
use similo_runtime::verdict::{Matcher, Model, Objection, Question, Verdict, capture, judge};

fn page(caption: &str, id: &str) -> Page {
    let values = Values::<String>::from_fn(|property| {
        match property {
            Tag | Role => "button",
            Text => caption,
            Id => id,
            Lineage => "/html/body/button",
            _ => "",
        }
        .into()
    });
    let mut page = Page::from_values([(values, Rect { x: 8.0, y: 8.0, width: 80.0, height: 24.0 }, None)]);
    page.nodes[0].flags.0 |= Flags::OWN_TEXT;
    page
}

/// Whether it heals, or else the objection to it.
fn carry(old: &str, new: &str, id: &str) -> Result<(), Option<Objection>> {
    let (model, old, new) = (Model::default(), page(old, id), page(new, id));
    let matcher = Matcher { page: &old, model: &model, rarity: &Rarity::of(&old), wants: None };
    let fingerprints = [capture(&matcher, old.element(0), false)];
    let rarity = Rarity::of(&new);
    match judge(&Question { fingerprints: &fingerprints, ..Question::default() }, &new, &model, || &rarity) {
        Verdict::Changed { .. } => Ok(()),
        Verdict::Missing { assessment, .. } => {
            Err(assessment.others.first().and_then(|it| it.objection.clone()))
        }
        _ => panic!("a changed caption must be reviewed"),
    }
}

#[track_caller]
fn assert_refused(pairs: &[(&str, &str)], is_reason: fn(&Objection) -> bool) {
    for (old, new) in pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
        let answer = carry(old, new, "main");
        assert!(matches!(&answer, Err(Some(reason)) if is_reason(reason)), "{old} -> {new}: {answer:?}");
    }
}

#[test]
fn another_action_is_refused_in_every_language() {
    let pairs = [
        ("Hochladen", "Herunterladen"),
        ("Accepter l’offre", "Refuser l’offre"),
        ("Abrir caja", "Cerrar caja"),
        ("Entrar", "Sair"),
        ("Mostra filtri", "Nascondi filtri"),
        ("Включить звук", "Выключить звук"),
        ("قبول الطلب", "رفض الطلب"),
        ("승인하기", "반려하기"),
        ("导入", "导出"),
        ("有効にする", "無効にする"),
    ];
    assert_refused(&pairs, |reason| matches!(reason, Objection::OtherAction { .. }));
}

#[test]
fn a_negation_is_refused_in_every_language() {
    let pairs = [
        ("Senden", "Nicht abschicken"),
        ("Publier", "Ne pas publier"),
        ("Publicar", "Despublicar"),
        ("Seguir", "Dejar de seguir"),
        ("Permitir", "Não permitir"),
        ("Inviare", "Non inviare"),
        ("Отправить", "Не отправлять"),
        ("النشر", "إلغاء النشر"),
        ("고정", "고정 해제"),
        ("关注", "取消关注"),
        ("公開", "非公開"),
        ("Save", "Don’t submit"),
    ];
    assert_refused(&pairs, |reason| *reason == Objection::Negated);
}

#[test]
fn an_id_alone_does_not_vouch_for_words_that_nothing_explains() {
    let pairs = [
        ("Bewaren", "Weggooien"),
        ("Zapisz konto", "Usuń konto"),
        ("Tallenna", "Älä tallenna"),
        ("Speichern", "Vernichten"),
        ("Archivar", "Archivar todo"),
        ("Move up", "Move down"),
        ("Yes", "No"),
    ];
    assert_refused(&pairs, |reason| *reason == Objection::Unrelated);
}

#[test]
fn a_rewording_heals_in_every_language() {
    for (old, new) in [
        ("Anmelden", "Einloggen"),
        ("Enregistrer", "Sauvegarder les modifications"),
        ("Acceder", "Iniciar sesión"),
        ("Excluir", "Remover"),
        ("Invia", "Conferma"),
        ("Найти", "Поиск"),
        ("حذف", "إزالة"),
        ("삭제", "제거하기"),
        ("Cancel", "No, cancel"),
        ("Save", "Speichern"),
    ] {
        assert_eq!(carry(old, new, "main"), Ok(()), "{old} -> {new}");
    }
}

#[test]
fn a_grave_action_is_not_swapped_for_an_unknown_word() {
    assert_eq!(carry("Bericht veröffentlichen", "Bericht einziehen", ""), Err(Some(Objection::Unrelated)));
}

#[test]
fn an_id_that_has_the_new_word_explains_it() {
    assert_eq!(carry("Go", "Reconcile", "reconcile-button"), Ok(()));
}
