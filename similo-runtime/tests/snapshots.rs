//! The snapshot format: every released version, files as people save them, and a seeded round trip.

use similo_runtime::fingerprint::{
    Anchor, Extent, Fingerprint, Holder, Home, Identity, LookAlike, Position, Property, Rect, Redacted,
    Title, Values,
};
use similo_runtime::store::{read_file, read_fingerprints, write_fingerprints};

const VERSION_1: &str = include_str!("formats/1.snap");

fn fingerprints(text: &str) -> Vec<Fingerprint> {
    read_file(text).unwrap().1
}

#[test]
fn version_1_opens_whole() {
    let fingerprints = fingerprints(VERSION_1);
    assert_eq!(
        (fingerprints[0].position, fingerprints[1].extent),
        (Some(Position { nth: 2, of: 3 }), Extent::List)
    );
    let written = write_fingerprints(&fingerprints);
    assert_eq!(read_fingerprints(&written).unwrap(), fingerprints);
    let values = VERSION_1
        .lines()
        .skip(6)
        .filter_map(|line| Some(line.split_once(": ")?.1))
        .filter(|value| !value.ends_with('}'));
    values.for_each(|value| assert!(written.contains(value), "{value} is not in {written}"));
}

#[test]
fn version_2_is_written_as_it_is_read() {
    let text = include_str!("formats/2.snap").replace("\r\n", "\n");
    assert_eq!(write_fingerprints(&fingerprints(&text)), text.rsplit("---\n").next().unwrap());
}

#[test]
fn a_file_as_git_and_editors_leave_it_reads_the_same() {
    let clean = VERSION_1.replace("\r\n", "\n");
    let reordered = clean
        .replace("end: true\n", "")
        .replace("format: 1\n", "end: true\n")
        .replace("    tag: button\n    role: button\n", "    role: button\n    tag: button\n")
        .replace("    - row: A-{n}\n      hash: 0c41d2\n", "    - hash: 0c41d2\n      row: A-{n}\n")
        + "format: 1\n";
    for saved in [
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        format!("\u{feff}{}", clean.replace('\n', " \t \r\n")),
        clean.trim_end().into(),
        format!("{clean}\n\n"),
        format!("# Reviewed\n{}", clean.replace("forms:\n", "# Two of them\nforms: # here\n\n")),
        clean.replace("text: Delete", "text: 'Delete'"),
        reordered,
    ] {
        assert_eq!(fingerprints(&saved), fingerprints(VERSION_1), "{saved}");
    }
}

#[test]
fn a_file_cut_anywhere_is_an_error() {
    for length in 0..VERSION_1.trim_end().len() {
        assert!(read_file(&VERSION_1[..length]).is_err(), "{}", &VERSION_1[..length]);
    }
}

#[test]
fn damage_is_named() {
    for (from, to, cause) in [
        (
            "    text: Delete",
            "<<<<<<< ours\n    text: Delete\n=======\n    text: Remove\n>>>>>>> theirs",
            "conflict marker on line 11",
        ),
        ("format: 1", "format: 3\nnovelty: 1", "version 3 is newer"),
        ("text: Delete", "colour: red", "unknown property \"colour\""),
        ("    tag: button", "", "no `tag`"),
        ("text: Delete", "text: [Delete", "not valid YAML"),
        ("text: Delete", "text: Delete\n    text: Remove", "duplicate"),
    ] {
        let message = read_file(&VERSION_1.replace(from, to)).err().unwrap();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn any_text_survives_the_round_trip() {
    let mut random = fastrand::Rng::with_seed(7);
    let pieces = [
        "a", " ", "\"", "'", ":", ": ", "#", " #", "---", "{", "}", "[", ",", "\\", "|", "-", "*", "&", "!",
        "~", "null", "true", "no", "1", "0x1f", "1e3", "007", "é", "שלום", "👩", "{n}", "<<<<<<<",
    ];
    for _ in 0..200 {
        let mut text =
            || (0..random.usize(0..4)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
        let mut values = |properties: &[Property]| {
            Values::from_fn(|property| {
                Redacted::vouched(if properties.contains(&property) { text() } else { String::new() })
            })
        };
        let mut form = Fingerprint {
            identity: Identity { patterns: values(&Identity::PROPERTIES), is_format_1: false },
            hints: values(&Property::ALL),
            look_alikes: vec![LookAlike {
                values: values(&LookAlike::PROPERTIES),
                rect: Rect { x: 4.0, y: 3.0, width: 2.0, height: 1.0 },
            }],
            anchors: vec![Anchor::new(
                Property::Row,
                Redacted::vouched(format!("x{}", text())),
                Some(text()),
            )],
            says: Redacted::vouched(text()),
            home: Home(vec![Title { holder: Holder::Dialog, text: Redacted::vouched(text()), hash: None }]),
            by: Some(text()),
            ..Fingerprint::default()
        };
        form.identity.patterns[Property::Tag] = "a".into();
        let written = write_fingerprints(std::slice::from_ref(&form));
        assert_eq!(
            fingerprints(&format!("---\nsource: a.rs\n---\n{written}")),
            read_fingerprints(&written).unwrap()
        );
        assert_eq!(read_fingerprints(&written).unwrap(), [form], "{written}");
    }
}
