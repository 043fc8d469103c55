"""The twin of shared_trees.zel."""

from __future__ import annotations


class Node:
    __slots__ = ("key", "left", "parent", "right")

    def __init__(self, key: int, parent: Node | None) -> None:
        self.key, self.parent = key, parent
        self.left: Node | None = None
        self.right: Node | None = None

    def first(self) -> Node:
        node = self
        while node.left is not None:
            node = node.left
        return node

    def successor(self) -> Node | None:
        if self.right is not None:
            return self.right.first()
        node = self
        while node.parent is not None and node.parent.right is node:
            node = node.parent
        return node.parent


class Tree:
    def __init__(self) -> None:
        self.root: Node | None = None
        self.size = 0

    def insert(self, key: int) -> None:
        parent, node = None, self.root
        while node is not None:
            if key == node.key:
                return
            parent = node
            node = node.left if key < node.key else node.right
        node = Node(key, parent)
        if parent is None:
            self.root = node
        elif key < parent.key:
            parent.left = node
        else:
            parent.right = node
        self.size += 1

    def has(self, key: int) -> bool:
        node = self.root
        while node is not None:
            if key == node.key:
                return True
            node = node.left if key < node.key else node.right
        return False


def main() -> None:
    state, total = 1, 0
    for _ in range(60):
        tree = Tree()
        for _ in range(5000):
            state = state * 48271 % 2147483647
            tree.insert(state % 20000)
        total += sum(tree.has(key) for key in range(1, 2001))
        node = tree.root.first() if tree.root else None
        while node is not None:
            total += node.key
            node = node.successor()
        total += tree.size
    print(total)


main()
