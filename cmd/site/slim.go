package main

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// go-app keeps its web server and its encrypted storage in the package that a page needs, so a page links
// net/http and crypto: half a megabyte, gzipped, of a budget of five. The site is therefore built against
// a copy of the pinned release without those two. The project builds and behaves the same against the original.

const goApp = "github.com/maxence-charriere/go-app/v10"

// cuts lists, for each file of pkg/app, pairs of a text and what takes its place.
var cuts = map[string][]string{
	"resource.go": {`"net/http"`, "", "Handler:   http.FileServer(http.Dir(directory)),", "", "\thttp.Handler\n", ""},
	"context.go":  {`"github.com/google/uuid"`, "", "uuid.NewString()", "leftOut()"},
	"state.go":    {`"github.com/google/uuid"`, "", "uuid.NewString()", "leftOut()"},
}

const inPlaceOfCrypto = `package app

func leftOut() string { panic("this part of go-app is left out of the site: see cmd/site/slim.go") }
func encrypt(string, []byte) ([]byte, error) { panic(leftOut()) }
func decrypt(string, []byte) ([]byte, error) { panic(leftOut()) }
`

// slimGoApp writes that copy below a folder, and returns a go.mod file that uses it.
func slimGoApp(folder string) (modFile string, err error) {
	if _, err := goSays("mod", "download", goApp); err != nil {
		return "", err
	}
	original, err := goSays("list", "-m", "-f", "{{.Dir}}", goApp)
	if err != nil {
		return "", err
	}
	files, err := slimFiles(original)
	if err != nil {
		return "", err
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		if files["site"+path.Ext(name)], err = os.ReadFile(name); err != nil {
			return "", err
		}
	}
	files["site.mod"] = fmt.Appendf(files["site.mod"], "\nreplace %s => ./%s/go-app\n", goApp, folder)
	return filepath.Join(folder, "site.mod"), files.write(folder, "go-app")
}

func slimFiles(original string) (site, error) {
	sources, err := filepath.Glob(filepath.Join(original, "pkg", "*", "*.go"))
	if err != nil {
		return nil, err
	}
	files := site{}
	for _, source := range append(sources, filepath.Join(original, "go.mod")) {
		if !strings.HasSuffix(source, "_test.go") {
			if files["go-app"+filepath.ToSlash(strings.TrimPrefix(source, original))], err = os.ReadFile(source); err != nil {
				return nil, err
			}
		}
	}
	const app = "go-app/pkg/app/"
	delete(files, app+"http.go")
	delete(files, app+"wasm.go") // a method that writes a site with the server
	files[app+"crypto.go"] = []byte(inPlaceOfCrypto)
	for name, pairs := range cuts {
		for i := 0; i < len(pairs); i += 2 {
			before, after, found := bytes.Cut(files[app+name], []byte(pairs[i]))
			if !found {
				return nil, fmt.Errorf("go-app's %s no longer has %q: bring cmd/site/slim.go up to date", name, pairs[i])
			}
			files[app+name] = fmt.Appendf(nil, "%s%s%s", before, pairs[i+1], after)
		}
	}
	return files, nil
}
