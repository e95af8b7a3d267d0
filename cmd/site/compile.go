package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"
)

// buildFolder holds the compiled programs. Go skips linking one there that has not changed.
const buildFolder = ".tools"

// programs are the site's, with the packages that they are made from.
var programs = map[string]string{"public/page.wasm": "wasm/ui", "public/worker.wasm": "wasm/worker"}

// notInlined lists the packages that are compiled without inlining, which takes a tenth off the download. They wait
// on the browser or on other packages, or gain little from it, or are only linked because go-app imports net/http.
var notInlined = []string{
	"localitylab/app/...", "localitylab/wasm/...", "localitylab/algo", "localitylab/algo/present/...",
	"localitylab/algo/lesson", "localitylab/algo/report", "localitylab/algo/metric", "localitylab/algo/param",
	"localitylab/algo/fault", "localitylab/algo/sched/script", "localitylab/algo/sched/planner",
	"localitylab/algo/analysis/whatif", "localitylab/algo/analysis/study", "localitylab/algo/analysis/explain",
	"localitylab/algo/analysis/jobs", "localitylab/algo/scenario/edit", "localitylab/algo/scenario/vary",
	"localitylab/algo/scenario/generate", "localitylab/algo/units", "localitylab/algo/joint",
	"localitylab/algo/analysis/replay", "localitylab/algo/sim/policy",
	"github.com/klauspost/...", "github.com/go-json-experiment/json", "go.starlark.net/starlark",
	"github.com/maxence-charriere/...", "github.com/yuin/...", "github.com/hack-pad/...", "gonum.org/...",
	"go.starlark.net/syntax", "go.starlark.net/resolve", "go.starlark.net/internal/...",
	"archive/zip", "crypto/...", "encoding/asn1", "encoding/json", "fmt", "math/big", "mime/...", "net/...", "os",
	"reflect", "regexp/...", "encoding/xml", "golang.org/x/...", "syscall", "time", "vendor/...",
	"github.com/google/uuid", "github.com/agnivade/...", "context", "html", "log/...", "path/...", "io/fs", "math/rand",
	"encoding/pem", "encoding/hex", "encoding/base32", "container/list", "unique", "internal/poll",
}

// inlined lists the exceptions among those: what draws every frame.
var inlined = []string{
	"localitylab/app/canvas", "localitylab/algo/present/gantt/...", "localitylab/algo/present/activity",
}

// compilerFlags are for the site's programs. Each is one word, as GOFLAGS needs.
func compilerFlags() []string {
	flags := []string{"-tags=joined,nethttpomithttp2", "-trimpath", "-buildvcs=false"}
	for _, packages := range notInlined {
		flags = append(flags, "-gcflags="+packages+"=-l")
	}
	for _, packages := range inlined { // the last flag that matches a package counts
		flags = append(flags, "-gcflags="+packages+"=")
	}
	return flags
}

func (s site) compile() error {
	var group errgroup.Group
	// One command compiles once what the programs share. -s and -w leave out what only a debugger reads.
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", buildFolder+"/wasm/")
	build.Args = append(build.Args, compilerFlags()...)
	for _, source := range programs {
		build.Args = append(build.Args, "./"+source)
	}
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	build.Stderr = os.Stderr
	group.Go(build.Run)
	group.Go(func() error {
		_, err := goOutput("build", "-buildvcs=false", "-ldflags=-s -w", "-o", nativeInterface, "./wasm/ui")
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}
	for name, source := range programs {
		module, err := os.ReadFile(filepath.Join(buildFolder, source))
		if err != nil {
			return err
		}
		s[name] = module
	}
	return nil
}

// goOutput runs the go command and returns what it prints.
func goOutput(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Stderr = os.Stderr
	out, err := command.Output()
	return strings.TrimSpace(string(out)), err
}
