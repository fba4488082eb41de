package web

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/boggledb/boggledb/cli/internal/request"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// A gameCache keeps the games that were used last, up to maxCachedGames and maxWords.
type gameCache struct {
	store    *db.Store
	options  []solver.Option
	maxWords int
	// asking bounds the queries of requests that no limit counts yet, as each needs a connection.
	asking *semaphore.Weighted
	// loading admits one load at a time. Requests that arrive together for one dictionary then load
	// it once, and those for many do not all build a trie at once.
	loading *semaphore.Weighted

	// resolving admits one look-up of a reference at a time, and guards the two fields below.
	resolving *semaphore.Weighted
	latest    resolution
	// lastDefault is the last default dictionary that the store gave, if it has given one.
	lastDefault *db.Dictionary

	mutex  sync.Mutex
	games  []cachedGame // the one used last comes first
	common map[spelledList]*solver.Trie
}

// A resolution is the answer of a look-up that began at some time.
type resolution struct {
	ref        string
	began      time.Time
	dictionary db.Dictionary
}

// A spelledList is a version's label, and the spelling that its words are wanted in.
type spelledList struct {
	label    string
	spelling importer.Spelling
}

type cachedGame struct {
	version version
	rules   string
	game    *db.Game
}

// A version identifies a dictionary. The time tells a built-in list apart from an earlier copy of
// itself, which has the same label but may have been deleted from the database.
type version struct {
	label   string
	created int64
}

func newGameCache(store *db.Store, options ...solver.Option) *gameCache {
	c := &gameCache{
		store:     store,
		asking:    semaphore.NewWeighted(maxJobs),
		resolving: semaphore.NewWeighted(1),
		options:   options,
		maxWords:  maxCachedWords,
		loading:   semaphore.NewWeighted(1),
		common:    map[spelledList]*solver.Trie{},
	}
	// This notes the default at the start. A request that needs it will report any failure.
	_, _ = c.resolve(context.Background(), "")
	return c
}

// ask runs a quick query for a request that no limit counts yet.
func ask[T any](ctx context.Context, c *gameCache, query func() (T, error)) (none T, _ error) {
	if err := c.asking.Acquire(ctx, 1); err != nil {
		return none, err
	}
	defer c.asking.Release(1)
	return query()
}

// resolve finds the dictionary that a reference names. An old answer will not do, as another process
// may import a version at any time. But requests that wait together can share a look-up that began
// after they arrived, which nearly triples the rate of 64 clients.
func (c *gameCache) resolve(ctx context.Context, ref string) (db.Dictionary, error) {
	arrived := time.Now()
	if err := c.resolving.Acquire(ctx, 1); err != nil {
		return db.Dictionary{}, err
	}
	defer c.resolving.Release(1)
	if c.latest.ref == ref && c.latest.began.After(arrived) {
		return c.latest.dictionary, nil
	}
	began := time.Now()
	d, err := c.lookUp(ctx, ref)
	if err == nil {
		c.latest = resolution{ref, began, d}
	}
	return d, err
}

// lookUp asks the store. When a second list leaves that with no default, the server keeps the one
// that it had, so that an import does not stop its clients.
func (c *gameCache) lookUp(ctx context.Context, ref string) (db.Dictionary, error) {
	d, err := c.store.Dictionary(ctx, ref)
	switch {
	case ref == "" && err == nil:
		c.lastDefault = &d
	case errors.Is(err, db.ErrNoDefault) && c.lastDefault != nil:
		if kept, keptErr := c.headOf(ctx, *c.lastDefault); !errors.Is(keptErr, db.ErrNoDictionary) {
			return kept, keptErr
		}
	}
	return d, err
}

