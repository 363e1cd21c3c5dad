"""What to type instead, when an order of this system is refused."""

CREATE_COMMAND = "/mandate create"
