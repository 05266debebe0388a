//! Masks what looks like a secret or a generated part. Text leaves the page through `redact`, which calls this.

use std::borrow::Cow;

use super::property::Syntax;

pub const TOKEN: &str = "{token}";
/// What the test typed.
pub const TYPED: &str = "{typed}";
/// A name that has differed between two accepted sightings.
pub const NAME: &str = "{name}";
pub const NUMBER: &str = "{n}";
/// Whatever the items of a list do not share.
pub const ANY: &str = "{any}";

/// The text as it may be written to a file or a terminal.
pub fn mask(text: &str, syntax: Syntax) -> Cow<'_, str> {
    match syntax {
        Syntax::Keyword => text.into(),
        Syntax::Link => mask_link(text).into(),
        Syntax::Prose if text.len() >= 19 && is_plain(text) && text.contains('-') => {
            mask_chunks(text, mask_prose_run).into()
        }
        _ if is_plain(text) => text.into(),
        Syntax::Prose => mask_digit_groups(&mask_chunks(text, mask_prose_run)).into(),
        Syntax::Code => mask_chunks(&mask_framework_ids(text), mask_code_run).into(),
    }
}

/// Rules most text out in one pass.
fn is_plain(text: &str) -> bool {
    let bytes = text.as_bytes();
    let (mut at, mut run) = (0, 0);
    while at < bytes.len() {
        match bytes[at] {
            b'a'..=b'z' | b'A'..=b'Z' if run < 11 => run += 1,
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'@' | b':' | b'=' | b'_' | 0xC2 => return false,
            _ => run = 0,
        }
        at += 1;
    }
    true
}

fn mask_chunks(text: &str, mask_run: fn(&str) -> Cow<'_, str>) -> String {
    let mut masked = String::with_capacity(text.len());
    for (chunk, is_ascii_word) in
        runs(text, |c| c.is_ascii_graphic() || (c.is_alphabetic() && c < '\u{2E80}'))
    {
        if !is_ascii_word || (is_plain(chunk) && !is_in_fours(chunk, '-')) {
            masked.push_str(chunk);
        } else if is_password(chunk) {
            masked.push_str(TOKEN);
        } else if chunk.contains("://") || (chunk.contains('=') && chunk.contains(['?', '&', '#'])) {
            masked.push_str("{url}");
        } else {
            for (part, _) in runs(chunk, |c| c.is_alphanumeric() || "@.%_+=-/'".contains(c)) {
                if is_email(part) {
                    masked.push_str("{email}");
                } else {
                    masked.push_str(&mask_run(part));
                }
            }
        }
    }
    masked
}

/// Letters, digits and several kinds of symbol in a jumble.
fn is_password(chunk: &str) -> bool {
    let has = |test: fn(&u8) -> bool| chunk.as_bytes().iter().any(test);
    let symbols = "!#$%^&*@?".chars().filter(|&symbol| chunk.contains(symbol)).count();
    chunk.len() >= 8
        && symbols >= 2
        && !chunk.contains(['/', '='])
        && has(u8::is_ascii_digit)
        && has(u8::is_ascii_uppercase)
        && has(u8::is_ascii_lowercase)
}

