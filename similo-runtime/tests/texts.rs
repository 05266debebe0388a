//! How captions are compared, what is learnt from them, and what is taken out of them.

use similo_runtime::fingerprint::written::{Counts, fits, pattern};
use similo_runtime::fingerprint::{Data, Redacted, Secrets, Syntax, learn};

fn pattern_of(text: &str) -> Redacted {
    pattern(&Secrets::default().redact(text, Syntax::Prose), Counts::Worded)
}

#[test]
fn case_spacing_counts_dates_and_times_are_free() {
    for (old, new) in [
        ("Log in", "LOGIN"),
        ("Cart (1 item)", "Cart (12 items)"),
        ("Inbox", "Inbox (99+)"),
        ("1 reply", "2 replies"),
        ("Show 3 more", "Show 14 more"),
        ("Due 3 May 2026", "Due June 14th, 2027"),
        ("Saved 2026-05-03 09:15", "Saved 2027-01-02 17:40"),
        ("Opens at 9 am", "Opens at 10:30 pm"),
        ("Seen an hour ago", "Seen 3 days ago"),
        ("Stand: 3. März 2026", "Stand: 14.06.2027"),
        ("Key 9f8e7d6c5b4a", "Key QwErTyUi"),
    ] {
        assert!(fits(&pattern_of(old), &pattern_of(new)), "{} / {}", pattern_of(old), pattern_of(new));
    }
}

#[test]
fn everything_else_counts() {
    for (old, new) in [
        ("New", "News"),
        ("Size (S)", "Size (L)"),
        ("10 GB", "100 GB"),
        ("Plan (10 GB)", "Plan (100 GB)"),
        ("Last 7 days", "Last 30 days"),
        ("Buy 5 seats", "Buy 50 seats"),
        ("Step 1 of 3", "Step 2 of 3"),
        ("Version 1.2.3", "Version 1.2.4"),
        ("Aspect 4:3", "Aspect 16:9"),
        ("May", "June"),
        ("+", "−"),
        ("Copy 9f8e7d6c5b4a", "Copy Address"),
    ] {
        assert!(!fits(&pattern_of(old), &pattern_of(new)), "{} / {}", pattern_of(old), pattern_of(new));
    }
}

#[test]
fn numbers_and_names_are_learnt_and_no_other_words() {
    for (old, new, learnt) in [
        ("Pay $10", "Pay $12.50", Some("Pay ${n}")),
        ("Inbox", "Inbox 4", Some("Inbox {n}")),
        ("Remove Ann Lee from Team 4?", "Remove Bob from Team 9?", Some("Remove {name} from Team {n}?")),
        ("Signed in as quill", "Signed in as varga", Some("Signed in as {name}")),
        ("Rename “first draft”", "Rename “plan”", Some("Rename “{name}”")),
        ("Save Ann", "Delete Ann", None),
        ("Delete Project", "Delete Account", None),
        ("Delete Ann", "Delete All", None),
        ("Billing", "Shipping", None),
        ("Size (S)", "Size (L)", None),
    ] {
        assert_eq!(
            learn(&pattern_of(old), &pattern_of(new), Data::NumbersAndNames).as_deref(),
            learnt,
            "{new}"
        );
    }
}

#[test]
fn an_echo_of_typed_text_is_taken_out_however_it_is_changed() {
    let secrets = Secrets::new(
        &["quillon of the marsh", "x!9#z", "vq@example.com", "Delete", "山田太郎です"].map(String::from),
    );
    for (text, syntax, redacted) in [
        ("Hello, QUILLON of the Marsh!", Syntax::Prose, "Hello, {typed}!"),
        ("A long line that ends in quillon of", Syntax::Prose, "A long line that ends in {typed}"),
        ("Hello, quill…", Syntax::Prose, "Hello, {typed}…"),
        ("Tried x!9#z", Syntax::Prose, "Tried {typed}"),
        ("Sent to vq@example.com", Syntax::Prose, "Sent to {email}"),
        ("ようこそ山田太郎", Syntax::Prose, "{typed}"),
        ("Delete the page", Syntax::Prose, "Delete the page"),
        ("user-quillonOfTheMarsh", Syntax::Code, "user-{typed}"),
        ("/u/quillon%20of%20the%20marsh/edit", Syntax::Link, "/u/{typed}/edit"),
    ] {
        assert_eq!(secrets.redact(text, syntax), redacted);
    }
    assert_eq!(secrets.hash("Quillon", Syntax::Prose), None);
}
