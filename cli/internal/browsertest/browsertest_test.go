package browsertest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestWantOutlastsANavigation(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, _ = fmt.Fprint(w, `<link rel="icon" href="data:,">`)
	}))
	defer server.Close()

	Start(t).Run(t, "to another page", func(_ *testing.T, tab *Tab) {
		tab.Open(server.URL+"/first", Laptop)
		// The promise never settles, so the navigation always interrupts the evaluation.
		tab.Want(`location.pathname === "/first" ?
			new Promise(() => location.assign("/second")) : location.pathname`, "/second")
	})
}
