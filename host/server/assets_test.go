package server_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/server"
)

// folder has files that hold their own name and the version.
func folder(version string) fstest.MapFS {
	files := fstest.MapFS{}
	for _, name := range []string{"chatplan.js", "panel.js", "plan.wasm", "private.txt"} {
		files["assets/"+name] = &fstest.MapFile{Data: []byte(name + version)}
	}
	return files
}

func fetchAsset(t *testing.T, version, method, name string, header http.Header) *httptest.ResponseRecorder {
	t.Helper()
	r, w := httptest.NewRequestWithContext(t.Context(), method, "/any/prefix/"+name, nil), httptest.NewRecorder()
	r.Header = header
	hosttest.Must(server.Assets(folder(version), "assets")).ServeHTTP(w, r)
	return w
}

func TestAssetsHaveWhatAPageOfAnotherOriginNeeds(t *testing.T) {
	for name, kind := range map[string]string{"chatplan.js": "text/javascript", "panel.js": "text/javascript", "plan.wasm": "application/wasm"} {
		got := fetchAsset(t, "1", "GET", name, nil)
		for header, want := range map[string]string{
			"Content-Type": kind, "Access-Control-Allow-Origin": "*", "X-Content-Type-Options": "nosniff",
			"Cache-Control": "no-cache", "Vary": "Accept-Encoding",
		} {
			if !strings.HasPrefix(got.Header().Get(header), want) || got.Body.String() != name+"1" {
				t.Errorf("%s: want %s: %s, got %v and %s", name, header, want, got.Header(), got.Body)
			}
		}
	}
}

func TestAssetsAreCompressedForWhoeverAcceptsIt(t *testing.T) {
	for accepted, compressed := range map[string]bool{
		"gzip, deflate, br": true, "br;q=1.0, GZIP; q=0.5": true, "": false, "br": false, "gzip;q=0": false, "gzip;q=0.0, br": false,
	} {
		got := fetchAsset(t, "1", "GET", "plan.wasm", http.Header{"Accept-Encoding": {accepted}})
		var body io.Reader = got.Body
		if compressed {
			body = hosttest.Must(gzip.NewReader(body))
		}
		if text := string(hosttest.Must(io.ReadAll(body))); text != "plan.wasm1" || (got.Header().Get("Content-Encoding") == "gzip") != compressed {
			t.Errorf("%q gave %v and %q", accepted, got.Header(), text)
		}
	}
}

func TestAnAssetIsSentAgainOnlyIfItDiffers(t *testing.T) {
	held := fetchAsset(t, "1", "GET", "panel.js", http.Header{"Accept-Encoding": {"gzip"}}).Header().Get("ETag")
	for _, c := range []struct {
		version, encoding string
		status            int
	}{{"1", "gzip", 304}, {"2", "gzip", 200}, {"1", "identity", 200}} {
		got := fetchAsset(t, c.version, "GET", "panel.js", http.Header{"Accept-Encoding": {c.encoding}, "If-None-Match": {held}})
		if got.Code != c.status || got.Header().Get("Access-Control-Allow-Origin") != "*" {
			t.Errorf("%+v gave %d and %v", c, got.Code, got.Header())
		}
	}
}

func TestAssetsServesNothingElse(t *testing.T) {
	for request, status := range map[string]int{"GET private.txt": 404, "GET ": 404, "POST panel.js": 405, "HEAD panel.js": 200} {
		method, name, _ := strings.Cut(request, " ")
		if got := fetchAsset(t, "1", method, name, nil); got.Code != status {
			t.Errorf("%s gave %d", request, got.Code)
		}
	}
}

func TestAssetsNamesAMissingFile(t *testing.T) {
	files := folder("1")
	delete(files, "assets/plan.wasm")
	if _, err := server.Assets(files, "assets"); err == nil || !strings.Contains(err.Error(), "assets/plan.wasm") {
		t.Errorf("got %v", err)
	}
}
