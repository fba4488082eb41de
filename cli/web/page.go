package web

import (
	"bytes"
	"embed"
	"io/fs"
	"net/http"
	"path"
	"sync"
	"time"

	"github.com/boggledb/boggledb/cli/internal/pages"
)

// The page's markup is in page/*.html. Its other files are served as they are.
//
//go:embed page
var pageFiles embed.FS

// addPage adds a route for the page and one for each of its files.
func (h *handler) addPage(mux *http.ServeMux) {
	// All that the page shows comes from the API. A round's guest gets one that has only Play.
	whole := sync.OnceValues(func() ([]byte, error) { return renderPage(pageData{}) })
	forGuests := sync.OnceValues(func() ([]byte, error) { return renderPage(pageData{Guest: true}) })
	h.addStatic(mux, "/{$}", func(w http.ResponseWriter, r *http.Request) {
		render := whole
		if r.URL.Query().Has("round") && !h.hasToken(w, r) {
			render = forGuests
		}
		html, err := render()
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		http.ServeContent(w, r, "index.html", time.Time{}, bytes.NewReader(html))
	})
	h.addFiles(mux, "/", pageFiles, "page/*.svg", "page/css/*", "page/js/*")
	h.addFiles(mux, "/shared/", pages.Assets(), "*")
}

func (h *handler) addFiles(mux *http.ServeMux, prefix string, files fs.FS, patterns ...string) {
	for _, pattern := range patterns {
		names, _ := fs.Glob(files, pattern) // It fails only for a malformed pattern.
		for _, name := range names {
			h.addStatic(mux, path.Join(prefix, name), func(w http.ResponseWriter, r *http.Request) {
				http.ServeFileFS(w, r, files, name)
			})
		}
	}
}

func (h *handler) addStatic(mux *http.ServeMux, path string, serve http.HandlerFunc) {
	mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
		if !h.maySeePage(w, r) {
			h.askForToken(w, r)
			return
		}
		limitWrite(w, stallTimeout)
		serve(w, r)
	})
}

// pageData is what index.html takes.
type pageData struct {
	pages.Drawing
	Guest bool
}

func renderPage(data pageData) ([]byte, error) {
	page, err := pages.Parse("")
	if err != nil {
		return nil, err
	}
	page, err = page.ParseFS(pageFiles, "page/*.html")
	if err != nil {
		return nil, err
	}
	// The page's script draws boards by copying this cell, so it must have every part.
	sample := pages.Cell{Tile: "A", Value: "1", Bonus: "2L", TopNote: "1", BottomNote: "1"}
	data.Drawing = pages.Drawing{Rows: 1, Cols: 1, Cells: []pages.Cell{sample}}
	var html bytes.Buffer
	err = page.ExecuteTemplate(&html, "index.html", data)
	return html.Bytes(), err
}
