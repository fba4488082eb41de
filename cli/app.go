package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// An app is what every command has to hand: the standard streams and the database.
type app struct {
	stdin  io.Reader
	out    *bufio.Writer
	screen screen // behind out
	line   []byte // room to build a line in; see writeLine

	stderrMutex sync.Mutex // warnings and progress come from other goroutines
	stderr      io.Writer
	status      screen // behind stderr
	statusShown bool

	dbFlag *string
	store  *db.Store
}

func (a *app) dbPath() string {
	if a.dbFlag != nil {
		return *a.dbFlag
	}
	return cmp.Or(os.Getenv("BOGGLEDB_PATH"), "boggle.db")
}

// open returns the database, without creating it.
func (a *app) open(ctx context.Context) (_ *db.Store, err error) {
	if a.store == nil {
		a.store, err = db.OpenExisting(ctx, a.dbPath())
	}
	return a.store, err
}

// create returns the database, creating it if need be.
func (a *app) create(ctx context.Context) (_ *db.Store, err error) {
	if err := a.closeStore(); err != nil {
		return nil, err
	}
	a.store, err = db.Open(ctx, a.dbPath())
	return a.store, err
}

func (a *app) closeStore() error {
	store := a.store
	if a.store = nil; store == nil {
		return nil
	}
	return store.Close()
}

// openToWrite returns a database that can take what is made with a dictionary. A mistyped reference
// leaves no new file behind.
func (a *app) openToWrite(ctx context.Context, ref string) (*db.Store, error) {
	store, err := a.open(ctx)
	if err != nil || store.Writable() == nil {
		return store, err
	}
	if _, err := store.Dictionary(ctx, ref); err != nil {
		return nil, err
	}
	if store, err = a.create(ctx); err != nil {
		return nil, err
	}
	return store, store.Writable()
}

// game loads a dictionary for solving.
func (a *app) game(ctx context.Context, ref string, record bool, rules solver.Rules, options ...solver.Option) (*db.Game, error) {
	if record {
		if _, err := a.openToWrite(ctx, ref); err != nil {
			return nil, err
		}
	}
	store, d, err := a.dictionary(ctx, ref)
	if err != nil {
		return nil, err
	}
	return store.Game(ctx, d.Label, rules, options...)
}

// dictionary resolves a reference. If it is empty and there was a choice, a note says which was made.
func (a *app) dictionary(ctx context.Context, ref string) (*db.Store, db.Dictionary, error) {
	store, err := a.open(ctx)
	if err != nil {
		return nil, db.Dictionary{}, err
	}
	d, err := store.Dictionary(ctx, ref)
	if err != nil || ref != "" {
		return store, d, err
	}
	all, err := store.Dictionaries(ctx)
	switch {
	case !d.Numbered():
		a.note("Using the built-in dictionary %s; import a list, or choose with --dict.", d.Name)
	case slices.ContainsFunc(all, func(other db.Dictionary) bool { return other.Numbered() && other.Label != d.Label }):
		a.note("Using the newest dictionary, %s; choose another with --dict.", title(d))
	}
	return store, d, err
}

// title is a version's label, with its name if that says more.
func title(d db.Dictionary) string {
	if d.Name == "" || !d.Numbered() {
		return d.Label
	}
	return fmt.Sprintf("%s (%s)", d.Label, d.Name)
}

// print writes a line of results, as text whatever its arguments hold. A failed write shows at the
// next flush.
func (a *app) print(format string, args ...any) {
	fmt.Fprintln(a.out, printable(fmt.Sprintf(format, args...)))
}

// writeLine writes a line that was built on a.line[:0], and keeps the room for the next. Building in
// out's own free space would allocate each time that ran out.
func (a *app) writeLine(line []byte) {
	line = append(line, '\n')
	a.line = line
	_, _ = a.out.Write(line)
}

// note writes a line to standard error, as text whatever its arguments hold.
func (a *app) note(format string, args ...any) {
	a.clearStatus()
	a.stderrMutex.Lock()
	defer a.stderrMutex.Unlock()
	fmt.Fprintln(a.stderr, printable(fmt.Sprintf(format, args...)))
}

// summarize is a note that follows the results.
func (a *app) summarize(format string, args ...any) error {
	err := a.out.Flush()
	if err == nil {
		a.note(format, args...)
	}
	return err
}

// count returns "1 word" or "2 words".
func count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case noun[len(noun)-1] == 'y':
		return fmt.Sprintf("%d %sies", n, noun[:len(noun)-1])
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
