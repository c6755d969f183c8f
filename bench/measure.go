package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// seconds is a time, or +Inf for a peer that was stopped.
type seconds float64

func since(start time.Time) seconds { return seconds(time.Since(start).Seconds()) }

func (s seconds) String() string {
	switch {
	case math.IsInf(float64(s), 1):
		return fmt.Sprintf("> %v", patience)
	case s < 1e-3:
		return digits(float64(s)*1e6) + " µs"
	case s < 1:
		return digits(float64(s)*1e3) + " ms"
	}
	return digits(float64(s)) + " s"
}

// digits keeps three significant ones, without an exponent.
func digits(x float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 3, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// speedUp says how many times as fast as the peer we are.
func speedUp(ours, peer seconds) string {
	if math.IsInf(float64(peer), 1) {
		return "> " + digits(float64(patience/ours))
	}
	return digits(float64(peer / ours))
}

func median(times []seconds) seconds { return slices.Sorted(slices.Values(times))[len(times)/2] }

// repeated returns the mean time of some calls.
func repeated(repeats int, do func()) seconds {
	start := time.Now()
	for range repeats {
		do()
	}
	return since(start) / seconds(repeats)
}

// typical returns the median time of the calls that fit in a second. It times quick
// ones in batches, since reading the clock takes as long as they do.
func typical(do func()) seconds {
	var times []seconds
	for start, batch := time.Now(), 1; since(start) < 1; {
		times = append(times, repeated(batch, do))
		batch = 1 + int(1e-4/times[len(times)-1])
	}
	return median(times)
}

func heading(columns ...string) {
	fmt.Println()
	row(columns...)
	row(slices.Repeat([]string{"---"}, len(columns))...)
}

func row(cells ...string) { fmt.Println("|", strings.Join(cells, " | "), "|") }

func commandLine(args []string) string { return "`" + strings.Join(args, " ") + "`" }
