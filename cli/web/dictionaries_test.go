package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/cli/web"
	"github.com/boggledb/boggledb/db"
)

const newPets = "at\tin a place\nact\tto do\ncat\ta pet\nsat\tdid sit\nscat\tgo away\n"

func TestWordIsLookedUpInTheChosenList(t *testing.T) {
	s := newSite(t, web.Options{})
	s.importList("pets", newPets)
	s.importList("french", "cat\tun chat\ndog\tun chien\n")
	s.call(`GET /api/words/cat?dict=pets`).want(`found=true`, `definition="a pet"`,
		`dictionaries=["v1","v2"]`, `changes.0.change="added"`, `changes.1.change="corrected"`)
	s.call(`GET /api/words/cat?dict=v1`).want(`definition="a small feline"`, `dictionaries=["v1"]`)
	s.call(`GET /api/words/dog?dict=pets`).want(`found=false`, `definition=null`,
		`changes.1.change="removed"`)
	s.call(`GET /api/words/dog?dict=english`).want(`found=true`, `definition=null`)
	s.call(`GET /api/words/dog?dict=v9`).wantError(http.StatusNotFound, "v9")
}

// readPages returns one field of each row, reading a row at a time.
func (s site) readPages(line, field string) string {
	var all []string
	for after := ""; ; {
		a := s.call(line + "limit=1" + after).want()
		all = append(all, strings.Trim(a.field(field), `"`))
		if a.field("next") == "null" {
			return strings.Join(all, " ")
		}
		after = "&after=" + strings.Trim(a.field("next"), `"`)
	}
}

func TestListsComeInPages(t *testing.T) {
	s := newSite(t, web.Options{})
	for _, board := range []string{"DO/GX", "XX/XX", "SA/XT"} {
		s.call(`POST /api/solve {"board": "` + board + `", "rules": "boggle"}`).want()
	}
	s.importList("pets", newPets)
	for _, test := range []struct{ line, field, want string }{
		{"dictionaries/pets/words?pattern=*at&", "words.0.word", "AT CAT SAT SCAT"},
		{"dictionaries/v1/words?anagram=tca&", "words.0.definition", "to do a small feline"},
		{"dictionaries/pets/log?", "changes.0.dictionary", "v2 v1"},
		{"diff?from=v1&to=v2&", "changes.0.change", "corrected removed removed added added"},
		{"impact?from=v1&to=v2&", "solves.0.board", "DO/GX SA/XT"},
		{"impact?from=v1&to=v2&word=dog&", "solves.0.lost.0", "DOG"},
	} {
		if got := s.readPages("GET /api/"+test.line, test.field); got != test.want {
			t.Errorf("%s: got %q, want %q", test.line, got, test.want)
		}
	}
	s.call(`GET /api/diff?from=v1&to=pets`).want(`total=5`, `added=2`, `removed=2`, `corrected=1`,
		`changes.0.old_definition="a small feline"`)
	s.call(`GET /api/impact?from=v1&to=v2`).want(`total=2`, `checked=3`, `rose=1`, `fell=1`,
		`score_change=0`)
	s.call(`GET /api/impact?from=v2&to=v1`).want(`solves=[]`, `score_change=0`)

	next := strings.Trim(s.call(`GET /api/dictionaries/pets/log?limit=1`).field("next"), `"`)
	s.importList("pets", "cow\n")
	s.call(`GET /api/dictionaries/pets/log?after=` + next).want(`changes.0.dictionary="v1"`)

	for line, cause := range map[string]string{
		"diff?to=v1": "from is missing", "impact?from=v1&to=v2&after=x": "after:",
		"dictionaries/v1/log?after=v1": "after:", "dictionaries/v1/words?pattern=c4t": "only letters",
		"dictionaries/v1/words?pattern=" + strings.Repeat("a", 300): "limit",
	} {
		s.call("GET /api/"+line).wantError(http.StatusBadRequest, cause)
	}
}

func TestServerKeepsItsDefaultList(t *testing.T) {
	// This one has seen no list: it started before the first, and was asked nothing since.
	s := newSite(t, web.Options{})
	startedWithPets := s
	startedWithPets.handler = web.NewHandler(s.store, web.Options{})
	s.importList("blocked", "cat\n")
	s.importList("pets", newPets)
	for _, s := range []site{s, startedWithPets} {
		s.call(solveCats).want(`dictionary="v3"`)
		s.call(`GET /api/options`).want(`default_dict="v3"`, `default_rules=null`, `stores_default_dict=false`)
	}

	late := s
	late.handler = web.NewHandler(s.store, web.Options{})
	refused := late.call(solveCats)
	refused.wantError(http.StatusBadRequest, "blocked")
	if code := refused.field("code"); code != `"no_default"` {
		t.Errorf("the code is %s", code)
	}
	late.call(`GET /api/options`).want(`default_dict=null`, `dictionaries.0.head=true`)

	check(t, s.store.SetDefaults(t.Context(), db.Defaults{Dictionary: "blocked", Rules: "wordhunt"}))
	for _, s := range []site{s, late} {
		s.call(solveCats).want(`dictionary="v2"`, `rules="wordhunt"`)
		s.call(`GET /api/options`).want(`default_dict="v2"`, `default_rules="wordhunt"`, `stores_default_dict=true`)
		s.call(`POST /api/generate {}`).want(`boards.0.rules="wordhunt"`)
		s.call(`POST /api/generate {"size": "2x2"}`).want(`boards.0.rules="wordhunt"`)
		s.call(`POST /api/generate {"dice": "new"}`).want(`boards.0.rules="boggle"`)
		s.call(`POST /api/open-rounds {"board": "CA/TS"}`).want(`rules="wordhunt"`)
	}
}
