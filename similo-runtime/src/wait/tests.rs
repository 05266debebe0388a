use std::time::Duration;

use Decision::{LookAgain, Refuse, Return};

use super::*;

const ABSENT: Sight = Sight::Absent { has_left: false, is_unfinished: false, is_in_heal: false };
const GONE: Sight = Sight::Absent { has_left: true, is_unfinished: false, is_in_heal: false };

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// An idle page, a second after a click, on which two looks have agreed.
struct Case {
    scene: Scene,
    activity: Activity,
    wish: Wish,
}

fn seeing(sight: Sight) -> Case {
    let page = Pulse {
        unchanged_for: ms(1000),
        since_action: ms(1000),
        predates_action: true,
        has_rested: true,
        knows_timers: true,
        ..Pulse::default()
    };
    Case {
        scene: Scene { sight, is_busy: false, has_appeared: false, agreed_for: Some(ms(5)) },
        activity: Activity { page, network: Some(Network { since_action: ms(1000), ..Network::default() }) },
        wish: Wish { purpose: Purpose::Use, timeout: ms(10_000), is_patient: false, heal_delay: ms(2000) },
    }
}

impl Case {
    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    fn network(&mut self) -> &mut Network {
        self.activity.network.as_mut().unwrap()
    }

    fn request(self, origin: Origin, age: u64) -> Self {
        let (method, url) = ("GET".into(), "/rows".into());
        let request = Request { method, url, origin, age: ms(age), answered_for: None, has_ended: false };
        self.with(|case| case.network().requests.push(request))
    }

    fn timer(self, kind: TimerKind, length: u64) -> Self {
        let timer = Timer { kind, length: ms(length), left: ms(length), is_reaction: true };
        self.with(|case| case.activity.page.timers.push(timer))
    }

    fn steady(self) -> Self {
        self.with(|case| case.scene.agreed_for = Some(PAUSE))
    }

    fn at(&self, elapsed: u64) -> Decision {
        decide(&self.scene, &self.activity, &self.wish, ms(elapsed))
    }
}

fn rows() -> Reason {
    Reason::Request(Some(("GET".into(), "/rows".into())))
}

#[test]
fn an_idle_page_is_answered_at_once() {
    for sight in [Sight::Unchanged, Sight::Likely, Sight::Heal, ABSENT, GONE] {
        assert_eq!(seeing(sight).at(10), Return, "{sight:?}");
    }
}

#[test]
fn only_an_unchanged_control_needs_no_second_look() {
    let first = |sight| seeing(sight).with(|case| case.scene.agreed_for = None).at(0);
    assert_eq!(first(Sight::Unchanged), Return);
    for sight in [Sight::Likely, Sight::Heal, ABSENT, GONE] {
        assert_eq!(first(sight), LookAgain(Reason::Unconfirmed), "{sight:?}");
    }
}

#[test]
fn the_last_actions_request_holds_all_but_what_has_appeared_since() {
    for sight in [Sight::Unchanged, Sight::Likely, Sight::Heal, ABSENT, GONE] {
        let case = seeing(sight).steady().request(Origin::LastAction, 3000);
        assert_eq!(case.at(3000), LookAgain(rows()), "{sight:?}");
        assert_eq!(case.with(|case| case.wish.timeout = ms(3000)).at(3000), Refuse(rows()), "{sight:?}");
    }
    let pending = || seeing(Sight::Unchanged).request(Origin::LastAction, 10);
    assert_eq!(pending().with(|case| case.scene.has_appeared = true).at(0), Return);
    assert_eq!(pending().with(|case| case.wish.purpose = Purpose::Container).at(0), Return);
    assert_eq!(pending().with(|case| case.activity.page.predates_action = false).at(0), Return);
}

#[test]
fn an_answer_holds_until_the_page_has_acted_on_it() {
    let case = seeing(Sight::Unchanged).request(Origin::LastAction, 20);
    assert_eq!(
        case.with(|case| case.network().requests[0].has_ended = true).at(20),
        LookAgain(Reason::Answer)
    );
}

#[test]
fn long_polls_streams_and_polls_hold_for_a_moment_only() {
    let absent = || seeing(ABSENT).steady();
    assert_eq!(absent().request(Origin::LastAction, 5000).at(300), Return);
    assert_eq!(absent().request(Origin::LastAction, 100).at(5000), Return);
    assert_eq!(absent().request(Origin::Earlier, 1900).at(300), LookAgain(rows()));
    assert_eq!(absent().request(Origin::Earlier, 2000).at(300), Return);
    assert_eq!(absent().request(Origin::Poll, 10).at(300), Return);
    let stream = absent().request(Origin::Submission, 1100);
    assert_eq!(stream.with(|case| case.network().requests[0].answered_for = Some(ms(1000))).at(300), Return);
    assert_eq!(seeing(Sight::Unchanged).request(Origin::Earlier, 10).at(0), Return);
}

