package main

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A progressBar shows the current stage on the terminal, once the work has proved
// to be long. Its zero value is ready.
type progressBar struct {
	mutex   sync.Mutex
	bar     *progressbar.ProgressBar
	stage   string
	stopped bool
}

var started = time.Now()

func (p *progressBar) update(stage string, done, total int) {
	const patience, steps = 500 * time.Millisecond, 1000
	if time.Since(started) < patience || !p.mutex.TryLock() {
		return
	}
	defer p.mutex.Unlock()
	if p.stopped {
		return
	}
	if stage != p.stage {
		p.clear()
		p.stage, p.bar = stage, progressbar.NewOptions(steps,
			progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(stage), progressbar.OptionSetWidth(25),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(true))
	}
	p.bar.Set(min(steps-1, steps*done/max(total, 1))) // a full bar would not be redrawn
}

func (p *progressBar) clear() {
	if p.bar != nil {
		p.bar.Clear()
	}
}

// above returns a writer that takes the bar away first.
func (p *progressBar) above(w io.Writer) io.Writer { return clearing{p, w} }

type clearing struct {
	*progressBar
	w io.Writer
}

func (c clearing) Write(text []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.clear()
	c.bar, c.stage = nil, ""
	return c.w.Write(text)
}

func (p *progressBar) stop() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.clear()
	p.bar, p.stopped = nil, true
}
