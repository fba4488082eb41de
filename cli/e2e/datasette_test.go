//go:build unix

package e2e

import (
	"context"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestDatasetteShowsEveryTableAndView(t *testing.T) {
	if _, err := exec.LookPath("datasette"); err != nil {
		t.Skip("datasette is not on PATH: install it to test the database in another client")
	}
	f := sampleFolder(t, format2)
	f.ok("upgrade")
	f.write("upgraded.db", page(format1))
	f.ok("upgrade", "--db", "upgraded.db")

	t.Chdir(f.root) // A socket's whole path may be too long to dial.
	const socket = "datasette.sock"
	cmd := f.program("datasette", "--uds", socket, database, "upgraded.db")
	cmd.Stdout = must(os.OpenFile(os.DevNull, os.O_WRONLY, 0))
	ended := f.start(cmd).ending()
	client := http.Client{Transport: &http.Transport{
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		},
	}}
	status := func(path string) int {
		response, err := client.Get("http://datasette" + path)
		if err != nil {
			return 0
		}
		defer response.Body.Close()
		return response.StatusCode
	}
	await(t, "Datasette to start", func() bool { return status("/") != 0 || len(ended) > 0 })

	tables := f.query("SELECT group_concat(name) FROM sqlite_schema WHERE type IN ('table', 'view')")
	for name := range strings.SplitSeq(tables+",solves/1,dictionaries/1", ",") {
		equal(t, "the status of "+name, status("/boggle/"+name), http.StatusOK)
		if !strings.HasPrefix(name, "app_") {
			equal(t, "from format 1, the status of "+name, status("/upgraded/"+name), http.StatusOK)
		}
	}
}
