//! Where the view belongs from top to bottom. It goes by floors, and not by the hero, so a jump does not move it.

use super::axis::Span;
use super::subject::{HEAD_MARGIN, Stance, Subject};
use super::{Gaze, ground};

/// The least that shows under a standing hero's feet, if their jump leaves room for it.
const LEGROOM: f64 = 3.5;
/// The most that shows under them. With more, a jump would drag the view along by the edge of the world's sight.
const MOST_LEGROOM: f64 = 9.0;
/// What shows under them at the start, or this share of a tall view. With more, half the first picture would be earth.
const FIRST_LEGROOM: f64 = 5.0;
const FIRST_LEGROOM_SHARE: f64 = 0.375;
/// More headroom for a hero with moves, who may go on up from the top of a jump.
const ROOM_FOR_MOVES: f64 = 1.0;
/// How much of a floor shows when the view has to stretch for it, and how much at the least.
const FLOOR_SHOWN: f64 = 1.0;
const LEAST_FLOOR_SHOWN: f64 = 0.5;
/// The room above a hero who flies higher than a jump, if the floor leaves it.
const ROOM_TO_RISE: f64 = 3.0;
/// The room above a hero while the view shows what is far below.
const ROOM_TO_FALL: f64 = 2.0;
/// How far the view moves when the hero looks up or down, and what it keeps behind them.
const LOOK_REACH: f64 = 6.0;
const LOOK_MARGIN: f64 = 1.0;
/// A ledge is noticed from this far, in tiles, and from as much farther as the hero goes in this time, in seconds.
const LEDGE_REACH: f64 = 2.0;
const LEDGE_TIME: f64 = 0.6;
/// How many ticks a hero stands at a gap before the view looks into it, and how many the view lingers after a ledge.
const PAUSE: u32 = 20;
/// Heights that differ by less than this count as the same.
pub(super) const TOLERANCE: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(super) struct UpDown {
    /// Where the top of the view is heading.
    goal: f64,
    /// Where it belongs for the last floor that the hero stood on, leaving ledges and marks aside.
    rest: f64,
    /// Where it was heading as the hero left that floor.
    takeoff: f64,
    /// The height of that floor, or the lowest that the hero has fallen since.
    floor: f64,
    has_fallen: bool,
    /// For how many ticks the hero has stood still.
    still: u32,
    /// The height of the ground below a ledge, and for how many more ticks it is shown.
    below_ledge: Option<(f64, u32)>,
}

impl UpDown {
    pub fn new(subject: &Subject) -> Self {
        let (floor, legroom) = (subject.feet(), FIRST_LEGROOM.max(subject.size.y * FIRST_LEGROOM_SHARE));
        let rest = floor - resting_band(subject).clamp(subject.size.y - legroom);
        let mut new =
            Self { goal: rest, rest, takeoff: rest, floor, has_fallen: false, still: PAUSE, below_ledge: None };
        new.stand(subject);
        new
    }

    pub fn follow(&mut self, subject: &Subject) {
        match subject.stance {
            Stance::Standing | Stance::Climbing => self.stand(subject),
            Stance::Flying => self.fly(subject),
        }
    }

    /// Where the view's top edge should be.
    pub fn aim(&self, subject: &Subject) -> f64 {
        let height = subject.size.y;
        let goal = match subject.settings.dead_zone_height {
            0.0 => subject.hitbox.center().y - height / 2.0,
            _ => self.goal,
        };
        let top = match subject.gaze {
            Some(Gaze::Up) => goal.min((goal - LOOK_REACH).max(subject.feet() + LOOK_MARGIN - height)),
            Some(Gaze::Down) => goal.max((goal + LOOK_REACH).min(subject.feet() - subject.height() - LOOK_MARGIN)),
            _ => goal,
        };
        // The hero comes before the bounds.
        let lowest = (subject.feet() + LEAST_FLOOR_SHOWN).min(subject.level.bottom()) - height;
        let highest = subject.highest_top() - subject.rise + TOLERANCE;
        let bounded = subject.bounded_top(top);
        bounded.max(lowest.min(top)).min(highest.max(top))
    }

    pub fn dead_zone(&self, subject: &Subject) -> Span {
        let band = resting_band(subject);
        Span::new(self.rest + band.from, self.rest + band.to)
    }

    /// The height of the ground that the hero is on, is falling to, or is shown below a ledge.
    pub fn ground_ahead(&self, subject: &Subject) -> f64 {
        match subject.stance {
            Stance::Flying if self.has_fallen => ground::landing(subject).unwrap_or(subject.feet() + subject.size.y),
            Stance::Flying => self.floor,
            _ => self.below_ledge.map_or(subject.feet(), |(ground, _)| ground.max(subject.feet())),
        }
    }

    fn stand(&mut self, subject: &Subject) {
        let (feet, mut band) = (subject.feet(), resting_band(subject));
        if subject.stance == Stance::Climbing && subject.speed.y > 0.0 {
            band = Span::new(band.from.min(subject.size.y * 0.55), band.to.min(subject.size.y * 0.55));
        }
        // A flight may have left the view where the new floor suits it. If not, it stays as it was for the last one.
        let from = if self.goal == self.takeoff { self.rest } else { self.goal };
        self.rest = subject.bounded_top(Span::new(feet - band.to, feet - band.from).clamp(from));
        self.look_for_ledge(subject);
        let goal = self.below_ledge.map_or(self.rest, |(ground, _)| self.rest.max(showing(subject, ground)));
        self.goal = subject.bounded_top(with_focus(subject, goal));
        (self.takeoff, self.floor, self.has_fallen) = (self.goal, feet, false);
    }

