package outfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyACommitReplacesTheOldFile(t *testing.T) {
	for commit, want := range map[bool]string{false: "old", true: "new"} {
		folder := t.TempDir()
		path := filepath.Join(folder, "result")
		if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
		before, _ := os.Stat(path)
		var files Set
		file, err := files.Create(path)
		if err == nil {
			_, err = file.Write([]byte("new"))
		}
		if err == nil && commit {
			err = file.Commit()
		}
		if files.Discard(); err != nil {
			t.Fatal(err)
		}
		got, _ := os.ReadFile(path)
		after, _ := os.Stat(path)
		if left, _ := os.ReadDir(folder); string(got) != want || len(left) != 1 || after.Mode() != before.Mode() {
			t.Errorf("the file holds %q with the mode %v, and the folder holds %v", got, after.Mode(), left)
		}
	}
}
