"""Forces under any rules: raising, paying, marching and feeding them."""
