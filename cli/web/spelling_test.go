package web_test

import (
	"testing"

	"github.com/boggledb/boggledb/cli/web"
)

func TestSpelling(t *testing.T) {
	s := newSite(t, web.Options{})
	s.call(`GET /api/spelling?rules=boggle`).want(`characters.a="A"`, `characters.ß="SS"`,
		`digraphs=[]`, `q="qu"`, `has_letter_values=false`)
	s.call(`GET /api/spelling?rules=ruzzle,q=either`).want(`q="either"`, `has_letter_values=true`)
}
