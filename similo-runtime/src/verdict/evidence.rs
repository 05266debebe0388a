//! What is known about the best candidate that nothing contradicts.

use super::contest::{Assessment, Contender, Matcher};
use super::landmarks::{Bearings, bearings};
use super::look_alikes::Lead;
use super::objection::Objection;
use super::own_words::OwnWords;
use super::stability::{Surprise, surprise};
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::{Element, Fingerprint, Kind, Page, lexicon};
use crate::matching::{Scorer, Target, nearness};

/// A near tie is never a heal, however good both are.
const LEAST_MARGIN: f32 = 0.3;
/// Nor is a choice between two elements that differ only in where they stand.
const TWINS_WITHIN: f32 = 0.01;

#[derive(Clone, Copy, Default, Debug)]
pub struct Evidence {
    pub score: f32,
    /// What the control would score if nothing had changed.
    pub full_score: f32,
    /// Its lead over the next candidate.
    pub margin: f32,
    /// The same, leaving out where they stand.
    pub content_margin: f32,
    /// The same over every element of its kind, contradicted or not.
    pub content_lead: f32,
    pub lead: Lead,
    pub bearings: Bearings,
    pub surprise: Surprise,
    /// Whether an element that turned out to be another control scored higher.
    pub is_second_choice: bool,
    /// Whether its test id or id is the stored one, so that the control itself cannot be still to come.
    pub is_named_alike: bool,
    pub has_same_test_id: bool,
    pub is_same_kind: bool,
    /// A control with a caption can score more, so more is asked of it.
    pub has_caption: bool,
    pub is_caption_equal: bool,
    /// Nothing else had the caption, or a value's label, at capture, and no other element of its kind has it now.
    pub is_sole_namesake: bool,
    /// It is a field of the record that told the control from its twins.
    pub is_records_field: bool,
    /// The share of the anchors that it has, if there are any.
    pub anchors_held: Option<f32>,
    /// The share that it has of the words that set the control apart.
    pub own_words: f32,
    /// About one for each rare word that both have.
    pub shared_words: f32,
    pub nearness: f32,
    /// How far the controls before and after it are the same.
    pub company: f32,
    pub shared_classes: f32,
    /// How many of its classes and its path are as they were: 0, 1 or 2.
    pub markup_kept: u8,
    /// Where nothing but the caption names it: how much of that was swapped, and whether a word
    /// was added that was nowhere on or around the control.
    pub rewording: f32,
    pub extension: f32,
    /// Such a word stands first and is no verb, as in "Secondary email".
    pub has_modifier: bool,
}

impl Evidence {
    pub fn is_clear(&self) -> bool {
        self.margin >= LEAST_MARGIN && self.content_margin.abs() > TWINS_WITHIN
    }
}

