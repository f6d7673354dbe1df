//! What the game keeps for a player.
