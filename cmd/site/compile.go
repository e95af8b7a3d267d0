package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"
)

// cold packages are compiled without inlining, which makes them a tenth smaller. No run spends time in them.
var cold = []string{
	"localitylab/app/...", "github.com/maxence-charriere/...", "github.com/hack-pad/...", "github.com/yuin/...",
	"localitylab/wasm/...", "localitylab/algo/blackboard", "localitylab/algo/edit", "localitylab/algo/explain",
	"localitylab/algo/lesson/...", "localitylab/algo/study/...",
	"go.starlark.net/syntax", "go.starlark.net/resolve", "go.starlark.net/internal/...",
	"archive/zip", "encoding/json", "encoding/xml", "math/big", "net/url", "regexp/syntax",
}

// workshop holds what the build makes on its way. Go skips linking a program there that has not changed.
const workshop = ".tools"

func (s site) compile(lines bool) error {
	modFile, err := slimGoApp(workshop)
	if err != nil {
		return err
	}
	flags := []string{"build", "-modfile", modFile, "-tags", "joined", "-trimpath", "-buildvcs=false", "-ldflags=-s -w"}
	for _, pattern := range cold {
		flags = append(flags, "-gcflags="+pattern+"=-l")
	}
	programs := map[string]string{"public/page.wasm": "./wasm/ui", "public/worker.wasm": "./wasm/worker"}
	var group errgroup.Group
	for name, source := range programs {
		build := exec.Command("go", flags...)
		build.Args = append(build.Args, "-o", filepath.Join(workshop, name), source)
		build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
		build.Stderr = os.Stderr
		group.Go(build.Run)
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for name := range programs {
		module, err := os.ReadFile(filepath.Join(workshop, name))
		if err != nil {
			return err
		}
		if s[name], err = shrink(module, lines); err != nil {
			return err
		}
	}
	return nil
}

// goSays runs the go command and returns what it prints.
func goSays(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Stderr = os.Stderr
	out, err := command.Output()
	return strings.TrimSpace(string(out)), err
}
