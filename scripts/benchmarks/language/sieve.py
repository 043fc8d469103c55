# List reads and writes: count primes with the sieve of Eratosthenes.
def sieve(n: int) -> int:
    prime = [True] * (n + 1)
    count = 0
    for i in range(2, n + 1):
        if prime[i]:
            count += 1
            for j in range(i * i, n + 1, i):
                prime[j] = False
    return count


def main() -> None:
    total = 0
    for _ in range(100):
        total += sieve(100000)
    print(total)


main()
