package generate

import (
	"testing"

	"github.com/boggledb/boggledb/solver"
)

func TestOnlyRollsThatMayRepeatAreAllRemembered(t *testing.T) {
	trie, err := solver.NewTrie([]string{"QUIZ", "BOX", "JAM", "FLOWN", "PYGMY", "THICK", "VERDS"})
	if err != nil {
		t.Fatal(err)
	}
	s, err := solver.New(trie, solver.Boggle())
	if err != nil {
		t.Fatal(err)
	}
	const count = fewBoards + 10
	remembered := func(tiles Tiles) int {
		from, err := openSource(t.Context(), s, Brief{}, Options{Tiles: tiles, Seed: "1"})
		if err != nil {
			t.Fatal(err)
		}
		defer from.close()
		filter := newDuplicateFilter(from, nil, 0)
		for range count {
			if _, err := filter.next(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		return len(filter.seen)
	}
	for _, dice := range DiceSets() {
		if got := remembered(Tiles{Dice: &dice}); got != fewBoards {
			t.Errorf("%s dice: %d boards are remembered, want %d", dice.Name, got, fewBoards)
		}
	}
	if got := remembered(Tiles{Rows: 3, Cols: 3}); got != count {
		t.Errorf("3x3: %d boards are remembered, want all %d", got, count)
	}
}
