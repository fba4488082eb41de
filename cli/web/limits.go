package web

// This file bounds the server's memory and shares out its processors. A request takes a share of
// each limit that it needs, and holds it until its answer is ready:
//
//   - The bytes of a large body, while it arrives.
//   - A place among the searches, which is all that an ordinary board or a played word needs.
//   - A place in a queue, for work that can be slow: large boards and bodies, generating, and
//     queries. Each kind has its own, so a flood of one kind leaves the others served.
//
// The request then trades them for the bytes of its answer, until the client has read it.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/boggledb/boggledb/solver"
)

// The limits that docs/serving.md states.
const (
	defaultTimeout     = 5 * time.Second
	defaultMaxSearches = 128

	maxRequestBytes = 1 << 20
	maxCells        = 1024
	maxGenerated    = 100     // boards in one request
	maxSolvedWords  = 300_000 // of a board whose words come with their paths
	maxSearchBytes  = 256     // of a pattern, or of letters
	maxListedWords  = 1_000_000

	// These are for all requests at once.
	maxBodiesBytes  = 16 * maxRequestBytes
	maxAnswersBytes = 48 << 20
	maxGenerating   = 4
	maxQueries      = 2

	defaultPageSize = 20
	maxPageSize     = 1000
	// A page ends early once it is this long, as a stored board can be huge.
	maxPageBytes = 8 << 20

	// The cache holds up to this many pairs of a dictionary and rules, and this many words. The
	// dictionary in use is kept whatever its size.
	maxCachedGames = 16
	maxCachedWords = 5_000_000

	// A client is dropped if it takes longer than stallTimeout over writeChunk bytes of its answer,
	// or than answerTimeout over all of it.
	writeChunk    = 64 << 10
	stallTimeout  = 5 * time.Second
	answerTimeout = time.Minute
)

// Work is measured in cells, as by [sizeOf].
const (
	wordsPerCell  = 100
	ordinarySize  = 64                  // 8x8, or 4x4 with a wildcard
	largestSize   = 2048                // a board that has every word of the dictionary
	largeCapacity = largestSize * 3 / 2 // one of the largest, and smaller ones beside it
	bytesPerCell  = maxRequestBytes / largestSize
	// A body or an answer up to these lengths costs no more than its connection does.
	smallBody   = 16 << 10
	smallAnswer = 64 << 10
)

// A load says how a route counts against the limits.
type load int

const (
	// light is quick work, such as storing one word. It takes a place among the searches.
	light load = iota
	// bySize is work on a board. The route calls [limits.startSearch] once it knows the board.
	bySize
	// query reads much of the database. It waits its turn, and has a time limit.
	query
)

type limits struct {
	bodies, answers                      *semaphore.Weighted // in bytes
	searches, large, generating, queries *queue
}

func newLimits(maxSearches int) *limits {
	return &limits{
		bodies:     semaphore.NewWeighted(maxBodiesBytes),
		answers:    semaphore.NewWeighted(maxAnswersBytes),
		searches:   newQueue(fmt.Sprintf("searches at once (%d)", maxSearches), maxSearches, 0, 0),
		large:      newQueue("large boards and requests at once", largeCapacity, 64, time.Second),
		generating: newQueue("generators at once", maxGenerating, 128, 2*time.Second),
		queries:    newQueue("queries at once", maxQueries, 128, 2*time.Second),
	}
}

// holdings are the shares of the limits that one request has taken.
type holdings struct {
	releases  []func()
	size      int // its share of limits.large
	searching bool
}

type holdingsKey struct{}

func withHoldings(ctx context.Context) (context.Context, *holdings) {
	held := new(holdings)
	return context.WithValue(ctx, holdingsKey{}, held), held
}

func holdingsOf(ctx context.Context) *holdings { return ctx.Value(holdingsKey{}).(*holdings) }

func (h *holdings) add(from *semaphore.Weighted, share int) {
	h.releases = append(h.releases, func() { from.Release(int64(share)) })
}

func (h *holdings) release() {
	for _, release := range slices.Backward(h.releases) {
		release()
	}
	*h = holdings{}
}

// A queue lets so much work run at once, and so many requests wait for so long. It refuses the
// rest, so that an overloaded server stays quick to answer.
type queue struct {
	what       string
	running    *semaphore.Weighted
	waiting    atomic.Int64
	maxWaiting int64
	maxWait    time.Duration
}

func newQueue(what string, capacity int, maxWaiting int64, maxWait time.Duration) *queue {
	running := semaphore.NewWeighted(int64(capacity))
	return &queue{what: what, running: running, maxWaiting: maxWaiting, maxWait: maxWait}
}

// enter takes a share of the queue's capacity for the request whose context this is.
func (q *queue) enter(ctx context.Context, share int) error {
	if !q.running.TryAcquire(int64(share)) {
		waiting, cancel := context.WithTimeout(ctx, q.maxWait)
		defer cancel()
		defer q.waiting.Add(-1)
		if q.waiting.Add(1) > q.maxWaiting || q.running.Acquire(waiting, int64(share)) != nil {
			return overloaded(q.what)
		}
	}
	holdingsOf(ctx).add(q.running, share)
	return nil
}

