# The race on boards of 50 to 100 cells, 5,000 games each, as a student would write it.
import random


def roll(k: int) -> int:
    total = 0
    while True:
        face = random.randint(1, k)
        total += face
        if face != k:
            return total


def game(n: int, k: int) -> int:
    square = turns = 0
    while square != n - 1:
        square = (square + roll(k)) % n
        turns += 1
    return turns


random.seed(1)
print(sum(game(n, 10) for n in range(50, 101) for _ in range(5000)))
