"""What any game needs: state, dice, orders, matters and facts. It knows no realm."""
