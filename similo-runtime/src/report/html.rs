//! The report's page. It has no script and loads nothing.

use super::{Candidate, Entry, Outcome};
use crate::fingerprint::Redacted;
use crate::page::picture::Picture;
use crate::steps::Step;

/// A control narrower than this, in pixels, gets a close-up.
const SMALL: f32 = 150.0;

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
        Outcome::Refused => "Now, with the nearest elements",
        Outcome::Failed => "When the test ended",
        Outcome::Healed | Outcome::Changed => "Now",
    };
    let pictures = [(&entry.picture_at_capture, "At capture", "then"), (&entry.picture, now, "now")];
    let reasons = Some(entry.reasons.join("; ")).filter(|reasons| !reasons.is_empty());
    [
        format!(
            "<article id=\"e{id}\" class=\"{}\" tabindex=\"-1\"><h2>{}</h2>",
            entry.outcome.word(),
            heading(entry)
        ),
        format!("<p class=\"summary\">{}</p>", escape(&entry.summary)),
        list(&entry.facts, |fact| format!("<p>{}</p>", escape(fact))),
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
                .map(|picture| figure(picture, caption, &format!("{class}{id}")))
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

/// The image is drawn once, and its close-up is a view of it.
fn figure(picture: &Picture, caption: &str, id: &str) -> String {
    let [width, height] = picture.size;
    let outline = |(at, &[x, y, w, h]): (usize, &[f32; 4])| {
        let (left, top) = ((x - 26.0).max(0.0), y.max(0.0));
        let number = format!(
            "<rect class=\"tag\" x=\"{left:.0}\" y=\"{top:.0}\" width=\"22\" height=\"22\"/><text x=\"{:.0}\" y=\"{:.0}\">{}</text>",
            left + 11.0,
            top + 17.0,
            at + 1
        );
        let number = if picture.outlines.len() > 1 { &*number } else { "" };
        format!(
            "<rect class=\"outline\" x=\"{:.0}\" y=\"{:.0}\" width=\"{:.0}\" height=\"{:.0}\"/>{number}",
            x - 3.0,
            y - 3.0,
            w + 6.0,
            h + 6.0
        )
    };
    let outlines: String = picture.outlines.iter().enumerate().map(outline).collect();
    let close_up = picture.outlines.first().filter(|[_, _, w, h]| *w < SMALL && *h < SMALL / 2.0).map(|[x, y, w, h]| {
        let (left, top) = ((x + w / 2.0 - SMALL).clamp(0.0, width), (y + h / 2.0 - SMALL / 3.0).clamp(0.0, height));
        format!("<svg class=\"close-up\" role=\"img\" aria-label=\"Close-up\" viewBox=\"{left:.0} {top:.0} {:.0} {:.0}\"><use href=\"#{id}\"/></svg>", 2.0 * SMALL, SMALL / 1.5)
    });
    format!(
        "<figure><figcaption>{caption}</figcaption><svg class=\"shot\" role=\"img\" aria-label=\"{caption}\" viewBox=\"0 0 {width} {height}\" style=\"max-width:{width}px\">\
         <g id=\"{id}\"><image width=\"{width}\" height=\"{height}\" href=\"data:image/png;base64,{}\"/>{outlines}</g></svg>{}</figure>",
        escape(&picture.png),
        close_up.unwrap_or_default()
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
