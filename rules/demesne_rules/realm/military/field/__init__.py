"""Forces on the march: routes, days, borders, meetings and attacks."""
