//! Every signal that a profile can weigh, with its comparison and its weight.

use super::compare::*;
use super::names::Names;
use super::rank::Target;
use super::rarity::Rarity;
use super::similo;
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::{Element, Reading};

pub type CompareNames = fn(&Names) -> f32;

/// A similarity from 0 to 1.
#[derive(Clone, Copy)]
pub enum Comparison {
    /// Of one property. Zero when either side lacks it.
    Of(Property, fn(&Reading, &Reading, &Rarity) -> f32),
    OfNames(CompareNames),
    OfElements(fn(&Target, Element) -> f32),
}
use Comparison::*;

pub struct Signal {
    pub name: &'static str,
    pub weight: f32,
    /// What the fit starts from and leans towards where the pages have few examples. It keeps its sign.
    pub prior: f32,
    pub comparison: Comparison,
}

impl Signal {
    /// What a tester would say that it compares.
    pub fn topic(&self) -> &'static str {
        match self.comparison {
            OfNames(_) | Of(Text | Label | Alt, _) => "its words",
            Of(TestId, _) => "its test id",
            Of(Id | Name | Action, _) => "its names in the markup",
            Of(Link | LinkMarks, _) => "where it links to",
            Of(Icon | Drawing, _) => "its icon",
            Of(Tag | Role | Type, _) => "what sort of element it is",
            Of(Class, _) => "its classes",
            Of(Row | Column | Section | Region | Submit | Container, _) => "what it belongs to",
            Of(Lead | Neighbours | Before | After, _) => "what stands beside it",
            Of(..) | OfElements(_) => "its place and shape",
        }
    }
}

const fn fitted(name: &'static str, weight: f32, prior: f32, comparison: Comparison) -> Signal {
    Signal { name, weight, prior, comparison }
}

const fn published(name: &'static str, weight: f32, comparison: Comparison) -> Signal {
    fitted(name, weight, weight, comparison)
}

/// The default profile. `cargo bench --bench accuracy -- --fit` rewrites the first number of each line.
#[rustfmt::skip]
pub static SIGNALS: &[Signal] = &[
    //     name                  weight prior
    fitted("caption-equal",        0.38,  1.5, OfNames(|names| names.best.equal)),
    fitted("caption-exact",        0.38,  0.5, OfElements(same_caption)),
    fitted("caption-words",        1.13,  1.5, OfNames(|names| names.best.overlap)),
    fitted("caption-nested",       0.39,  1.0, OfNames(|names| names.best.nested)),
    fitted("caption-kept",         0.28,  1.0, OfNames(|names| names.best.kept)),
    fitted("caption-explained",    0.84,  0.5, OfNames(|names| names.best.explained)),
    fitted("caption-found",        1.25,  1.5, OfNames(|names| names.caption_found)),
    fitted("caption-spelling",     0.42,  1.0, OfElements(spelling)),
    fitted("caption-conflict",    -1.22, -1.5, OfNames(Names::conflict)),
    fitted("caption-lost",        -0.78, -1.0, OfNames(|names| f32::from(names.target_has_caption && !names.best.has_caption))),
    fitted("pool-words",           1.23,  2.0, OfNames(|names| names.pool_overlap)),
    fitted("pool-kept",            0.25,  1.0, OfNames(|names| names.pool_kept)),
    fitted("test-id",              6.16,  6.0, Of(TestId, same_words)),
    fitted("test-id-conflict",    -3.02, -3.0, Of(TestId, conflict)),
    fitted("id",                   3.33,  3.0, Of(Id, same_name)),
    fitted("id-numbered",          0.95,  1.0, Of(Id, same_numbered_name)),
    fitted("id-conflict",         -0.55, -0.5, Of(Id, conflict)),
    fitted("name",                 2.58,  2.5, Of(Name, same_name)),
    fitted("name-conflict",       -1.03, -1.0, Of(Name, conflict)),
    fitted("link",                 1.57,  2.0, Of(Link, same_words)),
    fitted("link-words",           0.25,  1.0, Of(Link, overlap)),
    fitted("link-conflict",       -1.72, -1.0, Of(Link, conflict)),
    fitted("link-marks",           1.12,  1.0, Of(LinkMarks, shared_marks)),
    fitted("link-marks-conflict", -0.66, -0.5, Of(LinkMarks, |a, b, rarity| 1.0 - shared_marks(a, b, rarity))),
    fitted("icon",                 1.40,  1.5, Of(Icon, overlap)),
    fitted("drawing",              1.77,  2.0, Of(Drawing, equal)),
    fitted("drawing-conflict",    -0.80, -1.0, Of(Drawing, differs)),
    fitted("action",               1.37,  1.0, Of(Action, overlap)),
    fitted("tag",                  0.25,  1.0, Of(Tag, equal)),
    fitted("role",                 0.13,  0.5, Of(Role, equal)),
    fitted("type",                 0.62,  0.5, Of(Type, equal)),
    fitted("other-kind",          -2.02, -2.0, OfElements(other_kind)),
    fitted("class",                0.38,  1.5, Of(Class, overlap)),
    fitted("lead",                 0.53,  1.0, Of(Lead, overlap)),
    fitted("lead-conflict",       -1.09, -0.5, Of(Lead, conflict)),
    fitted("row-title",            1.41,  1.0, Of(Row, same_first_part)),
    fitted("section",              0.25,  1.0, Of(Section, overlap)),
    fitted("region",               0.56,  0.5, Of(Region, overlap)),
    fitted("container",            0.13,  0.5, Of(Container, overlap)),
    fitted("lineage",              0.73,  0.5, Of(Lineage, shared_steps)),
    fitted("lineage-end",          0.13,  0.5, Of(Lineage, same_ending)),
    fitted("path-end",             0.99,  0.5, Of(Path, same_ending)),
    fitted("neighbours",           0.92,  1.5, Of(Neighbours, overlap)),
    fitted("before",               1.18,  1.0, Of(Before, overlap)),
    fitted("after",                0.84,  1.0, Of(After, overlap)),
    fitted("translated",           6.00,  6.0, OfElements(translated)),
    fitted("position",             1.37,  1.0, OfElements(|target, element| nearness(target, element, 40.0))),
    fitted("area-of-page",         2.47,  1.0, OfElements(|target, element| nearness(target, element, 400.0))),
    fitted("size",                 1.12,  1.0, OfElements(size)),
];

