# Shin and Kuboyama: the codon kernel, which matches positions 0 or 3 apart, is not valid.
def codon(i, j):
    return abs(i - j) in (0, 3)

pair = ["AGTCTGA", "CGTATGC"]
k = gram(Kernel("positional(rule)", rule=codon), pair, allow_unproved=True).gram
print("Gram matrix", k, "has the determinant", k[0][0] * k[1][1] - k[0][1] * k[1][0])

check = mapping("abs(i-j) == 0 or abs(i-j) == 3")
print("the shortest counterexample is", check.counterexample.strings)
print("repaired:", check.repair, "is valid:", mapping(check.repair).valid)
