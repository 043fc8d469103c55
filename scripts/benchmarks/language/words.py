# String building and map counting: make random words and find the commonest.
def main(total: int) -> None:
    syllables = ["ka", "lo", "mi", "nu", "pe", "ra", "si", "to", "vu", "we"]
    seed = 42
    counts: dict[str, int] = {}
    for _ in range(total):
        seed = seed * 48271 % 2147483647
        word = ""
        for _ in range(2 + seed % 3):
            seed = seed * 48271 % 2147483647
            word += syllables[seed % 10]
        counts[word] = counts.get(word, 0) + 1
    best, most = "", 0
    for word, count in counts.items():
        if count > most or (count == most and word < best):
            best, most = word, count
    print(len(counts), best, most)


main(1500000)
