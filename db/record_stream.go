package db

// Solving a stream of boards. Package pipeline runs the stages; this file says what each does.

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"

	"github.com/boggledb/boggledb/db/internal/pipeline"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/bulk"
	"github.com/boggledb/boggledb/solver"
)

// A BoardSource supplies [Game.SolveAll], as [importer.BoardReader] does.
type BoardSource interface {
	// Read waits for one board, and then fills into with as many as are at hand. It returns
	// [io.EOF] at the end, and must return when ctx ends.
	Read(ctx context.Context, into []importer.Input) (int, error)
}

// Feed makes a [BoardSource] of a sequence, such as generated boards. An error in the sequence ends
// it. Like a reader, the source can be read through once. A board's place is its number, from 1.
//
// The sequence runs on a goroutine of its own, from the first Read until it yields after that
// Read's context has ended. So where a stream stops early, one step of it may outlast the stream.
func Feed(boards iter.Seq2[solver.Board, error]) BoardSource { return &feed{boards: boards} }

// FeedSlice makes a [BoardSource] of boards in memory.
func FeedSlice(boards []solver.Board) BoardSource {
	return Feed(func(yield func(solver.Board, error) bool) {
		for i := 0; i < len(boards) && yield(boards[i], nil); {
			i++
		}
	})
}

type feed struct {
	boards iter.Seq2[solver.Board, error]
	ready  chan solver.Board
	count  int   // of the boards read
	err    error // set before ready is closed
}

func (f *feed) run(ctx context.Context) {
	defer close(f.ready)
	for board, err := range f.boards {
		f.err = cmp.Or(err, ctx.Err())
		if f.err != nil {
			return
		}
		select {
		case f.ready <- board:
		case <-ctx.Done():
			f.err = ctx.Err()
			return
		}
	}
	f.err = io.EOF
}

func (f *feed) Read(ctx context.Context, into []importer.Input) (n int, err error) {
	if f.ready == nil {
		f.ready = make(chan solver.Board, len(into))
		go f.run(ctx)
	}
	for ; n < len(into) && (n == 0 || len(f.ready) > 0); n++ {
		select {
		case board, more := <-f.ready:
			if !more {
				return n, f.err
			}
			f.count++
			into[n] = importer.Input{Board: board, Place: importer.Place{File: "board", Line: f.count}}
		case <-ctx.Done():
			return n, ctx.Err()
		}
	}
	return n, nil
}

// StreamOptions say what [Game.SolveAll] does with each board.
type StreamOptions struct {
	Record bool   // commit each solve to history before handing it over
	Tag    string // stored with each solve
	Words  bool   // fill in each solve's Words and, under rules with letter values, Points
	Paths  bool   // fill in those and Paths; the solver's timeout covers the search for them
	// OnFault, if set, is told in its turn of each board that is malformed or times out, and the
	// stream carries on. Otherwise such a board ends it.
	OnFault func(error)
	// OwnRules solves a board that names its rules, as a line of JSON may, under those.
	OwnRules bool
	// Summary, if set, is filled in when the stream ends, with the solves that were handed over.
	Summary *Summary
	// CountWords fills in the summary's Words too.
	CountWords bool
}

// SolveAll solves a stream of boards on all the solver's jobs, and hands the results to emit in
// input order. The solves of one call have the same rules. The slice and the Words and Paths in it
// are valid only during the call; emit may be nil.
// Like [Game.Record], it puts each board in the dictionary's spelling.
//
// When recording it commits in batches, and at once whenever the source pauses. If it stops early,
// the boards before the fault have been recorded and handed over.
func (g *Game) SolveAll(
	ctx context.Context, source BoardSource, options StreamOptions, emit func([]Solve) error,
) error {
	if err := g.store.Writable(); err != nil && options.Record {
		return err
	}
	if err := checkText("tag", options.Tag); err != nil {
		return err
	}
	s := &stream{game: g, options: options, emit: emit}
	stages := pipeline.Stages[streamBatch]{
		Source: source, Workers: g.solver.Jobs(), NewWorker: s.newWorker, Emit: s.handOver,
		OnFault: options.OnFault,
	}
	if options.Record {
		stages.Writer = &streamWriter{store: g.store}
	}
	err := pipeline.Run(ctx, stages)
	if options.Summary != nil {
		*options.Summary = s.summing.summary()
	}
	return err
}

