# Zagier's determinant of the matrix q^kendall(y/x), from the Fourier blocks.
n = int(args[0]) if args else 4
q = Symbol("q")

blocks = posdef("q^kendall", n=n, all=True).characteristic_polynomials
determinant = prod([((-1)^b.partition.dimension() * b.polynomial.at(x=0))^b.partition.dimension() for b in blocks])
formula = prod([(1 - q^(k*k + k))^(factorial(n) * (n - k) / (k*k + k)) for k in range(1, n)])
print(determinant.factor())
print("equal to Zagier's product:", determinant == formula)
