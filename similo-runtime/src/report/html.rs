//! The report's page. It has no script and loads nothing.

use super::{Candidate, Entry, Outcome};
use crate::fingerprint::Redacted;
use crate::page::picture::Picture;
use crate::steps::Step;

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// `contents` has each entry with the id of its section.
pub fn page(contents: &[(&Entry, String)], sections: &str) -> String {
    let outcomes = [Outcome::Refused, Outcome::Failed, Outcome::Healed, Outcome::Changed];
    let counts = outcomes.map(|outcome| {
        (contents.iter().filter(|(entry, _)| entry.outcome == outcome).count(), outcome.word())
    });
    let title = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, word)| format!("{count} {word}"))
        .collect::<Vec<_>>()
        .join(", ");
    let links = list(contents, |(entry, id)| format!("<li><a href=\"#e{id}\">{}</a></li>", heading(entry)));
    format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n\
         <title>Similo: {title}</title>\n<style>\n{}</style>\n\
         <header><h1>Similo: {title}</h1><nav aria-label=\"Entries\"><ul>{links}</ul></nav></header>\n<main>\n{sections}</main></html>\n",
        include_str!("report.css")
    )
}

pub fn section(entry: &Entry, id: &str) -> String {
    let confidence = entry
        .confidence
        .map(|confidence| format!(" · confidence <b>{:.0}%</b>", 100.0 * confidence))
        .unwrap_or_default();
    let handled =
        if entry.outcome == Outcome::Refused && entry.test_passed { " · handled by the test" } else { "" };
    let now = match entry.outcome {
        Outcome::Refused => "Now, with the nearest element",
        Outcome::Failed => "When the test ended",
        Outcome::Healed | Outcome::Changed => "Now",
    };
    let pictures = [(&entry.picture_at_capture, "At capture", "then"), (&entry.picture, now, "now")];
    let reasons = Some(entry.reasons.join(", ")).filter(|reasons| !reasons.is_empty());
    [
        format!(
            "<article id=\"e{id}\" class=\"{}\" tabindex=\"-1\"><h2>{}</h2>",
            entry.outcome.word(),
            heading(entry)
        ),
        format!("<p class=\"summary\">{}</p>", escape(&entry.summary)),
        format!(
            "<p class=\"where\">{} · {}:{} · {}{confidence}{handled}</p>",
            escape(&entry.test),
            escape(&entry.place.file),
            entry.place.line,
            escape(&entry.url)
        ),
        format!(
            "<div class=\"pictures\">{}</div>",
            list(&pictures, |(picture, caption, class)| picture
                .as_ref()
                .map(|picture| figure(picture, caption, class))
                .unwrap_or_default())
        ),
        format!("<div class=\"evidence\">{}<div>", properties(entry)),
        titled("Candidates", "ol", list(&entry.candidates, candidate)),
        titled("What counted most", "p", reasons.map(|reasons| escape(&reasons)).unwrap_or_default()),
        titled("What to do", "ul", list(&entry.help, |help| format!("<li>{}</li>", escape(help)))),
        titled("Steps", "table", list(&entry.steps, step)),
        titled("Browser console", "pre", escape(&Redacted::join(&entry.console, "\n"))),
        "</div></div></article>\n".into(),
    ]
    .concat()
}

fn list<T>(items: &[T], item: impl Fn(&T) -> String) -> String {
    items.iter().map(item).collect()
}

fn titled(title: &str, tag: &str, content: String) -> String {
    if content.is_empty() { content } else { format!("<h3>{title}</h3><{tag}>{content}</{tag}>") }
}

fn heading(entry: &Entry) -> String {
    let name = if entry.locator.is_empty() { &entry.test } else { &entry.locator };
    format!("<span class=\"badge {0}\">{0}</span> <bdi>{1}</bdi>", entry.outcome.word(), escape(name))
}

fn figure(picture: &Picture, caption: &str, class: &str) -> String {
    let outline = picture.outline.map(|shares| {
        let [left, top, width, height] = shares.map(|share| 100.0 * share);
        format!("<span class=\"outline {class}\" style=\"left:{left:.2}%;top:{top:.2}%;width:{width:.2}%;height:{height:.2}%\"></span>")
    });
    format!(
        "<figure><figcaption>{caption}</figcaption><div class=\"shot\"><img alt=\"{caption}\" src=\"data:image/png;base64,{}\">{}</div></figure>",
        escape(&picture.png),
        outline.unwrap_or_default()
    )
}

fn properties(entry: &Entry) -> String {
    let rows = list(&entry.properties, |row| {
        let (class, mark) = match (row.stored == row.found, row.is_identity) {
            (true, _) => ("same", ""),
            (false, true) => ("differs", " ≠"),
            (false, false) => ("drifted", " ≠"),
        };
        format!(
            "<tr class=\"{class}\"><th scope=\"row\">{}{mark}</th><td><bdi>{}</bdi></td><td><bdi>{}</bdi></td></tr>",
            escape(&row.property),
            escape(&row.stored),
            escape(&row.found)
        )
    });
    let found = if entry.outcome == Outcome::Refused { "Nearest" } else { "Found" };
    if rows.is_empty() {
        rows
    } else {
        format!(
            "<table><thead><tr><th>Property</th><th>Stored</th><th>{found}</th></tr></thead><tbody>{rows}</tbody></table>"
        )
    }
}

fn step(step: &Step) -> String {
    let (class, failed) = if step.has_failed { ("differs", " failed") } else { ("", "") };
    format!(
        "<tr class=\"step {class}\"><td>at {:.2} s</td><td>{} ms</td><td>{} <bdi>{}</bdi>{failed}<small>{}:{}</small></td></tr>",
        step.began_ms as f64 / 1000.0,
        step.took_ms,
        escape(&step.method),
        escape(&step.locator),
        escape(&step.place.file),
        step.place.line
    )
}

fn candidate(candidate: &Candidate) -> String {
    let verdict = if candidate.lost_because.is_empty() {
        "<b>chosen</b>".into()
    } else {
        escape(&candidate.lost_because)
    };
    let selector = candidate
        .selector
        .as_deref()
        .map(|selector| format!("<code>{}</code>", escape(selector)))
        .unwrap_or_default();
    format!("<li><bdi>{}</bdi><small>{verdict}</small>{selector}</li>", escape(&candidate.element))
}