// headOf returns the head of a former default's list. A built-in one gave way to the first list that
// was imported, though no request may have come in time to see that.
func (c *gameCache) headOf(ctx context.Context, former db.Dictionary) (db.Dictionary, error) {
	if !former.Numbered() {
		all, err := c.store.Dictionaries(ctx)
		if err != nil {
			return db.Dictionary{}, err
		}
		isList := func(d db.Dictionary) bool { return d.Numbered() && d.Name != request.Offensive }
		if first := slices.IndexFunc(all, isList); first >= 0 {
			former = all[first]
			c.lastDefault = &former
		}
	}
	return c.store.Dictionary(ctx, cmp.Or(former.Name, db.Unnamed))
}

// get resolves the reference each time, so a version that another process imports is seen at once.
func (c *gameCache) get(ctx context.Context, ref string, rules solver.Rules) (*db.Game, error) {
	d, err := c.resolve(ctx, ref)
	if err != nil {
		return nil, err
	}
	wanted := cachedGame{version: version{d.Label, d.CreatedAt.Unix()}, rules: rules.String()}
	if game, err := c.fromMemory(wanted, rules); game != nil || err != nil {
		return game, err
	}

	if err := c.loading.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.loading.Release(1)
	// Another request may have loaded it during the wait.
	if game, err := c.fromMemory(wanted, rules); game != nil || err != nil {
		return game, err
	}
	loaded, err := c.store.Game(ctx, d.Label, solver.Contest())
	if err != nil {
		return nil, err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.add(wanted, loaded, rules)
}

// fromMemory returns nil unless the dictionary is in memory, under these rules or any others.
func (c *gameCache) fromMemory(wanted cachedGame, rules solver.Rules) (*db.Game, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	var sameWords *db.Game
	for i, cached := range c.games {
		if cached.version != wanted.version {
			continue
		}
		if cached.rules == wanted.rules {
			c.games = slices.Insert(slices.Delete(c.games, i, i+1), 0, cached)
			return cached.game, nil
		}
		sameWords = cached.game
	}
	if sameWords == nil {
		return nil, nil
	}
	return c.add(wanted, sameWords, rules)
}

// add caches a dictionary under the wanted rules. That reads nothing, so any failure is the fault of
// the rules, such as digraphs that the list lacks. The caller holds the mutex.
func (c *gameCache) add(wanted cachedGame, sameWords *db.Game, rules solver.Rules) (_ *db.Game, err error) {
	if wanted.game, err = sameWords.WithRules(rules, c.options...); err != nil {
		return nil, badField("rules", err)
	}
	c.putFirst(wanted)
	return wanted.game, nil
}

// putFirst adds a game, and drops the oldest that no longer fit. The caller holds the mutex.
func (c *gameCache) putFirst(added cachedGame) {
	c.games = slices.Insert(c.games, 0, added)
	counted := map[version]bool{} // Games with one dictionary share its words.
	words := 0
	for i, cached := range c.games {
		if !counted[cached.version] {
			counted[cached.version] = true
			words += cached.game.Dictionary().WordCount
		}
		if i == maxCachedGames || words > c.maxWords && len(counted) > 1 {
			c.games = slices.Delete(c.games, i, len(c.games))
			return
		}
	}
}

// commonWords is [db.Game.CommonWords]. It keeps the lists that it loads, until they are too many.
func (c *gameCache) commonWords(ctx context.Context, game *db.Game, ref string) (*solver.Trie, error) {
	d, err := c.resolve(ctx, ref)
	if err != nil {
		return nil, err
	}
	key := spelledList{d.Label, game.Dictionary().Options.Spelling}
	cached := func() *solver.Trie {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		return c.common[key]
	}
	if trie := cached(); trie != nil {
		return trie, nil
	}
	if err := c.loading.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.loading.Release(1)
	if trie := cached(); trie != nil {
		return trie, nil
	}
	trie, err := game.CommonWords(ctx, d.Label)
	if err != nil {
		return nil, err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	words := trie.Len()
	for _, other := range c.common {
		words += other.Len()
	}
	// Common words are a small part of a dictionary, so they get a small part of the memory.
	if len(c.common) == maxCachedGames || words > c.maxWords/5 {
		clear(c.common)
	}
	c.common[key] = trie
	return trie, nil
}
