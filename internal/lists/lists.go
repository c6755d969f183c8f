// Package lists has what package slices lacks.
package lists

// Map converts each item, and stops at the first error.
func Map[S, T any](items []S, convert func(S) (T, error)) (values []T, err error) {
	values = make([]T, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		values[i], err = convert(items[i])
	}
	return values, err
}
