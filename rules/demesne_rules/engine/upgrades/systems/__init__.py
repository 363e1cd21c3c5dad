"""Steps for what one rule system stores."""
