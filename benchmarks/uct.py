"""Plain UCT with random playouts, as a yardstick. It shares only the rules with our search."""

import math

PLAYOUTS = 500
LONGEST_PLAYOUT = 200  # then a draw, since random games of Impedio may never end
EXPLORATION = math.sqrt(2)


class Node:
    def __init__(self, rules, state, step, mover, rng):
        self.state, self.step, self.mover = state, step, mover
        steps = rules.steps(state)
        self.untried = rng.sample(steps, len(steps))
        self.children, self.visits, self.total = [], 0, 0

    def select(self):
        spread = EXPLORATION * math.sqrt(math.log(self.visits))
        return max(
            self.children,
            key=lambda each: each.total / each.visits + spread / math.sqrt(each.visits),
        )


def playout(rules, state, rng):
    for _ in range(LONGEST_PLAYOUT):
        if not (steps := rules.steps(state)):
            return rules.winner(state)
        state = rules.apply(state, rng.choice(steps))
    return None


def uct_step(position, rng):
    rules = position.variant.rules
    root = Node(rules, position.state, None, None, rng)
    if len(root.untried) == 1:
        return root.untried[0]
    for _ in range(PLAYOUTS):
        path = [node := root]
        while node.children and not node.untried:
            path.append(node := node.select())
        if node.untried:
            step = node.untried.pop()
            node.children.append(
                Node(rules, rules.apply(node.state, step), step, rules.turn(node.state), rng)
            )
            path.append(node.children[-1])
        winner = playout(rules, path[-1].state, rng)
        for each in path:
            each.visits += 1
            each.total += 0 if winner is None else 1 if winner is each.mover else -1
    return max(root.children, key=lambda each: (each.visits, each.total)).step
