package fieldset

// What a player may see of an open round.

import (
	"encoding/json"
	"strconv"
	"time"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/solver/generate"
)

// RoundView returns the fields of a round, with a page of its standings.
func RoundView() field.Set[db.RoundView] {
	type view = db.RoundView
	own := field.Object("own", OwnResult(), func(v *view) *view { return v })
	return field.Set[view]{
		field.Text("code", func(v *view) string { return v.Code }),
		field.Int("id", func(v *view) int64 { return v.SolveID }),
		field.Text("board", func(v *view) string { return v.Board.String() }),
		field.Text("dictionary", func(v *view) string { return v.Dictionary }),
		field.Text("rules", func(v *view) string { return v.Rules }),
		field.OptionalText("name", func(v *view) string { return v.Name }),
		field.OptionalText("tag", func(v *view) string { return v.Tag }),
		field.Int("word_count", func(v *view) int { return v.WordCount }),
		field.Int("common_count", func(v *view) int { return v.CommonCount }),
		field.Int("max_score", func(v *view) int { return v.MaxScore }),
		field.OptionalInt("seconds", func(v *view) int { return v.Seconds }),
		field.Time("closes_at", func(v *view) time.Time { return v.ClosesAt }),
		field.Bool("cancel", func(v *view) bool { return v.Cancel }),
		field.Bool("closed", func(v *view) bool { return v.Closed }),
		field.Int("player_count", func(v *view) int { return v.PlayerCount }),
		field.Objects("players", Ranked(), func(v *view) []db.PlayerResult { return v.Players }),
		field.OptionalText("next", func(v *view) string { return v.Next }),
		own.When(func(v *view) bool { return v.Own != nil }),
	}
}

// Ranked returns the fields of a row of standings, which has no words.
func Ranked() field.Set[db.PlayerResult] {
	return append(field.Set[db.PlayerResult]{
		field.Text("player", func(p *db.PlayerResult) string { return p.Name }),
		field.Int("score", func(p *db.PlayerResult) int { return p.Score }),
		field.Int("rank", func(p *db.PlayerResult) int { return p.Rank }),
	}, progress()...)
}

func progress() field.Set[db.PlayerResult] {
	elapsed := field.Float("elapsed", func(p *db.PlayerResult) float64 { return seconds(p.Elapsed) })
	return field.Set[db.PlayerResult]{
		elapsed.When(func(p *db.PlayerResult) bool { return !p.JoinedAt.IsZero() }),
		field.Bool("finished", func(p *db.PlayerResult) bool { return p.Finished || p.JoinedAt.IsZero() }),
	}
}

func seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }

// OwnResult returns the fields that only the player with the key may see. The view must have Own.
func OwnResult() field.Set[db.RoundView] {
	type view = db.RoundView
	hasFinished := func(v *view) bool { return v.Own.Finished }
	secondsLeft := field.Float("seconds_left", func(v *view) float64 {
		return seconds(max(0, time.Duration(v.Seconds)*time.Second-v.ReadAt.Sub(v.Own.JoinedAt)))
	})
	missed := field.Objects("missed", ScoredWord(), func(v *view) []db.ScoredWord { return v.Missed })
	finders := marshalled("finders", func(v *view) map[string]int { return v.Finders })
	return append(
		field.Embed(append(PlayerResult(), progress()...), func(v *view) *db.PlayerResult { return v.Own }),
		secondsLeft.When(func(v *view) bool { return v.Seconds > 0 }),
		marshalled("hints", func(v *view) hints { return newHints(v.Hints, v.Left) }),
		missed.When(hasFinished),
		finders.When(hasFinished),
	)
}

// Submission returns the fields of [Check], and then what the word has done for its player.
func Submission() field.Set[db.Submission] {
	return append(
		field.Embed(Check(), func(s *db.Submission) *Finding { return &Finding{s.Play, s.Refusal} }),
		field.Int("score", func(s *db.Submission) int { return s.Score }),
		field.Bool("repeat", func(s *db.Submission) bool { return s.Repeat }),
		field.Bool("kept", func(s *db.Submission) bool { return s.Kept }),
		marshalled("hints", func(s *db.Submission) hints { return newHints(s.Hints, s.Left) }),
	)
}

type hints struct {
	generate.Hints
	Left map[string]int `json:"left"` // by length; a schema allows only text as a key
}

func newHints(grids generate.Hints, left map[int]int) hints {
	h := hints{grids, make(map[string]int, len(left))}
	for length, words := range left {
		h.Left[strconv.Itoa(length)] = words
	}
	return h
}

// marshalled returns a field that encoding/json writes. It must hold only words and numbers.
func marshalled[T, V any](name string, get func(*T) V) field.Field[T] {
	return field.Custom(name, func(line []byte, record *T) []byte {
		value, _ := json.Marshal(get(record)) // cannot fail for those
		return append(line, value...)
	}).Like(*new(V))
}
