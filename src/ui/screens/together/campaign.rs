//! What co-op adds to each player's own saved game.

use crate::game::store::{Progress, SavedPlaythrough};
use crate::online::{CoopWin, PackPlace, Seat};
use crate::ui::Context;

/// The room's listing at which the player's saved game stands.
pub fn saved_place(seat: &Seat, context: &Context) -> Option<usize> {
    let listings = seat.room.state().lobby.listings.clone();
    let first = listings.first()?.place()?;
    let level = &context.saves.profile().progress(&first.pack_id)?.journey.as_ref()?.level;
    listings.iter().position(|entry| entry.place().is_some_and(|place| place.listed().file == *level))
}

/// Saves the wins that the player has had a hero in since last time, and enters their times.
pub fn keep_wins(seat: &Seat, context: &mut Context) {
    for win in seat.member.take_wins() {
        if let Some(leaderboard) = context.leaderboard() {
            leaderboard.submit_team(&win);
        }
        let (entry, lives) = (win.room_level.entry.clone(), context.config.rules.player.lives);
        if let Some(place) = entry.place() {
            context.saves.change_progress(&place.pack_id, move |progress, _| credit(progress, &win, lives));
        }
    }
}

fn credit(progress: &mut Progress, win: &CoopWin, lives: u32) {
    let Some(place) = win.room_level.entry.place() else { return };
    let file = &place.listed().file;
    progress.cleared.insert(file.clone());
    progress.secret_exits.extend(win.is_by_secret_exit.then(|| file.clone()));
    for gem in win.gems.iter() {
        progress.gems.entry(file.clone()).or_default().insert(gem as u32);
    }
    move_on(progress, place, lives);
}

/// A saved game that stood at this level goes on to the next. One that is elsewhere stays, so that nothing is skipped.
fn move_on(progress: &mut Progress, place: &PackPlace, lives: u32) {
    let main_path = || place.pack.levels.iter().filter(|level| !level.is_extra()).map(|level| &level.file);
    let file = &place.listed().file;
    if progress.journey.as_ref().map(|journey| &journey.level).or(main_path().next()) != Some(file) {
        return;
    }
    let before = progress.journey.take().unwrap_or(SavedPlaythrough { lives, ..SavedPlaythrough::default() });
    let next = main_path().skip_while(|level| *level != file).nth(1).cloned();
    // A game that a friend has helped with sets no record.
    progress.journey = next.map(|level| SavedPlaythrough { level, is_irregular: true, midway: None, ..before });
}
