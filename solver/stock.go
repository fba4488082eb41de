package solver

// A letterStock counts the letters that a board's tiles supply.
type letterStock struct {
	capitals  [len(capitals)]int
	others    map[string]int
	wildcards int
}

func (s *letterStock) fill(g *grid) {
	if s.others == nil {
		s.others = map[string]int{}
	}
	clear(s.others)
	clear(s.capitals[:])
	s.wildcards = g.tiles[wildcardTile].count
	for _, tile := range g.tiles {
		for letter := range Letters(tile.long) {
			s.add(letter, tile.count)
		}
	}
}

// add changes a letter's count and returns the new one.
func (s *letterStock) add(letter string, change int) int {
	if len(letter) == 1 && isCapital(letter[0]) {
		s.capitals[letter[0]-'A'] += change
		return s.capitals[letter[0]-'A']
	}
	count := s.others[letter] + change
	if s.others[letter] = count; count == 0 {
		delete(s.others, letter)
	}
	return count
}

// suffices reports whether there are enough of each letter for a word, with wildcards to make up
// what is short.
func (s *letterStock) suffices(word string) bool {
	short := 0
	for letter := range Letters(word) {
		short += oneIf(s.add(letter, -1) < 0)
	}
	for letter := range Letters(word) {
		s.add(letter, 1)
	}
	return short <= s.wildcards
}

// firstMissing returns the first letter of a word that no tile can supply, if there is one.
func (s *letterStock) firstMissing(word string) (string, bool) {
	for letter := range Letters(word) {
		if s.add(letter, 0) == 0 && s.wildcards == 0 {
			return letter, true
		}
	}
	return "", false
}
