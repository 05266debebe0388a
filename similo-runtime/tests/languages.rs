//! What the words of a caption are taken to mean, in each language.

use similo_runtime::fingerprint::words::Words;

fn meanings(text: &str) -> String {
    Words::of(text).concepts.names().collect::<Vec<_>>().join(" ")
}

fn assert_meanings(table: &[(&str, &[&str])]) {
    for (expected, texts) in table {
        for text in *texts {
            assert_eq!(meanings(text), *expected, "{text}");
        }
    }
}

#[test]
fn an_action_is_known_in_every_language() {
    assert_meanings(&[
        (
            "save",
            &["Speichern", "Enregistrer", "Guardar", "Salvar", "Salva", "Сохранить", "حفظ", "저장", "保存"],
        ),
        (
            "delete",
            &["LÖSCHEN", "Supprimer", "Borrar", "Excluir", "Elimina", "УДАЛИТЬ", "حذف", "삭제", "削除"],
        ),
        ("log-out", &["Abmelden", "Se déconnecter", "Sair", "Esci", "Выйти", "로그아웃", "退出登录"]),
    ]);
}

#[test]
fn a_phrase_does_not_mean_what_its_words_do() {
    assert_meanings(&[
        ("log-out", &["Cerrar sesión", "Cerrar la sesión", "تسجيل الخروج"]),
        ("log-in", &["Inicio de sesión", "تسجيل الدخول", "S’identifier"]),
        ("refresh", &["Neu laden", "새로 고침"]),
        ("undo", &["실행 취소", "元に戻す"]),
        ("password", &["Mot de passe", "كلمة المرور"]),
        ("register add", &["Create account", "Créer un compte"]),
    ]);
}

#[test]
fn negation_is_known_in_every_language() {
    assert_meanings(&[(
        "save not",
        &[
            "Don’t save",
            "Nicht speichern",
            "Ne pas enregistrer",
            "N'enregistrez pas",
            "No guardar",
            "Não salvar",
            "Non salvare",
            "Не сохранять",
            "عدم الحفظ",
            "저장 안 함",
            "저장하지 않음",
            "不保存",
            "保存しない",
        ],
    )]);
    assert_eq!(meanings("Don Smith won"), "");
}

#[test]
fn affixes_do_not_hide_a_word() {
    assert_meanings(&[
        ("delete", &["الحذف", "وحذفه", "삭제하기", "계정을 삭제하시겠습니까?"]),
        ("delete all", &["전체삭제", "حذف الكل"]),
        ("disable", &["비활성화"]),
        ("repository", &["저장소"]),
    ]);
    assert_eq!(Words::of("보관함을").hashes, Words::of("보관함").hashes);
    assert_eq!(Words::of("냉장고를").hashes, Words::of("냉장고").hashes);
}

#[test]
fn ways_of_writing_a_word_are_one() {
    for (a, b) in [
        ("Löschen", "Lo\u{308}schen"),
        ("Schließen", "SCHLIESSEN"),
        ("Ещё", "Еще"),
        ("إلغاء", "الغاء"),
        ("حِفْـــظ", "حفظ"),
        ("حذف", "\u{FEA3}\u{FEAC}\u{FED1}"),
        ("저장", "\u{110C}\u{1165}\u{110C}\u{1161}\u{11BC}"),
        ("コピー", "ｺﾋﾟｰ"),
        ("Save", "Ｓａｖｅ"),
    ] {
        let (ours, theirs) = (Words::of(a), Words::of(b));
        assert!(ours.is_known, "{a}");
        assert_eq!((ours.gist, ours.hashes), (theirs.gist, theirs.hashes), "{a} / {b}");
    }
    // An accent can make another word.
    assert_ne!(Words::of("bán").gist, Words::of("bàn").gist);
}

#[test]
fn a_word_of_two_languages_is_english_until_the_text_shows_otherwise() {
    assert_meanings(&[
        ("delete", &["Delete todo"]),
        ("delete all", &["Eliminar todo"]),
        ("add", &["fa-plus"]),
        ("show more", &["Afficher plus"]),
        ("", &["San Diego", "News", "Commander"]),
    ]);
    assert_ne!(Words::of("Call Mia").hashes, Words::of("Call").hashes);
}

#[test]
fn a_word_that_is_two_actions_is_the_synonym_of_neither() {
    let either = Words::of("Apagar");
    assert!(either.is_known);
    assert_ne!(either.hashes, Words::of("Eliminar").hashes);
    assert_ne!(either.hashes, Words::of("Desactivar").hashes);
}

#[test]
fn dates_are_free_in_other_languages() {
    for (a, b) in [
        ("Fällig am 3. Mai", "Fällig am 12. Juni"),
        ("vor 1 Tag geändert", "vor 5 Minuten geändert"),
        ("Vu il y a 2 heures", "Vu il y a 3 jours"),
        ("Был 5 минут назад", "Был 2 часа назад"),
    ] {
        assert_eq!(Words::of(a).gist, Words::of(b).gist, "{a} / {b}");
    }
    assert_ne!(Words::of("Letzte 7 Tage").gist, Words::of("Letzte 7 Wochen").gist);
}

#[test]
fn any_text_can_be_split() {
    let pieces = [
        "a", "s", "'", "’", " ", "{n}", "\u{301}", "ß", "ال", "\u{64B}", "삭", "제", "를", "不", "ｺ", "ﷲ",
        "1",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let text: String = (0..random.usize(..9)).filter_map(|_| random.choice(pieces)).collect();
        let words = Words::of(&text);
        assert!(words.hashes.iter().all(|&word| words.has(word)), "{text:?}");
        assert_eq!(words.is_empty(), words.hashes.is_empty(), "{text:?}");
    }
}