// A stream is one run of SolveAll.
type stream struct {
	game    *Game
	options StreamOptions
	emit    func([]Solve) error
	summing summing
	touched byte // never read; it stops the compiler from dropping the prefetch in handOver
}

// A streamBatch is a batch with the memory that its results refer to, all of which is used again.
type streamBatch struct {
	batch
	buffer bulk.Buffer[solver.Board, solver.Result]
}

func (s *stream) handOver(b *streamBatch) error {
	defer clear(b.solves) // so that a spare batch keeps no board alive
	if len(b.solves) == 0 {
		return nil
	}
	if s.options.Summary != nil {
		s.summing.add(&b.batch)
	}
	if s.emit == nil {
		return nil
	}
	// The longest words are scattered in the dictionary's text. Prefetching them in one loop lets the
	// cache misses overlap, which takes 3% off a run that prints rolled boards.
	for i := range b.solves {
		if longest := b.solves[i].Longest; longest != "" {
			s.touched |= longest[0]
		}
	}
	return s.emit(b.solves)
}

// A worker is one goroutine's share of a stream.
type worker struct {
	*stream
	speller *boardSpeller
	// tools has those of each set of rules that has been used lately, by their text in the input.
	tools map[string]workerTools
}

// workerTools solve boards under one set of rules.
type workerTools struct {
	game    *Game
	counter bulk.Counter[solver.Board, solver.Result] // nil unless words are counted
}

func (s *stream) newWorker() pipeline.Worker[streamBatch] {
	return &worker{stream: s, speller: newBoardSpeller(s.game), tools: map[string]workerTools{}}
}

// rulesOf returns the text of the rules for an input, or "" for the stream's own.
func (w *worker) rulesOf(input *importer.Input) string {
	if w.options.OwnRules {
		return input.Rules
	}
	return ""
}

func (w *worker) toolsFor(rulesText string) (tools workerTools, err error) {
	const mostKept = 8 // A counter takes megabytes.
	if tools, known := w.tools[rulesText]; known {
		return tools, nil
	}
	tools.game = w.game
	if rulesText != "" {
		rules, err := solver.ParseRules(rulesText)
		if err == nil {
			rules.Digraphs = "" // They were those of the list that the line was written with.
			tools.game, err = w.game.WithRules(rules, w.game.options...)
		}
		if err != nil {
			return tools, fmt.Errorf("rules: %w", err)
		}
	}
	if w.options.CountWords {
		tools.counter = bulk.NewCounter(tools.game.solver)
	}
	if len(w.tools) == mostKept {
		w.Close()
	}
	w.tools[rulesText] = tools
	return tools, nil
}

// Close hands in the counts of words, and drops the tools.
func (w *worker) Close() {
	for _, tools := range w.tools {
		if tools.counter != nil {
			w.summing.addWords(tools.counter.All())
		}
	}
	clear(w.tools)
}

// Solve fills a batch with boards that have the same rules.
func (w *worker) Solve(
	ctx context.Context, inputs []importer.Input, b *streamBatch,
) (used, bytes int, fault error) {
	rulesText := w.rulesOf(&inputs[0])
	tools, err := w.toolsFor(rulesText)
	if err != nil {
		b.solves = b.solves[:0]
		return 1, 0, &importer.Error{Place: inputs[0].Place, Err: err}
	}
	if b.game != tools.game {
		b.buffer = bulk.NewBuffer(tools.game.solver)
	}
	b.batch = batch{
		game: tools.game, tag: w.options.Tag, solves: b.solves[:0], rows: b.rows[:0], array: b.array,
	}
	b.buffer.Reset()
	for ; used < len(inputs) && fault == nil && b.bytes < pipeline.BatchBytes; used++ {
		input := &inputs[used]
		if w.rulesOf(input) != rulesText {
			break
		}
		if input.Err != nil {
			fault = input.Err
		} else if err := w.solve(ctx, tools, b, input.Board); err != nil {
			fault = &importer.Error{Place: input.Place, Err: err}
		}
	}
	if w.needsOnlyScores(b.game) {
		for i, word := range b.buffer.Longest() {
			b.solves[i].Longest = word
		}
	}
	if !w.options.Record {
		solvedAt := now()
		for i := range b.solves {
			b.solves[i].SolvedAt = solvedAt
		}
	}
	return used, b.bytes, fault
}

