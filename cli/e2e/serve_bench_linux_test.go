package e2e

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

const (
	memoryBound     = 512 // MiB beyond the dictionary
	ordinaryClients = 64
	loadTime        = 3 * time.Second
	ordinarySolve   = `{"board": "PERS/LATG/SINE/TERS", "rules": "boggle"}`
)

// BenchmarkOverload keeps the real server under each load for a few seconds, while 64 ordinary
// clients solve and record. It reports the server's peak memory beyond what it had at rest with its
// dictionary loaded, and fails past the bound, or if an ordinary client is refused. The list is
// ENABLE2K if BOGGLEDB_TEST_DATA has it, and otherwise the built-in one.
func BenchmarkOverload(b *testing.B) {
	square := func(side int) string { return strings.Repeat(strings.Repeat("?", side)+"/", side) }
	wildcards := func(side int) string { return fmt.Sprintf(`{"board": %q}`, square(side)) }
	players := func(each func(i int) string) string {
		var body strings.Builder
		body.WriteString(`{"board": "PERS/LATG/SINE/TERS", "players": [{"player": "first"}`)
		for i := 0; body.Len() < 1<<20-2000; i++ {
			body.WriteString("," + each(i))
		}
		return body.String() + "]}"
	}
	manyWords := players(func(i int) string {
		var words []string
		for n := range 180 {
			words = append(words, fmt.Sprintf("%c%c%c", 'a'+n%26, 'a'+n/26, 'a'+i%26))
		}
		return fmt.Sprintf(`{"player": "p%d", "words": ["%s"]}`, i, strings.Join(words, `","`))
	})
	type load struct {
		name   string
		solves int // in the history
		apply  func(*loadedServer, context.Context)
	}
	loads := []load{
		{"wildcards-4x4", 0, flood(128, "solve", wildcards(4))},
		{"wildcards-32x32", 0, flood(128, "solve", wildcards(32))},
		{"long-rounds", 0, flood(128, "rounds", manyWords)},
		{"long-nonsense", 0, flood(128, "rounds", players(func(int) string { return "{}" }))},
		{"generating", 0, flood(128, "generate", `{"size": "32x32", "count": 20, "record": true}`)},
		{"common-words", 0, flood(128, "open-rounds", `{"board": "CA/TS", "common": "english"}`)},
		{"stalled-readers", 0, stall(40, fmt.Sprintf(`{"board": %q, "record": false}`, square(4)))},
		{"queries", 200_000, flood(32, "stats?word=tea", "")},
	}
	each := loads
	loads = append(loads, load{"all-at-once", 20_000, func(s *loadedServer, ctx context.Context) {
		var group sync.WaitGroup
		for _, load := range each {
			group.Go(func() { load.apply(s, ctx) })
		}
		group.Wait()
	}})
	for _, load := range loads {
		b.Run(load.name, func(b *testing.B) {
			for b.Loop() {
				startLoadedServer(b, load.solves).measure(load.apply)
			}
		})
	}
}

type loadedServer struct {
	b       *testing.B
	cmd     *exec.Cmd
	address string
	client  *http.Client

	mutex    sync.Mutex
	statuses map[int]int // of the load's requests
}

func startLoadedServer(b *testing.B, solves int) *loadedServer {
	folder := b.TempDir()
	command := func(script string) *exec.Cmd {
		cmd := exec.CommandContext(b.Context(), "sh", "-ec", script)
		cmd.Dir = folder
		cmd.Env = append(os.Environ(), "BOGGLEDB_PATH=", "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH"))
		return cmd
	}
	setup := `list=$BOGGLEDB_TEST_DATA/enable2k.txt; [ ! -f "$list" ] || boggledb import "$list"`
	if solves > 0 {
		setup += fmt.Sprintf("; boggledb generate --seed 1 --count %d | boggledb solve >/dev/null", solves)
	}
	if output, err := command(setup).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	s := &loadedServer{
		b: b, cmd: command("exec boggledb serve --listen 127.0.0.1:0"), statuses: map[int]int{},
		client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}},
	}
	printed := bufio.NewReader(must(s.cmd.StdoutPipe()))
	if err := s.cmd.Start(); err != nil {
		b.Fatal(err)
	}
	s.address = strings.TrimSpace(must(printed.ReadString('\n')))
	return s
}