impl<'a> Matcher<'a> {
    /// Adds to what the contest found. `past` has the control and its look-alikes.
    pub(super) fn evidence(
        &self,
        stored: &Fingerprint,
        past: &Page,
        scorer: &mut Scorer<'a>,
        own_words: &OwnWords,
        contest: &Assessment<'a>,
    ) -> Evidence {
        let Some(Contender { element, score, .. }) = contest.best else { return contest.evidence };
        let (names, content) = (scorer.names(element), scorer.quick_score(element));
        let kind = element.kind();
        let peers = self
            .page
            .candidates()
            .filter(|other| other.kind() == kind && !other.contains(element) && !other.is_one_with(element));
        let gist = element.caption().words().gist;
        let (ours, theirs) = (scorer.target.caption().words(), element.caption().words());
        let says_the_same = ours.gist == gist || ours.hashes == theirs.hashes;
        // A menu often repeats what a toolbar offers.
        let is_in_menu = |role: &str, region: &str| role.starts_with("menuitem") || region.contains("menu");
        let is_sole_namesake = gist != 0
            && kind == stored.kind()
            && says_the_same
            && is_in_menu(element.raw(Role), element.raw(Region))
                == is_in_menu(&stored.hints[Role], &stored.hints[Region])
            && past
                .candidates()
                .skip(1)
                .chain(peers.clone())
                .all(|other| other.caption().words().gist != gist);
        // A displayed value goes by the words before it.
        let label = scorer.target.get(Lead).words().gist;
        let has_its_label = |other: Element| other.get(Lead).words().gist == label;
        let is_sole_labelled = [kind, stored.kind()] == [Kind::Content; 2]
            && stored.has_any_text()
            && label != 0
            && has_its_label(element)
            && !past.candidates().skip(1).chain(peers.clone()).any(has_its_label);
        let next_content = peers.map(|other| scorer.quick_score(other)).fold(-2.0, f32::max);
        let target = &scorer.target;
        let has_same = |property| stored.identity.is_named_alike(element, property);
        let is_named = [TestId, Id, Name, Link].into_iter().any(has_same) || target.is_translated;
        let by_caption = f32::from(!is_named && stored.kind() != Kind::Content);
        // A twin elsewhere on the page always scores well, and says nothing against the best.
        let is_another_control = |other: &Contender| {
            other.element.caption().words().gist != target.caption().words().gist
                && !matches!(
                    other.objection,
                    Some(Objection::OtherKind | Objection::Lacks(_) | Objection::Unrelated)
                )
        };
        let is_new = |word: &u32| {
            !lexicon::is_vague(*word)
                && Property::ALL
                    .into_iter()
                    .filter(|it| !matches!(it, Neighbours | Before | After))
                    .all(|it| !target.get(it).words().has(*word))
        };
        let held = stored.anchors.iter().filter(|anchor| anchor.holds(element)).count();
        Evidence {
            score,
            full_score: self.full_score(target),
            content_lead: content - next_content,
            bearings: bearings(past, element),
            surprise: surprise(past, element, says_the_same),
            is_second_choice: contest
                .others
                .iter()
                .any(|other| other.score > score && is_another_control(other)),
            is_named_alike: has_same(TestId) || has_same(Id),
            has_same_test_id: has_same(TestId),
            is_same_kind: kind == stored.kind(),
            has_caption: names.target_has_caption,
            is_caption_equal: names.best.equal > 0.0,
            is_sole_namesake: is_sole_namesake || is_sole_labelled,
            is_records_field: matches!(kind, Kind::Field | Kind::Toggle)
                && element.raw(Role) == stored.hints[Role]
                && held == stored.anchors.len()
                && stored.anchors.iter().any(|anchor| matches!(anchor.source, Row | Lead)),
            anchors_held: (!stored.anchors.is_empty()).then(|| held as f32 / stored.anchors.len() as f32),
            own_words: own_words.share_on(element).unwrap_or(0.5),
            shared_words: names.shared_weight,
            nearness: nearness(target, element, 400.0),
            company: self.company(target, element),
            shared_classes: self.rarity.overlap(target.get(Class).words(), element.get(Class).words()),
            markup_kept: [Lineage, Class]
                .into_iter()
                .filter(|&property| element.get(property).masked() == stored.hints[property])
                .count() as u8,
            rewording: by_caption * names.conflict().max(names.swapped()) * (1.0 - names.best.nested),
            extension: by_caption
                * names.best.nested
                * f32::from(names.best.equal == 0.0 && element.name().words().hashes.iter().any(is_new)),
            has_modifier: by_caption * names.best.nested > names.best.equal
                && element.name().words().hashes.first().is_some_and(|word| {
                    is_new(word) && !lexicon::is_action(*word) && !lexicon::is_verb(*word)
                }),
            ..contest.evidence
        }
    }

    /// Either side counts, whichever way round they now stand.
    fn company(&self, target: &Target, element: Element) -> f32 {
        let overlap =
            |(ours, theirs)| self.rarity.overlap(target.get(ours).words(), element.get(theirs).words());
        if target.get(Before).is_empty() && target.get(After).is_empty() {
            return 0.5;
        }
        [(Before, Before), (After, After), (Before, After), (After, Before)]
            .map(overlap)
            .into_iter()
            .fold(0.0, f32::max)
            .sqrt()
    }

    fn full_score(&self, target: &Target) -> f32 {
        let page = target.alone();
        Scorer::new(
            Target { is_translated: false, ..target.clone() },
            &page,
            self.rarity,
            &self.model.checking,
        )
        .score(page.element(0))
    }
}
