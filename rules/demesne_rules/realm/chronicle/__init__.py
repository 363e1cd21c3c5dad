"""The public history: the gazette of each turn, proclamations and the review of each year."""
