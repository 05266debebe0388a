//! The `words` setting. It holds for a whole process, so it has a test program to itself.

use serde_json::json;
use similo_runtime::fingerprint::lexicon::teach;
use similo_runtime::fingerprint::words::Words;

#[test]
fn the_users_words_join_the_built_in_ones_and_outrank_them() {
    assert!(!Words::of("Opslaan").is_known);
    let words = json!({
        "save": ["Opslaan", "सहेजें"],
        "delete": ["Apagar", "🗑", "Weg-gooien"],
        "log-out": ["Çıkış yap"],
        "plain": ["bag"],
        "synonyms": [["tenant", "work space"], ["trolley", "cart"]],
    });
    teach(words.as_object().unwrap()).unwrap();
    for (a, b) in [
        ("OPSLAAN", "Speichern"),
        ("सहेजें", "Save"),
        ("Apagar", "Excluir"),
        ("🗑", "Delete"),
        ("weg gooien", "Delete"),
        ("Çıkış yap", "Sign out"),
        ("New tenants", "New work-space"),
        ("Trolley", "Basket"),
    ] {
        assert_eq!(Words::of(a).hashes, Words::of(b).hashes, "{a} / {b}");
    }
    assert_ne!(Words::of("Bag").hashes, Words::of("Cart").hashes);

    assert_eq!(teach(words.as_object().unwrap()), Ok(()));
    assert!(teach(&Default::default()).unwrap_err().contains("set it in one place only"));
}
