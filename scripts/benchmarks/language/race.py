# Dice race: roll an exploding d10 (a 10 rolls again and adds) round a circular
# board until the piece lands exactly on the last square. Prints the total turns.
def play(size: int, games: int, seed: int) -> tuple[int, int]:
    turns = 0
    for _ in range(games):
        square = 0
        while square != size - 1:
            face = 10
            while face == 10:
                seed = seed * 48271 % 2147483647
                face = seed % 10 + 1
                square += face
            square %= size
            turns += 1
    return turns, seed


def main() -> None:
    total, seed = 0, 42
    for size in range(50, 101):
        turns, seed = play(size, 2500, seed)
        total += turns
    print(total)


main()
