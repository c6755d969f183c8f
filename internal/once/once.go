// Package once keeps values that are dear to make.
package once

import "sync"

// A Value is computed when it is first wanted, and again only if that failed, as it does when
// a context is cancelled. Its zero value is ready.
type Value[V any] struct {
	mutex sync.Mutex
	value *V
}

// Get returns the value.
func (c *Value[V]) Get(compute func() (V, error)) (V, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.value != nil {
		return *c.value, nil
	}
	value, err := compute()
	if err == nil {
		c.value = &value
	}
	return value, err
}
