// Package importer turns text, as people write and save it, into words and boards.
//
// For word lists, start with [ReadList]. It detects each file's [Layout] and returns a [List]: the
// distinct words in code-point order, with an [Account] of every entry that was read. [NewList]
// does the same for words in memory, and [Builtin] loads one of the English lists that come with
// the package.
//
// [Define] gives words their meanings from other lists, WordNet or Wiktionary.
//
// For boards, a [BoardReader] streams them from a file or a pipe, and [ParseBoard] reads a single
// one. [ReadBaekjoon] and [ReadAlgospot] read the inputs of the two contests, which hold words and
// boards together. [ReadDice] reads a set of dice, and [ReadPlayerWords] a player's list.
//
// A [Spelling] says how text becomes letters. Words and the boards they are looked for on must go
// through the same one.
//
// A fault in the input is an [*Error] with its [Place], wrapping a cause that [errors.Is] can test.
// If other options, or a conversion of the file, would settle it, the cause is a [*FixableError].
//
// # Goroutines
//
// A List and a Spelling may be shared freely, and every function may be called from several
// goroutines at once. A BoardReader is for one goroutine at a time. The callbacks of [ListOptions]
// run on the goroutine that called ReadList. If that call is cancelled while it waits on a pipe, it
// returns at once, but one read of the pipe stays pending.
package importer

// This package has the public types, and joins the internal packages that do the work:
//
//	text         encodings, line endings, and the errors that all readers share
//	source       gzip, and reading a pipe more than once
//	wordlist     the layouts of word lists, and how they are told apart
//	hunspell     the forms of a Hunspell dictionary
//	definitions  meanings from WordNet and Wiktextract, and which word each belongs to
//	spelling     case, accents and the character map
//	wordset      holding and sorting millions of words
//	boardtext    boards and dice
//	contest      the contests' inputs
