"""What spans the systems: the turn, setting up, forecasts and simulations."""
