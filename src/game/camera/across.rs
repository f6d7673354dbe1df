//! Where the view belongs from left to right: a dead zone round the hero, and a lead that grows with their speed.

use super::Gaze;
use super::axis::Span;
use super::subject::Subject;
use crate::sim::TICK;

/// How closely the view follows, per second.
pub(super) const FOLLOW_SPEED: f64 = 12.0;
/// However far the view leads, this much shows behind the hero's middle.
const REAR_MARGIN: f64 = 2.5;
/// The same for a hero who looks ahead, or is shown a place.
const LOOK_MARGIN: f64 = 1.5;
/// What shows beyond a place that a maker has marked.
const FOCUS_MARGIN: f64 = 1.5;
/// Added to the lead, for what rounding to dots may take from it.
const SPARE_LEAD: f64 = 0.3;
/// The lead swings at full speed once the hero has pushed the view this far one way. Hops to and fro hardly move it.
const COMMITMENT: f64 = 2.0;
/// A lead that is more than is needed shrinks by this share of the hero's progress.
const RETREAT: f64 = 0.25;
/// The lead of a run shrinks this many times as fast as the hero goes back.
const TURNING: f64 = 1.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Across {
    /// The middle of the dead zone.
    anchor: f64,
    /// How far to the right of that the view is centred.
    lead: f64,
    /// How far right the hero has pushed the dead zone since they last pushed it the other way.
    pushed: f64,
}

impl Across {
    pub fn new(subject: &Subject) -> Self {
        let way = subject.facing.sign();
        Self { anchor: subject.hitbox.center().x, lead: wanted_lead(subject) * way, pushed: COMMITMENT * way }
    }

    /// The lead changes only while the hero moves, so the view does not drift on when they have stopped.
    pub fn follow(&mut self, subject: &Subject) {
        let (x, half) = (subject.hitbox.center().x, half_zone(subject));
        // The lead of a run would leave a hero who turns back too near the edge.
        let gone_back = (-subject.speed.x * self.lead.signum() * TICK).max(0.0);
        let for_speed = (self.lead.abs() - subject.settings.look_ahead).max(0.0);
        self.lead -= for_speed.min(gone_back * TURNING).copysign(self.lead);

        let push = self.anchor.clamp(x - half, x + half) - self.anchor;
        if push.abs() < 1e-9 {
            return;
        }
        let way = push.signum();
        self.anchor += push;
        self.pushed = if self.pushed * way > 0.0 { self.pushed + push } else { push };

        let pace = speed_led(subject) / subject.world.rules_of(subject.hero).physics.walk_speed;
        let swing =
            subject.settings.look_ahead_speed * pace * pace.sqrt() * (self.pushed.abs() / COMMITMENT).min(1.0) * TICK;
        self.lead += way * (wanted_lead(subject) - self.lead * way).clamp(-push.abs() * RETREAT, swing);
        if subject.settings.look_ahead == 0.0 {
            self.lead = 0.0;
        }
    }

    /// Where the view's left edge should be.
    pub fn aim(&self, subject: &Subject) -> f64 {
        let (x, width) = (subject.hitbox.center().x, subject.size.x);
        let left = self.anchor + self.lead - width / 2.0;
        let showing_hero = Span::new(x + LOOK_MARGIN - width, x - LOOK_MARGIN);
        subject.bounded_left(match (subject.gaze, subject.focus()) {
            (Some(Gaze::Ahead), _) => showing_hero.clamp(left + width * subject.facing.sign()),
            (_, Some(place)) => {
                showing_hero.clamp(Span::new(place.right() + FOCUS_MARGIN - width, place.x - FOCUS_MARGIN).clamp(left))
            }
            _ => left,
        })
    }

    pub fn dead_zone(&self, subject: &Subject) -> Span {
        Span::new(self.anchor - half_zone(subject), self.anchor + half_zone(subject))
    }
}

/// How far from the middle of the view the hero may be.
fn room(subject: &Subject) -> f64 {
    (subject.size.x / 2.0 - REAR_MARGIN).max(0.0)
}

fn half_zone(subject: &Subject) -> f64 {
    (subject.settings.dead_zone / 2.0).min(room(subject))
}

/// A dash is over too soon to be worth more lead than a run.
fn speed_led(subject: &Subject) -> f64 {
    subject.speed.x.abs().min(subject.run_speed())
}

/// `look_ahead`, or as much more as it takes to show `look_ahead_time` of the way.
fn wanted_lead(subject: &Subject) -> f64 {
    let (settings, speed, half) = (&subject.settings, speed_led(subject), half_zone(subject));
    if settings.look_ahead == 0.0 {
        return 0.0;
    }
    // The hero is at the front of the dead zone, and the view trails its goal.
    let lost = half + subject.hitbox.w / 2.0 + speed / FOLLOW_SPEED + SPARE_LEAD;
    let for_speed = settings.look_ahead_time * speed + lost - subject.size.x / 2.0;
    settings.look_ahead.min(room(subject) - half).max(for_speed.min(room(subject) + half))
}