/// Recovery codes and app passwords come in groups of four.
fn is_in_fours(text: &str, separator: char) -> bool {
    let groups = text.trim_end_matches('.').split(separator);
    groups.clone().count() >= 4
        && groups
            .into_iter()
            .all(|group| group.len() == 4 && group.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

/// A name in another script is a chunk of its own, which leaves the address to start at its `@`.
pub fn is_email(part: &str) -> bool {
    part.rsplit_once('@').is_some_and(|(user, host)| {
        !host.is_empty() && (!user.is_empty() || (host.contains('.') && !host.contains('=')))
    })
}

fn mask_prose_run(run: &str) -> Cow<'_, str> {
    let is_code = |piece: &str| piece.len() >= 6 && switches(piece).0 >= 3;
    if is_token(run) || pieces(run).any(is_code) || is_in_fours(run, '-') { TOKEN.into() } else { run.into() }
}

/// Keeps the readable start of `user-8f3a9c2e`, which is what identifies it.
fn mask_code_run(run: &str) -> Cow<'_, str> {
    let is_generated = |piece: &str| is_random(piece) || (piece.len() >= 4 && is_jumbled(piece));
    if !is_token(run) && !pieces(run).any(is_generated) {
        return run.into();
    }
    let is_readable =
        |piece: &str| !is_random(piece) && !piece.contains(|c: char| c.is_ascii_digit()) && !is_hex(piece);
    let start =
        runs(run, char::is_alphanumeric).take_while(|(piece, is_word)| !is_word || is_readable(piece));
    let length: usize = start.map(|(piece, _)| piece.len()).sum();
    let is_readable_end =
        |piece: &str| is_readable(piece) && piece.len() >= 3 && piece.bytes().all(|b| b.is_ascii_lowercase());
    let end = pieces(&run[length..]).last().filter(|piece| is_readable_end(piece) && run.ends_with(piece));
    let end = end.and_then(|piece| run.get(run.len() - piece.len() - 1..)).unwrap_or_default();
    format!("{}{TOKEN}{end}", &run[..length]).into()
}

/// React's `:r1a:`, `«r1a»` and `_r_1a_` count up in base 32, so many have no digit.
fn mask_framework_ids(text: &str) -> Cow<'_, str> {
    for (open, close) in [(":r", ':'), (":R", ':'), ("«r", '»'), ("«R", '»'), ("_r_", '_'), ("_R_", '_')]
    {
        if let Some((before, rest)) = text.split_once(open)
            && let Some((counter, after)) = rest.split_once(close)
            && counter.bytes().all(|byte| byte.is_ascii_alphanumeric())
        {
            return format!("{before}{TOKEN}{after}").into();
        }
    }
    text.into()
}

/// Card, account and phone numbers are written in groups.
fn mask_digit_groups(text: &str) -> String {
    let mut seeds =
        runs(text, |c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == ' ').map(|(run, _)| run.trim());
    if let Some(seed) = seeds.find(|run| is_in_fours(run, ' ') && run.contains(|c: char| c.is_ascii_digit()))
    {
        return mask_digit_groups(&text.replace(seed, TOKEN));
    }
    let mut masked = String::with_capacity(text.len());
    for (run, _) in runs(text, |c| c.is_ascii_digit() || c == ' ' || c == '-') {
        let number = run.trim_matches([' ', '-']);
        let is_day_and_hour = number.split([' ', '-']).map(str::len).eq([4, 2, 2, 2]);
        if !is_day_and_hour && number.len() >= 9 && number.bytes().filter(u8::is_ascii_digit).count() >= 9 {
            masked.push_str(&run.replace(number, TOKEN));
        } else {
            masked.push_str(run);
        }
    }
    masked
}

/// Drops the host and the query, and masks each step of the path and of the fragment.
fn mask_link(link: &str) -> String {
    let (address, fragment) = link.split_once('#').unwrap_or((link, ""));
    let mut path = address.split('?').next().unwrap_or_default();
    let mut masked = String::new();
    if let Some(remote) = path.strip_prefix("//") {
        masked.push_str("//{host}");
        path = remote.find('/').map_or("", |start| &remote[start..]);
    } else if let Some((scheme, _)) = path.split_once(':').filter(|_| !path.starts_with('/')) {
        return format!("{scheme}:");
    }
    masked.push_str(&mask_steps(path));
    let route = fragment.split('?').next().unwrap_or_default();
    if !route.is_empty() && !route.contains('=') {
        masked.push('#');
        masked.push_str(&mask_steps(route));
    }
    masked
}

