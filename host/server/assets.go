package server

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

// assetTypes has each file that a page needs. The system's own table of types may lack these, or be wrong.
var assetTypes = map[string]string{
	"chatplan.js": "text/javascript; charset=utf-8",
	"panel.js":    "text/javascript; charset=utf-8",
	"plan.wasm":   "application/wasm",
}

// Assets serves chatplan.js, panel.js and plan.wasm from the folder dir of files, which `chatplan assets`
// writes. It answers any path that ends in one of those names, to anybody and for pages of any origin.
//
// Unlike [http.FileServerFS] it compresses, and gives an embedded file an ETag, so that a page downloads the
// engine once and not on every visit.
func Assets(files fs.FS, dir string) (http.Handler, error) {
	all := assets{}
	for name := range assetTypes {
		content, err := fs.ReadFile(files, path.Join(dir, name))
		if err != nil {
			return nil, fmt.Errorf("chatplan: Assets needs the folder that `chatplan assets` writes: %w", err)
		}
		all[name] = asset{
			plain:   sync.OnceValue(func() encoded { return withETag(content) }),
			gzipped: sync.OnceValue(func() encoded { return withETag(compress(content)) }),
		}
	}
	return all, nil
}

// assets are by name.
type assets map[string]asset

// asset makes each of its forms at the first request, so that it costs the start nothing.
type asset struct{ plain, gzipped func() encoded }

type encoded struct {
	content []byte
	etag    string
}

func withETag(content []byte) encoded {
	sum := sha256.Sum256(content)
	return encoded{content, fmt.Sprintf(`"%x"`, sum[:16])}
}

func compress(content []byte) []byte {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(content) // A buffer takes any write.
	_ = writer.Close()
	return packed.Bytes()
}

func (all assets) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header, name := w.Header(), path.Base(r.URL.Path)
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("X-Content-Type-Options", "nosniff")
	file, found := all[name]
	if !found {
		http.NotFound(w, r)
		return
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "This file can only be read.", http.StatusMethodNotAllowed)
		return
	}
	form := file.plain
	if acceptsGzip(r) {
		form = file.gzipped
		header.Set("Content-Encoding", "gzip")
	}
	header.Add("Vary", "Accept-Encoding")
	header.Set("Content-Type", assetTypes[name])
	// The names hold no version, and the three must be of the same one. So a browser asks each time.
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", form().etag)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(form().content))
}

func acceptsGzip(r *http.Request) bool {
	list := strings.ToLower(strings.Join(r.Header.Values("Accept-Encoding"), ","))
	for offer := range strings.SplitSeq(strings.ReplaceAll(list, " ", ""), ",") {
		if coding, weight, weighted := strings.Cut(offer, ";q="); coding == "gzip" {
			quality, _ := strconv.ParseFloat(weight, 64)
			return !weighted || quality > 0
		}
	}
	return false
}
