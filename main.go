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
	if os.Getenv("GOGC") == "" {
		paceCollections()
	}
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

// paceCollections puts off the first garbage collection until the heap is 20 MiB, not 4: collecting
// while a trie loads frees nothing, and makes a run on one board half as long again. The later ones
// come early, to keep a long run's memory level. They are cheap, as a trie holds no pointers.
func paceCollections() {
	debug.SetGCPercent(500)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, 50)
}
