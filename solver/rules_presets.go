package solver

// Stored solves name their preset, so a preset can never change.

import "math"

// Contest returns the rules of the programming contests: every word counts, words of one or two
// letters for no points, and Q is only Q.
func Contest() Rules {
	points := Points{
		{From: 3, Points: 1}, {From: 5, Points: 2}, {From: 6, Points: 3},
		{From: 7, Points: 5}, {From: 8, Points: 11},
	}
	return Rules{Preset: "contest", MinLength: 1, Points: points, Moves: 8}
}

// Boggle returns the rules of the boxed game: three letters or more, and Q is QU.
func Boggle() Rules {
	r := Contest()
	r.Preset, r.MinLength, r.Q = "boggle", 3, QIsQU
	return r
}

// big returns the rules of Big Boggle: four letters or more.
func big() Rules {
	r := Boggle()
	r.Preset, r.MinLength = "big", 4
	return r
}

// superBig returns the rules of Super Big Boggle: as big, with two points a letter from nine.
func superBig() Rules {
	r := big()
	r.Preset = "superbig"
	r.Points = append(r.Points, PointStep{From: 9, Points: 18, PerLetter: 2})
	return r
}

// wordHunt returns the rules of Word Hunt: 100, 400, 800 and 1400 points from three letters, then
// 400 more a letter.
func wordHunt() Rules {
	points := Points{
		{From: 3, Points: 100}, {From: 4, Points: 400}, {From: 5, Points: 800},
		{From: 6, Points: 1400, PerLetter: 400},
	}
	return Rules{Preset: "wordhunt", MinLength: 3, Points: points, Moves: 8}
}

// algospot returns the rules of Algospot's BOGGLE: as [Contest], but a path may reuse a cell.
func algospot() Rules {
	r := Contest()
	r.Preset, r.Reuse = "algospot", true
	return r
}

// wordSearch returns the rules of [Contest] without diagonal moves.
func wordSearch() Rules {
	r := Contest()
	r.Preset, r.Moves = "wordsearch", 4
	return r
}

// Ruzzle returns the rules of Ruzzle: its own letter values, and 5 points a letter from the fifth.
// Like the presets wordblitz and withfriends, it follows open-source solvers, not the game's makers.
func Ruzzle() Rules {
	return phoneGame("ruzzle", ruzzleValues(), Points{{From: 5, Points: 5, PerLetter: 5}})
}

// wordBlitz returns the rules of Word Blitz: Scrabble's letter values, and a word's length to the
// power of 1.35, rounded.
func wordBlitz() Rules {
	points := make(Points, MaxWordLength)
	for i := range points {
		length := i + 1
		worth := math.Round(math.Pow(float64(length), 1.35))
		points[i] = PointStep{From: length, Points: int(worth)}
	}
	return phoneGame("wordblitz", scrabbleValues(), points)
}

// withFriends returns the rules of Boggle With Friends: its own letter values; 3, 6, 10, 15 and 20
// points for five to nine letters, then 5 more a letter; and Q is QU.
func withFriends() Rules {
	r := phoneGame("withfriends", withFriendsValues(), Points{
		{From: 5, Points: 3}, {From: 6, Points: 6}, {From: 7, Points: 10},
		{From: 8, Points: 15, PerLetter: 5},
	})
	r.Q = QIsQU
	return r
}

func phoneGame(name string, values LetterValues, points Points) Rules {
	return Rules{Preset: name, MinLength: 2, Points: points, Moves: 8, LetterValues: values}
}

// presets holds functions, so that finding one preset by its name does not build the others.
var presets = []struct {
	name  string
	rules func() Rules
}{
	{"contest", Contest}, {"boggle", Boggle}, {"big", big}, {"superbig", superBig},
	{"wordhunt", wordHunt}, {"algospot", algospot}, {"wordsearch", wordSearch},
	{"ruzzle", Ruzzle}, {"wordblitz", wordBlitz}, {"withfriends", withFriends},
}

// Presets returns the named rules, the default first: contest, boggle, big, superbig, wordhunt,
// algospot, wordsearch, ruzzle, wordblitz and withfriends. [ParseRules] gives one by its name.
func Presets() []Rules {
	all := make([]Rules, len(presets))
	for i, preset := range presets {
		all[i] = preset.rules()
	}
	return all
}

// presetNamed returns the default rules and false for a name that no preset has.
func presetNamed(name string) (Rules, bool) {
	for _, preset := range presets {
		if preset.name == name {
			return preset.rules(), true
		}
	}
	return Contest(), false
}
