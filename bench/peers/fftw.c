// Times FFTW's real one-dimensional transform, planned with FFTW_MEASURE.
//
// Usage: fftw LENGTH WISDOM-FILE. It prints "ready" after planning. For each
// line "forward REPEATS" or "inverse REPEATS" on standard input it prints the
// seconds that one transform took. The arrays get huge pages, as ours do.
#include <fftw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

static double now(void) {
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec + 1e-9 * t.tv_nsec;
}

static void *allocate(size_t bytes) {
	size_t page = 2 << 20, rounded = (bytes / page + 1) * page;
	void *p = aligned_alloc(page, rounded);
	if (!p) exit(1);
#ifdef MADV_HUGEPAGE
	madvise(p, rounded, MADV_HUGEPAGE);
#endif
	return p;
}

int main(int argc, char **argv) {
	if (argc != 3) return 2;
	size_t n = atol(argv[1]);
	double *x = allocate(n * sizeof *x);
	fftw_complex *y = allocate((n / 2 + 1) * sizeof *y);
	fftw_import_wisdom_from_filename(argv[2]);
	fftw_plan forward = fftw_plan_dft_r2c_1d(n, x, y, FFTW_MEASURE);
	fftw_plan inverse = fftw_plan_dft_c2r_1d(n, y, x, FFTW_MEASURE);
	fftw_export_wisdom_to_filename(argv[2]);
	puts("ready");
	fflush(stdout);

	char direction[16];
	int repeats;
	while (scanf("%15s %d", direction, &repeats) == 2) {
		// The inverse destroys its input. Zeros stay finite under repetition,
		// and cost the same as any other normal numbers.
		memset(x, 0, n * sizeof *x);
		memset(y, 0, (n / 2 + 1) * sizeof *y);
		fftw_plan plan = strcmp(direction, "forward") ? inverse : forward;
		double start = now();
		for (int i = 0; i < repeats; i++) fftw_execute(plan);
		printf("%.9g\n", (now() - start) / repeats);
		fflush(stdout);
	}
	return 0;
}