    /// A hero on the move is shown where they can land. One who stops at the edge is also shown what is straight down.
    fn look_for_ledge(&mut self, subject: &Subject) {
        let is_still = subject.world.heroes()[subject.hero].velocity().x == 0.0;
        self.still = if is_still { self.still.saturating_add(1) } else { 0 };
        let is_wanted = subject.stance == Stance::Standing && subject.settings.look_down > 0.0;
        let reach = (LEDGE_REACH + LEDGE_TIME * subject.speed.x.abs()).min(subject.size.x);
        let ground = is_wanted
            .then(|| ground::ledge(subject, reach))
            .flatten()
            .and_then(|ledge| if self.still >= PAUSE { ledge.below.or(ledge.landing) } else { ledge.landing });
        let lingering = self.below_ledge.and_then(|(ground, ticks)| Some((ground, ticks.checked_sub(1)?)));
        self.below_ledge = match (ground, lingering) {
            (Some(new), Some((old, _))) if old > new => lingering,
            (Some(new), _) => Some((new, PAUSE)),
            (None, _) => lingering,
        };
    }

    fn fly(&mut self, subject: &Subject) {
        (self.still, self.below_ledge) = (0, None);
        self.has_fallen |= subject.feet() > self.floor + TOLERANCE;
        if self.has_fallen {
            self.floor = self.floor.max(subject.feet());
        }
        let is_high = self.floor - subject.feet() + subject.rise > subject.jump_height() + TOLERANCE;
        if subject.speed.y > 0.0 {
            self.descend(subject);
        } else {
            self.ascend(subject, is_high);
        }
        if is_high || self.has_fallen {
            self.goal = with_focus(subject, self.goal);
        }
    }

    /// Makes room for the top of the flight, but keeps the floor in view for as long as the hero fits too.
    fn ascend(&mut self, subject: &Subject, is_high: bool) {
        let needed = subject.highest_top() - subject.rise;
        let wanted = if is_high { needed.min(subject.hitbox.y - subject.rise - ROOM_TO_RISE) } else { needed };
        let keeping_floor = self.floor + LEAST_FLOOR_SHOWN - subject.size.y;
        let fits = keeping_floor <= subject.highest_top() + TOLERANCE;
        let goal = if fits { wanted.max(keeping_floor) } else { wanted };
        if goal < self.goal - TOLERANCE {
            self.goal = goal;
        }
    }

    /// Goes back to where it was before the flight or, below the floor, on to where it will rest after the landing.
    fn descend(&mut self, subject: &Subject) {
        if !self.has_fallen && self.goal >= self.takeoff {
            return;
        }
        let (feet, lowest, look_down) = (subject.feet(), resting_band(subject).to, subject.settings.look_down);
        let landing = ground::landing(subject);
        let wanted = match landing {
            Some(ground) if !self.has_fallen && ground < self.floor - TOLERANCE => self.takeoff.min(ground - lowest),
            _ if !self.has_fallen => self.takeoff,
            Some(ground) if look_down > 0.0 => ground - lowest,
            Some(ground) => ground.min(feet + lag(subject)) - lowest,
            None => feet + lag(subject) + look_down - lowest,
        };
        // The hero goes to the very top of the view only when the ground is about to fit.
        let ground = landing.unwrap_or(if self.has_fallen { f64::INFINITY } else { self.floor });
        let stretched = (ground + FLOOR_SHOWN - subject.size.y).min(subject.highest_top()) + lag(subject);
        let roomy = subject.hitbox.y - ROOM_TO_FALL + lag(subject);
        let limit = if stretched + ROOM_TO_RISE >= ground - subject.size.y { roomy.max(stretched) } else { roomy };
        self.goal = self.goal.max(wanted.min(limit));
    }
}

/// How far the view trails a goal that falls with the hero.
fn lag(subject: &Subject) -> f64 {
    (subject.speed.y / subject.settings.follow_speed).min(LEGROOM)
}

/// The top of a view that shows `ground` as well as the standing hero, or else as much of the way down as it can.
fn showing(subject: &Subject, ground: f64) -> f64 {
    let (head, flush) = (subject.feet() - subject.height(), ground - subject.size.y);
    let fits = flush + LEAST_FLOOR_SHOWN <= head - HEAD_MARGIN;
    (flush + FLOOR_SHOWN).min(head - if fits { HEAD_MARGIN } else { ROOM_TO_FALL })
}

/// The nearest top to `top` that also shows the place that a maker has marked, as far as the hero allows.
fn with_focus(subject: &Subject, top: f64) -> f64 {
    let Some(place) = subject.focus() else { return top };
    let height = subject.size.y;
    let showing_place = Span::new(place.bottom() + FLOOR_SHOWN - height, place.y - FLOOR_SHOWN).clamp(top);
    let head = subject.feet() - subject.height() - subject.rise;
    showing_place.min(top.max(head - LOOK_MARGIN)).max(top.min(subject.feet() + LOOK_MARGIN - height))
}

/// How near to the top of the view, and how far from it, a standing hero's feet may be.
fn resting_band(subject: &Subject) -> Span {
    let (height, half) = (subject.size.y, subject.settings.dead_zone_height / 2.0);
    let middle = height / 2.0 + 1.5;
    let spare = HEAD_MARGIN + if subject.world.moves_of(subject.hero).any() { ROOM_FOR_MOVES } else { 0.0 };
    // At most three quarters of the view, to the half tile.
    let headroom = (subject.jump_height() + subject.height() + spare).min((height * 1.5).floor() / 2.0);
    let highest = (middle - half).max(headroom).max(height - MOST_LEGROOM);
    Span::new(highest, (middle + half).min(height - LEGROOM).max(highest))
}
