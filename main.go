// Command boggledb imports word lists, solves Boggle boards and keeps their history in SQLite.
// Run "boggledb --help" for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/boggledb/boggledb/cli"
)

func main() {
	postponeFirstCollection()
	// A closed pipe then comes as a failed write, and the database is closed properly.
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		// Signals in quick succession are one: timeout(1), say, signals the process and then its group.
		time.Sleep(250 * time.Millisecond)
		// A later signal, or a write that stays blocked, ends the process. The file is safe either way.
		stop()
		time.Sleep(2 * time.Second)
		os.Exit(cli.ExitInterrupted)
	})
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// postponeFirstCollection lets the heap reach 32 MiB, not 4, before its first garbage collection.
// Collecting while a trie loads frees nothing, and makes a run on one board half as long again.
func postponeFirstCollection() {
	usual := debug.SetGCPercent(800)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
