"""A domain's figures, from which its sheets and their explanations are made."""
