# Diaconis's analysis of the 1980 APA election, and Kondor's smoothing of it.
votes = args[0] if args else "testdata/apa1980.csv"

analysis = spectrum(votes)
for c in analysis.components:
    print(c.partition, c.energy)
pair = analysis.largest_unordered[0]
print("candidates", " and ".join(pair.items), "in ranks", pair.ranks, "gain", round(pair.effect))

smoothed = smooth(votes, output="apa_smoothed.svg")
print("beta", round(smoothed.beta, 4))
spectrum(votes, only="second_order_unordered", output="apa_pairs.svg")
