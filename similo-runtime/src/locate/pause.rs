//! The time between two looks, which ends with the page's next change or the browser's next event.

use std::time::{Duration, Instant};

use thirtyfour::prelude::*;

use crate::page::Link;
use crate::wait::{Activity, Pulse};

/// The longest pause between looks, for what no event announces, such as a style sheet or a field's value.
pub const PAUSE_LIMIT: Duration = Duration::from_millis(100);
/// For this long after an action, each change is looked at at once.
const FRESH: Duration = Duration::from_millis(200);

/// Answers that ended before `rested` have been acted on.
pub fn activity(link: Link, pulse: &Pulse, rested: Instant) -> Activity {
    Activity { page: pulse.clone(), network: link.events.and_then(|events| events.network(rested)) }
}

/// Ends with the browser's next event after this call, if it gives any.
pub fn next_event(link: Link<'_>) -> impl Future<Output = ()> + use<> {
    let next = link.events.map(|events| events.next());
    async {
        match next {
            Some(next) => next.await,
            None => std::future::pending().await,
        }
    }
}

/// Waits for a change or an event, and gives the page's pulse unless an event came first.
///
/// A page that never stops changing is left as much time as the last look `took`.
pub async fn pause(
    link: Link<'_>,
    pulse: &Pulse,
    limit: Duration,
    took: Duration,
    event: impl Future<Output = ()>,
) -> WebDriverResult<Option<Pulse>> {
    let began = Instant::now();
    let next = if link.waits_freely() {
        tokio::select! {
            next = link.await_change(pulse.changes, limit) => Some(next?),
            () = event => None,
        }
    } else {
        // WebDriver runs one command at a time, and one cannot be called off.
        Some(link.await_change(pulse.changes, limit.min(PAUSE_LIMIT / 3)).await?)
    };
    if let Some(rest) = took.min(limit).checked_sub(began.elapsed()).filter(|_| pulse.since_action > FRESH) {
        tokio::time::sleep(rest).await;
    }
    Ok(next)
}
