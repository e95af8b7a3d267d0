package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// This program needs the tables that must stay: its stack grows, is scanned, and is unwound by a panic.
const deepProgram = `package main

import "runtime"

func descend(depth int, sum *int) {
	if depth == 0 {
		runtime.GC()
		panic("bottom")
	}
	own := depth
	defer func() { *sum += own }()
	descend(depth-1, sum)
}

func main() {
	sum := 0
	defer func() {
		recover()
		pc, _, line, _ := runtime.Caller(0)
		println(sum, runtime.FuncForPC(pc).Name(), line)
	}()
	descend(10000, &sum)
}
`

func TestAProgramRunsTheSameWithoutItsLineNumbers(t *testing.T) {
	folder := t.TempDir()
	source, program := filepath.Join(folder, "deep.go"), filepath.Join(folder, "deep.wasm")
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.WriteFile(source, []byte(deepProgram), 0o600))
	build := exec.Command("go", "build", "-trimpath", "-o", program, source)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	must(build.Run())
	built, err := os.ReadFile(program)
	must(err)
	root, err := goSays("env", "GOROOT")
	must(err)

	for lines, want := range map[bool]string{true: "50005000 main.main.func1 19", false: "50005000 main.main.func1 0"} {
		module, err := shrink(built, lines)
		must(err)
		must(os.WriteFile(program, module, 0o600))
		run := exec.Command("node", "--stack-size=8192", filepath.Join(root, "lib", "wasm", "wasm_exec_node.js"), program)
		run.Env = []string{} // Go's loader has little room for the environment
		if got, err := run.CombinedOutput(); strings.TrimSpace(string(got)) != want {
			t.Errorf("got %s, want %s: %v", got, want, err)
		}
	}
}
