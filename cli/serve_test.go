package cli

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// parseServe reads the command's flags but does not run it, so no address here is ever bound.
func parseServe(t *testing.T, args string) (*serveCommand, error) {
	t.Setenv("BOGGLEDB_TOKEN", "")
	command := new(serveCommand)
	_, err := kong.Must(command).Parse(strings.Fields(args))
	return command, err
}

func TestServeListensOnLoopbackByDefault(t *testing.T) {
	command, err := parseServe(t, "")
	if err != nil || command.Listen != "127.0.0.1:8080" {
		t.Errorf("got %q and %v", command.Listen, err)
	}
}

func TestServeNeedsATokenBeyondLoopback(t *testing.T) {
	for address, needsToken := range map[string]bool{
		"127.0.0.1:80": false, "127.9.9.9:80": false, "[::1]:80": false, "localhost:80": false,
		":80": true, "0.0.0.0:80": true, "[::]:80": true, "192.0.2.1:80": true,
		"localhost.test:80": true,
	} {
		_, err := parseServe(t, "--listen "+address)
		refused := err != nil && strings.Contains(err.Error(), "--token")
		if refused != needsToken {
			t.Errorf("%s without a token: got %v", address, err)
		}
		if _, err := parseServe(t, "--token secret --listen "+address); err != nil {
			t.Errorf("%s with a token: got %v", address, err)
		}
	}
}

func TestServeIsNeverOpenByAccident(t *testing.T) {
	for args, want := range map[string]string{
		"--token=":                            "--token is empty",
		"--allow-host games.test":             "--token, or --public",
		"--public --token a":                  "cannot go with --token",
		"--public --allow-host http://a.test": "not a host name",
		"--allow-host games.test --token a":   "",
		"--allow-host games.test --public":    "",
		"--listen :80 --public":               "",
	} {
		_, err := parseServe(t, args)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}

func TestServePrintsAnAddressThatOpens(t *testing.T) {
	for args, want := range map[string]string{
		"--listen [::1]:0":                "http://[::1]:1234/",
		"--listen :0 --token a&b":         "http://localhost:1234/?token=a%26b",
		"--listen games.test:0 --token a": "http://games.test:1234/?token=a",
	} {
		command, err := parseServe(t, args)
		got := command.pageAddress(&net.TCPAddr{Port: 1234}).String()
		if err != nil || got != want {
			t.Errorf("%s: got %s and %v, want %s", args, got, err, want)
		}
	}
}

func TestBusyServerClosesNoConnectionUnannounced(t *testing.T) {
	const limit = 4
	server := httptest.NewUnstartedServer(nil)
	server.Config = newServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}), limit)
	server.Start()
	t.Cleanup(server.Close)
	dial := func() net.Conn {
		conn, err := net.Dial("tcp", server.Listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		return conn
	}
	want := func(conn net.Conn, outcome string) {
		t.Helper()
		_, _ = io.WriteString(conn, "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n") // A failure shows below.
		got := "refused"
		if response, err := http.ReadResponse(bufio.NewReader(conn), nil); err == nil {
			got = map[bool]string{false: "kept", true: "answered and closed"}[response.Close]
			_ = response.Body.Close()
		}
		if got != outcome {
			t.Errorf("the connection was %s, want %s", got, outcome)
		}
	}

	idle := []net.Conn{dial(), dial(), dial()}
	for _, conn := range idle {
		want(conn, "kept")
	}
	dial() // This one reaches the limit.
	want(dial(), "refused")
	want(idle[0], "answered and closed")
}
