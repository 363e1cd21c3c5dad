"""LIEGE: the farming year, plague, armies that live off the land, unrest, revolt and pacts."""
