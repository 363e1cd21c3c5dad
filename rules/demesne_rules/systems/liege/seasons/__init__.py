"""Weather, plague, harvest and the population roll."""