// status calls a route, and returns 0 if the connection fails.
func (s *loadedServer) status(route, body string) int {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	response, err := s.client.Do(must(http.NewRequest(method, s.address+"api/"+route, strings.NewReader(body))))
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	if _, err := io.Copy(io.Discard, response.Body); err != nil {
		return 0
	}
	return response.StatusCode
}

// mebibytes reads a line of the server's /proc status.
func (s *loadedServer) mebibytes(name string) float64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid)))
	_, line, _ := strings.Cut(string(status), name+":")
	var kibibytes float64
	must(fmt.Sscan(line, &kibibytes))
	return kibibytes / 1024
}

// solveOrdinarily has each client solve a board twice a second, and returns the median wait.
func (s *loadedServer) solveOrdinarily(ctx context.Context) time.Duration {
	var waits []time.Duration
	var clients sync.WaitGroup
	for i := range ordinaryClients {
		clients.Go(func() {
			const pause = 500 * time.Millisecond
			for time.Sleep(pause * time.Duration(i) / ordinaryClients); ctx.Err() == nil; time.Sleep(pause) {
				start := time.Now()
				if status := s.status("solve", ordinarySolve); status != http.StatusOK {
					s.b.Errorf("an ordinary client got the status %d", status)
				}
				s.mutex.Lock()
				waits = append(waits, time.Since(start))
				s.mutex.Unlock()
			}
		})
	}
	clients.Wait()
	slices.Sort(waits)
	return waits[len(waits)/2]
}

func (s *loadedServer) measure(apply func(*loadedServer, context.Context)) {
	s.status("solve", ordinarySolve)
	atRest := s.mebibytes("VmRSS")

	ctx, stop := context.WithTimeout(s.b.Context(), loadTime)
	defer stop()
	var load sync.WaitGroup
	load.Go(func() { apply(s, ctx) })
	wait := s.solveOrdinarily(ctx)
	load.Wait()

	peak := s.mebibytes("VmHWM") - atRest
	if peak > memoryBound {
		s.b.Errorf("the server took %.0f MiB", peak)
	}
	s.client.CloseIdleConnections()
	stopping := time.Now()
	_ = s.cmd.Process.Signal(syscall.SIGTERM) // Wait reports a server that has gone.
	if err := s.cmd.Wait(); err != nil {
		s.b.Errorf("the server ended with %v", err)
	}
	s.b.ReportMetric(peak, "MiB")
	s.b.ReportMetric(float64(s.statuses[http.StatusOK]), "served")
	s.b.ReportMetric(float64(s.statuses[http.StatusServiceUnavailable]), "refused")
	s.b.ReportMetric(wait.Seconds()*1000, "ms/ordinary-solve")
	s.b.ReportMetric(time.Since(stopping).Seconds(), "s-to-stop")
	s.b.Logf("statuses: %v", s.statuses)
}

// flood has so many clients repeat a request. One that is refused waits, as Retry-After asks.
func flood(clients int, route, body string) func(*loadedServer, context.Context) {
	return func(s *loadedServer, ctx context.Context) {
		var group sync.WaitGroup
		for range clients {
			group.Go(func() {
				for ctx.Err() == nil {
					status := s.status(route, body)
					s.mutex.Lock()
					s.statuses[status]++
					s.mutex.Unlock()
					if status == http.StatusServiceUnavailable {
						time.Sleep(time.Second)
					}
				}
			})
		}
		group.Wait()
	}
}

// stall has so many clients, one after another, ask for a solve and never read it. They are still
// connected when the server is told to stop.
func stall(clients int, body string) func(*loadedServer, context.Context) {
	return func(s *loadedServer, _ context.Context) {
		for range clients {
			conn := must(net.Dial("tcp", must(url.Parse(s.address)).Host))
			s.b.Cleanup(func() { _ = conn.Close() })
			request := must(http.NewRequest(http.MethodPost, s.address+"api/solve", strings.NewReader(body)))
			if err := request.Write(conn); err != nil {
				s.b.Error(err)
			}
			time.Sleep(250 * time.Millisecond)
		}
	}
}
