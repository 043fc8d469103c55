# Comparisons and swaps: quicksort random numbers and print a checksum.
def quicksort(items: list[int], low: int, high: int) -> None:
    if low >= high:
        return
    pivot = items[(low + high) // 2]
    i, j = low, high
    while i <= j:
        while items[i] < pivot:
            i += 1
        while items[j] > pivot:
            j -= 1
        if i <= j:
            items[i], items[j] = items[j], items[i]
            i += 1
            j -= 1
    quicksort(items, low, j)
    quicksort(items, i, high)


def main(n: int) -> None:
    seed = 42
    items = []
    for _ in range(n):
        seed = seed * 48271 % 2147483647
        items.append(seed % 1000000)
    quicksort(items, 0, n - 1)
    checksum = 0
    for item in items:
        checksum = (checksum * 31 + item) % 1000000007
    print(checksum)


main(600000)
