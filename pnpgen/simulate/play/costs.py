"""What the simulator's work costs, in steps. Budgets count steps and not seconds, so every machine agrees."""

# How many items make one step, by what is done with each.
BUILT = 4
EVALUATED = 8
SCANNED = 16
GROUPED = 32
COPIED = 256
BITS_ADDED = 8_000
BITS_MULTIPLIED = 200

# The steps that one of these takes.
SEARCH_BRANCH = 10
STATE_KEY = 6
SAMPLED_DEAL = 8
COMPILED_STEP = 30
PLAYER_COUNT = 40


class OutOfBudget(Exception):
    """The work has had its share of steps. It may go on when it is given more."""


class SearchTooLarge(Exception):
    """An exact answer is out of reach, whatever the budget."""


class Meter:
    """Counts the steps of work that can be stopped and taken up again."""

    def __init__(self) -> None:
        self.spent = 0
        self.allowed = 0

    def check(self) -> None:
        if self.spent > self.allowed:
            raise OutOfBudget