func overloaded(what string) refusal {
	return refusef(http.StatusServiceUnavailable,
		"the server is at its limit of %s: try again shortly", what)
}

// sizeOf estimates the work of solving a board. A wildcard gives about four times the words.
func sizeOf(board solver.Board) int {
	size := board.Rows() * board.Cols()
	for tile := range board.Tiles() {
		if tile == solver.Wildcard && size < largestSize {
			size *= 4
		}
	}
	return size
}

// startSearch admits a request to do work of some size. One that waits to do large work holds no
// place among the searches, which are thus left for ordinary requests.
func (l *limits) startSearch(ctx context.Context, size int) error {
	if err := l.startLarge(ctx, size); err != nil {
		return err
	}
	held := holdingsOf(ctx)
	if held.searching {
		return nil
	}
	held.searching = true
	return l.searches.enter(ctx, 1)
}

// startGenerating is [limits.startSearch] for making boards, which can take the whole time limit
// however small they are.
func (l *limits) startGenerating(ctx context.Context, size int) error {
	// In this order, a flood of large ones waits without holding the generators.
	if err := l.startLarge(ctx, size); err != nil {
		return err
	}
	if err := l.generating.enter(ctx, 1); err != nil {
		return err
	}
	return l.startSearch(ctx, size)
}

// startLarge raises a request's share of the large work to this size.
func (l *limits) startLarge(ctx context.Context, size int) error {
	held := holdingsOf(ctx)
	size = min(size, largestSize)
	if size <= max(ordinarySize, held.size) {
		return nil
	}
	more := size - held.size
	held.size = size
	return l.large.enter(ctx, more)
}

// readBody reads a request's body. A long one is large work, as it can take fifty times its length
// once it is decoded.
func (l *limits) readBody(ctx context.Context, body io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(body, smallBody))
	if err == nil && len(data) == smallBody {
		if !l.bodies.TryAcquire(maxRequestBytes) {
			// A client that is still sending would see a broken connection in place of the answer.
			_, _ = io.Copy(io.Discard, body)
			return nil, overloaded("long requests at once")
		}
		holdingsOf(ctx).add(l.bodies, maxRequestBytes)
		var rest []byte
		rest, err = io.ReadAll(body)
		data = append(data, rest...)
	}
	switch {
	case hasType[*http.MaxBytesError](err):
		return nil, refusef(http.StatusRequestEntityTooLarge,
			"the request is past the limit of %d bytes", maxRequestBytes)
	case err != nil:
		return nil, badRequestf("the request was cut short")
	}
	return data, l.startLarge(ctx, len(data)/bytesPerCell)
}

// trade gives up a request's shares for the bytes of its answer, so that a slow reader keeps no one
// from working. Without room for those, it keeps them: the answer may be that of a recorded solve,
// so it is too late to refuse.
func (l *limits) trade(held *holdings, answer []byte) {
	if len(answer) <= smallAnswer {
		held.release()
	} else if l.answers.TryAcquire(int64(cap(answer))) {
		held.release()
		held.add(l.answers, cap(answer))
	}
}

// writeJSON sends an answer, and drops a client that stops reading it.
func writeJSON(w http.ResponseWriter, status int, body []byte) {
	body = append(body, '\n')
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	start := time.Now()
	for chunk := range slices.Chunk(body, writeChunk) {
		limitWrite(w, min(stallTimeout, answerTimeout-time.Since(start)))
		if _, err := w.Write(chunk); err != nil {
			return // The client has gone, or has been dropped.
		}
	}
}

func limitWrite(w http.ResponseWriter, limit time.Duration) {
	// It fails for a writer with no connection, which no client can stall.
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(limit))
}

// runQuery answers in turn, and within the time limit.
func (h *handler) runQuery(ctx context.Context, e endpoint, in input) ([]byte, error) {
	if err := h.limits.queries.enter(ctx, 1); err != nil {
		return nil, err
	}
	ctx, cancel := h.limitTime(ctx)
	defer cancel()
	answer, err := e.call(ctx, in)
	// SQLite reports an interrupted query in words of its own.
	if err != nil && errors.Is(context.Cause(ctx), solver.ErrTimeout) {
		return nil, refusef(http.StatusUnprocessableEntity,
			"the query took longer than the limit of %v: ask for less, or use the command",
			h.options.Timeout)
	}
	return answer, err
}

// limitTime bounds a search. Loading a dictionary and waiting for a commit are left outside it:
// neither is the request's fault, and a commit that was cut short would leave its outcome unknown.
func (h *handler) limitTime(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, h.options.Timeout, solver.ErrTimeout)
}

func checkSize(rows, cols int) error {
	if rows*cols > maxCells {
		return refusef(http.StatusRequestEntityTooLarge,
			"a board of %dx%d is past the limit of %d cells", rows, cols, maxCells)
	}
	return nil
}

func tooManyWords(limit int) refusal {
	return refusef(http.StatusUnprocessableEntity,
		"the answer would be past the limit of %d words: ask for less, or use the command", limit)
}
