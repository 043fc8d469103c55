# Backtracking with lists: count the solutions of the n-queens puzzle.
def place(n: int, row: int, cols: list[bool], ups: list[bool], downs: list[bool]) -> int:
    if row == n:
        return 1
    count = 0
    for col in range(n):
        up = row + col
        down = row - col + n
        if not (cols[col] or ups[up] or downs[down]):
            cols[col] = ups[up] = downs[down] = True
            count += place(n, row + 1, cols, ups, downs)
            cols[col] = ups[up] = downs[down] = False
    return count


n = 12
print(place(n, 0, [False] * n, [False] * (2 * n), [False] * (2 * n)))
