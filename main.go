// Command boggledb imports word lists, solves Boggle boards and keeps their history in SQLite.
// Run "boggledb --help" for its commands.
package main

import (
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"syscall"

	"github.com/boggledb/boggledb/cli"
	"github.com/boggledb/boggledb/internal/interrupt"
)

func main() {
	if os.Getenv("GOGC") == "" {
		tuneCollector()
	}
	// With SIGPIPE ignored, a closed pipe is a failed write, and the database is closed properly.
	signal.Ignore(syscall.SIGPIPE)
	ctx := interrupt.Context(cli.ExitInterrupted)
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// tuneCollector puts off garbage collection until the heap is 20 MiB, not 4, for as long as little of
// it is in use. Collecting while a trie loads frees nothing: with ENABLE2K, waiting takes a sixth off
// the processor time of a run on one board. A long listing would otherwise collect every 500 rows.
//
// Once more is in use, collections come early, which is cheap as a trie holds no pointers. Recording 100,000
// boards then peaks at 86 MiB, against 100 at Go's default and 145 if the first setting were kept.
func tuneCollector() {
	const smallHeap, smallHeapPercent, largeHeapPercent = 4 << 20, 500, 50
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	if metrics.Read(live); live[0].Value.Uint64() < smallHeap {
		debug.SetGCPercent(smallHeapPercent)
	} else {
		debug.SetGCPercent(largeHeapPercent)
	}
	// Nothing refers to this object, so its cleanup runs after the next collection.
	runtime.AddCleanup(new(*int), func(struct{}) { tuneCollector() }, struct{}{})
}
