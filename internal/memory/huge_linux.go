package memory

import "golang.org/x/sys/unix"

// adviseHuge is only advice: if it fails, the pages are ordinary ones.
func adviseHuge(b []byte) { _ = unix.Madvise(b, unix.MADV_HUGEPAGE) }
