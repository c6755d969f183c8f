// Package outfile writes files so that a failed or interrupted run leaves what was
// there before.
package outfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// A Set is the files that one run is writing. Its zero value is empty.
type Set struct {
	mutex sync.Mutex
	files []*File
}

// A File is written beside its destination, and takes its place on Commit.
type File struct {
	*os.File
	path   string // as the user gave it
	target string // empty for a device or pipe, which is written directly
}

// Create starts a file. It keeps the permissions of one that it will replace, and
// follows a symbolic link.
func (s *Set) Create(path string) (*File, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	f := &File{path: path}
	old, err := os.Stat(path)
	if err == nil {
		// This also refuses a file that is read-only, which renaming would not.
		if f.File, err = os.OpenFile(path, os.O_WRONLY, 0); err != nil || !old.Mode().IsRegular() {
			return f, f.explain(err)
		}
		f.Close()
	}
	if f.target, err = filepath.EvalSymlinks(path); err != nil {
		f.target = path
	}
	temporary := filepath.Join(filepath.Dir(f.target), ".symtool-"+rand.Text())
	if f.File, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		return nil, f.explain(err)
	}
	if s.files = append(s.files, f); old != nil {
		err = f.Chmod(old.Mode().Perm())
	}
	return f, f.explain(err)
}

// Write names the destination in its errors, not the temporary file.
func (f *File) Write(data []byte) (int, error) {
	n, err := f.File.Write(data)
	return n, f.explain(err)
}

func (f *File) explain(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", f.path, inner.Err)
	}
	return err
}

// Commit finishes the file.
func (f *File) Commit() error {
	if err := f.Close(); err != nil || f.target == "" {
		return f.explain(err)
	}
	return os.Rename(f.Name(), f.target)
}

// Discard removes whatever has not been committed. It may be called at any time,
// from any goroutine.
func (s *Set) Discard() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, f := range s.files {
		f.Close()
		os.Remove(f.Name())
	}
}
