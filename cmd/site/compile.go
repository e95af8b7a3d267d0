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
	"archive/zip", "encoding/json", "net/url", "regexp/syntax",
}

// compile builds the two programs in place, where Go skips linking one that has not changed.
func (s site) compile(out string) error {
	modFile, err := slimGoApp(".tools")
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
		build.Args = append(build.Args, "-o", filepath.Join(out, name), source)
		build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
		build.Stderr = os.Stderr
		group.Go(build.Run)
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for name := range programs {
		if s[name], err = os.ReadFile(filepath.Join(out, name)); err != nil {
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
