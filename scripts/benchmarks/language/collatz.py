# Integer arithmetic: the start value with the longest Collatz chain.
def steps(n: int) -> int:
    count = 0
    while n != 1:
        if n % 2 == 0:
            n = n // 2
        else:
            n = 3 * n + 1
        count += 1
    return count


def main(limit: int) -> None:
    best, most = 1, 0
    for n in range(1, limit + 1):
        count = steps(n)
        if count > most:
            best, most = n, count
    print(best, most)


main(200000)