// solve adds a board's solve to a batch.
func (w *worker) solve(
	ctx context.Context, tools workerTools, b *streamBatch, board solver.Board,
) error {
	board, err := w.speller.spell(board)
	if err != nil {
		return err
	}
	if w.needsOnlyScores(b.game) {
		score, count, err := b.buffer.Score(ctx, board)
		if err == nil {
			b.add(board, &solver.Result{Score: score, Count: count})
		}
		return err
	}
	if w.needsOnlyRows(b.game) {
		result, words, err := b.buffer.SolveAsJSON(ctx, board)
		if err == nil {
			b.addRowWith(b.add(board, &result), words)
		}
		return err
	}
	result, err := w.search(ctx, tools, b, board)
	if err != nil {
		return err
	}
	solve := b.add(board, &result)
	if w.options.Record {
		b.addRow(solve)
	}
	if !w.options.Words && !w.options.Paths {
		solve.Words, solve.Points = nil, nil
		b.buffer.Reset()
	}
	return nil
}

// needsWords reports whether a game's words must be listed: for the caller, or to score their paths.
func (w *worker) needsWords(g *Game) bool {
	o := &w.options
	return o.Words || o.Paths || o.CountWords || g.rules.HasLetterValues()
}

// needsOnlyScores reports whether a game's words are neither listed nor stored.
func (w *worker) needsOnlyScores(g *Game) bool { return !w.options.Record && !w.needsWords(g) }

// needsOnlyRows reports whether a game's words are stored only in the rows of solves. With digraphs,
// word_points needs them too.
func (w *worker) needsOnlyRows(g *Game) bool {
	return w.options.Record && !w.needsWords(g) && g.rules.Digraphs == ""
}

// search finds no more about a board than the options need.
func (w *worker) search(
	ctx context.Context, tools workerTools, b *streamBatch, board solver.Board,
) (result solver.Result, err error) {
	switch {
	case w.options.Paths:
		result, err = b.buffer.SolvePaths(ctx, board)
	case w.options.Words || w.options.Record:
		result, err = b.buffer.Solve(ctx, board)
	case tools.counter != nil:
		return tools.counter.Score(ctx, board)
	default:
		return b.game.solver.Score(ctx, board)
	}
	if err == nil && tools.counter != nil {
		// A counter takes no list of words, so it searches the board again.
		_, err = tools.counter.Score(ctx, board)
	}
	return result, err
}

// A streamWriter is a stream's [pipeline.Writer].
type streamWriter struct {
	store    *Store
	recorder *recorder // nil unless a transaction is open
}

func (w *streamWriter) Prepare(ctx context.Context) { w.store.file.PrepareToWrite(ctx) }

func (w *streamWriter) Write(ctx context.Context, b *streamBatch) error {
	if len(b.solves) == 0 {
		return nil
	}
	if w.recorder == nil {
		tx, err := w.store.file.BeginUnsynced(ctx)
		if err != nil {
			return err
		}
		w.recorder = w.store.newRecorder(tx)
	}
	defer clear(b.rows) // so that a batch that is held or reused keeps no text alive
	return w.recorder.insert(ctx, &b.batch)
}

func (w *streamWriter) Commit() (wrote bool, err error) {
	if w.recorder == nil {
		return false, nil
	}
	defer w.Rollback()
	return true, w.recorder.tx.Commit()
}

func (w *streamWriter) Rollback() {
	if w.recorder != nil {
		w.recorder.tx.End()
		w.recorder = nil
	}
}

func (w *streamWriter) Sync() error { return w.store.file.Sync() }

func (w *streamWriter) Checkpoint(ctx context.Context) { w.store.file.Checkpoint(ctx) }
