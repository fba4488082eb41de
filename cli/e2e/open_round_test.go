//go:build unix

package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// Each kill lands while eight players are sending words. The next server takes up the same round,
// and is sent every word again.
func TestKilledServerLosesNoAnsweredWord(t *testing.T) {
	const board, players = "PERS/LATG/SINE/TERS", 8
	f := emptyFolder(t)
	game := []string{"--dict", "english-common", "--rules", "ruzzle", board}
	words := decode[struct{ Words []string }](
		f.ok(append([]string{"solve", "--words", "--no-record", "--format", "jsonl"}, game...)...)).Words
	round := "open-rounds/" + strings.TrimSpace(f.ok(append([]string{"round", "--open"}, game...)...))

	var answered sync.Map // of a player and a word
	random := rand.New(rand.NewPCG(*killSeed, 0))
	for kill := range *killRounds {
		s := f.serve()
		var newWords atomic.Int64
		last := int64(1 + random.IntN(10*players))
		var playing sync.WaitGroup
		for i := range players {
			player := fmt.Sprint("p", kill/4, "-", i) // a new one before the words run out
			playing.Go(func() {
				_, err := s.try(round+"/players", fmt.Sprintf(`{"player": %q, "key": %[1]q}`, player))
				for n := 0; err == nil && n < len(words); n++ {
					var answer string
					answer, err = s.try(round+"/words", fmt.Sprintf(`{"key": %q, "word": %q}`, player, words[n]))
					if err != nil {
						break
					}
					_, wasAnswered := answered.Swap(player+" "+words[n], true)
					if wasAnswered && !decode[struct{ Repeat bool }](answer).Repeat {
						t.Errorf("%s of %s was answered, and then lost", words[n], player)
					}
					if !wasAnswered && newWords.Add(1) == last {
						_ = s.cmd.Process.Kill() // It is running, as it has just answered.
					}
				}
			})
		}
		playing.Wait()
		if newWords.Load() < last {
			t.Fatalf("only %d words were answered", newWords.Load())
		}
		s.wait()

		stored := "," + f.query("SELECT group_concat(player || ' ' || word) FROM player_words") + ","
		for entry := range answered.Range {
			if !strings.Contains(stored, fmt.Sprint(",", entry, ",")) {
				t.Fatalf("%s was answered before kill %d, but is not stored", entry, kill)
			}
		}
		f.ok("verify")
	}
}
