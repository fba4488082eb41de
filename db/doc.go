// Package db keeps dictionaries and the history of solved boards in one SQLite file.
//
// Start with [Open], which returns a [Store]. [Store.Import] makes a [Dictionary] version from a
// word list, and [Store.Game] loads one with a set of rules. A [Game] solves boards, one at a time
// with [Game.Record] or in bulk with [Game.SolveAll], and [Store.History] reads back each [Solve]
// that a [Filter] chooses. [Game.Check] and [Game.CheckPath] judge one word, and
// [Game.RecordRound] scores players' lists against each other.
//
// Methods that take a dictionary take a reference to it: a number ("v2"), a list's name (its
// head), a tag, a built-in list ("english"), or "" for the default; see [Store.Dictionary].
//
// A Store and a Game are safe to share between goroutines, and any number of processes may use one
// file. Readers never block; writers take turns. Once a call that records has returned a solve,
// that solve is on disk.
//
// Keep the file on a local disk: SQLite's write-ahead log does not work over a network file system.
package db
