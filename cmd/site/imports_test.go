package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// Packages that compute, which only a worker may link.
const heavy = `^localitylab/algo(/(sim|sched|bound|script|formats|joint)(/.*)?|/study|/risk)?$|^go\.starlark\.net|^gonum\.org`

// list prints something about packages, as they are built for the browser.
func list(t *testing.T, field, packages string) map[string][]string {
	t.Helper()
	command := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, packages)
	command.Dir, command.Env, command.Stderr = "../..", append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := command.Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list %s: %v", packages, err)
	}
	lists := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
		lists[words[0]] = words[1:]
	}
	return lists
}

func TestImportRules(t *testing.T) {
	for _, rule := range []struct{ why, packages, field, banned string }{
		{"the core knows no front end", "./algo/...", "Deps", `^localitylab/(app|wasm|cmd)/|go-app|^net/http$`},
		{"the core has no browser, files, clock or shared randomness", "./algo/...", "Imports", `^(syscall/js|os|os/.*|io/ioutil|time|math/rand|net)$`},
		{"the interface asks a worker", "./app/...", "Deps", heavy + `|^localitylab/(wasm/ops|cmd/)`},
		{"the interface asks a worker", "./wasm/ui", "Deps", heavy + `|^localitylab/wasm/ops`},
		{"the protocol is only types", "./wasm/protocol", "Deps", heavy + `|^localitylab/app/|go-app`},
		{"widgets know nothing of the document", "./app/ui", "Deps", `^localitylab/app/(state|client|shell)$`},
		{"a worker has no interface", "./wasm/worker", "Deps", `^localitylab/(app|cmd)/|go-app|^net/http$`},
		{"commands do not need the page", "./cmd/...", "Deps", `^localitylab/(app|wasm)/|go-app`},
	} {
		banned := regexp.MustCompile(rule.banned)
		for name, imports := range list(t, rule.field, rule.packages) {
			for _, imported := range imports {
				if banned.MatchString(imported) {
					t.Errorf("%s links %s, but %s", name, imported, rule.why)
				}
			}
		}
	}
}
