"""What every rule system shares: time, dice, land, money, orders and matters."""
