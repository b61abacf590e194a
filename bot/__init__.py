"""What happens at a table: lobby, seats, match, turn clock and screens. Pure, like the engine."""
