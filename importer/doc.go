// Package importer turns text, as people write and save it, into words and boards.
//
// For word lists, start with [ReadList]. It detects each file's [Layout] and returns a [List]: the
// distinct words in code-point order, with an [Account] of every entry that was read. [NewList] does
// the same for words in memory, and [Builtin] loads one of the English lists that come with the
// package.
//
// For boards, a [BoardReader] streams them from a file or a pipe, and [ParseBoard] reads a single
// one. [ReadBaekjoon] and [ReadAlgospot] read the inputs of the two contests, which hold words and
// boards together.
//
// A [Spelling] says how text becomes letters. Words and the boards they are looked for on must go
// through the same one.
//
// A fault in the input is an [*Error] with its [Place], wrapping a cause that [errors.Is] can test.
//
// # Goroutines
//
// A List and a Spelling may be shared freely, and every function may be called from several
// goroutines at once. A BoardReader is for one goroutine at a time. The callbacks of [ListOptions]
// run on the goroutine that called ReadList. If that call is cancelled while it waits on a pipe, it
// returns at once, but one read of the pipe stays pending.
package importer