fn mask_steps(path: &str) -> String {
    let is_secret = |step: &str| {
        !is_plain(step)
            && (is_token(step)
                || step.contains(['@', '=', ';'])
                || step.contains("%40")
                || pieces(step).any(is_jumbled))
    };
    path.split('/').map(|step| if is_secret(step) { TOKEN } else { step }).collect::<Vec<_>>().join("/")
}

/// A page's address, for messages.
pub fn mask_address(address: &str) -> String {
    let Some((scheme, rest)) =
        address.split_once("://").filter(|(scheme, _)| ["http", "https", "file"].contains(scheme))
    else {
        return if address.starts_with("about:") { "about:blank".into() } else { mask_link(address) };
    };
    let (authority, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    let host = authority.rsplit('@').next().unwrap_or_default();
    format!(
        "{scheme}://{host}/{}",
        mask_link(&format!("/{}", path.trim_start_matches('/'))).trim_start_matches('/')
    )
}

fn pieces(run: &str) -> impl Iterator<Item = &str> {
    run.split(|c: char| !c.is_ascii_alphanumeric()).filter(|piece| !piece.is_empty())
}

fn is_token(run: &str) -> bool {
    let has = |test: fn(&u8) -> bool| run.as_bytes().iter().any(test);
    let is_key = || {
        let digits = run.bytes().filter(u8::is_ascii_digit).count();
        let shouts = pieces(run).any(|piece| {
            piece.len() >= 4
                && !piece.bytes().any(|b| b.is_ascii_lowercase())
                && piece.bytes().any(|b| b.is_ascii_uppercase())
        });
        digits >= 2 && (shouts || digits >= 6 || pieces(run).any(is_jumbled)) && has(u8::is_ascii_alphabetic)
    };
    run.len() >= 6 && (pieces(run).any(is_random) || (run.len() >= 16 && is_key()))
}

/// How often a piece switches between digits and letters, and from lower to upper case.
fn switches(piece: &str) -> (usize, usize) {
    let count = |switches: fn(u8, u8) -> bool| {
        piece.as_bytes().windows(2).filter(|pair| switches(pair[0], pair[1])).count()
    };
    (
        count(|a, b| a.is_ascii_digit() != b.is_ascii_digit()),
        count(|a, b| a.is_ascii_lowercase() && b.is_ascii_uppercase()),
    )
}

fn is_random(piece: &str) -> bool {
    if piece.len() < 6 {
        return false;
    }
    let (digit_switches, case_switches) = switches(piece);
    piece.bytes().all(|byte| byte.is_ascii_digit())
        || piece.len() >= 32
        || (piece.len() >= 8 && (digit_switches >= 2 || (is_hex(piece) && digit_switches == 1)))
        || (piece.len() >= 12
            && digit_switches == 1
            && (has_few_vowels(piece) || piece.bytes().filter(u8::is_ascii_digit).count() >= 3))
        || (piece.len() >= 12 && case_switches >= 2 && case_switches * 5 >= piece.len())
        || (piece.len() >= 12 && case_switches >= 2 && has_few_vowels(piece))
        || (piece.len() >= 16
            && (has_few_vowels(piece) || !piece.bytes().any(|byte| byte.is_ascii_lowercase())))
}

fn has_few_vowels(piece: &str) -> bool {
    piece.bytes().filter(|byte| b"aeiouy".contains(&byte.to_ascii_lowercase())).count() * 4 <= piece.len()
}

/// A digit followed by letters, as in a short hash, and unlike `field2`, `2fa` or `v2`.
fn is_jumbled(piece: &str) -> bool {
    let (digit_switches, _) = switches(piece);
    piece.len() >= 4
        && (digit_switches >= 2
            || (digit_switches == 1 && piece.len() >= 5 && piece.as_bytes()[0].is_ascii_digit()))
}

fn is_hex(piece: &str) -> bool {
    piece.len() >= 4 && piece.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Masked text with each number replaced too: what identity is made of.
pub fn generalize(masked: &str, syntax: Syntax) -> String {
    if syntax == Syntax::Keyword || !masked.bytes().any(|byte| byte.is_ascii_digit()) {
        return masked.into();
    }
    let mut general = String::with_capacity(masked.len());
    let mut rest = masked;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let length = rest[start..]
            .find(|c: char| !c.is_ascii_digit() && !".,:/".contains(c))
            .unwrap_or(rest.len() - start);
        let number = rest[start..start + length].trim_end_matches(|c: char| !c.is_ascii_digit());
        general.push_str(&rest[..start]);
        general.push_str(NUMBER);
        rest = &rest[start + number.len()..];
    }
    general + rest
}

/// Splits text wherever `belongs` changes its answer.
fn runs(text: &str, belongs: impl Fn(char) -> bool) -> impl Iterator<Item = (&str, bool)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let inside = belongs(rest.chars().next()?);
        let (run, after) = rest.split_at(rest.find(|c| belongs(c) != inside).unwrap_or(rest.len()));
        rest = after;
        Some((run, inside))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_in_prose_are_masked_and_words_are_kept() {
        for (text, masked) in [
            ("Write to ada@example.com.", "Write to {email}"),
            ("Key: sk_live_4eC39HqLyjWDarjtT1zdp7dc", "Key: {token}"),
            ("AKIAIOSFODNN7EXAMPLE (copy)", "{token} (copy)"),
            ("Card 4111 1111 1111 1111 saved", "Card {token} saved"),
            ("wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY or AKIAQWERTYUIOPLKJHGF", "{token} or {token}"),
            ("xK9#mP2$vL5!qR8@, pin 902817, ORD-7F3K9Q", "{token} pin {token}, {token}"),
            ("use abcd-efgh-ijkl-mnop", "use {token}"),
            ("seed: JBSW Y3DP EHPK 3PXP", "seed: {token}"),
            ("See https://example.com/a?b=c", "See {url}"),
            ("密钥a1b2c3d4e5已复制", "密钥{token}已复制"),
            ("Pay €1,250.00 for INV-1043", "Pay €1,250.00 for INV-1043"),
            ("Internationalization: Postleitzahlensuche", "Internationalization: Postleitzahlensuche"),
        ] {
            assert_eq!(mask(text, Syntax::Prose), masked);
        }
    }

    #[test]
    fn generated_ids_keep_their_readable_part() {
        for (id, masked) in [
            ("user-8f3a9c2e", "user-{token}"),
            ("row-550e8400-e29b-41d4-a716-446655440000-edit", "row-{token}-edit"),
            ("radix-:rb:", "radix-{token}"),
            ("btn css-1x2y3z", "btn css-{token}"),
            ("address2", "address2"),
            ("field-8f3a9c2e-prénom", "field-{token}"),
            ("//*[@id='user-ada@example.com']/a[1]", "//*[{email}]/a[1]"),
        ] {
            assert_eq!(mask(id, Syntax::Code), masked);
        }
    }

    #[test]
    fn links_lose_host_query_and_tokens() {
        for (link, masked) in [
            ("//shop.example/reset/9f8e7d6c5b4a?user=ada#access_token=abc", "//{host}/reset/{token}"),
            ("/p/ridge-2-tent#reviews", "/p/ridge-2-tent#reviews"),
            ("#/users/ada@example.com?tab=1", "#/users/{token}"),
            ("mailto:ada@example.com", "mailto:"),
        ] {
            assert_eq!(mask(link, Syntax::Link), masked);
        }
        assert_eq!(
            mask_address("http://ada:pw@127.0.0.1:80/t/a1b2c3d4?q=1"),
            "http://127.0.0.1:80/t/{token}"
        );
    }

    #[test]
    fn numbers_leave_identity() {
        assert_eq!(generalize("Pay €1,250.00 by 3/4.", Syntax::Prose), "Pay €{n} by {n}.");
    }
}
