// Times Symmetrica on one question, and prints the seconds and then the answer
// modulo 1000003, since Symmetrica abbreviates long integers.
//
// Usage: symmetrica value SHAPE CLASS | column CLASS | kronecker LAMBDA MU NU,
// with partitions as in 3,1,1. A column's answer is not printed.
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <symmetrica/def.h>
#include <symmetrica/macro.h>

static OP partition(char *text) {
	OP parts = callocobject(), p = callocobject();
	m_il_v(0, parts);
	for (char *part = strtok(text, ","); part; part = strtok(NULL, ",")) {
		inc(parts);
		m_i_i(atoi(part), S_V_I(parts, S_V_LI(parts) - 1));
	}
	m_v_pa(parts, p);
	return p;
}

static void answer(char question, OP *p, OP result) {
	OP a = callocobject(), b = callocobject(), product = callocobject();
	if (question == 'v') {
		charvalue(p[0], p[1], result, NULL);
	} else if (question == 'c') {
		m_pa_ps(p[0], a);
		t_POWSYM_SCHUR(a, b);
	} else {
		m_part_sc(p[0], a);
		m_part_sc(p[1], b);
		mult(a, b, product);
		m_part_sc(p[2], a);
		scalarproduct(product, a, result);
	}
	freeall(a);
	freeall(b);
	freeall(product);
}

int main(int argc, char **argv) {
	anfang();
	OP p[3], result = callocobject();
	for (int i = 2; i < argc && i < 5; i++) p[i - 2] = partition(argv[i]);
	int runs = 0;
	clock_t start = clock();
	for (; clock() - start < CLOCKS_PER_SEC / 5; runs += runs + 1)
		for (int i = 0; i <= runs; i++) answer(argv[1][0], p, result);
	printf("%.9g\n", (double)(clock() - start) / CLOCKS_PER_SEC / runs);
	if (EMPTYP(result)) return 0;
	OP prime = callocobject(), residue = callocobject();
	m_i_i(1000003, prime);
	mod(result, prime, residue);
	println(residue);
	return 0;
}
