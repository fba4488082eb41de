// Package solver finds the words on Boggle boards. It knows nothing of files or SQL.
//
// Start with [NewTrie], which holds a word list, and [New], which joins it to [Rules] to make a
// [Solver]. [Solver.Solve] lists the words of a [Board]; [Solver.Score] only scores it, and
// allocates nothing. To check one word without a word list, and see its path, use [Find].
//
// Under rules with [LetterValues], a word is worth what its best path is, and the [Bonus] of each
// cell counts. [Solver.SolvePaths] gives those paths.
//
// How a word is split into letters depends on its list, which may have [Digraphs]. Count a word's
// letters with those of [Solver.Rules].
//
// Boards, tries and solvers are immutable and safe to share between goroutines. A [Finder] is not.
//
// Words and tiles are put in upper case with [strings.ToUpper] and then compared code point by code
// point. Text that needs more, such as ß, Turkish i or decomposed accents, should first go through
// the Spelling of package importer.
//
// Finding a word is NP-hard in general. Memory is always bounded but time is not, so every search
// takes a context, and returns its [context.Cause] if it ends. A board that takes only a few
// milliseconds may be solved without a look at it.
package solver
