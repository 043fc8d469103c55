# Allocation: build binary trees out of two-item lists and count their nodes.
Tree = list["Tree"]


def build(depth: int) -> Tree:
    if depth == 0:
        return []
    return [build(depth - 1), build(depth - 1)]


def count(tree: Tree) -> int:
    if not tree:
        return 1
    return 1 + count(tree[0]) + count(tree[1])


def main() -> None:
    kept = build(15)
    total = 0
    for _ in range(300):
        total += count(build(12))
    print(total + count(kept))


main()