macro_rules! of {
    ($property:ident, $compare:ident) => {
        Of($property, |stored, found, _| similo::$compare(&stored.raw, &found.raw))
    };
}

#[rustfmt::skip]
pub static PAPER: &[Signal] = &[
    published("tag",        1.5, of!(Tag, equal)),
    published("id",         1.5, of!(Id, equal)),
    published("name",       1.5, of!(Name, equal)),
    published("text",       1.5, OfElements(|a, b| similo::read(a, b, similo::visible_text, similo::paper_edit))),
    published("neighbours", 1.5, of!(Neighbours, shared_words)),
    published("class",      0.5, of!(Class, paper_edit)),
    published("link",       0.5, of!(Link, paper_edit)),
    published("alt",        0.5, of!(Alt, paper_edit)),
    published("path",       0.5, of!(Path, paper_edit)),
    published("id-path",    0.5, of!(IdPath, paper_edit)),
    published("is-button",  0.5, OfElements(|a, b| similo::read(a, b, similo::is_button, similo::equal))),
    published("location",   0.5, OfElements(similo::location)),
    published("area",       0.5, OfElements(similo::area)),
    published("shape",      0.5, OfElements(similo::shape)),
];

#[rustfmt::skip]
pub static SIMILO2_JS: &[Signal] = &[
    published("tag",        1.5, of!(Tag, equal)),
    published("id",         1.5, of!(Id, equal)),
    published("name",       1.5, of!(Name, equal)),
    published("text",       1.5, OfElements(|a, b| similo::read(a, b, similo::visible_text, similo::word_jaccard))),
    published("neighbours", 1.5, of!(Neighbours, word_jaccard)),
    published("class",      0.5, of!(Class, class_jaccard)),
    published("link",       0.5, of!(Link, ascii_edit)),
    published("alt",        0.5, of!(Alt, ascii_edit)),
    published("path",       0.5, of!(Path, path_edit)),
    published("id-path",    0.5, of!(IdPath, path_edit)),
    published("is-button",  0.5, OfElements(|a, b| similo::read(a, b, similo::is_button, similo::equal))),
    published("location",   0.5, OfElements(similo::location)),
    published("area",       0.5, OfElements(similo::area)),
    published("shape",      0.5, OfElements(similo::shape)),
];
