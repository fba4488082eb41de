package boardtext

// This file reads a line of JSON Lines, as boggledb writes them:
//
//	{"rules":"boggle","board":"[QU]ITE/ABCD/EFGH/IJKL","score":31}
//
// The board has "/" after its rows, the rules may be missing, and other members are ignored.

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/solver"
)

// isRecord reports whether a line begins as an object with members does. A bonus mark never begins
// a line, and has no quotes.
func isRecord(line string) bool {
	members, found := strings.CutPrefix(text.Trim(line), "{")
	return found && strings.HasPrefix(strings.TrimLeft(members, " \t"), `"`)
}

func (p *parser) readRecord(line *inputLine) {
	board, rules, err := p.parseRecord(line.text)
	if err != nil {
		p.reject(line.number, err)
		return
	}
	p.boards++
	p.send(Result{Board: board, Line: line.number, Rules: rules})
}

func (p *parser) parseRecord(object string) (_ solver.Board, rules string, _ error) {
	var record struct{ Board, Rules any }
	if err := json.Unmarshal([]byte(text.Tidy(object)), &record); err != nil {
		return solver.Board{}, "", fmt.Errorf("the line is not one whole JSON object: %w", err)
	}
	written, isText := record.Board.(string)
	rules, namesRules := record.Rules.(string)
	switch {
	case record.Board == nil:
		return solver.Board{}, "", errors.New(`the JSON object has no "board"`)
	case !isText:
		return solver.Board{}, "", errJSONBoard
	case record.Rules != nil && !namesRules:
		return solver.Board{}, "", errors.New(`the JSON object's "rules" are not text`)
	}
	var line inputLine
	if line.scan(written); line.kind != slashedLine {
		return solver.Board{}, "", fmt.Errorf(`the board %s needs "/" between its rows`,
			text.Quote(written))
	}
	if rules != "" { // What a bare Q spells is then up to whichever rules are used.
		defer func(was bool) { p.builder.qIsQU = was }(p.builder.qIsQU)
		p.builder.qIsQU = false
	}
	board, err := p.parseSlashed(&line)
	return board, rules, err
}
