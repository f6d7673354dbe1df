//! The places from which a hero can neither win nor die.
//!
//! A survey wanders over the level, and notes which places lead to which. Each place that was not seen to lead to a win or a
//! death then gets a search of its own. It is a trap only if that search runs out of places, and not out of budget.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicBool;

use super::explorer::{Explorer, Next, Place, Spread};
use super::{Unfairness, UnfairnessKind};
use crate::game::solve::guide::Guide;
use crate::game::solve::state::has_footing;
use crate::sim::{Form, Input, TICKS_PER_SECOND, World};

/// The searches for ways out may take the budget of this many questions between them.
const MOST_QUESTIONS: u64 = 3;

const SURVEY: Patience = Patience { ticks: 10_000, ticks_per_place: 200 };
const WAY_OUT: Patience = Patience { ticks: 40_000, ticks_per_place: 400 };

/// How long a trapped hero waits for something to come and end it, in ticks.
const LONGEST_WAIT: u32 = 120 * TICKS_PER_SECOND;

/// A search has run out of places once it has played this long without coming to a new one.
struct Patience {
    ticks: usize,
    ticks_per_place: usize,
}

impl Patience {
    fn is_over(&self, idle_ticks: usize, places: usize) -> bool {
        idle_ticks > self.ticks + self.ticks_per_place * places
    }
}

/// A big hero breaks bricks that shut a small one in.
type Spot = (Place, bool);

fn spot_of(world: &World) -> Spot {
    (Place::of(world), world.hero().form() == Form::Small)
}

/// The spots where a hero has had a footing, numbered in the order that they were found.
#[derive(Default)]
struct Graph {
    numbers: HashMap<Spot, usize>,
    nodes: Vec<Node>,
}

struct Node {
    /// The first world that was seen there, while it may be a trap.
    suspect: Option<World>,
    comes_from: Vec<usize>,
}

impl Graph {
    /// Follows a try by one tick. `last` is the node where it last had a footing.
    fn follow(&mut self, world: &World, last: &mut Option<usize>) {
        if !world.is_playing() {
            return last.iter().for_each(|&node| self.clear(node));
        }
        if !has_footing(world) {
            return;
        }
        let node = *self.numbers.entry(spot_of(world)).or_insert_with(|| {
            self.nodes.push(Node { suspect: Some(world.clone()), comes_from: Vec::new() });
            self.nodes.len() - 1
        });
        match last.replace(node) {
            Some(from) if self.nodes[node].suspect.is_none() => self.clear(from),
            Some(from) if !self.nodes[node].comes_from.contains(&from) => self.nodes[node].comes_from.push(from),
            _ => {}
        }
    }

    /// Notes that `node` is no trap, and so neither is any that leads to it.
    fn clear(&mut self, node: usize) {
        let mut due = vec![node];
        while let Some(node) = due.pop() {
            self.nodes[node].suspect = None;
            due.append(&mut self.nodes[node].comes_from);
        }
    }

    fn has_way_out(&self, world: &World) -> bool {
        let is_cleared = |&node: &usize| self.nodes[node].suspect.is_none();
        !world.is_playing() || has_footing(world) && self.numbers.get(&spot_of(world)).is_some_and(is_cleared)
    }
}

pub fn find(
    start: &World,
    run: &[Input],
    guide: &mut Guide,
    question_budget: u64,
    cancel: &AtomicBool,
) -> Vec<Unfairness> {
    // The clock ends every attempt. A hero who cannot die would find a trap in every pit of spikes.
    if start.level().time_limit.is_some() || start.rules().assists.invincible {
        return Vec::new();
    }
    let mut graph = survey(start, run, guide, question_budget / 2, cancel);
    let (mut found, mut trapped, mut states) = (Vec::new(), HashSet::new(), 0);
    for node in 0..graph.nodes.len() {
        let Some(world) = graph.nodes[node].suspect.clone() else { continue };
        let at = Place::of(&world).tile;
        if trapped.contains(&at) || states >= MOST_QUESTIONS * question_budget {
            continue;
        }
        let mut explorer = Explorer::new(guide, Spread::TowardsGoal);
        match enclosure(&world, &graph, &mut explorer, question_budget, cancel) {
            Some(spots) => {
                let tiles = HashSet::from_iter(spots.iter().map(|(place, _)| place.tile));
                found.extend(trapped.is_disjoint(&tiles).then_some(Unfairness { at, kind: UnfairnessKind::Trap }));
                trapped.extend(tiles);
            }
            None => graph.clear(node),
        }
        states += explorer.states;
    }
    found
}

fn survey(start: &World, run: &[Input], guide: &mut Guide, budget: u64, cancel: &AtomicBool) -> Graph {
    let (mut graph, mut explorer) = (Graph::default(), Explorer::new(guide, Spread::OverFloors));
    let (mut world, mut last) = (start.clone(), None);
    for &input in run {
        explorer.seed(&world, last);
        world.step(input);
        graph.follow(&world, &mut last);
    }
    let mut idle_ticks = 0;
    explorer.explore(budget, cancel, |world, _, _, last| {
        let known = graph.nodes.len();
        graph.follow(world, last);
        idle_ticks = if graph.nodes.len() > known { 0 } else { idle_ticks + 1 };
        if SURVEY.is_over(idle_ticks, known) { Next::Finish(()) } else { Next::PlayOn }
    });
    graph
}

/// All the spots that can be reached from `world`, in the air too. Gives `None` if there is a way out, or may be one.
fn enclosure(
    world: &World,
    graph: &Graph,
    explorer: &mut Explorer<()>,
    budget: u64,
    cancel: &AtomicBool,
) -> Option<HashSet<Spot>> {
    let (mut spots, mut idle_ticks) = (HashSet::new(), 0);
    explorer.seed(world, ());
    let is_shut_in = explorer.explore(budget, cancel, |world, _, _, ()| {
        let is_new = spots.insert(spot_of(world));
        idle_ticks = if is_new { 0 } else { idle_ticks + 1 };
        // A lift or a tide may be slower to come than any try.
        if graph.has_way_out(world) || is_new && world.situation().near_lift {
            Next::Finish(false)
        } else if WAY_OUT.is_over(idle_ticks, spots.len()) {
            Next::Finish(true)
        } else {
            Next::PlayOn
        }
    })?;
    let mut waiting = world.clone();
    let waits_in_vain = |_| {
        waiting.step(Input::empty());
        !graph.has_way_out(&waiting)
    };
    (is_shut_in && (0..LONGEST_WAIT).all(waits_in_vain)).then_some(spots)
}
