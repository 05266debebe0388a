//! A name, and what a page has that it may mean.

use super::fit::Fit;
use super::mentions::Mentions;
use super::name::{Name, Terms};
use super::vocabulary::Suits;
use crate::fingerprint::Property::*;
use crate::fingerprint::{Element, Kind, Page};

pub struct Search<'a> {
    pub name: Name,
    /// Those of the kind that the caller needs.
    pub elements: Vec<Element<'a>>,
    pub fits: Vec<Fit<'a>>,
    /// The terms that some text on the page has.
    pub on_page: Terms,
    pub heading: Option<Element<'a>>,
    pub only_of_sort: Option<Element<'a>>,
    pub has_dialog: bool,
}

impl<'a> Search<'a> {
    pub fn new(name: &str, page: &'a Page, wants: Option<Kind>) -> Self {
        let name = Name::from(name);
        let mut elements: Vec<_> = page.candidates().collect();
        let heading = page_heading(&elements);
        let mentions = Mentions::new(&name, page, heading.filter(|heading| heading.raw(Tag) == "h1"));
        let on_page = mentions.anywhere(&elements);
        let has_dialog = elements.iter().any(|element| element.raw(Role).ends_with("dialog"));
        elements.retain(|element| wants.is_none_or(|kind| kind == element.kind()));
        let fits = elements.iter().filter_map(|&element| Fit::of(&mentions, element)).collect();
        let mut of_sort = elements.iter().copied().filter(|&element| name.suits(element) == Suits::Meant);
        let only_of_sort = of_sort.next().filter(|first| of_sort.all(|other| first.is_one_with(other)));
        Self { name, elements, fits, on_page, heading, only_of_sort, has_dialog }
    }

    /// The only element of its sort inside `.within`, if it says nothing against the name: "product-link" may
    /// be "Pear", but "quantity-field" is not "Price", nor "delete-button" whatever button is left.
    pub fn only_in_container(&self) -> Option<Element<'a>> {
        let (name, only) = (&self.name, self.only_of_sort.filter(|only| only.page.is_scoped)?);
        let says_otherwise = match only.kind() {
            Kind::Field => !only.caption().is_empty(),
            Kind::Action => {
                only.caption().words().is_known || !only.get(Icon).words().concepts.actions().is_empty()
            }
            // "Remember me" says what it is, where a record's own name does not.
            Kind::Toggle => only.has(Label) && !only.has(Row),
            Kind::Heading => false,
            Kind::Content => name.sort.is_some_and(|sort| !sort.means("img")),
        };
        let asked = name.subject_terms() & !name.minor;
        let chooses = name.terms_that(|term| term.chooses) & asked != 0;
        (asked == 0 || !(chooses || says_otherwise)).then_some(only)
    }
}

/// The `<h1>` or else the first heading, leaving out the site's own name and what stands aside.
fn page_heading<'a>(elements: &[Element<'a>]) -> Option<Element<'a>> {
    let is_aside = |element: &&Element| {
        let is_brand = element.subtree().any(|part| part.has(Link) && part.raw(Text) == element.raw(Text));
        is_brand
            || ["nav", "aside", "footer", "dialog"].iter().any(|region| element.raw(Region).contains(region))
    };
    let headings = elements.iter().filter(|it| it.raw(Role) == "heading" && it.raw(Tag).starts_with('h'));
    let highest = headings.filter(|it| !is_aside(it)).min_by_key(|it| {
        (!it.raw(Region).contains("main"), it.raw(Tag) != "h1", it.raw(Region).contains("header"))
    });
    highest.copied()
}
