# Diaconis and Shahshahani: random transpositions mix n cards in about (n log n)/2 steps.
n = int(args[0]) if args else 52
cutoff = round(n * log(n) / 2)
every = max(1, cutoff // 3)

mixing = walk("n*(cayley == 0) + 2*(cayley == 1)", n=n, steps=6 * every, every=every, output="shuffle.svg")
print("the cut-off is near", cutoff)
for d in mixing.distances:
    print(d.steps, round(d.total_variation, 4))
