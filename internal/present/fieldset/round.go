package fieldset

import (
	"strconv"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
)

// PlayerResult returns the fields of one player of a round. The fields points and reasons are
// objects by word, for those counted and those rejected.
func PlayerResult() field.Set[db.PlayerResult] {
	with := func(verdict db.Verdict) field.Field[db.PlayerResult] {
		words := func(p *db.PlayerResult) []string { return p.With(verdict) }
		return field.Words(string(verdict), words)
	}
	return field.Set[db.PlayerResult]{
		field.Text("player", func(p *db.PlayerResult) string { return p.Name }),
		field.Int("score", func(p *db.PlayerResult) int { return p.Score }),
		with(db.Counted),
		with(db.Cancelled),
		with(db.Rejected),
		field.Int("rank", func(p *db.PlayerResult) int { return p.Rank }),
		wordObject("points", db.Counted, func(line []byte, w db.PlayerWord) []byte {
			return strconv.AppendInt(line, int64(w.Points), 10)
		}).Like(map[string]int{}),
		wordObject("reasons", db.Rejected, func(line []byte, w db.PlayerWord) []byte {
			return field.AppendString(line, w.Reason)
		}).Like(map[string]string{}),
	}
}

// RoundPlayer returns [PlayerResult] and then the ID of the round's solve, for a row a player.
func RoundPlayer(round *db.Round) field.Set[db.PlayerResult] {
	id := field.OptionalInt("solve_id", func(*db.PlayerResult) int64 { return round.Solve.ID })
	return append(PlayerResult(), id)
}

// wordObject returns a field that has a value for each of a player's words with a verdict.
func wordObject(
	name string, verdict db.Verdict, appendValue func([]byte, db.PlayerWord) []byte,
) field.Field[db.PlayerResult] {
	return field.Custom(name, func(line []byte, p *db.PlayerResult) []byte {
		line = append(line, '{')
		members := 0
		for _, word := range p.Words {
			if word.Verdict == verdict {
				line = appendValue(field.AppendKey(line, members, word.Word), word)
				members++
			}
		}
		return append(line, '}')
	})
}

// ScoredWord returns the fields of a word with its points.
func ScoredWord() field.Set[db.ScoredWord] {
	return field.Set[db.ScoredWord]{
		field.Text("word", func(w *db.ScoredWord) string { return w.Word }),
		field.Int("points", func(w *db.ScoredWord) int { return w.Points }),
	}
}

// Standing returns the fields of one row of the leaderboard.
func Standing() field.Set[db.Standing] {
	return field.Set[db.Standing]{
		field.Text("player", func(s *db.Standing) string { return s.Player }),
		field.Int("rounds", func(s *db.Standing) int { return s.Rounds }),
		field.Int("wins", func(s *db.Standing) int { return s.Wins }),
		field.Int("score", func(s *db.Standing) int { return s.Score }),
		field.Float("mean_score", func(s *db.Standing) float64 { return s.MeanScore }),
		field.Int("best_score", func(s *db.Standing) int { return s.BestScore }),
		field.Int("word_count", func(s *db.Standing) int { return s.Words }),
		field.Text("rules", func(s *db.Standing) string { return s.Rules }),
	}
}

// Suggestion returns the fields of a word that players expected a list to have.
func Suggestion() field.Set[db.Suggestion] {
	return field.Set[db.Suggestion]{
		field.Text("word", func(s *db.Suggestion) string { return s.Word }),
		field.Int("players", func(s *db.Suggestion) int { return s.Players }),
	}
}
