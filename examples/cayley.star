# q^cayley is PSD on S_n exactly when |q| <= 1/(n-1), or q is 1/k or -1/k for a whole k.
degrees = range(2, int(args[0]) + 1 if args else 13)
bounds = []
for n in degrees:
    pieces = posdef("q^cayley", n=n, solve="q").psd_set
    bounds.append([p.to_exact for p in pieces if p.from_exact <= 0 and 0 <= p.to_exact][0])
    print(n, bounds[-1], [p.to_exact for p in pieces if p.from_exact > 0])
plot("cayley.svg", degrees, bounds, xlabel="n", ylabel="largest q of the interval")