#[test]
fn a_submission_gets_most_of_the_timeout_and_a_navigation_all_of_it() {
    let submitted = |age| seeing(ABSENT).steady().request(Origin::Submission, age);
    assert_eq!((submitted(7900).at(7900), submitted(8000).at(8000)), (LookAgain(rows()), Return));
    assert_eq!(submitted(50_000).with(|case| case.wish.timeout = ms(60_000)).at(50_000), LookAgain(rows()));
    for sight in [Sight::Unchanged, Sight::Heal, ABSENT] {
        let leaving = seeing(sight).with(|case| case.network().is_leaving = true);
        assert_eq!(leaving.at(9000), LookAgain(Reason::Navigation));
        assert_eq!(leaving.at(10_000), Refuse(Reason::Navigation));
    }
}

#[test]
fn a_heal_waits_only_while_the_control_could_arrive() {
    let heal = || seeing(Sight::Heal).steady();
    assert_eq!(heal().timer(TimerKind::Once, 900).at(300), LookAgain(Reason::HealDelay));
    assert_eq!(heal().timer(TimerKind::Once, 30_000).at(300), Return);
    assert_eq!(heal().timer(TimerKind::Repeating, 40).at(1900), LookAgain(Reason::HealDelay));
    assert_eq!(heal().timer(TimerKind::Repeating, 40).at(2000), Return);
    assert_eq!(heal().with(|case| case.network().has_open_line = true).at(300), LookAgain(Reason::HealDelay));
    assert_eq!(
        heal().with(|case| case.activity.page.knows_timers = false).at(300),
        LookAgain(Reason::HealDelay)
    );
    assert_eq!(heal().with(|case| case.activity.network = None).at(300), LookAgain(Reason::HealDelay));
}

#[test]
fn a_list_waits_for_a_debounce_and_a_click_does_not() {
    let typed = |purpose| {
        let case = seeing(Sight::Unchanged).timer(TimerKind::Once, 300);
        case.with(|case| (case.wish.purpose, case.activity.page.was_typed_in) = (purpose, true)).at(0)
    };
    assert_eq!(typed(Purpose::Read), LookAgain(Reason::Timer));
    assert_eq!(typed(Purpose::Use), Return);
}

#[test]
fn absence_waits_for_timers_and_animations_but_not_for_a_toast_to_go() {
    assert_eq!(seeing(ABSENT).timer(TimerKind::Once, 1500).at(300), LookAgain(Reason::Timer));
    assert_eq!(seeing(ABSENT).timer(TimerKind::Animation, 600).at(0), LookAgain(Reason::Animation));
    assert_eq!(seeing(GONE).timer(TimerKind::Once, 600).at(0), LookAgain(Reason::Timer));
    assert_eq!(seeing(GONE).timer(TimerKind::Once, 1500).at(0), Return);
}

#[test]
fn without_events_absence_is_slower() {
    let blind = |since| {
        seeing(GONE)
            .steady()
            .with(|case| (case.activity.network, case.activity.page.since_action) = (None, ms(since)))
    };
    assert_eq!(blind(1000).at(900), LookAgain(Reason::Unsteady));
    assert_eq!(blind(2000).at(900), Return);
    assert_eq!(
        blind(3000).with(|case| case.activity.page.request_age = Some(ms(3000))).at(2900),
        LookAgain(Reason::Request(None))
    );
}

#[test]
fn a_first_capture_gives_up_early_only_on_an_idle_page() {
    let first = || {
        seeing(Sight::Nothing { has_snapshot: false })
            .with(|case| case.activity.page.unchanged_for = ms(9000))
    };
    assert_eq!(first().at(1000), LookAgain(Reason::NoMatch));
    assert_eq!(first().at(1500), Refuse(Reason::Idle));
    assert_eq!(first().timer(TimerKind::Once, 6000).at(1500), LookAgain(Reason::NoMatch));
    assert_eq!(first().with(|case| case.wish.is_patient = true).at(1500), LookAgain(Reason::NoMatch));
    let stored = first().with(|case| case.scene.sight = Sight::Nothing { has_snapshot: true });
    assert_eq!((stored.at(9999), stored.at(10_000)), (LookAgain(Reason::NoMatch), Refuse(Reason::NoMatch)));
}

#[test]
fn a_busy_or_loading_page_is_refused_at_the_timeout() {
    assert_eq!(
        seeing(Sight::Heal).with(|case| case.scene.is_busy = true).at(10_000),
        Refuse(Reason::BusyMarker)
    );
    let parsing = |sight| seeing(sight).with(|case| case.activity.page.stage = Stage::Parsing);
    assert_eq!(parsing(ABSENT).at(10_000), Refuse(Reason::Loading));
    assert_eq!(parsing(Sight::Unchanged).at(0), LookAgain(Reason::Loading));
}

#[test]
fn no_timeout_means_one_look() {
    let once = |sight| {
        seeing(sight).request(Origin::Submission, 0).with(|case| case.wish.timeout = Duration::ZERO).at(0)
    };
    assert_eq!((once(Sight::Heal), once(ABSENT)), (Return, Return));
    assert_eq!(once(Sight::Nothing { has_snapshot: true }), Refuse(Reason::NoMatch));
}
