# Write names.csv: a million invented rows.
import random

r = random.Random(1)
syl = "ka lo mi nu pe ra si to vu we an el is or ud ba de fi go hu".split()
names = sorted({"".join(r.choices(syl, k=r.randint(2, 4))).title() for _ in range(60000)})
with open("names.csv", "w") as f:
    f.write("year,name,sex,count\n")
    for i in range(1_000_000):
        year = 1880 + i * 140 // 1_000_000
        f.write(f"{year},{r.choice(names)},{r.choice('FM')},{r.randint(5, 5000)}\n")
print(len(names))
